"""Sums over a range a..b that is split or reversed, and their single terms."""

from .. import Known, Lemma, Proof, Setting, lemma
from ..axioms import sum_empty, sum_last
from .averages import RANGE, first_below_sum, induction_from
from .positivity import sum_nonnegative

_ONWARD = "forall m in a - 1..b - 1: P(m) implies P(m + 1)"


@lemma(
    "f in vec, a k b",
    limits="integer(a) and integer(k) and integer(b) and a <= k + 1 and k <= b",
    show="sum(f(t), t, a, b) = sum(f(t), t, a, k) + sum(f(t), t, k + 1, b)",
)
def sum_split(proof: Proof) -> None:
    proof.let(P="fun m: sum(f(t), t, a, m) = sum(f(t), t, a, k) + sum(f(t), t, k + 1, m)")
    proof.have("P(k)", sum_empty(a="k + 1", b="k"))
    longer = sum_last(b="m + 1"), sum_last(a="k + 1", b="m + 1")
    stepped = proof.have("forall m in k..b - 1: P(m) implies P(m + 1)", *longer)
    proof.apply(induction_from(a="k"), stepped)


first_term = Lemma(
    "f in vec, a b",
    limits="integer(a) and integer(b) and a <= b",
    show="sum(f(t), t, a, b) = f(a) + sum(f(t), t, a + 1, b)",
).by(sum_split(k="a"), sum_last(b="a"), sum_empty(b="a - 1"))


@RANGE.lemma(
    "f in vec, k", whole="integer(k)", show="sum(f(t), t, a, b) = sum(f(k - t), t, k - b, k - a)"
)
def sum_reversed(proof: Proof) -> None:
    proof.let(g="fun t: f(k - t)")
    proof.let(P="fun m: sum(f(t), t, a, m) = sum(g(t), t, k - m, k - a)")
    proof.have("P(a - 1)", sum_empty(b="a - 1"), sum_empty(f="g", a="k - a + 1", b="k - a"))
    longer = sum_last(b="m + 1"), first_term(f="g", a="k - m - 1", b="k - a")
    proof.apply(induction_from(a="a - 1"), proof.have(_ONWARD, *longer))


WITHIN = Setting("f in vec, a k b", limits="integer(a) and integer(k) and integer(b)")


@WITHIN.lemma(
    within="a <= k <= b", terms="forall t in a..b: f(t) >= 0", show="f(k) <= sum(f(t), t, a, b)"
)
def any_term_below_sum(proof: Proof, terms: Known) -> None:
    proof.apply(sum_nonnegative(b="k - 1"), terms)
    proof.apply(first_below_sum(a="k"), terms)
    proof.qed(sum_split(k="k - 1"))
