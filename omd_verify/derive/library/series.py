"""From the partial sums of a series to its sum."""

from .. import Known, Proof, Setting, algebra, definition, termwise, unfold
from .orders import large_integer

CONVERGENT = Setting("f in vec, a", summable="Summable(f, a)")
ALIKE = Setting(
    "f in vec, a, g in vec",
    whole="integer(a)",
    same="forall t: integer(t) and a <= t implies g(t) = f(t)",
)


@ALIKE.lemma("s", limit="SumsTo(f, a, s)", show="SumsTo(g, a, s)")
def _same_sum(proof: Proof, limit: Known, same: Known) -> None:
    sums = "forall n: integer(n) implies sum(g(t), t, a, n) = sum(f(t), t, a, n)"
    alike = proof.have(sums, termwise, same)
    near = proof.have(_near("f", "s"), limit, definition("SumsTo")())
    with proof.claim(_near("g", "s")) as also:
        late = proof.obtain("k", near("epsilon"))
        proof.witness("k")
        with proof.claim(f"forall n: {_within('g', 's')}") as each:
            proof.qed(late("n"), alike("n"))
        proof.qed(each)
    proof.qed(also, definition("SumsTo")(f="g"))


@ALIKE.lemma(show="(Summable(g, a) iff Summable(f, a)) and series(g, a) = series(f, a)")
def series_alike(proof: Proof, same: Known) -> None:
    back = proof.have("forall t: integer(t) and a <= t implies f(t) = g(t)", same("t"))
    with proof.claim("forall s: SumsTo(g, a, s) iff SumsTo(f, a, s)") as each:
        proof.qed(_same_sum(), _same_sum(f="g", g="f"), same, back)
    both = proof.have("(fun s: SumsTo(g, a, s)) = (fun s: SumsTo(f, a, s))", each)
    proof.qed(unfold("Summable"), unfold("series"), both)


def _within(f: str, s: str) -> str:
    return f"integer(n) and n >= k implies abs(sum({f}(t), t, a, n) - {s}) <= epsilon"


def _near(f: str, s: str) -> str:
    return f"forall epsilon: epsilon > 0 implies exists k: forall n: {_within(f, s)}"


@CONVERGENT.lemma(
    "c r m",
    late="forall n: integer(n) and m <= n implies 0 <= c*sum(f(t), t, a, n) + r",
    show="0 <= c*series(f, a) + r",
)
def limit_of_bounds(proof: Proof, summable: Known, late: Known) -> None:
    proof.let(s="choose(s, SumsTo(f, a, s))")
    limit = proof.choice("choose(s, SumsTo(f, a, s))", summable, definition("Summable")())
    near = proof.have(_near("f", "s"), limit, definition("SumsTo")())
    proof.suffices("0 <= c*s + r", definition("series")())
    proof.contradiction()
    room = proof.define("epsilon", "-(c*s + r)/(2*abs(c) + 1)")
    proof.have("epsilon > 0", room, proof.have("2*abs(c) + 1 > 0"))
    close = proof.obtain("k", near("epsilon"))
    proof.obtain("n", large_integer("k", "m", "m"))
    proof.let(S="sum(f(t), t, a, n)")
    above, within = proof.apply(late("n")), proof.apply(close("n"))
    proof.have("c*s + r >= 0", algebra, above, within, room)
