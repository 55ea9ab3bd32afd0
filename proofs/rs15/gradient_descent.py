"""Inequality (1): projected gradient descent on the Euclidean ball has regret at most sqrt(n)."""

from omd_verify.derive import Proof, algebra, lemma, termwise, unfold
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
    "Run": """fun z y in seq:
        y(1) = zero and forall t in 1..n: Projects(y(t) - z(t)/sqrt(n), y(t + 1))""",
}
IN_BALL = "forall t in 1..n: B(z(t))"
RUNS_EXIST = """exists A in (real -> seq -> vec):
    Strategy(square, A) and forall z in seq: Run(z, fun t: A(t, z))"""
REGRET = "sum(dot(d, y(t) - u, z(t)), t, 1, n) <= sqrt(n)"
NORM_FORM = "sqrt(square(sum(z(t), t, 1, n))) - sqrt(n) <= sum(dot(d, y(t), -z(t)), t, 1, n)"


@lemma("d in nat, x in vec", where=EUCLID, show="square(x) >= 0")
def square_nonnegative(p: Proof) -> None:
    p.qed(termwise)


@lemma(
    "s c",
    ["s >= 0", "c = 1/max(1, sqrt(s))"],
    show="0 < c <= 1 and c^2*s <= 1 and (1 - c)*(c^2*s - 1) = 0",
)
def shrinking(p: Proof) -> None:
    for part in p.split():
        part.by(algebra, "c = 1/max(1, sqrt(s))")


@lemma("d in nat, x in vec", where=EUCLID, show="Projects(x, x/max(1, sqrt(square(x))))")
def projection(p: Proof) -> None:
    p.apply(square_nonnegative)
    scale = p.define("c", "1/max(1, sqrt(square(x)))")
    p.have(
        "0 < c <= 1 and c^2*square(x) <= 1 and (1 - c)*(c^2*square(x) - 1) = 0",
        p.apply(shrinking(s="square(x)"), scale),
    )
    with p.claim("forall v in vec: B(v) implies square(c*x - x) <= square(v - x)") as nearest:
        p.have("(1 - c)*(1 - square(v)) >= 0", "c <= 1", "B(v)")
        p.have("c*square(c*x - x) <= c*square(v - x)", square_nonnegative(x="v - c*x"))
        p.qed("c*square(c*x - x) <= c*square(v - x)", "c > 0")
    p.qed(p.have("Projects(x, c*x)", unfold("Minimises"), nearest), scale)


@lemma(
    "d in nat, x y u in vec",
    ["Projects(x, y)", "B(u)"],
    where=EUCLID,
    show="square(y - u) <= square(x - u)",
)
def projection_comes_closer(p: Proof) -> None:
    nearest = p.have(
        "B(y) and forall v in vec: B(v) implies square(y - x) <= square(v - x)", unfold("Minimises")
    )
    p.let(angle="2*dot(d, x - y, u - y)")
    p.apply(square_nonnegative(x="u - y"))
    with p.claim("forall a: 0 < a <= 1 implies angle <= a*square(u - y)") as nearly:
        p.have("a*square(u) <= a", "B(u)", "a > 0")
        p.have("(1 - a)*square(y) <= 1 - a", "B(y)", "a <= 1")
        p.have("a*(1 - a)*square(u - y) >= 0", algebra, "square(u - y) >= 0")
        p.apply(nearest[1]("a*u + (1 - a)*y"))
        p.qed("a*angle <= a*a*square(u - y)", "a > 0")
    p.apply(by_small_epsilon(a="angle", b=0, c="square(u - y)"), nearly)
    p.qed(square_nonnegative(x="x - y"))


@lemma("n x", ["n >= 1", "2/sqrt(n)*x <= 2"], show="x <= sqrt(n)")
def in_root_units(p: Proof) -> None:
    p.qed(algebra, p.given[1])


