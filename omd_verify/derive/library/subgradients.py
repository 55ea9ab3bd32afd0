"""Gradients and subgradients on a convex set, and the Bregman divergence."""

from ..known import unfold
from ..lemma import lemma
from ..methods import algebra
from ..proof import Proof
from .norms import norm_convex, norm_nonnegative, triangle
from .reals import by_small_epsilon

BALL = {"W": "fun v in vec: NW(v) <= 1"}


@lemma("d in nat, NW in fn", ["Norm(d, NW)"], show="ConvexSet(W)", where=BALL)
def ball_convex(p: Proof) -> None:
    p.apply(norm_convex(N="NW"))
    p.unfold("ConvexSet")
    p.have("NW(a*x + (1 - a)*y) <= a*NW(x) + (1 - a)*NW(y)", unfold("Convex"))
    p.have("a*NW(x) <= a", p.given[-1])
    p.have("(1 - a)*NW(y) <= 1 - a", p.given[-1])


@lemma("d in nat, NW in fn", ["Norm(d, NW)"], show="ClosedSet(NW, W)", where=BALL)
def ball_closed(p: Proof) -> None:
    p.unfold("ClosedSet")
    near = p.given[-1]
    p.contradiction()
    p.obtain("y", near("(NW(x) - 1)/2"))
    p.qed(triangle(N="NW", x="x - y"))


@lemma(
    "W in set, x u in vec, a",
    ["ConvexSet(W)", "W(x) and W(u) and 0 <= a <= 1"],
    show="W(a*u + (1 - a)*x)",
)
def between(p: Proof) -> None:
    p.qed(unfold("ConvexSet"))


@lemma(
    "F in fn, W in set, x y in vec, a",
    ["ConvexOn(F, W)", "W(x) and W(y) and 0 <= a <= 1"],
    show="F(a*x + (1 - a)*y) <= a*F(x) + (1 - a)*F(y)",
)
def below_chord_on(p: Proof) -> None:
    p.qed(unfold("ConvexOn"))


@lemma(
    "d in nat, F in fn, W in set, x g y in vec",
    ["SubgradientOn(d, F, W, x, g)", "W(y)"],
    show="F(x) + dot(d, g, y - x) <= F(y)",
)
def above_tangent(p: Proof) -> None:
    p.qed(unfold("SubgradientOn"))


@lemma(
    "d in nat, q, F N in fn, W in set",
    ["Norm(d, N)", "q > 0", "UniformlyConvex(q, F, N, W)"],
    show="ConvexOn(F, W)",
)
def uniformly_convex_on(p: Proof) -> None:
    p.unfold("ConvexOn")
    p.apply(norm_nonnegative(x="x - y"))
    p.have("a*(1 - a)/q*N(x - y)^q >= 0", algebra)
    p.qed(unfold("UniformlyConvex"))


@lemma(
    "d in nat, F in fn, x g h in vec, epsilon",
    ["Gradient(d, F, x, g)", "epsilon > 0"],
    show="""exists a: 0 < a < 1 and a*(dot(d, g, h) - epsilon) <= F(x + a*h) - F(x)
        <= a*(dot(d, g, h) + epsilon)""",
)
def _short_step(p: Proof) -> None:
    close = p.obtain(
        "delta",
        """exists delta: delta > 0 and forall a: abs(a) <= delta implies
            abs(F(x + a*h) - F(x) - a*dot(d, g, h)) <= epsilon*abs(a)""",
        unfold("Gradient"),
    )
    short = p.define("a", "min(delta, 1/2)")
    p.have("0 < a < 1 and a <= delta", short)
    p.witness("a")
    p.qed(close[1]("a"), p.have("abs(a) = a"))


@lemma(
    "d in nat, F in fn, W in set, x g in vec",
    ["ConvexOn(F, W)", "W(x)", "Gradient(d, F, x, g)"],
    show="SubgradientOn(d, F, W, x, g)",
)
def gradient_is_subgradient(p: Proof) -> None:
    p.unfold("SubgradientOn")
    p.contradiction()
    p.let(gap="F(x) + dot(d, g, y - x) - F(y)")
    p.obtain("a", _short_step(h="y - x", epsilon="gap/2"))
    p.have("a*gap > 0", "a > 0", "gap > 0")
    p.qed(below_chord_on(x="y", y="x"))


@lemma(
    "d in nat, F in fn, W in set, x g theta u in vec",
    ["ConvexSet(W)", "W(x) and W(u)", "Gradient(d, F, x, g)", "SubgradientOn(d, F, W, x, theta)"],
    show="dot(d, theta, u - x) <= dot(d, g, u - x)",
)
def first_order_optimality(p: Proof) -> None:
    """x minimises F - theta on W, so no direction into W descends."""
    p.contradiction()
    p.let(gap="dot(d, theta - g, u - x)")
    p.obtain("a", _short_step(h="u - x", epsilon="gap/2"))
    p.have("a*gap > 0", "a > 0", "gap > 0")
    p.qed(between(), above_tangent(g="theta", y="a*u + (1 - a)*x"))


@lemma(
    "d in nat, q, Psi N in fn, W in set, w theta u in vec",
    [
        "ConvexSet(W)",
        "UniformlyConvex(q, Psi, N, W)",
        "W(w) and W(u)",
        "SubgradientOn(d, Psi, W, w, theta)",
    ],
    show="N(u - w)^q/q <= bregman(d, Psi, u, w, theta)",
)
def bregman_lower(p: Proof) -> None:
    """Compare the chord with the tangent at a point of the segment, and let it tend to w."""
    p.let(gap="N(u - w)^q/q", height="Psi(u) - Psi(w) - dot(d, theta, u - w)")
    with p.claim("forall a: 0 < a <= 1 implies gap <= height + a*gap") as nearly:
        p.let(v="a*u + (1 - a)*w")
        p.have("Psi(v) <= a*Psi(u) + (1 - a)*Psi(w) - a*(1 - a)*gap", unfold("UniformlyConvex"))
        p.apply(above_tangent(F="Psi", x="w", g="theta", y="v"), between(x="w"))
        p.qed(p.have("a*gap <= a*(height + a*gap)"), "a > 0")
    p.apply(by_small_epsilon(a="gap", b="height", c="gap"), nearly)
    p.qed(unfold("bregman"))


@lemma(
    "d in nat, Psi in fn, W in set, w theta g v in vec, eta",
    show="""Minimises(fun y in vec: bregman(d, Psi, y, w, theta) + eta*dot(d, g, y - w), W, v)
        iff W(v) and SubgradientOn(d, Psi, W, v, theta - eta*g)""",
)
def mirror_step(p: Proof) -> None:
    p.qed(unfold("Minimises"), unfold("bregman"), unfold("SubgradientOn"))


@lemma(
    "d in nat, Psi in fn, W in set, v in vec",
    show="Minimises(Psi, W, v) iff W(v) and SubgradientOn(d, Psi, W, v, zero)",
)
def minimiser_subgradient(p: Proof) -> None:
    p.qed(unfold("Minimises"), unfold("SubgradientOn"))
