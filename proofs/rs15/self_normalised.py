"""The self-normalised tail: the adaptive strategy's winnings form a canonical pair with V + W."""

from omd_verify.derive import Known, Lemma, Proof, algebra, termwise
from omd_verify.derive.library.laws import (
    PROCESS,
    adapted_at,
    cond_equal,
    cond_nonnegative,
    known_at,
)
from omd_verify.derive.library.martingales import (
    WINNINGS,
    canonical_tail,
    differences_adapted,
    fair_steps_canonical,
    strategy_predictable,
    symmetric_steps_canonical,
    winnings_are_fair,
)
from omd_verify.derive.library.norms import (
    dual_is_norm,
    holder,
    norm_negate,
    norm_nonnegative,
    norming_functional,
)
from omd_verify.derive.library.strategies import plays_in_ball
from omd_verify.derive.library.sums import dot_sum
from omd_verify.derive.library.trees import predictable_at

from . import paper
from .adaptive.statement import REGULARISED, adaptive_strategy

SYMMETRIC = """forall t in 1..n, k in 1..m, f in fn: w(k) > 0 implies
    cond(t - 1, fun s in vec: f(Z(t, s)), h(k)) = cond(t - 1, fun s in vec: f(-Z(t, s)), h(k))"""
TERMS = {
    **PROCESS,
    "Q": "fun t, s in vec: N(Z(t, s))^2",
    "V": "sum(Q(t), t, 1, n)",
    "W": "sum(cond(t - 1, Q(t)), t, 1, n)",
    "excess": "fun s in vec: N(sum(Z(t, s), t, 1, n)) - 2.5*R*(sqrt(V(s)) + 1)",
    "far": "fun u, U in fn: chance(fun s in vec: excess(s) > u*sqrt(U(s) + mean(sqrt(U))^2))",
}
# The winnings A, which cover the excess B.
PAIR = {"A": "fun k: sum(X(t, h(k)), t, 1, n)", "B": "fun k: excess(h(k))"}


MARTINGALE = REGULARISED.extended(
    "m in nat, w in vec, h in seq, Z in tree",
    where=TERMS,
    differences="MartingaleDifferences(m, w, h, n, Z)",
)


@REGULARISED.lemma(
    where={"squares": "fun z in seq: sum(N(z(t))^2, t, 1, n)"},
    show="""exists A in (real -> seq -> vec): Strategy(dual(d, N), A)
        and (covers: forall z in seq: N(sum(z(t), t, 1, n)) - 2.5*R*(sqrt(squares(z)) + 1)
            <= sum(-dot(d, A(t, z), z(t)), t, 1, n))
        and (small: forall t in 1..n, z in seq: dot(d, A(t, z), z(t))^2 <= N(z(t))^2)""",
)
def winnings_cover_excess(proof: Proof) -> None:
    regret = proof.obtain("A", adaptive_strategy)
    proof.apply(dual_is_norm)
    proof.witness("A")
    strategy, covers, small = proof.split()
    strategy.by()
    with covers:
        proof.obtain("g", norming_functional(x="sum(z(t), t, 1, n)"))
        proof.qed(dot_sum(x="z", w="g"), regret(u="-g"), norm_negate(N="dual(d, N)", x="g"))
    with small:
        proof.let(y="A(t, z)", x="z(t)")
        proof.apply(plays_in_ball(NW="dual(d, N)", g="z"))
        proof.apply(norm_nonnegative())
        proof.apply(norm_negate())
        proof.have("-N(x) <= dot(d, y, x) <= N(x)", holder(x="y", w="x"), holder(x="y", w="-x"))


def _played(proof: Proof) -> tuple[Known, Known]:
    """The winnings X of that strategy cover the excess, and are fair."""
    played = proof.obtain("A", winnings_cover_excess)
    proof.let(X=WINNINGS["X"])
    proof.apply(differences_adapted)
    with proof.claim("forall t in 1..n: Local(t, Q(t))"):
        proof.suffices("forall s r in vec: Agree(t, s, r) implies Q(t, s) = Q(t, r)", known_at)
        proof.qed(proof.apply(adapted_at(l="t")))
    with proof.claim("forall t in 1..n, s in vec: X(t, s)^2 <= Q(t, s)"):
        proof.apply(played.small("t", "fun k: Z(k, s)"))
    with proof.claim("forall s in vec: excess(s) <= sum(X(t, s), t, 1, n)") as covers:
        proof.apply(played.covers("fun k: Z(k, s)"))
    return covers, proof.apply(winnings_are_fair(N="dual(d, N)"))


