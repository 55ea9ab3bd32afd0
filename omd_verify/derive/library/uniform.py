"""Uniform convexity at the midpoint gives uniform convexity at every point of a chord."""

from ..known import unfold
from ..lemma import lemma
from ..methods import algebra
from ..proof import Proof
from .norms import norm_negate, norm_nonnegative, norm_scale
from .reals import by_large_n

_GAP = {"gap": "fun a, u v in vec: a*F(u) + (1 - a)*F(v) - F(a*u + (1 - a)*v)"}
_SETTING = "d in nat, N F in fn, q c"
_MIDPOINT = [
    "Norm(d, N)",
    "Convex(F)",
    "q >= 2",
    "c >= 0",
    "forall u v in vec: F((u + v)/2) <= (F(u) + F(v))/2 - c*N((u - v)/2)^q",
]
_MODULUS = "forall u v in vec, a: 0 <= a <= 1 implies {}*a*(1 - a)*N(u - v)^q <= gap(a, u, v)"


@lemma(
    f"{_SETTING}, k",
    [*_MIDPOINT, "0 <= k", "k*(2^(q - 1) - 1) <= c", _MODULUS.format("k")],
    where=_GAP,
    show=_MODULUS.format("((c + k)/2^(q - 1))"),
)
def _improve(p: Proof) -> None:
    """Split the chord at its midpoint, and use the modulus k on the half that holds the point."""
    midpoint, modulus = p.given[4], p.given[7]
    p.let(h="1/2^(q - 1)")
    p.have("2^(q - 1) >= 2", algebra)
    with p.claim(
        "forall u v in vec, a: 0 <= a <= 1/2 implies (c + k)*h*a*(1 - a)*N(u - v)^q <= gap(a, u, v)"
    ) as near:
        p.let(m="(u + v)/2", L="N(u - v)^q")
        p.apply(norm_nonnegative(x="u - v"))
        p.have("N(m - v) = N(u - v)/2", norm_scale(c="1/2", x="u - v"))
        scaled = p.have("N(m - v)^q = h*L/2", algebra)
        outer = p.have("c*h*L/2 <= gap(1/2, u, v)", midpoint(), scaled)
        inner = p.have("k*a*(1 - 2*a)*h*L <= gap(2*a, m, v)", modulus("m", "v", "2*a"), scaled)
        p.have("k <= c", "k*(2^(q - 1) - 1) <= c", "2^(q - 1) >= 2", "0 <= k")
        size = p.have("a*h*L >= 0")
        weights = p.have("(c + k)*(1 - a) <= c + k*(1 - 2*a)", "k <= c", "0 <= a")
        p.calc(
            "(c + k)*h*a*(1 - a)*L",
            "<= (c + k*(1 - 2*a))*a*h*L", size, weights,
            "<= 2*a*gap(1/2, u, v) + gap(2*a, m, v)", outer, inner,
        )  # fmt: skip
    p.qed(near(), near("v", "u", "1 - a"), p.apply(norm_negate(x="u - v")))


@lemma(
    _SETTING,
    _MIDPOINT,
    show="""forall u v in vec, a: 0 <= a <= 1 implies F(a*u + (1 - a)*v)
        <= a*F(u) + (1 - a)*F(v) - c/(2^(q - 1) - 1)*a*(1 - a)*N(u - v)^q""",
)
def midpoint_to_all(p: Proof) -> None:
    """Start from the modulus 0 and improve it: the moduli converge to the fixed point."""
    p.let(**_GAP, B="2^(q - 1)")
    large = p.have("B >= 2", algebra)
    best = p.define("K", "c/(B - 1)")
    fixed = p.have("K*(B - 1) = c", best)
    p.have("K >= 0", best)
    with p.claim(
        f"""forall n in nat: exists k:
            0 <= k <= K and (K - k)*(n + 1) <= K and ({_MODULUS.format("k")})"""
    ) as close:
        base, step, hypothesis = p.induction("n")
        with base:
            p.witness("0")
            p.qed(unfold("Convex"))
        with step:
            _, error, _ = p.obtain("k", hypothesis)
            p.have("k*(B - 1) <= c", fixed, "k <= K", large)
            p.apply(_improve(u=..., v=..., a=...))
            better = p.define("j", "(c + k)/B")
            shrinks = p.have("(K - j)*B = K - k", better, fixed)
            p.have("j >= 0", better)
            p.have("j <= K", shrinks, large)
            halves = p.have("2*(K - j) <= K - k", shrinks, large, "j <= K")
            p.have("(K - j)*(n + 2) <= K", halves, error, "j <= K", "n >= 0")
            p.witness("(c + k)/B")
            p.qed(better)
    p.let(spread="a*(1 - a)*N(u - v)^q")
    p.apply(norm_nonnegative(x="u - v"))
    size = p.have("spread >= 0", p.have("a*(1 - a) >= 0", "0 <= a <= 1"))
    with p.claim("forall n in nat: K*spread <= gap(a, u, v) + K*spread/(n + 1)"):
        _, error, modulus = p.obtain("k", close)
        p.qed(modulus(), size, p.have("K - k <= K/(n + 1)", error))
    p.qed(p.apply(by_large_n(a="K*spread", b="gap(a, u, v)", c="K*spread")), best)


@lemma(
    "q, F N in fn, W in set, w v in vec, a",
    ["UniformlyConvex(q, F, N, W)", "W(w) and W(v)", "0 <= a <= 1"],
    show="F(a*w + (1 - a)*v) <= a*F(w) + (1 - a)*F(v) - a*(1 - a)/q*N(w - v)^q",
)
def uniformly_below_chord(p: Proof) -> None:
    p.qed(unfold("UniformlyConvex"))
