"""The adaptive lemma: regret at most 2.5 R (sqrt(V_n) + 1), for losses of any size."""

from omd_verify.derive import Known, Proof, Setting, algebra, lemma, termwise, unfold
from omd_verify.derive.library.convex_functions import ball_closed, ball_convex, uniformly_convex_on
from omd_verify.derive.library.mirror_descent import (
    bregman_nonnegative,
    cost_of_moving,
    mirror_steps_exist,
    run_stays_inside,
    same_steps,
    tangent_below,
    three_points,
)
from omd_verify.derive.library.norms import dual_is_norm, norm_zero
from omd_verify.derive.library.sums import sum_none, sum_step, telescope

from ...regret_attacks import against_adaptive
from .. import paper

BALL = {"B": "fun y in vec: dual(d, N, y) <= 1"}

ALGORITHM = {
    **BALL,
    "V": "fun z in seq, t: sum(N(z(k))^2, k, 1, t)",
    "eta": "fun z in seq, t: R/max(1, sqrt(V(z, t)) + sqrt(V(z, t - 1)))",
    "Run": """fun F in set, z y in seq:
        MirrorSteps(d, Psi, F, eta(z), fun t: grad(y(t)), z, y, n)""",
}
# A claim that exhibits a run must give a step size at every t, and V has no value between rounds.
IN_WHOLE_ROUNDS = {
    "Run": """fun F in set, z y in seq: MirrorSteps(
        d, Psi, F, fun t: if integer(t) then eta(z, t) else 0, fun t: grad(y(t)), z, y, n)""",
}


@lemma(
    "R > 0, 0 <= a <= b, gain in real, before <= R^2, after <= R^2",
    where={
        "eta": "R/max(1, b + a)",
        "potential": "fun root gap: (R^2 - gap)*max(1, 2*root)/R + R*root/2",
    },
    one_round="eta*gain <= before - after + eta^2/2*(b^2 - a^2)",
    show="gain <= potential(b, after) - potential(a, before)",
)
def potential_pays(proof: Proof, one_round: Known) -> None:
    """a and b are the roots of V before and after a round. The step size only shrinks."""
    scale = proof.define("M", "max(1, b + a)")
    proof.have("max(1, 2*a) <= M <= max(1, 2*b) and M >= 1 and M >= a + b", scale)
    proof.have("gain <= (before - after)*M/R + R/2*(b^2 - a^2)/M", one_round, scale)
    proof.have("R/2*(b^2 - a^2)/M <= R/2*(b - a)", algebra)
    proof.have("(R^2 - before)*(M - max(1, 2*a))/R >= 0")
    proof.have("(R^2 - after)*(max(1, 2*b) - M)/R >= 0")


@lemma(
    "n in nat, R > 0, gain D Z in vec",
    where={
        "root": "fun t: sqrt(sum(Z(k)^2, k, 1, t))",
        "eta": "fun t: R/max(1, root(t) + root(t - 1))",
    },
    bounded="forall t in 1..n + 1: 0 <= D(t) <= R^2",
    rounds="forall t in 1..n: eta(t)*gain(t) <= D(t) - D(t + 1) + eta(t)^2/2*Z(t)^2",
    show="sum(gain(t), t, 1, n) <= R*(max(1, 2*root(n)) + root(n)/2)",
)
def adaptive_sum(proof: Proof, bounded: Known, rounds: Known) -> None:
    proof.let(potential="fun t: (R^2 - D(t + 1))*max(1, 2*root(t))/R + R*root(t)/2")
    with proof.claim("forall t in 1..n: gain(t) <= potential(t) - potential(t - 1)") as paid:
        proof.let(V="fun t: sum(Z(k)^2, k, 1, t)")
        proof.have("V(t - 1) >= 0", termwise)
        grows = proof.have("V(t) = V(t - 1) + Z(t)^2", sum_step(n="t - 1", f="Z^2"))
        proof.have("V(t) >= V(t - 1)", grows)
        proof.have("root(t)^2 = V(t) and root(t - 1)^2 = V(t - 1)", algebra)
        pays = potential_pays("R", "root(t - 1)", "root(t)", "gain(t)", "D(t)", "D(t + 1)")
        proof.apply(pays, bounded("t"), proof.apply(bounded("t + 1")), proof.apply(rounds("t")))
    proof.have("potential(0) >= 0", algebra, proof.apply(bounded(1)), sum_none(f="Z^2"))
    proof.have("sum(Z(k)^2, k, 1, n) >= 0", termwise)
    proof.calc(
        "sum(gain(t), t, 1, n)",
        ("<= sum(potential(t) - potential(t - 1), t, 1, n)", termwise, paid),
        ("<= potential(n)", telescope(f="fun t: potential(t - 1)")),
        ("<= R*(max(1, 2*root(n)) + root(n)/2)", algebra, proof.apply(bounded("n + 1"))),
    )


REGULARISED = Setting(
    "d n in nat, N Psi in fn, grad in (vec -> vec), R",
    where=BALL,
    norm="Norm(d, N)",
    differentiable="Differentiable(d, Psi, B, grad)",
    uniform="UniformlyConvex(2, Psi, dual(d, N), B)",
    R_positive="R > 0",
    diameter="forall u v in vec: B(u) and B(v) implies bregman(d, Psi, u, v, grad(v)) <= R^2",
)