@MARTINGALE.lemma("u", u_positive="u > 0", show="far(u, V + W) <= sqrt(2)*exp(-u^2/4)")
def sharper(proof: Proof) -> None:
    """The adaptive lemma bounds the excess by the winnings of a strategy. These form a canonical
    pair with V + W, and the method of mixtures gives the tail.
    """
    covers, fair = _played(proof)
    proof.let(U="fun k: V(h(k)) + W(h(k))")
    with proof.claim("forall k in 1..m: U(k) >= 0") as nonnegative:
        proof.qed(termwise, cond_nonnegative(t="t - 1", F="Q(t)", s="h(k)"))
    canonical = proof.apply(fair_steps_canonical(c=...), fair)
    proof.apply(canonical_tail(V="U", **PAIR), nonnegative, canonical, covers)


@MARTINGALE.lemma(
    "u", u_positive="u > 0", symmetric=SYMMETRIC, show="far(u, V) <= sqrt(2)*exp(-u^2/4)"
)
def sharper_symmetric(proof: Proof, symmetric: Known) -> None:
    """Under symmetry, cosh(x) <= exp(x^2/2) makes the winnings a canonical pair with V alone."""
    covers, _ = _played(proof)
    proof.let(Y="fun t, s in vec: A(t, fun l: Z(l, s))")
    proof.apply(strategy_predictable(N="dual(d, N)"), differences_adapted())
    with proof.claim("forall c: mean(exp(c*sum(X(t), t, 1, n) - c^2*V/2)) <= 1") as canonical:
        proof.let(tilt="fun b t: exp(b*X(t) - c^2*Q(t)/2)")
        with proof.claim(
            """forall t in 1..n, k in 1..m: w(k) > 0 implies
                cond(t - 1, tilt(c, t), h(k)) = cond(t - 1, tilt(-c, t), h(k))"""
        ) as even:
            # Given the past, the play is a fixed vector.
            proof.let(f="fun z in vec: exp(-c*dot(d, Y(t, h(k)), z) - c^2*N(z)^2/2)")
            with proof.claim(
                """forall s in vec: Agree(t - 1, s, h(k)) implies
                    tilt(c, t, s) = f(Z(t, s)) and tilt(-c, t, s) = f(-Z(t, s))"""
            ) as frozen:
                proof.qed(predictable_at(l="t - 1", r="h(k)"), norm_negate(x="Z(t, s)"))
            for b, z in (("c", "Z(t, s)"), ("-c", "-Z(t, s)")):
                same = cond_equal(t="t - 1", F=f"tilt({b}, t)", G=f"fun s in vec: f({z})")
                proof.apply(same, frozen)
            proof.qed(symmetric())
        proof.apply(symmetric_steps_canonical, even)
    nonnegative = proof.have("forall k: V(h(k)) >= 0", termwise)
    proof.apply(canonical_tail(V="fun k: V(h(k))", **PAIR), nonnegative, canonical, covers)


room = Lemma("u", show="sqrt(2)*exp(-u^2/4) <= sqrt(2)*exp(-u^2/16)").by(algebra)


@MARTINGALE.lemma("u", u_positive="u > 0", show="far(u, V + W) <= sqrt(2)*exp(-u^2/16)")
def self_normalised(proof: Proof) -> None:
    """The bound with 4 in place of 16 is smaller."""
    proof.qed(proof.apply(sharper), room())


@MARTINGALE.lemma(
    "u", u_positive="u > 0", symmetric=SYMMETRIC, show="far(u, V) <= sqrt(2)*exp(-u^2/16)"
)
def self_normalised_symmetric(proof: Proof) -> None:
    """The bound with 4 in place of 16 is smaller."""
    proof.qed(proof.apply(sharper_symmetric), room())


READING = (
    "Laws are finitely supported. The event is multiplied out, so that it has a meaning when the "
    "denominator is 0. R is any positive bound on R_max."
)
result = paper["self-normalised"]
result.states(self_normalised, reading=READING)
result.part(
    "symmetric",
    self_normalised_symmetric,
    summary="W_n may be dropped when the steps are conditionally symmetric",
    reading=READING,
)
result.variant(
    "sharper",
    sharper,
    replaces="self-normalised",
    summary="The same tail bound with 4 in place of 16",
    reading=f"The exponent is −u²/4. {READING}",
)
result.variant(
    "sharper-symmetric",
    sharper_symmetric,
    replaces="self-normalised/symmetric",
    summary="The symmetric case with 4 in place of 16",
    reading=f"The exponent is −u²/4. {READING}",
)
