"""Inequalities (2) and (3): a regret bound, played against a martingale, bounds its norm."""

from omd_verify.derive import Known, Proof, Setting
from omd_verify.derive.library.euclidean import square_nonnegative
from omd_verify.derive.library.laws import PROCESS, mean_constant, mean_monotone
from omd_verify.derive.library.martingales import WINNINGS, azuma, fair_total, winnings_are_fair
from omd_verify.derive.library.strategies import plays_in_ball

from . import paper
from .gradient_descent import EUCLID, ROUNDS, norm_bound, runs_exist

FINITE = "Laws are finitely supported."
SIZE = {**EUCLID, "size": "fun s in vec: sqrt(square(sum(Z(t, s), t, 1, n)))"}

INEQUALITY_1 = """forall z in seq: (forall t in 1..n: square(z(t)) <= 1) implies
    sqrt(square(sum(z(t), t, 1, n))) - sqrt(n) <= sum(dot(d, A(t, z), -z(t)), t, 1, n)"""


IN_THE_BALL = Setting(
    "d m in nat, w in vec, h in seq, n in nat, Z in tree",
    differences="MartingaleDifferences(m, w, h, n, Z)",
    small="forall t in 1..n, k in 1..m: square(Z(t, h(k))) <= 1",
)


@ROUNDS.lemma(
    show="""exists A in (real -> seq -> vec): Strategy(square, A) and forall z in seq:
        (forall t in 1..n: square(z(t)) <= 1) implies sqrt(square(sum(z(t), t, 1, n))) - sqrt(n)
        <= sum(dot(d, A(t, z), -z(t)), t, 1, n)"""
)
def inequality_1(proof: Proof) -> None:
    runs = proof.obtain("A", runs_exist)
    proof.have(INEQUALITY_1, norm_bound(y="fun t: A(t, z)"), proof.apply(runs))


@IN_THE_BALL.lemma(
    "A in (real -> seq -> vec), u",
    where=WINNINGS | SIZE,
    strategy="Strategy(square, A)",
    pathwise=INEQUALITY_1,
    n_positive="n >= 1",
    u_range="u >= 0",
    show="""chance(fun s in vec: size(s) - sqrt(n) >= u)
        <= chance(fun s in vec: sum(X(t, s), t, 1, n) >= u) <= exp(-u^2/(2*n))""",
)
def regret_gives_tail(proof: Proof, small: Known, pathwise: Known) -> None:
    """The inequality holds on every path, and the winnings are bounded martingale differences, so
    Azuma's inequality applies.
    """
    proof.let(excess="fun k: size(h(k)) - sqrt(n)", won="fun k: sum(X(t, h(k)), t, 1, n)")
    with proof.claim("forall k in 1..m: excess(k) <= won(k)") as covered:
        proof.apply(pathwise("fun t: Z(t, h(k))"), small)
    with proof.claim("forall t in 1..n, k in 1..m: -1 <= X(t, h(k)) <= 1") as bounded:
        proof.let(y="A(t, fun l: Z(l, h(k)))", z="Z(t, h(k))")
        proof.apply(plays_in_ball(NW="square", g="fun l: Z(l, h(k))"))
        proof.qed(small(), square_nonnegative(x="y + z"), square_nonnegative(x="y - z"))
    fair = proof.apply(winnings_are_fair(N="square"))
    proof.apply(azuma, fair, bounded)
    proof.let(reaches="fun Y in vec, k: if Y(k) >= u then 1 else 0")
    proof.apply(mean_monotone(X="reaches(excess)", Y="reaches(won)"), covered())


@IN_THE_BALL.lemma(
    "u",
    where=PROCESS | SIZE,
    n_positive="n >= 1",
    u_range="u >= 0",
    show="chance(fun s in vec: size(s) - sqrt(n) >= u) <= exp(-u^2/(2*n))",
)
def tail(proof: Proof) -> None:
    """Inequality (1) supplies the strategy, and any such strategy gives the tail bound."""
    proof.obtain("A", inequality_1)
    proof.apply(regret_gives_tail)


@IN_THE_BALL.lemma(where=PROCESS | SIZE, n_positive="n >= 1", show="mean(size) <= sqrt(n)")
def expectation(proof: Proof, small: Known) -> None:
    """Take means in (1)."""
    pathwise = proof.obtain("A", inequality_1)
    proof.let(X=WINNINGS["X"])
    proof.let(bound="fun k: sqrt(n) + sum(X(t, h(k)), t, 1, n)")
    with proof.claim("forall k in 1..m: size(h(k)) <= bound(k)") as covered:
        proof.apply(pathwise("fun t: Z(t, h(k))"), small)
    proof.apply(fair_total, proof.apply(winnings_are_fair(N="square")))
    proof.qed(mean_constant(c="sqrt(n)"), mean_monotone(X="fun k: size(h(k))", Y="bound"), covered)


paper["tail"].states(tail, reading=f"{FINITE} The slide leaves u ≥ 0 unsaid.")
paper["tail"].part(
    "from-regret",
    regret_gives_tail,
    summary="Every strategy that satisfies (1) gives both inequalities of (2)",
    reading=f"{FINITE} The strategy plays in the unit ball, and u ≥ 0.",
)
paper["expectation"].states(
    expectation,
    reading=f"{FINITE} The slide leaves c unnamed; we show c = 1. That comes from (1), and not, "
    "as on the slide, from (2).",
)