@REGULARISED.lemma(
    "F in set",
    inside="forall y in vec: F(y) implies B(y)",
    show="""Differentiable(d, Psi, F, grad) and UniformlyConvex(2, Psi, dual(d, N), F)
        and ConvexOn(Psi, F)""",
)
def on_subset(proof: Proof, inside: Known) -> None:
    proof.have("Differentiable(d, Psi, F, grad)", unfold("Differentiable"), inside)
    proof.have("UniformlyConvex(2, Psi, dual(d, N), F)", unfold("UniformlyConvex"), inside)
    proof.apply(uniformly_convex_on(q=2, F="Psi", N="dual(d, N)", W="F"), dual_is_norm())


@REGULARISED.lemma(
    "F in set, z y in seq, u in vec",
    where=ALGORITHM,
    inside="forall y in vec: F(y) implies B(y)",
    convex_set="ConvexSet(F)",
    run="Run(F, z, y) and F(u)",
    show="sum(dot(d, y(t) - u, z(t)), t, 1, n) <= R*(max(1, 2*sqrt(V(z, n))) + sqrt(V(z, n))/2)",
)
def sharper(proof: Proof, diameter: Known, inside: Known) -> None:
    """The step sizes fall, so the divergences sum by parts to at most R^2 over the last one. The
    squared losses telescope in sqrt(V).
    """
    proof.apply(on_subset)
    proof.let(W="F", g="z", w="y", theta="fun t: grad(y(t))")
    proof.let(D="fun t: bregman(d, Psi, u, y(t), theta(t))", gain="fun t: dot(d, y(t) - u, z(t))")
    stays = proof.apply(run_stays_inside(eta="eta(z)", t=...))
    with proof.claim("forall t in 1..n + 1: 0 <= D(t) <= R^2") as bounded:
        proof.apply(stays("t"))
        proof.qed(bregman_nonnegative(w="y(t)"), diameter("u", "y(t)"), inside("u"), inside("y(t)"))
    with proof.claim(
        "forall t in 1..n: eta(z, t)*gain(t) <= D(t) - D(t + 1) + eta(z, t)^2/2*N(z(t))^2"
    ) as rounds:
        moving = cost_of_moving(
            NX="N", w="y(t)", theta="theta(t)", v="y(t + 1)", g="z(t)", q=2, eta="eta(z, t)"
        )
        proof.apply(moving, stays("t"), stays("t + 1"), tangent_below(w="y(t)"))
        proof.apply(three_points(eta="eta(z)"))
    proof.apply(adaptive_sum(Z="fun t: N(z(t))"), bounded, rounds)


@REGULARISED.lemma(
    "F in set",
    where=ALGORITHM | IN_WHOLE_ROUNDS,
    inside="forall y in vec: F(y) implies B(y)",
    convex_set="ConvexSet(F)",
    show="""(runs: forall start in vec: ClosedSet(dual(d, N), F) and F(start)
        implies exists A in (real -> seq -> vec): Strategy(dual(d, N), A) and forall z in seq:
        A(1, z) = start and Run(F, z, fun t: A(t, z)))
        and (bound: forall z y in seq, u in vec: Run(F, z, y) and F(u)
        implies sum(dot(d, y(t) - u, z(t)), t, 1, n) <= 2.5*R*(sqrt(V(z, n)) + 1))""",
)
def adaptive(proof: Proof) -> None:
    """The bound R (max(1, 2 sqrt V) + sqrt(V)/2) is smaller, and each step size depends only on the
    losses so far.
    """
    proof.let(step="fun t, z in seq: if integer(t) then eta(z, t) else 0")
    runs, bound = proof.split()
    with runs:
        proof.apply(on_subset)
        with proof.claim(
            """forall t in nat, g h in seq: t >= 1 and (agree: forall k in 1..t: g(k) = h(k))
                implies step(t, g) = step(t, h)"""
        ) as causal:
            now = proof.have("V(g, t) = V(h, t)", termwise, proof.given.agree)
            proof.qed(now, proof.have("V(g, t - 1) = V(h, t - 1)", termwise, proof.given.agree))
        steps = mirror_steps_exist(NW="dual(d, N)", W="F", eta="step")
        proof.apply(steps, dual_is_norm(), causal)
    with bound:
        proof.have("V(z, n) >= 0", termwise)
        proof.apply(sharper, same_steps(eta="fun t: step(t, z)", other="eta(z)"))


@REGULARISED.lemma(
    where=ALGORITHM,
    show="""exists A in (real -> seq -> vec): Strategy(dual(d, N), A) and forall z in seq, u in vec:
        B(u) implies sum(dot(d, A(t, z) - u, z(t)), t, 1, n) <= 2.5*R*(sqrt(V(z, n)) + 1)""",
)
def adaptive_strategy(proof: Proof) -> None:
    proof.let(NW="dual(d, N)")
    proof.apply(dual_is_norm)
    on_ball = proof.apply(adaptive(F="B"), ball_convex())
    played = proof.obtain("A", on_ball.runs("zero"), ball_closed(), norm_zero(N="NW"))
    proof.witness("A")
    proof.last_part()
    proof.qed(on_ball.bound(y="fun t: A(t, z)"), played("z"))


paper["adaptive"].states(
    adaptive,
    reading="The set F lies in the dual unit ball, and the first play is any point of F. R² is "
    "any positive bound on the divergence over the ball, such as its supremum. The step "
    "R min(1, 1/x) is written R/max(1, x), which is defined at 0, and as 0 between rounds, where "
    "it is not used. The space need not be 2-smooth.",
    attack=lambda: against_adaptive("2.5"),
)
paper["adaptive"].variant(
    "sharper",
    sharper,
    summary="The bound R (max(1, 2√V) + √V/2)",
    reading="This is at most R (2.5 √V + 1), so the additive 2.5 R can be R.",
)
