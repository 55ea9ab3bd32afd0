"""The results on martingales in a normed space, for laws that need not be finitely supported."""

from omd_verify.derive import Known, Proof, search, termwise
from omd_verify.derive.library.concentration import chernoff, shifted
from omd_verify.derive.library.conditioning import tower
from omd_verify.derive.library.euclidean import square_nonnegative
from omd_verify.derive.library.expectations import (
    LAW,
    affine,
    below_finite,
    bounded,
    mean_of_sum,
    monotone,
)
from omd_verify.derive.library.fair_games import (
    MARTINGALE,
    WON,
    bounded_step,
    fair_winnings,
    supermartingale,
)
from omd_verify.derive.library.strategies import plays_in_ball
from omd_verify.derive.library.sums import sum_constant

from . import paper
from .gradient_descent import EUCLID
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
):
    paper[name].variant("every-law", claim, summary="The same for every law", reading=reading)
