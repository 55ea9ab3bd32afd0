"""Bellman's method: a bound for all sign trees is the same thing as a potential function."""

from ..known import unfold
from ..lemma import lemma
from ..proof import Proof
from .trees import FIRST_SIGN, GAIN, gain_equal, gain_first, gain_none, join, subtree_predictable

# On average, a fair step y from the set A raises F by at most its cost c(y).
POTENTIAL = {
    "potential": """fun F c in fn, A in set: forall x y in vec:
        A(y) implies (F(x + y) + F(x - y))/2 <= F(x) + c(y)""",
    "everywhere": "fun y in vec: true",
}
# Some tree of depth n with steps in A gains v from x0.
_REACH = {
    **GAIN,
    "reach": """fun n, x0 in vec, v: exists x in tree:
        Predictable(x) and (forall t, s in vec: A(x(t, s))) and v <= gain(n, x0, x)""",
}
_GAME = "f c in fn, A in set"
_MAY_WAIT = ["A(zero)", "c(zero) = 0"]


@lemma(
    f"n in nat, {_GAME}, F in fn, x0 in vec, x in tree",
    [
        "potential(F, c, A)",
        "forall z in vec: f(z) <= F(z)",
        "Predictable(x)",
        "forall t in 1..n, s in vec: A(x(t, s))",
    ],
    where={**GAIN, **POTENTIAL},
    show="gain(n, x0, x) <= F(x0)",
)
def potential_bounds_gain(p: Proof) -> None:
    base, step, hypothesis = p.induction("n")
    with base:
        p.qed(gain_none(), p.given[1]("x0"))
    with step:
        steady, _, _, allowed = p.given
        p.let(**FIRST_SIGN)
        for sign in (1, -1):
            p.apply(subtree_predictable(c=sign))
            p.apply(hypothesis(x0=f"x0 + {sign}*root(x)", x=f"below({sign}, x)"), allowed)
        p.qed(gain_first(), steady("x0", "root(x)"), allowed(1, "fun t: 1"))


@lemma(f"{_GAME}, x0 in vec", _MAY_WAIT, where=_REACH, show="reach(0, x0, f(x0))")
def _reach_start(p: Proof) -> None:
    p.let(x="fun t, s in vec: zero")
    p.have("Predictable(x)", unfold("Predictable"))
    p.witness("x")
    p.qed(gain_none())


@lemma(
    f"n in nat, {_GAME}, x0 y in vec, u v",
    ["A(y)", "reach(n, x0 + y, u)", "reach(n, x0 - y, v)"],
    where=_REACH,
    show="reach(n + 1, x0, (u + v)/2 - c(y))",
)
def _reach_join(p: Proof) -> None:
    p.let(**FIRST_SIGN)
    left, right = p.obtain("a", p.given[1]), p.obtain("b", p.given[2])
    _, root, plus, minus, steps = p.obtain("x", join)
    with p.claim("forall t, s in vec: A(x(t, s))"):
        p.case("x(t, s) = y").by("x(t, s) = y")
        with p.case("not x(t, s) = y"):
            either = p.obtain("r", p.have(_LATER_STEP, steps(), p.given[0]))
            p.qed(either, left[1]("t - 1", "r"), right[1]("t - 1", "r"))
    p.apply(gain_equal(x0="x0 + y", x="below(1, x)", z="a"), plus)
    p.apply(gain_equal(x0="x0 - y", x="below(-1, x)", z="b"), minus)
    p.witness("x")
    p.qed(p.apply(gain_first), root)


_LATER_STEP = "exists r in vec: x(t, s) = a(t - 1, r) or x(t, s) = b(t - 1, r)"


@lemma(
    f"m n in nat, {_GAME}, x0 in vec, v",
    [*_MAY_WAIT, "reach(n, x0, v)"],
    where=_REACH,
    show="reach(n + m, x0, v)",
)
def _reach_later(p: Proof) -> None:
    base, step, hypothesis = p.induction("m")
    base.by()
    with step:
        p.apply(hypothesis)
        p.obtain("x", _reach_join(n="n + m", y="zero", u="v"))
        p.witness("x")


