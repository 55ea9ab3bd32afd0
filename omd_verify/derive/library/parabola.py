"""Gradient descent on an interval of the line, where counterexamples about runs live."""

from ..known import unfold
from ..lemma import lemma
from ..methods import algebra
from ..proof import Proof
from .line import LINE, line_dot, line_dual
from .mirror_descent import run_of_steps

PARABOLA = {**LINE, "parabola": "fun w in vec: w(1)^2/2", "identity": "fun w in vec: w"}
INTERVAL = {**PARABOLA, "W": "fun v in vec: line(v) <= r"}


@lemma(
    "F in fn, W in set, grad in (vec -> vec)",
    [
        """forall x y in vec:
            0 <= F(y) - F(x) - grad(x, 1)*(y(1) - x(1)) <= (y(1) - x(1))^2/2"""
    ],
    show="Differentiable(1, F, W, grad)",
)
def line_differentiable(p: Proof) -> None:
    (remainder,) = p.given
    p.unfold("Differentiable")
    p.unfold("Gradient")
    p.let(delta="epsilon/(1 + h(1)^2)")
    p.witness("delta")
    positive, close = p.split()
    positive.by(algebra)
    with close:
        p.have("(a*h(1))^2/2 <= epsilon*abs(a)", algebra, "abs(a) <= delta")
        p.qed(remainder("w", "w + a*h"), line_dot(x="grad(w)", w="h"))


@lemma("W in set", where=PARABOLA, show="Differentiable(1, parabola, W, identity)")
def parabola_differentiable(p: Proof) -> None:
    squares = p.have("forall x y in vec: (y(1) - x(1))^2 >= 0", algebra)
    p.apply(line_differentiable(F="parabola", grad="identity"), squares)


@lemma(
    "Psi in fn, r",
    ["forall v in vec: W(v) implies Psi(v) = parabola(v)"],
    where=INTERVAL,
    show="ConvexSet(W) and UniformlyConvex(2, Psi, dual(1, line), W)",
)
def parabola_convex(p: Proof) -> None:
    (agrees,) = p.given
    with p.claim(
        "forall x y in vec, a: W(x) and W(y) and 0 <= a <= 1 implies W(a*x + (1 - a)*y)"
    ) as convex:
        p.have("-a*r <= a*x(1) <= a*r", p.have("-r <= x(1) <= r", "W(x)"), "a >= 0")
        p.have(
            "-(1 - a)*r <= (1 - a)*y(1) <= (1 - a)*r", p.have("-r <= y(1) <= r", "W(y)"), "a <= 1"
        )
    p.have("ConvexSet(W)", unfold("ConvexSet"), convex)
    with p.claim("UniformlyConvex(2, Psi, line, W)") as uniform:
        p.unfold("UniformlyConvex")
        p.have("line(w - v)^2 = (w(1) - v(1))^2", algebra)
        p.qed(agrees("w"), agrees("v"), agrees("a*w + (1 - a)*v"), convex("w", "v", "a"))
    p.qed(uniform, line_dual)


@lemma("u w in vec", where=PARABOLA, show="bregman(1, parabola, u, w, w) = (u(1) - w(1))^2/2")
def parabola_bregman(p: Proof) -> None:
    p.qed(unfold("bregman"), line_dot(x="w", w="u - w"))


@lemma(
    "Psi in fn, r y, theta in vec",
    [
        "forall v in vec: W(v) implies Psi(v) = parabola(v)",
        "r >= 0",
        "y = max(-r, min(r, theta(1)))",
    ],
    where=INTERVAL,
    show="W(point(y)) and SubgradientOn(1, Psi, W, point(y), theta)",
)
def clipping(p: Proof) -> None:
    agrees, _, clipped = p.given
    p.have("W(point(y))", clipped)
    with p.claim("forall v: -r <= v <= r implies (theta(1) - y)*(v - y) <= 0") as obtuse:
        with p.case("-r <= theta(1) <= r"):
            p.qed(p.have("y = theta(1)", clipped))
        with p.case("theta(1) > r"):
            p.qed(p.have("theta(1) - y >= 0 and v - y <= 0", clipped))
        with p.case("theta(1) < -r"):
            p.qed(p.have("theta(1) - y <= 0 and v - y >= 0", clipped))
    with p.claim(
        "forall v in vec: W(v) implies Psi(point(y)) + dot(1, theta, v - point(y)) <= Psi(v)"
    ) as tangent:
        p.have("(v(1) - y)^2 >= 0", algebra)
        p.apply(obtuse("v(1)"), p.given[0])
        p.qed(agrees("v"), agrees("point(y)"), line_dot(x="theta", w="v - point(y)"))
    p.qed(unfold("SubgradientOn"), tangent)


@lemma(
    "n in nat, Psi in fn, r, eta y z in vec, theta in seq",
    [
        "forall v in vec: W(v) implies Psi(v) = parabola(v)",
        "abs(y(1)) <= r",
        """forall t in 1..n:
            theta(t, 1) = y(t) and y(t + 1) = max(-r, min(r, y(t) - eta(t)*z(t)))""",
    ],
    where=INTERVAL,
    show="MirrorSteps(1, Psi, W, eta, theta, fun t: point(z(t)), fun t: point(y(t)), n)",
)
def clipped_steps(p: Proof) -> None:
    agrees, _, steps = p.given
    p.let(g="fun t: point(z(t))", w="fun t: point(y(t))")
    with p.claim(
        """forall t in 1..n:
            W(w(t + 1)) and SubgradientOn(1, Psi, W, w(t + 1), theta(t) - eta(t)*g(t))"""
    ) as each:
        p.apply(clipping(y="y(t + 1)", theta="theta(t) - eta(t)*g(t)"), agrees, steps("t"))
    p.apply(run_of_steps(d=1), each)