@lemma(
    "d n in nat, z y in seq, u in vec",
    ["n >= 1", "Run(z, y)", IN_BALL, "B(u)"],
    where=DESCENT,
    show=REGRET,
)
def regret_bound(p: Proof) -> None:
    _, run, small, _ = p.given
    p.let(eta="1/sqrt(n)", gap="fun t: square(y(t) - u)")
    with p.claim(
        "forall t in 1..n: 2*eta*dot(d, y(t) - u, z(t)) <= gap(t) - gap(t + 1) + eta^2"
    ) as each_round:
        p.apply(projection_comes_closer(x="y(t) - eta*z(t)", y="y(t + 1)"), run[1]("t"))
        p.qed(p.have("eta^2*square(z(t)) <= eta^2", p.apply(small("t"))))
    p.let(total="sum(dot(d, y(t) - u, z(t)), t, 1, n)")
    starts_near = p.have("gap(1) <= 1", run[0])
    bound = p.calc(
        "2*eta*total",
        "<= sum(gap(t) - gap(t + 1) + eta^2, t, 1, n)", termwise, each_round,
        "= gap(1) - gap(n + 1) + eta^2*sum(1, t, 1, n)", telescope(f="gap"),
        "<= 1 + eta^2*sum(1, t, 1, n)", starts_near, square_nonnegative(x="y(n + 1) - u"),
        "= 2", algebra, sum_constant(),
    )  # fmt: skip
    p.qed(p.apply(in_root_units(x="total"), bound))


@lemma("s", ["s >= 0"], show="exists c: c^2*s <= 1 and c*s = sqrt(s)")
def unit_scale(p: Proof) -> None:
    for case, c in (("s = 0", "0"), ("s > 0", "1/sqrt(s)")):
        with p.case(case):
            p.witness(c)
            for part in p.split():
                part.by(algebra, case)


@lemma("d n in nat, z y in seq", ["n >= 1", "Run(z, y)", IN_BALL], where=DESCENT, show=NORM_FORM)
def norm_bound(p: Proof) -> None:
    """Compare with the unit vector opposite to the total loss."""
    _, run, small = p.given
    p.let(Z="sum(z(t), t, 1, n)")
    p.apply(square_nonnegative(x="Z"))
    unit = p.obtain("c", unit_scale(s="square(Z)"))
    p.apply(regret_bound(u="-c*Z"), run, small)
    p.qed(dot_sum(x="z", w="-c*Z"), unit)


@lemma("d n in nat", where=DESCENT, show=RUNS_EXIST)
def runs_exist(p: Proof) -> None:
    p.let(onto="fun x in vec: x/max(1, sqrt(square(x)))")
    p.let(move="fun y x in vec: onto(y - x)", push="fun t, z in seq: z(t)/sqrt(n)")
    with p.claim("forall y x in vec: B(move(y, x))") as inside:
        p.qed(projection(x="y - x"), unfold("Minimises"))
    with p.claim(
        """forall t in nat, g h in seq: t >= 1 and (forall k in 1..t: g(k) = h(k))
            implies push(t, g) = push(t, h)"""
    ) as causal:
        p.qed(p.apply(p.given[0][1]("t")))
    played = p.obtain("A", recursive_strategy(NW="square", start="zero"), inside, causal)
    p.witness("A")
    strategy, runs = p.split()
    strategy.by()
    with runs:
        start, steps = p.split()
        start.by(played[1]("z"))
        with steps:
            p.qed(p.apply(played[2]("t", "z")), projection(x="A(t, z) - push(t, z)"))


@lemma(
    "d n in nat",
    ["n >= 1"],
    where=DESCENT,
    show=f"""({RUNS_EXIST}) and forall z y in seq: Run(z, y) and ({IN_BALL})
        implies (forall u in vec: B(u) implies {REGRET}) and {NORM_FORM}""",
)
def gradient_descent(p: Proof) -> None:
    """Gradient descent is mirror descent on the squared norm. Comparing with the unit vector
    opposite the total loss gives the second form.
    """
    runs, bounds = p.split()
    runs.by(runs_exist())
    with bounds:
        (rules,) = p.given
        p.qed(p.apply(regret_bound(u=...), rules), p.apply(norm_bound, rules))


@lemma(
    "d n in nat",
    ["n >= 1"],
    where=DESCENT,
    show=f"""exists A in (real -> seq -> vec): Strategy(square, A) and forall z in seq, u in vec:
        ({IN_BALL}) and B(u) implies sum(dot(d, A(t, z) - u, z(t)), t, 1, n) <= sqrt(n)""",
)
def gradient_descent_strategy(p: Proof) -> None:
    played = p.obtain("A", runs_exist)
    p.witness("A")
    strategy, bound = p.split()
    strategy.by()
    with bound:
        p.apply(regret_bound(y="fun t: A(t, z)"), p.apply(played[1]("z")), p.given[0])


paper["gradient-descent"].states(
    gradient_descent,
    reading="The statement has both forms on the slide: the regret, and the bound on the norm of "
    "the total loss.",
    attack=lambda: against_descent(9, "1/3", total=3),
)