@lemma(
    f"n in nat, {_GAME}, B in fn",
    [
        *_MAY_WAIT,
        """forall x0 in vec, x in tree: Predictable(x) and (forall t, s in vec: A(x(t, s)))
            implies gain(n, x0, x) <= B(x0)""",
    ],
    where=GAIN,
    show="""exists U in (real -> fn): (forall x in vec: U(0, x) <= f(x))
        and (forall k in 0..n, x in vec: f(x) <= U(k, x) <= B(x))
        and forall k in 0..n - 1, x y in vec:
            A(y) implies (U(k, x + y) + U(k, x - y))/2 <= U(k + 1, x) + c(y)""",
)
def horizon_potentials(p: Proof) -> None:
    """U(k, x) is the best gain from x with k steps to go."""
    bounded = p.given[2]
    p.let(reach=_REACH["reach"], U="fun k, x in vec: sup(v, v, reach(k, x, v))")
    with p.claim(
        """forall k in 0..n, x in vec: f(x) <= U(k, x) <= B(x)
            and (forall v: reach(k, x, v) implies v <= U(k, x))
            and forall b: (forall v: reach(k, x, v) implies v <= b) implies U(k, x) <= b"""
    ) as best:
        with p.claim("forall v: reach(k, x, v) implies v <= B(x)") as ceiling:
            p.obtain("z", _reach_later(m="n - k", n="k", x0="x"))
            p.qed(bounded("x", "z"))
        p.apply(_reach_start(x0="x"))
        p.apply(_reach_later(m="k", n=0, x0="x", v="f(x)"))
        upper, least = p.supremum("U(k, x)", "f(x)", "B(x)", ceiling())
        p.qed(upper("f(x)"), least("B(x)"))
    p.witness("U")
    start, between, steady = p.split()
    with start:
        with p.claim("forall v: reach(0, x, v) implies v <= f(x)"):
            p.obtain("z", p.given[0])
            p.qed(gain_none(x0="x", x="z"))
        p.apply(p.apply(best(k=0))[2]("f(x)"))
    with between:
        p.apply(best)
    with steady:
        p.let(room="2*(U(k + 1, x) + c(y))")
        with p.claim("forall u: reach(k, x + y, u) implies u <= room - U(k, x - y)"):
            with p.claim("forall v: reach(k, x - y, v) implies v <= room - u"):
                p.apply(_reach_join(n="k", x0="x"))
                p.apply(p.apply(best(k="k + 1"))[1]("(u + v)/2 - c(y)"))
            p.apply(p.apply(best(x="x - y"))[2]("room - u"))
        p.apply(p.apply(best(x="x + y"))[2]("room - U(k, x - y)"))


@lemma(
    "f c B in fn",
    [
        "c(zero) = 0",
        "forall n in nat, x0 in vec, x in tree: Predictable(x) implies gain(n, x0, x) <= B(x0)",
    ],
    where={**GAIN, **POTENTIAL},
    show="exists F in fn: potential(F, c, everywhere) and forall x in vec: f(x) <= F(x) <= B(x)",
)
def bellman(p: Proof) -> None:
    """F(x) is the best gain from x, over trees of every depth."""
    bounded = p.given[1]
    p.let(A="everywhere", reach=_REACH["reach"])
    p.let(wins="fun x in vec, v: exists n in nat: reach(n, x, v)")
    p.let(F="fun x in vec: sup(v, v, wins(x, v))")
    with p.claim(
        """forall x in vec: f(x) <= F(x) <= B(x) and (forall v: wins(x, v) implies v <= F(x))
            and forall b: (forall v: wins(x, v) implies v <= b) implies F(x) <= b"""
    ) as best:
        with p.claim("forall v: wins(x, v) implies v <= B(x)") as ceiling:
            p.obtain("n z", p.given[0])
            p.qed(bounded("n", "x", "z"))
        with p.claim("wins(x, f(x))"):
            p.witness("0")
            p.apply(_reach_start(x0="x"))
        upper, least = p.supremum("F(x)", "f(x)", "B(x)", ceiling())
        p.qed(upper("f(x)"), least("B(x)"))
    p.witness("F")
    steady, between = p.split()
    with steady:
        p.let(room="2*(F(x) + c(y))")
        with p.claim("forall u: wins(x + y, u) implies u <= room - F(x - y)"):
            p.obtain("m", p.given[0])
            with p.claim("forall v: wins(x - y, v) implies v <= room - u"):
                p.obtain("n", p.given[0])
                p.apply(_reach_later(m="n", n="m", x0="x + y", v="u"))
                p.apply(_reach_later(x0="x - y"))
                with p.claim("wins(x, (u + v)/2 - c(y))"):
                    p.witness("m + n + 1")
                    p.apply(_reach_join(n="m + n", x0="x"))
                p.apply(p.apply(best)[1]("(u + v)/2 - c(y)"))
            p.apply(p.apply(best("x - y"))[2]("room - u"))
        p.apply(p.apply(best("x + y"))[2]("room - F(x - y)"))
    with between:
        p.apply(best)
