"""Inequality (14): D_2 for the infimal convolution of two norms.

The ball contains both balls, so the printed 1/2 cannot hold. The right factor is sqrt(2).
"""

from omd_verify.derive import Lemma, Proof, algebra, lemma, unfold
from omd_verify.derive.library.envelopes import below_chord
from omd_verify.derive.library.line import LINE, line_dual, line_is_norm
from omd_verify.derive.library.norms import (
    dual_is_norm,
    norm_convex,
    norm_nonnegative,
    norm_scale,
    norm_zero,
    triangle,
)
from omd_verify.derive.library.reals import by_epsilon
from omd_verify.derive.library.uniform import uniformly_below_chord

from . import paper
from .eq_13 import BOUNDS, TWO_NORMS, regulariser_below
from .the_line import line_needs

CONVOLUTION = {"NW": "fun w in vec: inf(N1(u) + N2(w - u), u in vec, true)"}


@lemma(
    "d in nat, N1 N2 in fn, w in vec",
    ["Norm(d, N1) and Norm(d, N2)"],
    where=CONVOLUTION,
    show="NW(w) <= N1(w) and forall t: t > NW(w) implies exists u in vec: N1(u) + N2(w - u) < t",
)
def _split(p: Proof) -> None:
    signs = norm_nonnegative(N="N1", x="u"), norm_nonnegative(N="N2", x="w - u")
    lower, greatest = p.infimum("NW(w)", "w", "0", *signs)
    first, second = p.split()
    first.by(lower("w"), norm_zero(N="N2"))
    second.by(greatest("t"))


inequality_14 = Lemma(
    TWO_NORMS, BOUNDS, where=CONVOLUTION, show="DAtMost(d, NW, NX, 2, max(D1, D2)/2)"
)


@lemma(where=LINE, show="DAtMost(1, line, line, 2, 3/4)")
def _line_bound(p: Proof) -> None:
    p.unfold("DAtMost")
    p.witness("fun w in vec: w(1)^2/2")
    p.unfold("Regulariser")
    uniform, at_zero, bounded = p.split()
    with uniform:
        p.unfold("UniformlyConvex")
        p.qed(p.have("dual(1, line, w - v)^2 = (w(1) - v(1))^2", line_dual))
    at_zero.by()
    bounded.by(algebra, "abs(w(1)) <= 1")


@inequality_14.disproof
def two_lines(p: Proof) -> None:
    """Both balls are [-1, 1], where D_2 is 1/sqrt(2): at most 3/4, and more than 1/2."""
    p.let(**LINE, d="1", N1="line", N2="line", NX="line", D1="3/4", D2="3/4")
    p.let(**CONVOLUTION)
    p.apply(line_is_norm)
    p.apply(_line_bound)
    p.apply(p.given[0])
    for sign in (1, -1):
        p.apply(_split(w=f"point({sign})"))
    p.apply(line_needs(p=2, c="max(3/4, 3/4)/2", b="1/2"))


# F is strongly convex on the ball of radius t, and at most a*S on the ball of radius a <= t.
_DILATED = {
    "M": "dual(d, NX)",
    "serves": """fun F N in fn: UniformlyConvex(2, F, M, fun u in vec: N(u) <= t) and F(zero) = 0
        and forall u in vec, a: 0 < a <= t and N(u) <= a implies 0 <= F(u) <= a*t*S""",
}


@lemma(
    "d in nat, N NX Psi in fn, S t",
    ["Norm(d, N) and Norm(d, NX)", "Regulariser(d, N, NX, 2, Psi, S)", "t > 0"],
    where=_DILATED,
    show="exists F in fn: serves(F, N)",
)
def _dilate(p: Proof) -> None:
    p.let(W="fun w in vec: N(w) <= 1", F="fun u in vec: t^2*Psi(u/t)")
    p.apply(dual_is_norm(N="NX"))
    _, at_zero, bounded = p.have(
        """UniformlyConvex(2, Psi, M, W) and Psi(zero) = 0
            and forall w in vec: W(w) implies 0 <= Psi(w) <= S""",
        unfold("Regulariser"),
    )
    with p.claim("forall u in vec, a: 0 < a and N(u) <= a implies W(u/a)") as inside:
        p.qed(p.apply(norm_scale(c="1/a", x="u")), p.given[0])
    p.witness("F")
    uniform, vanishes, small = p.split()
    with uniform:
        p.unfold("UniformlyConvex")
        p.apply(inside("w", "t"))
        p.apply(inside("v", "t"))
        chord = p.apply(uniformly_below_chord(q=2, F="Psi", N="M", w="w/t", v="v/t"))
        shrunk = p.have("M(w/t - v/t) = M(w - v)/t", p.apply(norm_scale(N="M", c="1/t", x="w - v")))
        p.qed(chord, shrunk)
    vanishes.by(at_zero)
    with small:
        p.apply(inside("u", "t"))
        p.apply(inside("u", "a"))
        p.apply(norm_zero)
        share = p.define("b", "a/t")
        p.have("0 <= b <= 1", share, p.given[0])
        p.apply(uniformly_below_chord(q=2, F="Psi", N="M", w="u/a", v="zero", a="b"))
        p.have("b*(1 - b)/2*M(u/a)^2 >= 0", algebra)
        p.apply(bounded("u/a"))
        chord = p.calc(
            "Psi(u/t)",
            "= Psi(b*(u/a))", share,
            "<= b*Psi(u/a)", p.have("(1 - b)*Psi(zero) = 0", at_zero),
            "<= a/t*S", share, "Psi(u/a) <= S", "0 <= b",
        )  # fmt: skip
        p.qed(chord, p.apply(bounded("u/t"))[0])


