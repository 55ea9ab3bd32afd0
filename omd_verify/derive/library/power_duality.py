"""Conjugation exchanges smoothness of power p with uniform convexity of power q."""

from ..lemma import lemma
from ..methods import algebra
from ..proof import Proof
from .norms import (
    dual_attained,
    dual_is_norm,
    dual_nonnegative,
    holder,
    norm_nonnegative,
    norm_scale,
)
from .potentials import POTENTIAL
from .reals import power_monotone, young
from .uniform import midpoint_to_all, uniformly_below_chord

EXPONENTS = ["p > 1", "q = p/(p - 1)"]
# G is the convex conjugate of F.
CONJUGATES = {
    "conjugates": """fun F G in fn: (forall x w in vec: dot(d, x, w) - F(x) <= G(w))
        and forall w in vec, b: (forall x in vec: dot(d, x, w) - F(x) <= b) implies G(w) <= b"""
}


@lemma("p q", EXPONENTS, show="q > 1 and p = q/(q - 1) and (p <= 2 implies q >= 2)")
def conjugate_exponent(p: Proof) -> None:
    for part in p.split():
        part.by(algebra, p.given[1], "p > 1")


@lemma(
    "d in nat, N in fn, p q K, x w in vec",
    [*EXPONENTS, "Norm(d, N)", "K > 0"],
    show="dot(d, x, w) <= dual(d, N, x)^p/(p*K^p) + K^q*N(w)^q/q",
)
def young_for_norms(p: Proof) -> None:
    exponent = p.given[1]
    p.apply(dual_nonnegative)
    p.apply(norm_nonnegative(x="w"))
    p.calc(
        "dot(d, x, w)",
        "<= dual(d, N, x)/K*(K*N(w))", holder(),
        "<= (dual(d, N, x)/K)^p/p + (p - 1)/p*(K*N(w))^(p/(p - 1))",
        p.apply(young(x="dual(d, N, x)/K", y="K*N(w)", k="p")),
        "= dual(d, N, x)^p/(p*K^p) + K^q*N(w)^q/q", algebra, exponent,
    )  # fmt: skip


@lemma(
    "d in nat, N in fn, p q K, x in vec",
    [*EXPONENTS, "Norm(d, N)", "K > 0"],
    show="exists w in vec: dual(d, N, x)^p/(p*K^p) + K^q*N(w)^q/q <= dot(d, x, w)",
)
def young_attained(p: Proof) -> None:
    exponent = p.given[1]
    p.apply(conjugate_exponent)
    p.apply(dual_nonnegative)
    _, attains, _ = p.obtain("u", dual_attained)
    p.let(t="dual(d, N, x)^(p - 1)/K^p")
    p.have("t >= 0", algebra)
    p.apply(norm_nonnegative(x="t*u"))
    p.have("N(t*u) <= t", p.apply(norm_scale(c="t", x="u")), "N(u) <= 1", "t >= 0")
    shorter = p.apply(power_monotone(x="N(t*u)", y="t", k="q"))
    p.witness("t*u")
    p.calc(
        "dual(d, N, x)^p/(p*K^p) + K^q*N(t*u)^q/q",
        "<= dual(d, N, x)^p/(p*K^p) + K^q*t^q/q", shorter,
        "= t*dual(d, N, x)", algebra, exponent,
        "= dot(d, x, t*u)", attains,
    )  # fmt: skip


@lemma(
    "d in nat, F B in fn",
    ["forall x w in vec: dot(d, x, w) - F(x) <= B(w)"],
    where=CONJUGATES,
    show="conjugates(F, fun w in vec: sup(dot(d, x, w) - F(x), x in vec, true))",
)
def conjugate_finite(p: Proof) -> None:
    (bounded,) = p.given
    conjugate = "sup(dot(d, z, w) - F(z), z in vec, true)"
    fenchel, least = p.split()
    with fenchel:
        p.apply(p.supremum(conjugate, "zero", "B(w)", bounded("z"))[0]("x"))
    with least:
        p.apply(p.supremum(conjugate, "zero", "B(w)", bounded("z"))[1]("b"))


