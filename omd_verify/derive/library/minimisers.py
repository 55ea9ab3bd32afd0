"""Minimisers exist on a closed convex set: they are the subgradients of the conjugate."""

from ..known import fact, unfold
from ..lemma import lemma
from ..proof import Proof
from .envelopes import below_chord
from .norms import (
    dot_local,
    dual_upper,
    norm_convex,
    norm_local,
    norm_nonnegative,
    norm_zero,
)
from .subgradients import above_tangent, between

IN_BALL = "forall w in vec: W(w) implies NW(w) <= 1"


@lemma(
    "F in (vec -> fn), W in set, member in vec, ceiling in fn",
    ["W(member)", "forall x w in vec: W(w) implies F(x, w) <= ceiling(x)"],
    show="""exists Phi in fn: (forall x w in vec: W(w) implies F(x, w) <= Phi(x))
        and forall x in vec, epsilon: epsilon > 0 implies
            exists w in vec: W(w) and Phi(x) <= F(x, w) + epsilon""",
)
def upper_envelope(p: Proof) -> None:
    _, bounded = p.given
    top = "sup(F(x, w), w in vec, W(w))"
    p.witness(f"fun x in vec: {top}")
    above, close = p.split()
    with above:
        upper, _ = p.supremum(top, "member", "ceiling(x)", bounded)
        p.qed(upper("w"))
    with close:
        _, least = p.supremum(top, "member", "ceiling(x)", bounded)
        none = p.contradiction()
        p.apply(least(f"{top} - epsilon"), none)


@lemma(
    "d in nat, F in (vec -> fn), W in set, Phi in fn",
    [
        "forall w in vec: Local(d, fun x in vec: F(x, w))",
        "forall x w in vec: W(w) implies F(x, w) <= Phi(x)",
        """forall x in vec, epsilon: epsilon > 0 implies
            exists w in vec: W(w) and Phi(x) <= F(x, w) + epsilon""",
    ],
    show="Local(d, Phi)",
)
def envelope_local(p: Proof) -> None:
    local, upper, close = p.given
    with p.claim(
        "forall x y in vec: (forall i in 1..d: x(i) = y(i)) implies Phi(x) <= Phi(y)"
    ) as below:
        (agree,) = p.given
        p.contradiction()
        p.obtain("w", close("x", "(Phi(x) - Phi(y))/2"))
        same = p.have(
            "forall a b in vec: (forall i in 1..d: a(i) = b(i)) implies F(a, w) = F(b, w)",
            local("w"),
            unfold("Local"),
        )
        p.qed(p.apply(same("x", "y"), agree), upper("y", "w"))
    p.unfold("Local")
    p.qed(below("x", "y"), below("y", "x"), p.given[-1])


@lemma(
    "d in nat, Psi in fn, W in set, member in vec, ceiling in fn",
    ["W(member)", "forall x w in vec: W(w) implies dot(d, x, w) - Psi(w) <= ceiling(x)"],
    show="""exists Phi in fn: Local(d, Phi) and Convex(Phi)
        and (forall x w in vec: W(w) implies dot(d, x, w) - Psi(w) <= Phi(x))
        and forall x in vec, epsilon: epsilon > 0 implies
            exists w in vec: W(w) and Phi(x) <= dot(d, x, w) - Psi(w) + epsilon""",
)
def conjugate_on_set(p: Proof) -> None:
    p.let(F="fun x w in vec: dot(d, x, w) - Psi(w)")
    envelope = p.obtain("Phi", upper_envelope, p.given[1])
    upper, close = envelope[0], envelope[1]
    with p.claim("forall w in vec: Local(d, fun x in vec: F(x, w))") as local:
        p.qed(dot_local(x="w"), unfold("Local"))
    p.apply(envelope_local, local, upper, close)
    with p.claim("Convex(Phi)"):
        p.unfold("Convex")
        p.contradiction()
        p.let(z="a*x + (1 - a)*y")
        p.obtain("w", close("z", "(Phi(z) - a*Phi(x) - (1 - a)*Phi(y))/2"))
        p.have("a*F(x, w) <= a*Phi(x)", upper("x", "w"), "a >= 0")
        p.have("(1 - a)*F(y, w) <= (1 - a)*Phi(y)", upper("y", "w"), "a <= 1")
    p.witness("Phi")
    p.qed(upper, close)