@lemma(
    "d in nat, N1 N2 NX F1 F2 in fn, S t",
    ["Norm(d, N1) and Norm(d, N2) and Norm(d, NX)", "t > 1", "serves(F1, N1)", "serves(F2, N2)"],
    where={**CONVOLUTION, **_DILATED},
    show="exists Psi in fn: Regulariser(d, NW, NX, 2, Psi, 2*t^2*S)",
)
def _convolve(p: Proof) -> None:
    """Psi is twice the infimal convolution, as (r + s)^2 <= 2 r^2 + 2 s^2."""
    first, second = p.given[2][2], p.given[3][2]
    p.apply(dual_is_norm(N="NX"))
    p.let(fits="fun w u in vec: N1(u) <= t and N2(w - u) <= t")
    p.let(value="fun w u in vec: 2*F1(u) + 2*F2(w - u)")
    p.let(Psi="fun w in vec: inf(value(w, u), u in vec, fits(w, u))")
    with p.claim(
        """forall w z in vec: fits(w, z) implies 0 <= Psi(w) <= value(w, z) and
            forall m: m > Psi(w) implies exists u in vec: fits(w, u) and value(w, u) < m"""
    ) as infimum:
        signs = p.have(
            "forall u in vec: fits(w, u) implies 0 <= value(w, u)",
            first("u", "t"),
            second("w - u", "t"),
        )
        lower, greatest = p.infimum("Psi(w)", "z", "0", signs())
        p.apply(greatest(0), signs)
        bounds, nearly = p.split()
        bounds.by(lower("z"))
        nearly.by(greatest("m"))
    with p.claim(
        "forall w in vec: NW(w) <= 1 implies exists z in vec: fits(w, z) and value(w, z) <= 2*t^2*S"
    ) as reached:
        p.obtain("z", p.apply(_split)[1]("t"))
        p.let(a="(t + N1(z) - N2(w - z))/2")
        p.apply(norm_nonnegative(N="N1", x="z"))
        p.apply(norm_nonnegative(N="N2", x="w - z"))
        p.witness("z")
        p.qed(first("z", "a"), second("w - z", "t - a"))
    p.witness("Psi")
    p.unfold("Regulariser")
    uniform, at_zero, bounded = p.split()
    with uniform:
        p.unfold("UniformlyConvex")
        p.let(mix="fun x y in vec: a*x + (1 - a)*y", chord="a*Psi(w) + (1 - a)*Psi(v)")
        p.let(gain="fun x in vec: a*(1 - a)/2*M(x)^2")
        with p.claim("forall h: h > 0 implies Psi(mix(w, v)) <= chord - gain(w - v) + h"):
            near = []
            for end, part in ("wx", "vy"):
                p.obtain("z", reached(end))
                near.append(p.obtain(part, p.apply(infimum(end, "z"))[1](f"Psi({end}) + h"))[1])
            for k, x, y in (("1", "x", "y"), ("2", "w - x", "v - y")):
                ball = f"fun u in vec: N{k}(u) <= t"
                p.apply(uniformly_below_chord(q=2, F=f"F{k}", N="M", W=ball, w=x, v=y))
                convex = p.apply(below_chord(F=f"N{k}", x=x, y=y), norm_convex(N=f"N{k}"))
                p.have(f"N{k}(mix({x}, {y})) <= t", convex, f"N{k}({x}) <= t", f"N{k}({y}) <= t")
            p.apply(infimum("mix(w, v)", "mix(x, y)"))
            p.apply(norm_nonnegative(N="M", x="w - v"))
            parts = p.apply(triangle(N="M", x="x - y", y="w - x - v + y"))
            p.have("gain(w - v) <= 2*gain(x - y) + 2*gain(w - x - v + y)", algebra, parts)
            p.have("a*value(w, x) + (1 - a)*value(v, y) <= chord + h", *near, "0 <= a <= 1")
        p.apply(by_epsilon(a="Psi(mix(w, v))", b="chord - gain(w - v)"))
    with at_zero:
        p.apply(infimum("zero", "zero"), norm_zero(N="N1"), norm_zero(N="N2"))
    with bounded:
        p.obtain("z", reached)
        p.apply(infimum)


@lemma(TWO_NORMS, BOUNDS, where=CONVOLUTION, show="DAtMost(d, NW, NX, 2, sqrt(2)*max(D1, D2))")
def repaired(p: Proof) -> None:
    """Dilate both regularisers a little, and take twice their infimal convolution."""
    p.apply(regulariser_below(N="N1", D="D1", b="D1 + 1"))
    p.unfold("DAtMost")
    c = p.define("c", "(max(D1, D2) + b/sqrt(2))/2")
    p.have(
        "b > 0 and c > 0 and D1 < c and D2 < c and b/(sqrt(2)*c) > 1",
        algebra,
        c,
        p.given[-1],
        "D1 >= 0",
    )
    p.let(t="b/(sqrt(2)*c)", S="c^2")
    for k in "12":
        p.obtain("Psi", regulariser_below(N=f"N{k}", D=f"D{k}", b="c"))
        p.obtain(f"F{k}", _dilate(N=f"N{k}"))
    found = p.obtain("Psi", _convolve)
    p.witness("Psi")
    p.qed(found, p.have("2*t^2*S = b^2", algebra))


result = paper["eq-14"]
result.states(
    inequality_14,
    expect="refuted",
    reading="D1 and D2 are any bounds on D_2 for the two balls. When both are [−1, 1], so is "
    "their convolution, and the inequality says that D_2 is at most half of itself.",
)
result.variant(
    "repaired",
    repaired,
    replaces="eq-14",
    summary="With √2 in place of 1/2",
    reading="The factor 1/2 becomes √2.",
)
