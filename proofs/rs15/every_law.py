"""The results on martingales in a normed space, for laws that need not be finitely supported."""

from omd_verify.derive import Known, Proof, search, termwise
from omd_verify.derive.library.concentration import chernoff, shifted
from omd_verify.derive.library.conditioning import (
    conditional_known,
    conditional_law,
    conditional_support,
    tower,
)
from omd_verify.derive.library.euclidean import square_nonnegative
from omd_verify.derive.library.expectations import (
    LAW,
    affine,
    alike,
    below_finite,
    bounded,
    finite_if_signed,
    mean_of_sum,
    monotone,
)
from omd_verify.derive.library.fair_games import (
    MARTINGALE,
    WON,
    bounded_step,
    fair_winnings,
    normalised_step,
    supermartingale,
)
from omd_verify.derive.library.peeling import canonical_tail
from omd_verify.derive.library.strategies import plays_in_ball
from omd_verify.derive.library.sums import sum_constant

from . import paper
from .adaptive.statement import REGULARISED
from .gradient_descent import EUCLID
from .self_normalised import winnings_cover_excess
from .tail import inequality_1

IN_THE_BALL = MARTINGALE.extended(
    "n >= 1",
    EUCLID | {"size": "fun o: sqrt(square(sum(Z(t, o), t, 1, n)))"},
    small="forall t in 1..n, o: square(Z(t, o)) <= 1",
)


def _played(proof: Proof) -> tuple[Known, Known, Known]:
    """The winnings X of gradient descent are fair, lie in [-1, 1] and cover the excess."""
    given, pathwise = proof.given, proof.obtain("A", inequality_1)
    proof.let(**WON, won="sum(X(t), t, 1, n)")
    with proof.claim("forall t in 1..n, o: -1 <= X(t, o) <= 1") as within:
        proof.let(y="play(t, o)", z="Z(t, o)")
        proof.apply(plays_in_ball(NW="square", g="fun l: Z(l, o)"))
        proof.qed(given.small(), square_nonnegative(x="y + z"), square_nonnegative(x="y - z"))
    with proof.claim("forall o: 0 <= size(o) <= won(o) + sqrt(n)") as covered:
        proof.apply(square_nonnegative(x="sum(Z(t, o), t, 1, n)"))
        proof.qed(proof.apply(pathwise("fun t: Z(t, o)"), given.small))
    fair = proof.apply(fair_winnings(N="square"), given.conditional, given.adapted, given.centred)
    return fair, within, covered


@IN_THE_BALL.lemma("u >= 0", show="Pr(fun o: size(o) - sqrt(n) >= u) <= exp(-u^2/(2*n))")
def tail(proof: Proof, conditional: Known) -> None:
    """Inequality (1) holds at each outcome. Hoeffding's lemma bounds each round's winnings."""
    winnings, within, covered = _played(proof)
    proof.let(c="u/n")
    with proof.claim("forall t in 1..n, o: under(K(t, o), c*X(t), c^2/2)") as each:
        proof.apply(winnings.fair)
        proof.apply(bounded_step("K(t, o)", "X(t)"), within)
    proof.apply(supermartingale(Y="c*X", c="fun t: c^2/2"), conditional, winnings.known, each)
    proof.apply(shifted("P", "c*won", "sum(c^2/2, t, 1, n)", "-c*u"))
    exponent = proof.have("sum(c^2/2, t, 1, n) - c*u = -u^2/(2*n)", sum_constant())
    with proof.claim("forall o: size(o) - sqrt(n) >= u implies c*won(o) - c*u >= 0") as inside:
        proof.qed(proof.have("won(o) >= u", covered("o")), "c >= 0")
    far = "fun o: size(o) - sqrt(n) >= u"
    bound = chernoff("P", far, "fun o: c*won(o) - c*u", "sum(c^2/2, t, 1, n) - c*u")
    proof.qed(proof.apply(bound, inside), exponent)


@IN_THE_BALL.lemma(show="finite(size) and P(size) <= sqrt(n)")
def expectation(proof: Proof, conditional: Known) -> None:
    """Take means in (1)."""
    winnings, within, covered = _played(proof)
    with proof.claim("forall t in 1..n: finite(X(t)) and P(X(t)) = 0") as each:
        proof.apply(bounded("P", "X(t)", -1, 1), within("t"))
        proof.apply(tower("P", "F(t)", "K(t)", "X(t)"), conditional("t"), winnings.fair("t"))
        proof.qed(proof.apply(bounded("P", "fun o: K(t, o, X(t))", 0, 0), winnings.fair("t")))
    proof.apply(mean_of_sum(a=1, b="n", Y="X"), each)
    proof.have("sum(P(X(t)), t, 1, n) = 0", termwise, each)
    proof.apply(affine("P", "won", 1, "sqrt(n)"))
    proof.apply(below_finite("P", "size", "fun o: won(o) + sqrt(n)"), covered)
    proof.qed(proof.apply(monotone("P", "size", "fun o: won(o) + sqrt(n)"), covered))


