"""Lemma 13: the tail bound."""

from omd_verify.derive import Proof, algebra, lemma, termwise
from omd_verify.derive.library.reals import power_monotone

from .. import paper
from ..lemma_5.consequences import PATHS, SPACE, TREE, beats_first_power, weak_type
from ..lemma_12.hypothesis import GROWTH, READING, growth_bounds_trees

WORDS = {**PATHS, "alpha": "20*D/(r - p)", "A": "E(variation(n, x0, x, s), s, n)"}


@lemma(
    "P alpha A c p",
    ["0 <= P <= 1", "alpha > 0", "A >= 0", "c > 0", "p > 0", "c^p*P <= alpha^p*A"],
    show="P <= 2*(alpha/c)^(p/(p + 1))*A^(1/(p + 1))",
)
def _root_of_bound(p: Proof) -> None:
    """A chance is at most 1, so it is at most any root of a bound on it."""
    p.let(bound="alpha^p*A/c^p")
    p.have("P <= bound", p.given[5])
    p.calc(
        "P",
        "<= P^(1/(p + 1))", algebra,
        "<= bound^(1/(p + 1))", p.apply(power_monotone(x="P", y="bound", k="1/(p + 1)")),
        "<= 2*(alpha/c)^(p/(p + 1))*A^(1/(p + 1))", algebra,
    )  # fmt: skip


@lemma(
    f"{SPACE}, r D p, {TREE}, c",
    [*GROWTH, "0 < p < r", "Predictable(x)", "c > 0"],
    where=WORDS,
    show="0 <= passes(c, n, x0, x) <= 1 and c^p*passes(c, n, x0, x) <= alpha^p*A and A >= 0",
)
def tail_by_weak_type(p: Proof) -> None:
    p.apply(growth_bounds_trees(n=...))
    p.apply(beats_first_power(c=20))
    weak = p.apply(weak_type(C="alpha", level="c"))
    p.have("passes(c, n, x0, x) <= 1", termwise)
    p.have("passes(c, n, x0, x) >= 0", termwise)
    p.have("alpha > 0")
    p.have("A >= 0", weak, "alpha^p > 0")


@lemma(
    f"{SPACE}, r D p, {TREE}, c",
    [*GROWTH, "0 < p < r", "Predictable(x)", "c > 0"],
    where=WORDS,
    show="passes(c, n, x0, x) <= 2*(alpha/c)^(p/(p + 1))*A^(1/(p + 1))",
)
def lemma_13(p: Proof) -> None:
    """Stopping the potential behind Lemma 5 at the level c bounds the chance. As a chance is at
    most 1, a root of that bound holds too.
    """
    p.apply(tail_by_weak_type)
    p.have("alpha > 0")
    p.apply(_root_of_bound(P="passes(c, n, x0, x)"))


paper["lemma-13"].states(lemma_13, reading=f"With α_p = 20 D/(r − p), as in Lemma 12. {READING}")
