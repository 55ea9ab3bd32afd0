"""The remark after the growth lemma: from sqrt(n) to the root of the total variance."""

from omd_verify.derive import Known, Proof, algebra, fact, lemma, termwise, unfold
from omd_verify.derive.library.convex_functions import subgradient_inequality
from omd_verify.derive.library.laws import mean_constant, mean_monotone, mean_nonnegative
from omd_verify.derive.library.martingales import WINNINGS, fair_total, winnings_are_fair
from omd_verify.derive.library.norms import dual_is_norm, norm_scale, norm_zero
from omd_verify.derive.library.rademacher import near_a_norm_is_local
from omd_verify.derive.library.reals import by_large_n
from omd_verify.derive.library.strategies import selection, strategy_of_total
from omd_verify.derive.library.sums import telescope, vector_sum_none, vector_sum_step

from ..near_norms import GROWS, NEAR, dilated, smooth_potential
from . import paper

SMOOTH = NEAR.extended("b >= 0", steady="potential(G, fun y in vec: b*N(y)^2, everywhere)")


@SMOOTH.lemma(
    "x g y in vec",
    slope="Subgradient(d, G, x, g)",
    show="G(x + y) <= G(x) + dot(d, g, y) + b*N(y)^2",
)
def below_a_parabola(proof: Proof, steady: Known) -> None:
    """The bound holds with 2b. Halving the step then halves the excess over b."""
    proof.let(above="fun z in vec: G(x + z) - G(x) - dot(d, g, z)")
    with proof.claim(
        "forall n in nat, z in vec: above(z) <= b*N(z)^2 + b*N(z)^2/(n + 1)"
    ) as nearly:
        base, step, hypothesis = proof.induction("n")
        base.by(steady("x", "z"), subgradient_inequality(F="G", y="x - z"))
        with step:
            half = proof.have("N(z/2)^2 = N(z)^2/4", norm_scale(c="1/2", x="z"))
            proof.calc(
                "above(z)",
                ("<= 2*above(z/2) + 2*b*N(z/2)^2", steady("x + z/2", "z/2")),
                ("<= 4*b*N(z/2)^2 + 2*b*N(z/2)^2/(n + 1)", hypothesis("z/2")),
                ("<= b*N(z)^2 + b*N(z)^2/(n + 2)", algebra, half),
            )
    proof.have("forall n in nat: above(y) <= b*N(y)^2 + b*N(y)^2/(n + 1)", nearly("n", "y"))
    proof.apply(by_large_n("above(y)", "b*N(y)^2", "b*N(y)^2"))


SUMS = {
    "mean": WINNINGS["mean"],
    "size": "fun s in vec: M(sum(Z(t, s), t, 1, n))",
    "squares": "fun s in vec: sum(N(Z(t, s))^2, t, 1, n)",
}
PROCESS = "m in nat, w in vec, h in seq, n in nat, Z in tree"
DIFFERENCES = "MartingaleDifferences(m, w, h, n, Z)"


@SMOOTH.lemma(
    PROCESS, where=SUMS, differences=DIFFERENCES, show="mean(size) <= a + b*mean(squares)"
)
def smooth_bounds_mean(proof: Proof, near: Known, steady: Known) -> None:
    """Expand G along the sums. The terms of first order are fair bets."""
    proof.apply(near_a_norm_is_local)
    slopes = selection("fun x g in vec: Subgradient(d, G, x, g)")
    slope = proof.obtain("slope", slopes, fact("subgradients")(F="G"))
    proof.let(A="fun t, g in seq: -slope(sum(g(k), k, 1, t - 1))", free="fun v in vec: 0")
    proof.let(X=WINNINGS["X"])
    proof.apply(strategy_of_total("free", "fun x in vec: -slope(x)"))
    fair = proof.apply(winnings_are_fair(N="free"))
    proof.apply(fair_total, fair)
    proof.let(bound="fun s in vec: a + sum(X(t, s), t, 1, n) + b*squares(s)")
    with proof.claim("forall s in vec: size(s) <= bound(s)") as each_path:
        proof.let(S="fun t: sum(Z(k, s), k, 1, t - 1)")
        with proof.claim(
            "forall t in 1..n: G(S(t + 1)) - G(S(t)) <= X(t, s) + b*N(Z(t, s))^2"
        ) as each_step:
            onward = proof.apply(vector_sum_step("t - 1", "fun k: Z(k, s)"))
            expanded = below_a_parabola(x="S(t)", g="slope(S(t))", y="Z(t, s)")
            proof.qed(proof.apply(expanded, slope("S(t)")), onward)
        proof.have(
            "G(S(1)) <= a", vector_sum_none("fun k: Z(k, s)"), near("zero"), norm_zero(N="M")
        )
        proof.have("sum(G(S(t + 1)) - G(S(t)), t, 1, n) <= bound(s) - a", termwise, each_step())
        proof.qed(telescope(f="fun t: G(S(t))"), near("S(n + 1)"))
    proof.apply(mean_monotone(X="fun k: size(h(k))", Y="fun k: bound(h(k))"), each_path)
    proof.qed(mean_constant(c="a"))


@lemma(
    "L in real, A > 0, B >= 0",
    every="forall t: t > 0 implies L <= t*A + B/t",
    show="L <= 2*sqrt(A*B)",
)
def _best_scale(proof: Proof, every: Known) -> None:
    proof.case("L <= 0").by()
    with proof.case("L > 0"):
        proof.qed(algebra, proof.apply(every("L/(2*A)")))


@GROWS.lemma(
    PROCESS,
    where=SUMS,
    differences=DIFFERENCES,
    show="mean(size) <= sqrt(8/3)*V*sqrt(mean(squares))",
)
def in_spirit(proof: Proof) -> None:
    """The bound V sqrt(n) gives a convex function within 2V/3 of the norm, which a fair step y
    raises by at most V |y|^2. Dilated by t, it bounds the mean norm by 2Vt/3 plus V/t times the
    total variance. Take the best t.
    """
    G = proof.obtain("G", smooth_potential)
    proof.apply(dual_is_norm(N="NW"))
    proof.have("Law(m, w)", unfold("MartingaleDifferences"))
    signs = proof.have("forall s in vec: squares(s) >= 0", termwise)
    proof.apply(mean_nonnegative(X="fun k: squares(h(k))"), signs)
    with proof.claim("forall t: t > 0 implies mean(size) <= t*2*V/3 + V*mean(squares)/t") as every:
        scaled = proof.apply(dilated(a="2*V/3", b="V", p=2), G)
        proof.apply(
            smooth_bounds_mean(G="fun z in vec: t*G(z/t)", a="t*(2*V/3)", b="V*t^(1 - 2)"), scaled
        )
        proof.have("t^(1 - 2) = 1/t", algebra)
    best = proof.apply(_best_scale("mean(size)", "2*V/3", "V*mean(squares)"), every)
    proof.qed(algebra, best, "mean(squares) >= 0")


paper["growth"].variant(
    "in-spirit",
    in_spirit,
    summary="The remark holds for norms, with the constant √(8/3)",
    reading="The slide offers it as a heuristic, with one norm and no constant. Here the steps may "
    "have a norm of their own, and the bound V√n is assumed only for sign trees. We claim no "
    "novelty.",
)
