"""Sign trees: x(t, s) is the step at time t, when the signs are s(1), s(2), ..."""

from .entries import Definition, Entry

ENTRIES: list[Entry] = [
    Definition(
        "Signs",
        "fun s in vec: forall t: s(t) = 1 or s(t) = -1",
        "s is a sequence of signs.",
    ),
    Definition(
        "Predictable",
        """fun x in tree: forall t in nat, s r in vec:
            (forall k in 1..t - 1: s(k) = r(k)) implies x(t, s) = x(t, r)""",
        "x is a sign tree: its step at time t sees only the signs before t.",
    ),
    Definition(
        "MartingaleType",
        """fun d, NW NX in fn, p C: forall n in nat, x0 in vec, x in tree:
            Predictable(x) implies
            E(dual(d, NW, x0 + sum(s(t)*x(t, s), t, 1, n))^p, s, n)
            <= C^p*(NX(x0)^p + E(sum(NX(x(t, s))^p, t, 1, n), s, n))""",
        "The pair (W*, X) has M-type p with constant C. W and X are the unit balls of NW and NX.",
    ),
    Definition(
        "RademacherAtMost",
        """fun d, NW NX in fn, n c: forall x in tree:
            Predictable(x) and (forall t in 1..n, s in vec: NX(x(t, s)) <= 1) implies
            E(dual(d, NW, sum(s(t)*x(t, s), t, 1, n)), s, n) <= c""",
        "The sequential Rademacher complexity of n rounds, not divided by n, is at most c.",
    ),
]
