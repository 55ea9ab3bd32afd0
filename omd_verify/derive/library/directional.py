"""Directional derivatives: a convex function with only one subgradient is differentiable."""

from ..known import fact, unfold
from ..lemma import lemma
from ..methods import algebra
from ..proof import Proof
from .envelopes import below_chord
from .minimisers import (
    envelope_local,
    subgradient_inequality,
    upper_envelope,
)

CONVEX = "d in nat, F in fn, x g in vec"
RISE = {"rise": "fun h in vec, a: F(x + a*h) - F(x)"}


@lemma(
    "F in fn, x h in vec, a b c",
    ["Convex(F)", "0 <= a <= b and b > 0", "rise(h, b) <= b*c"],
    where=RISE,
    show="rise(h, a) <= a*c",
)
def _shorter_step(p: Proof) -> None:
    ratio = p.define("k", "a/b")
    p.have("0 <= k <= 1", algebra, ratio)
    scaled = p.have("a = k*b", ratio)
    p.have("k*rise(h, b) <= k*b*c", p.given[2], "k >= 0")
    p.qed(p.have("rise(h, k*b) <= k*b*c", below_chord(x="x + b*h", y="x", a="k")), scaled)


@lemma(
    CONVEX,
    ["Local(d, F) and Convex(F)", "Subgradient(d, F, x, g)"],
    where=RISE,
    show="""exists D in fn: Local(d, D) and Convex(D)
        and (forall h in vec, a: a > 0 implies a*D(h) <= rise(h, a))
        and forall h in vec, epsilon: epsilon > 0 implies
            exists a: a > 0 and rise(h, a) <= a*(D(h) + epsilon)""",
)
def directional_derivative(p: Proof) -> None:
    p.let(fall="fun h w in vec: -rise(h, w(1))/w(1)", W="fun w in vec: w(1) > 0")
    with p.claim("forall h w in vec: W(w) implies fall(h, w) <= -dot(d, g, h)") as bounded:
        p.qed(
            algebra,
            p.have("w(1)*dot(d, g, h) <= rise(h, w(1))", subgradient_inequality(y="x + w(1)*h")),
        )
    ceiling = "fun h in vec: -dot(d, g, h)"
    envelope = p.obtain(
        "Phi", upper_envelope(F="fall", member="fun i: 1", ceiling=ceiling), bounded
    )
    with p.claim("forall w in vec: Local(d, fun h in vec: fall(h, w))") as local:
        same = p.have(
            "forall u v in vec: (forall i in 1..d: u(i) = v(i)) implies F(u) = F(v)",
            unfold("Local"),
        )
        with p.claim(
            "forall u v in vec: (forall i in 1..d: u(i) = v(i)) implies fall(u, w) = fall(v, w)"
        ) as agree:
            p.qed(p.apply(same("x + w(1)*u", "x + w(1)*v"), p.given[0]))
        p.qed(unfold("Local"), agree)
    p.apply(envelope_local(F="fall"), local, envelope[0], envelope[1])
    p.let(D="-Phi")
    p.have("Local(d, D)", unfold("Local"))
    with p.claim("forall h in vec, a: a > 0 implies a*D(h) <= rise(h, a)") as below:
        p.qed(p.apply(envelope[0]("h", "fun i: a")), "a > 0")
    with p.claim(
        """forall h in vec, epsilon: epsilon > 0 implies
            exists a: a > 0 and rise(h, a) <= a*(D(h) + epsilon)"""
    ) as close:
        near = p.obtain("w", envelope[1]("h", "epsilon"))
        p.witness("w(1)")
        p.qed(near)
    with p.claim(
        "forall u v in vec, k: 0 <= k <= 1 implies D(k*u + (1 - k)*v) <= k*D(u) + (1 - k)*D(v)"
    ) as convex:
        p.contradiction()
        p.let(gap="D(k*u + (1 - k)*v) - k*D(u) - (1 - k)*D(v)")
        p.obtain("b", close("u", "gap/2"))
        p.obtain("c", close("v", "gap/2"))
        p.have("0 < a <= b and a <= c", p.define("a", "min(b, c)"))
        first = p.apply(_shorter_step(h="u", c="D(u) + gap/2"))
        second = p.apply(_shorter_step(h="v", b="c", c="D(v) + gap/2"))
        p.have("k*rise(u, a) <= k*a*(D(u) + gap/2)", first, "k >= 0")
        p.have("(1 - k)*rise(v, a) <= (1 - k)*a*(D(v) + gap/2)", second, "k <= 1")
        p.have("a*gap > 0", "a > 0", "gap > 0")
        p.qed(below_chord(x="x + a*u", y="x + a*v", a="k"), below("k*u + (1 - k)*v", "a"))
    p.have("Convex(D)", unfold("Convex"), convex)
    p.witness("D")
    p.qed(below, close)


UNIQUE = [
    "Local(d, F) and Convex(F)",
    "Subgradient(d, F, x, g)",
    "forall k h in vec: Subgradient(d, F, x, k) implies dot(d, k, h) <= dot(d, g, h)",
]


@lemma(
    f"{CONVEX}, h in vec, epsilon",
    [*UNIQUE, "epsilon > 0"],
    where=RISE,
    show="exists a: a > 0 and rise(h, a) <= a*(dot(d, g, h) + epsilon)",
)
def _one_sided(p: Proof) -> None:
    """A subgradient of the directional derivative at h is a subgradient of F at x."""
    unique = p.given[2]
    derivative = p.obtain("D", directional_derivative)
    below, close = derivative[2], derivative[3]
    p.obtain("k", fact("subgradients")(F="D", x="h"))
    slope = p.apply(subgradient_inequality(F="D", x="h", g="k", y=...))
    with p.claim("D(2*h) <= 2*D(h)"):
        p.contradiction()
        p.let(gap="D(2*h) - 2*D(h)")
        p.obtain("a", close("h", "gap/4"))
        p.have("a*gap > 0", "a > 0", "gap > 0")
        p.qed(below("2*h", "a/2"))
    p.have("D(h) = dot(d, k, h)", slope("zero"), slope("2*h"), below("zero", 1))
    with p.claim("Subgradient(d, F, x, k)"):
        p.unfold("Subgradient")
        p.qed(slope("y - x"), below("y - x", 1))
    p.obtain("a", close("h", "epsilon"))
    p.witness("a")
    p.have("a*D(h) <= a*dot(d, g, h)", p.have("D(h) <= dot(d, g, h)", unique("k", "h")), "a > 0")


@lemma(CONVEX, UNIQUE, where=RISE, show="Gradient(d, F, x, g)")
def unique_subgradient(p: Proof) -> None:
    unique = p.given[2]
    p.unfold("Gradient")
    p.obtain("ahead", _one_sided, unique)
    p.obtain("behind", _one_sided(h="-h"), unique)
    p.have("0 < delta <= ahead and delta <= behind", p.define("delta", "min(ahead, behind)"))
    p.witness("delta")
    positive, close = p.split()
    positive.by()
    with close:
        p.apply(subgradient_inequality(y="x + a*h"))
        for sign, reach in (("1", "ahead"), ("(-1)", "behind")):
            with p.case(f"{sign}*a >= 0"):
                size = p.have(f"abs(a) = {sign}*a")
                slope = f"dot(d, g, {sign}*h) + epsilon"
                p.apply(_shorter_step(h=f"{sign}*h", a=f"{sign}*a", b=reach, c=slope))
                p.have(f"epsilon*abs(a) = epsilon*{sign}*a", size)