@MARTINGALE.lemma(
    "N Psi in fn, grad in (vec -> vec), R in real, u > 0, y > 0",
    where=REGULARISED.where
    | {
        "Q": "fun t o: N(Z(t, o))^2",
        "V": "sum(Q(t), t, 1, n)",
        "W": "fun o: sum(K(t, o, Q(t)), t, 1, n)",
        "excess": "fun o: N(sum(Z(t, o), t, 1, n)) - 2.5*R*(sqrt(V(o)) + 1)",
    },
    **REGULARISED.hypotheses,
    squares="forall t in 1..n, o: Integrable(K(t, o), Q(t))",
    spread="finite(sqrt(V + W)) and P(sqrt(V + W)) <= y",
    show="Pr(fun o: excess(o) > u*sqrt(V(o) + W(o) + y^2)) <= sqrt(2)*exp(-u^2/16)",
)
def self_normalised(
    proof: Proof, conditional: Known, adapted: Known, centred: Known, squares: Known
) -> None:
    """The adaptive strategy's winnings cover the excess, and form a canonical pair with V + W.
    Peeling gives the tail.
    """
    played = proof.obtain("A", winnings_cover_excess)
    proof.let(**WON, won="sum(X(t), t, 1, n)")
    winnings = proof.apply(fair_winnings(N="dual(d, N)"), conditional, adapted, centred)
    with proof.claim(
        "forall t in 1..n, o r: F(t, o, r) implies K(t, r, Q(t)) = K(t, o, Q(t))"
    ) as known:
        proof.apply(conditional_known(F="F(t)", K="K(t)", X="Q(t)"), conditional("t"))
    with proof.claim("forall c: below(c*won - c^2*(V + W)/2, 0)") as canonical:
        proof.let(Y="fun t o: c*X(t, o) - c^2*(Q(t, o) + K(t, o, Q(t)))/2")
        with proof.claim("forall t in 1..n, o: under(K(t, o), Y(t), 0)") as each:
            proof.let(U="c*X(t) - c^2*Q(t)/2", k="c^2*K(t, o, Q(t))/2")
            proof.apply(winnings.fair)
            small = proof.have("forall r: X(t, r)^2 <= Q(t, r)", played.small("t", ...))
            proof.apply(normalised_step("K(t, o)", "X(t)", "Q(t)"), squares(), small)
            proof.apply(shifted("K(t, o)", "U", "k", "-k"))
            proof.apply(conditional("t"))
            support = proof.apply(conditional_support(F="F(t)", K="K(t)", X=..., Y=...))
            frozen = alike("K(t, o)", "F(t, o)", "raised(Y(t))", "fun r: exp(U(r) - k)")
            proof.qed(proof.apply(frozen, support, known))
        with proof.claim(
            "forall t in 1..n, l in 1..t - 1, o r: F(t, o, r) implies Y(l, r) = Y(l, o)"
        ) as past:
            proof.apply(adapted)
            proof.qed(proof.apply(winnings.known), proof.apply(known("l")), adapted())
        proof.apply(supermartingale(c="zero"), conditional, past, each)
    with proof.claim("forall o: excess(o) <= won(o)") as covered:
        proof.apply(played.covers("fun t: Z(t, o)"))
    signed = _variation_nonnegative(proof)
    proof.apply(canonical_tail(A="won", B="excess", V="V + W"), signed, covered, canonical)


def _variation_nonnegative(proof: Proof) -> Known:
    given = proof.given
    with proof.claim("forall o: V(o) + W(o) >= 0") as signed:
        with proof.claim("forall t in 1..n: K(t, o, Q(t)) >= 0") as each:
            proof.apply(conditional_law(F="F(t)", K="K(t)"), given.conditional("t"))
            proof.qed(proof.apply(finite_if_signed("K(t, o)", "Q(t)")), given.squares())
        proof.qed(termwise, each)
    return signed


@self_normalised.definedness
def roots_have_values(proof: Proof) -> None:
    _variation_nonnegative(proof)


orthogonality = LAW.states(
    "d n in nat, Z in (real -> seq)",
    where={
        "square": "fun Y in seq, o: dot(d, Y(o), Y(o))",
        "past": "fun t o r: forall l in 1..t - 1: Z(l, r) = Z(l, o)",
    },
    independent="forall t in 1..n: Independent(P, past(t), fun o r: Z(t, r) = Z(t, o))",
    centred="""forall t in 1..n, i in 1..d:
        finite(fun o: Z(t, o, i)^2) and finite(fun o: Z(t, o, i)) and P(fun o: Z(t, o, i)) = 0""",
    show="P(square(sum(Z(t), t, 1, n))) = sum(P(square(Z(t))), t, 1, n)",
).by(search)

PAST = "F(t) is what is known before round t, and K(t) is the law given that."
for name, claim, reading in (
    ("orthogonality", orthogonality, "The Hilbert space has any finite dimension."),
    ("tail", tail, f"{PAST} The slide leaves u ≥ 0 unsaid."),
    ("expectation", expectation, f"{PAST} We show c = 1, and that the mean is finite."),
    (
        "self-normalised",
        self_normalised,
        f"{PAST} W is finite. y is any positive bound on the mean of √(V + W), and R on R_max.",
    ),
):
    paper[name].variant("every-law", claim, summary="The same for every law", reading=reading)