@lemma(
    "d in nat, N in fn, W in set, member in vec",
    ["Norm(d, N)", "ConvexSet(W)", "W(member)"],
    show="""exists D in fn: Local(d, D) and Convex(D)
        and (forall y in vec: W(y) implies D(y) <= 0)
        and forall x in vec, epsilon: epsilon > 0 implies
            exists y in vec: W(y) and N(x - y) <= D(x) + epsilon""",
)
def _distance_to_set(p: Proof) -> None:
    p.let(F="fun x w in vec: -N(x - w)")
    envelope = p.obtain("Phi", upper_envelope(ceiling="fun x in vec: 0"), norm_nonnegative)
    upper, close = envelope[0], envelope[1]
    with p.claim("forall w in vec: Local(d, fun x in vec: F(x, w))") as local:
        same = p.have(
            "forall a b in vec: (forall i in 1..d: a(i) = b(i)) implies N(a) = N(b)",
            norm_local(),
            unfold("Local"),
        )
        p.unfold("Local")
        p.apply(same("x - w", "y - w"), p.given[-1])
    p.apply(envelope_local, local, upper, close)
    p.have("Local(d, -Phi)", unfold("Local"))
    p.apply(norm_convex)
    with p.claim("Convex(-Phi)"):
        p.unfold("Convex")
        p.contradiction()
        p.let(gap="a*Phi(x) + (1 - a)*Phi(y) - Phi(a*x + (1 - a)*y)")
        first, second = p.obtain("u", close("x", "gap/2")), p.obtain("v", close("y", "gap/2"))
        p.have("a*Phi(x) <= a*(F(x, u) + gap/2)", first, "a >= 0")
        p.have("(1 - a)*Phi(y) <= (1 - a)*(F(y, v) + gap/2)", second, "a <= 1")
        p.have(
            "N(a*(x - u) + (1 - a)*(y - v)) <= a*N(x - u) + (1 - a)*N(y - v)",
            below_chord(F="N", x="x - u", y="y - v"),
        )
        p.qed(between(x="v"), upper("a*x + (1 - a)*y", "a*u + (1 - a)*v"))
    inside = p.have("forall y in vec: W(y) implies -Phi(y) <= 0", upper(x="y", w="y"), norm_zero())
    p.witness("-Phi")
    p.qed(inside, close)


@lemma(
    "d in nat, F in fn, x g y in vec",
    ["Subgradient(d, F, x, g)"],
    show="F(x) + dot(d, g, y - x) <= F(y)",
)
def subgradient_inequality(p: Proof) -> None:
    p.qed(unfold("Subgradient"))


@lemma(
    "d in nat, N in fn, W in set, member x in vec",
    ["Norm(d, N)", "ConvexSet(W) and ClosedSet(N, W)", "W(member)", "not W(x)"],
    show="""exists h in vec, gap: gap > 0 and
        forall y in vec: W(y) implies dot(d, h, y) + gap <= dot(d, h, x)""",
)
def separation(p: Proof) -> None:
    """A subgradient of the distance to W separates x from W."""
    distance = p.obtain("D", _distance_to_set)
    with p.claim("D(x) > 0"):
        p.contradiction()
        with p.claim(
            "forall epsilon: epsilon > 0 implies exists y in vec: W(y) and N(x - y) <= epsilon"
        ) as near:
            p.obtain("y", distance[3]("x", "epsilon"))
            p.witness("y")
        p.qed(near, unfold("ClosedSet"))
    p.obtain("h", fact("subgradients")(F="D"))
    p.witness("h", "D(x)")
    positive, separates = p.split()
    positive.by()
    separates.by(subgradient_inequality(F="D", g="h"), distance[2]("y"))


@lemma(
    "d in nat, NW Psi in fn, W in set, member in vec, grad in (vec -> vec), theta in vec",
    [
        "Norm(d, NW)",
        "ConvexSet(W) and ClosedSet(NW, W)",
        "W(member)",
        IN_BALL,
        "forall w in vec: W(w) implies SubgradientOn(d, Psi, W, w, grad(w))",
    ],
    show="exists w in vec: W(w) and SubgradientOn(d, Psi, W, w, theta)",
)
def tilted_minimiser(p: Proof) -> None:
    """Psi - theta attains its minimum on W, at a subgradient of the conjugate Phi."""
    *_, in_ball, tangents = p.given
    p.let(
        ceiling="""fun x in vec:
        dual(d, NW, x - grad(member)) + dot(d, grad(member), member) - Psi(member)"""
    )
    with p.claim("forall x w in vec: W(w) implies dot(d, x, w) - Psi(w) <= ceiling(x)") as bounded:
        p.apply(above_tangent(F="Psi", x="member", g="grad(member)", y="w"), tangents("member"))
        p.qed(dual_upper(N="NW", x="x - grad(member)"), in_ball("w"))
    conjugate = p.obtain("Phi", conjugate_on_set, bounded)
    upper, close = conjugate[2], conjugate[3]
    p.obtain("w", fact("subgradients")(F="Phi", x="theta"))
    slope = p.apply(subgradient_inequality(F="Phi", x="theta", g="w", y=...))
    with p.claim("W(w)"):
        p.contradiction()
        apart = p.obtain("h gap", separation(N="NW", x="w"))
        p.obtain("v", close("theta + h", "gap/2"))
        p.qed(apart[1]("v"), upper("theta", "v"), slope("theta + h"))
    with p.claim("Phi(grad(w)) <= dot(d, grad(w), w) - Psi(w)"):
        p.contradiction()
        p.obtain("v", close("grad(w)", "(Phi(grad(w)) - dot(d, grad(w), w) + Psi(w))/2"))
        p.qed(above_tangent(F="Psi", x="w", g="grad(w)", y="v"), tangents("w"))
    with p.claim("SubgradientOn(d, Psi, W, w, theta)"):
        p.unfold("SubgradientOn")
        p.qed(upper("theta", "y"), slope("grad(w)"))
    p.witness("w")
