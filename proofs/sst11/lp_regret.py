"""The regret of mirror descent with psi_r, for a pair of l_p balls that need not be dual."""

from omd_verify.derive import Proof, algebra, lemma, termwise, unfold
from omd_verify.derive.library.derivatives import lp_power_differentiable
from omd_verify.derive.library.lp import ell_compare, ell_dual, ell_is_norm, ell_reciprocal
from omd_verify.derive.library.lp_convexity import lp_square_uniform
from omd_verify.derive.library.norm_powers import EVERYWHERE, sandwiched_regulariser
from omd_verify.derive.library.norms import norm_nonnegative
from omd_verify.derive.library.power_sums import lp_is_norm
from omd_verify.derive.library.sums import sum_constant

from . import paper
from .example_attacks import against_lp_regret
from .lemma_2.statement import lemma_2
from .psi_r import large
from .table import RANGE, RECIPROCALS

# psi_r is k times the Q-th power of the l_r norm.
PSI_R = {"Q": "max(r, 2)", "k": "if r <= 2 then 1/(2*(r - 1)) else 2^r/r"}
PAIR = {
    **PSI_R,
    "NW": "ell(d, u)",
    "NX": "ell(d, 1 - v)",
    "W": "fun w in vec: NW(w) <= 1",
    "A": "d^max(v - 1/r, 0)",
    "B": "d^max(1/r - u, 0)",
    "Psi": "A^Q*k*lp(d, r)^Q",
    "S": "k*(A*B)^Q",
}


@lemma(
    "d in nat, r",
    ["r > 1"],
    where=PSI_R,
    show=f"""k > 0 and k^(1/Q) <= max(2, 1/sqrt(2*(r - 1)))
        and UniformlyConvex(Q, k*lp(d, r)^Q, lp(d, r), {EVERYWHERE})""",
)
def both_ranges(p: Proof) -> None:
    for inside, exponent, factor, uniform in (
        ("r <= 2", "2", "1/(2*(r - 1))", lp_square_uniform),
        ("r > 2", "r", "2^r/r", large),
    ):
        with p.case(inside):
            values = p.have(f"Q = {exponent} and k = {factor}")
            p.have("k > 0 and k^(1/Q) <= max(2, 1/sqrt(2*(r - 1)))", algebra, values)
            p.qed(values, p.apply(uniform))


@lemma("d in nat, u v r", [RANGE, "r > 1"], where=PAIR, show="Regulariser(d, NW, NX, Q, Psi, S)")
def regulariser(p: Proof) -> None:
    same = p.apply(ell_reciprocal)
    p.apply(both_ranges)
    p.have("Norm(d, lp(d, r)) and Norm(d, NX)", lp_is_norm(), ell_is_norm(u="1 - v"))
    with p.claim("forall w in vec: dual(d, NX, w) <= A*lp(d, r, w)"):
        p.qed(p.apply(ell_compare(u="1/r", x="w")), p.apply(ell_dual(u="1 - v")), same)
    with p.claim("forall w in vec: NW(w) <= 1 implies lp(d, r, w) <= B"):
        p.qed(p.apply(ell_compare(v="1/r", x="w")), p.given[0], same)
    p.have("Q >= 2")
    p.apply(sandwiched_regulariser(N="lp(d, r)", q="Q"))


@lemma(
    "d n k Q a b M",
    ["d >= 1 and n >= 1 and k > 0 and Q >= 2", "k^(1/Q) <= M"],
    show="(k*(d^a*d^b)^Q/n)^(1/Q) <= M*d^(a + b)/n^(1/Q)",
)
def rate(p: Proof) -> None:
    p.calc(
        "(k*(d^a*d^b)^Q/n)^(1/Q)",
        "= k^(1/Q)*d^(a + b)/n^(1/Q)", algebra,
        "<= M*d^(a + b)/n^(1/Q)", p.given[1],
    )  # fmt: skip


@lemma(
    "d n in nat, u v r",
    [RANGE, "n >= 1 and r > 1"],
    where={**PAIR, "eta": "(S/n)^(1 - 1/Q)"},
    show="""exists grad in (vec -> vec): Differentiable(d, Psi, W, grad)
        and (exists play in (real -> seq -> vec): Strategy(NW, play)
            and forall g in seq: MirrorDescent(d, Psi, grad, W, eta, g, fun t: play(t, g), n))
        and forall f in (real -> fn), g w in seq, z in vec:
            MirrorDescent(d, Psi, grad, W, eta, g, w, n) and W(z)
            and (forall t in 1..n: SubgradientOn(d, f(t), W, w(t), g(t)) and NX(g(t)) <= 1)
            implies regret(f, w, z, n) <= 2*max(2, 1/sqrt(2*(r - 1)))
                *d^(max(v - 1/r, 0) + max(1/r - u, 0))/n^(1/Q)""",
)
def regret_bound(p: Proof) -> None:
    """Comparing l_p norms makes the scaled function a differentiable regulariser, and Lemma 2
    applies.
    """
    sizes = p.apply(both_ranges)
    p.have("Q >= 2 and Q >= r")
    p.have("Norm(d, NW) and Norm(d, NX)", ell_is_norm(), ell_is_norm(u="1 - v"))
    p.have("S > 0", algebra, sizes[0])
    p.apply(regulariser)
    p.have(
        """UniformlyConvex(Q, Psi, dual(d, NX), W)
        and forall w in vec: W(w) implies 0 <= Psi(w) <= S""",
        unfold("Regulariser"),
    )
    p.obtain("grad", lp_power_differentiable(q="Q", c="A^Q*k"))
    guarantee = p.apply(lemma_2(q="Q"))
    p.witness("grad")
    differentiable, runs, bound = p.split()
    differentiable.by()
    runs.by()
    with bound:
        losses = p.given[0][2]
        p.let(m="Q/(Q - 1)")
        with p.claim("forall t in 1..n: NX(g(t))^m <= 1") as each:
            p.qed(algebra, p.apply(losses), p.apply(norm_nonnegative(N="NX", x="g(t)")))
        p.have("sum(NX(g(t))^m, t, 1, n) <= sum(1, t, 1, n)", termwise, each)
        p.have("sum(NX(g(t))^m, t, 1, n)/n <= 1", algebra, p.apply(sum_constant))
        p.apply(guarantee[1](u="z"), losses)
        p.apply(rate(a="max(v - 1/r, 0)", b="max(1/r - u, 0)", M="max(2, 1/sqrt(2*(r - 1)))"))


paper["lp-regret"].states(
    regret_bound,
    reading=f"{RECIPROCALS} The algorithm is update (4), with the step size of Lemma 2.",
    attack=against_lp_regret,
)
