"""Lemma 12: bounded p-variation bounds the expected norm."""

from omd_verify.derive import Proof, algebra, lemma, termwise, unfold
from omd_verify.derive.library.norms import dual_nonnegative, norm_nonnegative
from omd_verify.derive.library.reals import power_cancel, power_subadditive
from omd_verify.derive.library.sums import sum_none, sum_step
from omd_verify.derive.library.trees import expect_nonnegative, expect_power

from .. import paper
from ..lemma_5.consequences import PATHS, SPACE, TREE, beats_first_power, martingale_type
from .hypothesis import GROWTH, READING, growth_bounds_trees


@lemma(
    "n in nat, a in vec, b p",
    ["b >= 0", "forall t: a(t) >= 0", "0 < p <= 1"],
    show="b + sum(a(t), t, 1, n) >= 0 and (b + sum(a(t), t, 1, n))^p <= b^p + sum(a(t)^p, t, 1, n)",
)
def _powers_subadditive(p: Proof) -> None:
    base, step, hypothesis = p.induction("n")
    base.by(sum_none(f="a"), sum_none(f="a^p"))
    with step:
        p.apply(hypothesis)
        p.apply(p.given[1]("n + 1"))
        p.apply(power_subadditive(x="b + sum(a(t), t, 1, n)", y="a(n + 1)", k="p"))
        p.qed(sum_step(f="a"), sum_step(f="a^p"))


_BOUNDED_VARIATION = [
    "Predictable(x)",
    "S >= 0",
    "forall s in vec: Signs(s) implies variation(n, x0, x, s) <= S^p",
]


@lemma(
    f"{SPACE}, r D p, {TREE}, S",
    [*GROWTH, "1 <= p < r", *_BOUNDED_VARIATION],
    where=PATHS,
    show="E(size(n, x0, x, s), s, n) <= 13*D/(r - p)*S",
)
def _by_jensen(p: Proof) -> None:
    bounded = p.given[-1]
    p.let(C="13*D/(r - p)", F="size(n, x0, x)")
    p.apply(growth_bounds_trees(n=...))
    p.apply(beats_first_power(c=13))
    p.apply(martingale_type)
    p.have("C > 0")
    p.apply(expect_nonnegative, dual_nonnegative)
    p.calc(
        "E(F(s), s, n)^p",
        "<= E(F(s)^p, s, n)", p.apply(expect_power(k="p"), dual_nonnegative),
        "<= C^p*E(variation(n, x0, x, s), s, n)", unfold("MartingaleType"),
        "<= C^p*S^p", p.have("E(variation(n, x0, x, s), s, n) <= S^p", termwise, bounded()),
        "= (C*S)^p", algebra,
    )  # fmt: skip
    p.apply(power_cancel(x="E(F(s), s, n)", y="C*S", k="p"))


@lemma(
    f"{SPACE}, r D p, {TREE}, S",
    [*GROWTH, "0 < p < r", *_BOUNDED_VARIATION],
    where=PATHS,
    show="E(size(n, x0, x, s), s, n) <= 20*D/(r - p)*S",
)
def lemma_12(p: Proof) -> None:
    """The M-type bound behind Lemma 5, and Jensen's inequality; for p < 1, its case p = 1."""
    bounded = p.given[-1]
    with p.case("p >= 1"):
        p.qed(p.apply(_by_jensen))
    with p.case("p < 1"):
        p.let(length="fun s in vec: NX(x0) + sum(NX(x(t, s)), t, 1, n)")
        with p.claim("forall s in vec: Signs(s) implies length(s) <= S") as short:
            p.apply(_powers_subadditive(a="fun t: NX(x(t, s))", b="NX(x0)"), norm_nonnegative)
            p.apply(power_cancel(x="length(s)", y="S", k="p"), bounded())
        p.apply(growth_bounds_trees(n=...))
        p.apply(martingale_type(p=1, C="D"))
        p.calc(
            "E(size(n, x0, x, s), s, n)",
            "<= D*E(length(s), s, n)", unfold("MartingaleType"),
            "<= D*S", p.have("E(length(s), s, n) <= S", termwise, short()),
            "<= 20*D/(r - p)*S", algebra,
        )  # fmt: skip


paper["lemma-12"].states(
    lemma_12,
    reading=f"With the statement's own 20; the proof ends with 12. {READING} "
    "S bounds the p-variation on every path.",
)