@lemma("d in nat, F G in fn", ["conjugates(F, G)"], where=CONJUGATES, show="Convex(G)")
def conjugate_convex(p: Proof) -> None:
    fenchel, least = p.given[0]
    p.unfold("Convex")
    with p.claim("forall z in vec: dot(d, z, a*x + (1 - a)*y) - F(z) <= a*G(x) + (1 - a)*G(y)"):
        p.qed(fenchel("z", "x"), fenchel("z", "y"))
    p.apply(least("a*x + (1 - a)*y", "a*G(x) + (1 - a)*G(y)"))


@lemma(
    "d in nat, N F G in fn, p q K, W in set",
    [
        *EXPONENTS,
        "p <= 2 and Norm(d, N) and K > 0",
        "conjugates(F, G)",
        "potential(F, fun y in vec: K^p*N(y)^p/p, everywhere)",
    ],
    where={**CONJUGATES, **POTENTIAL},
    show="UniformlyConvex(q, (2^(q - 1) - 1)*K^q*G, dual(d, N), W)",
)
def smooth_gives_uniformly_convex(p: Proof) -> None:
    """Duality gives the midpoint inequality. The factor 2^(q-1) - 1 pays for the other points."""
    (fenchel, least), smooth = p.given[3:]
    p.have("q >= 2", p.apply(conjugate_exponent))
    p.let(c="1/(q*K^q)", M="dual(d, N)")
    with p.claim("forall u v in vec: G((u + v)/2) <= (G(u) + G(v))/2 - c*M((u - v)/2)^q"):
        p.let(room="(G(u) + G(v))/2 - c*M((u - v)/2)^q")
        p.obtain("y", young_attained(p="q", q="p", x="(u - v)/2"))
        with p.claim("forall x in vec: dot(d, x, (u + v)/2) - F(x) <= room"):
            p.qed(fenchel("x + y", "u"), fenchel("x - y", "v"), smooth())
        p.apply(least("(u + v)/2", "room"))
    p.apply(dual_is_norm)
    p.apply(conjugate_convex)
    everywhere = p.apply(midpoint_to_all(N="M", F="G", u=..., v=..., a=...))
    factor = p.define("B", "2^(q - 1) - 1")
    p.have("B > 0", algebra, factor)
    p.unfold("UniformlyConvex")
    p.let(gap="a*G(w) + (1 - a)*G(v) - G(a*w + (1 - a)*v)")
    weak = p.have("c/B*a*(1 - a)*M(w - v)^q <= gap", everywhere("w"), factor)
    p.qed(p.have("a*(1 - a)/q*M(w - v)^q <= B*K^q*gap", weak), factor)


@lemma(
    "d in nat, N F G in fn, p q",
    [
        *EXPONENTS,
        "p <= 2 and Norm(d, N)",
        "conjugates(F, G)",
        "UniformlyConvex(q, F, dual(d, N), everywhere)",
    ],
    where={**CONJUGATES, **POTENTIAL},
    show="potential(G, fun y in vec: N(y)^p/p, everywhere)",
)
def uniformly_convex_gives_smooth(p: Proof) -> None:
    fenchel, least = p.given[3]
    p.have("q >= 2", p.apply(conjugate_exponent))
    p.apply(dual_is_norm)
    p.let(M="dual(d, N)", room="2*(G(x) + N(y)^p/p)")
    with p.claim(
        "forall u v in vec: dot(d, v, x - y) - F(v) <= room - dot(d, u, x + y) + F(u)"
    ) as pair:
        p.let(h="(u - v)/2")
        p.apply(norm_nonnegative(N="M", x="h"))
        doubled = p.have("M(u - v) = 2*M(h)", norm_scale(N="M", c=2, x="h"))
        p.have("M(h)^q/q <= M(u - v)^q/(4*q)", algebra, doubled)
        p.apply(uniformly_below_chord(N="M", W="everywhere", w="u", a="1/2"))
        p.apply(young_for_norms(p="q", q="p", K=1, x="h", w="y"))
        p.qed(fenchel("(u + v)/2", "x"))
    with p.claim("forall u in vec: dot(d, u, x + y) - F(u) <= room - G(x - y)"):
        p.apply(least("x - y", "room - dot(d, u, x + y) + F(u)"), pair)
    p.apply(least("x + y", "room - G(x - y)"))
