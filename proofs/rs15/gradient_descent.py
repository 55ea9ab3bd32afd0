"""Inequality (1): projected gradient descent on the Euclidean ball has regret at most sqrt(n)."""

from omd_verify.derive import Known, Lemma, Proof, Setting, algebra, lemma, search, termwise, unfold
from omd_verify.derive.library.euclidean import square_nonnegative
from omd_verify.derive.library.reals import by_small_epsilon
from omd_verify.derive.library.strategies import recursive_strategy
from omd_verify.derive.library.sums import dot_sum, sum_constant, telescope

from ..regret_attacks import against_descent
from . import paper

EUCLID = {
    "square": "fun x in vec: dot(d, x, x)",
    "B": "fun x in vec: square(x) <= 1",
    "Projects": "fun x y in vec: Minimises(fun v in vec: square(v - x), B, y)",
}
DESCENT = {
    **EUCLID,
    "Run": """fun z y in seq: (start: y(1) = zero)
        and (onward: forall t in 1..n: Projects(y(t) - z(t)/sqrt(n), y(t + 1)))""",
}


projection = Lemma(
    "d in nat, x in vec", where=EUCLID, show="Projects(x, x/max(1, sqrt(square(x))))"
).by(search)


@lemma(
    "d in nat, x y u in vec",
    where=EUCLID,
    projects="Projects(x, y)",
    inside="B(u)",
    show="square(y - u) <= square(x - u)",
)
def projection_comes_closer(proof: Proof) -> None:
    nearest = proof.have(
        "B(y) and forall v in vec: B(v) implies square(y - x) <= square(v - x)", unfold("Minimises")
    )
    proof.let(angle="2*dot(d, x - y, u - y)")
    with proof.claim("forall a: 0 < a <= 1 implies angle <= a*square(u - y)") as nearly:
        proof.have("(1 - a)*square(y) <= 1 - a")
        proof.apply(nearest("a*u + (1 - a)*y"), square_nonnegative(x="u - y"))
    proof.apply(by_small_epsilon(a="angle", b=0, c="square(u - y)"), nearly)
    proof.qed(square_nonnegative(x="x - y"))


ROUNDS = Setting("d n in nat, n >= 1", where=DESCENT)
RUN = ROUNDS.extended("z y in seq", run="Run(z, y)", small="forall t in 1..n: B(z(t))")


@RUN.lemma("u in vec", inside="B(u)", show="sum(dot(d, y(t) - u, z(t)), t, 1, n) <= sqrt(n)")
def regret_bound(proof: Proof, run: Known, small: Known) -> None:
    proof.let(eta="1/sqrt(n)", gap="fun t: square(y(t) - u)")
    with proof.claim(
        "forall t in 1..n: 2*eta*dot(d, y(t) - u, z(t)) <= gap(t) - gap(t + 1) + eta^2"
    ) as each_round:
        proof.apply(projection_comes_closer(x="y(t) - eta*z(t)", y="y(t + 1)"), run.onward("t"))
        proof.qed(proof.have("eta^2*square(z(t)) <= eta^2", proof.apply(small("t"))))
    proof.let(total="sum(dot(d, y(t) - u, z(t)), t, 1, n)")
    proof.calc(
        "2*eta*total",
        ("<= sum(gap(t) - gap(t + 1) + eta^2, t, 1, n)", termwise, each_round),
        ("= gap(1) - gap(n + 1) + eta^2*sum(1, t, 1, n)", telescope(f="gap")),
        ("<= 1 + eta^2*sum(1, t, 1, n)", run.start, square_nonnegative(x="y(n + 1) - u")),
        ("= 2", algebra, sum_constant()),
    )


@lemma("s >= 0", show="exists c: c^2*s <= 1 and c*s = sqrt(s)")
def unit_scale(proof: Proof) -> None:
    for case, c in (("s = 0", "0"), ("s > 0", "1/sqrt(s)")):
        with proof.case(case):
            proof.witness(c)
            proof.qed(algebra)


@RUN.lemma(show="sqrt(square(sum(z(t), t, 1, n))) - sqrt(n) <= sum(dot(d, y(t), -z(t)), t, 1, n)")
def norm_bound(proof: Proof) -> None:
    """Compare with the unit vector opposite to the total loss."""
    proof.let(Z="sum(z(t), t, 1, n)")
    proof.obtain("c", unit_scale(s="square(Z)"), square_nonnegative(x="Z"))
    proof.qed(dot_sum(x="z", w="-c*Z"), regret_bound(u="-c*Z"))


@lemma(
    "d n in nat",
    where=DESCENT,
    show="""exists A in (real -> seq -> vec): Strategy(square, A) and forall z in seq:
        Run(z, fun t: A(t, z))""",
)
def runs_exist(proof: Proof) -> None:
    proof.let(onto="fun x in vec: x/max(1, sqrt(square(x)))")
    proof.let(move="fun y x in vec: onto(y - x)", push="fun t, z in seq: z(t)/sqrt(n)")
    with proof.claim("forall y x in vec: B(move(y, x))") as inside:
        proof.qed(projection(x="y - x"), unfold("Minimises"))
    played = proof.obtain("A", recursive_strategy(NW="square", start="zero"), inside)
    proof.witness("A")
    proof.last_part()
    proof.last_part(played.start("z"))
    proof.qed(proof.apply(played.onward("t", "z")), projection(x="A(t, z) - push(t, z)"))


@ROUNDS.lemma(
    show="""(exists A in (real -> seq -> vec): Strategy(square, A) and forall z in seq:
        Run(z, fun t: A(t, z))) and forall z y in seq: Run(z, y) and (forall t in 1..n: B(z(t)))
        implies (forall u in vec: B(u) implies sum(dot(d, y(t) - u, z(t)), t, 1, n) <= sqrt(n))
        and sqrt(square(sum(z(t), t, 1, n))) - sqrt(n) <= sum(dot(d, y(t), -z(t)), t, 1, n)""",
)
def gradient_descent(proof: Proof) -> None:
    """Gradient descent is mirror descent on the squared norm. Comparing with the unit vector
    opposite the total loss gives the second form.
    """
    proof.qed(runs_exist(), proof.apply(regret_bound(u=...)), proof.apply(norm_bound))


paper["gradient-descent"].states(
    gradient_descent,
    reading="The statement has both forms on the slide: the regret, and the bound on the norm of "
    "the total loss.",
    attack=lambda: against_descent(9, "1/3", total=3),
)
