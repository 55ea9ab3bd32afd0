"""Combinations of finitely many vectors, and the least l_q norm of their coefficients."""

from ..known import fact, unfold
from ..lemma import lemma
from ..methods import algebra, termwise
from ..proof import Proof
from .lp_convexity import lp_square_uniform
from .norm_powers import EVERYWHERE
from .norms import norm_scale, triangle
from .power_sums import lp_decreasing, lp_is_norm, lp_nonnegative, lp_single, lp_vanishes
from .reals import by_small_epsilon
from .sums import sum_single
from .uniform import uniformly_below_chord

FAMILY = "d K in nat, G in seq"
SPANNING = "forall x in vec: Span(d, K, G, x)"
_HULL = {"H": "hull(d, K, G, q)"}
_INFIMUM = "inf(lp(K, q, b), b in vec, Combines(d, K, G, b, w))"


@lemma(
    f"{FAMILY}, a b, c f w v in vec",
    ["Combines(d, K, G, c, w) and Combines(d, K, G, f, v)"],
    show="Combines(d, K, G, a*c + b*f, a*w + b*v)",
)
def combines_linear(p: Proof) -> None:
    p.unfold("Combines")
    first = p.have("w(i) = sum(c(j)*G(j, i), j, 1, K)", unfold("Combines"))
    p.qed(first, p.have("v(i) = sum(f(j)*G(j, i), j, 1, K)", unfold("Combines")))


@lemma(f"{FAMILY}, k in 1..K", show="Combines(d, K, G, fun j: if j = k then 1 else 0, G(k))")
def combines_generator(p: Proof) -> None:
    p.unfold("Combines")
    p.calc(
        "G(k, i)",
        "= sum(if j = k then G(k, i) else 0, j, 1, K)", sum_single(n="K", c="G(k, i)"),
        "= sum((if j = k then 1 else 0)*G(j, i), j, 1, K)", termwise,
    )  # fmt: skip


@lemma(
    f"{FAMILY}, c w v in vec",
    ["Combines(d, K, G, c, w)", "forall i in 1..d: w(i) = v(i)"],
    show="Combines(d, K, G, c, v)",
)
def combines_local(p: Proof) -> None:
    agree = p.given[1]
    p.unfold("Combines")
    p.qed(agree(), p.have("w(i) = sum(c(j)*G(j, i), j, 1, K)", unfold("Combines")))


@lemma(f"{FAMILY}, c w in vec", ["Combines(d, K, G, c, w)"], show="Span(d, K, G, w)")
def in_span(p: Proof) -> None:
    p.unfold("Span")
    p.witness("c")


@lemma(f"{FAMILY}, w in vec", ["Span(d, K, G, w)"], show="exists c in vec: Combines(d, K, G, c, w)")
def coefficients(p: Proof) -> None:
    p.qed(unfold("Span"))


@lemma(
    f"{FAMILY}, a b, w v in vec",
    ["Span(d, K, G, w) and Span(d, K, G, v)"],
    show="Span(d, K, G, a*w + b*v)",
)
def span_linear(p: Proof) -> None:
    p.obtain("c", coefficients)
    p.obtain("f", coefficients(w="v"))
    p.apply(combines_linear)
    p.apply(in_span(c="a*c + b*f", w="a*w + b*v"))


@lemma(
    f"{FAMILY}, w in vec",
    [
        """forall k in 1..d: exists x in vec:
            Span(d, K, G, x) and forall i in 1..d: x(i) = (if i = k then 1 else 0)"""
    ],
    show="Span(d, K, G, w)",
)
def spans_by_units(p: Proof) -> None:
    (unit,) = p.given
    with p.claim(
        """forall n in nat: n <= d implies exists x in vec:
        Span(d, K, G, x) and forall i in 1..d: x(i) = (if i <= n then w(i) else 0)"""
    ) as leading:
        base, step, hypothesis = p.induction("n")
        with base:
            p.have("Combines(d, K, G, zero, zero)", unfold("Combines"))
            p.apply(in_span(c="zero", w="zero"))
            p.witness("zero")
            for part in p.split():
                part.by()
        with step:
            before, last = p.obtain("x", hypothesis)[1], p.obtain("y", unit("n + 1"))[1]
            p.witness("x + w(n + 1)*y")
            spanned, values = p.split()
            spanned.by(span_linear(a=1, b="w(n + 1)", w="x", v="y"))
            with values:
                both = p.apply(before), p.apply(last)
                for place in ("i <= n", "i = n + 1", "i > n + 1"):
                    p.case(place).by(*both, place)
    agree = p.obtain("x", leading("d"))[1]
    p.obtain("c", coefficients(w="x"))
    p.apply(combines_local(w="x", v="w"), agree)
    p.apply(in_span)


@lemma(
    f"{FAMILY}, q, c w in vec",
    ["q > 0", "Combines(d, K, G, c, w)"],
    where=_HULL,
    show="0 <= H(w) <= lp(K, q, c)",
)
def hull_at_most(p: Proof) -> None:
    lower, greatest = p.infimum(_INFIMUM, "c", "0", lp_nonnegative(d="K", r="q", x=...))
    p.apply(greatest(0), lp_nonnegative(d="K", r="q", x=...))
    p.qed(unfold("hull"), lower("c"))


@lemma(f"{FAMILY}, q, w in vec", ["q > 0", "Span(d, K, G, w)"], where=_HULL, show="H(w) >= 0")
def hull_nonnegative(p: Proof) -> None:
    p.obtain("c", coefficients)
    p.apply(hull_at_most)


@lemma(
    f"{FAMILY}, q bound, w in vec",
    ["q > 0", "Span(d, K, G, w)", "H(w) < bound"],
    where=_HULL,
    show="exists c in vec: Combines(d, K, G, c, w) and lp(K, q, c) <= bound",
)
def hull_nearly(p: Proof) -> None:
    p.obtain("some", coefficients)
    _, greatest = p.infimum(_INFIMUM, "some", "0", lp_nonnegative(d="K", r="q", x=...))
    p.apply(greatest("bound"), p.contradiction())
    p.qed(unfold("hull"))


@lemma(
    f"{FAMILY}, q a b, w v in vec",
    ["q >= 1 and a >= 0 and b >= 0", "Span(d, K, G, w) and Span(d, K, G, v)"],
    where=_HULL,
    show="H(a*w + b*v) <= a*H(w) + b*H(v)",
)
def hull_sublinear(p: Proof) -> None:
    p.let(N="lp(K, q)")
    p.apply(lp_is_norm("K", "q"))
    with p.claim(
        """forall epsilon: 0 < epsilon <= 1 implies
        H(a*w + b*v) <= a*H(w) + b*H(v) + (a + b)*epsilon"""
    ):
        first = p.obtain("c", hull_nearly(bound="H(w) + epsilon"))
        second = p.obtain("f", hull_nearly(bound="H(v) + epsilon", w="v"))
        p.apply(combines_linear)
        p.calc(
            "H(a*w + b*v)",
            "<= N(a*c + b*f)", hull_at_most(c="a*c + b*f", w="a*w + b*v"),
            "<= a*N(c) + b*N(f)",
            triangle("K", "N", "a*c", "b*f"), norm_scale("K", "N", "a", "c"),
            norm_scale("K", "N", "b", "f"),
            "<= a*(H(w) + epsilon) + b*(H(v) + epsilon)", first[1], second[1],
        )  # fmt: skip
    p.apply(by_small_epsilon("H(a*w + b*v)", "a*H(w) + b*H(v)", "a + b"))


@lemma(
    f"{FAMILY}, q",
    ["1 < q <= 2"],
    where=_HULL,
    show="UniformlyConvex(2, H^2/(2*(q - 1)), H, Span(d, K, G))",
)
def hull_square_uniform(p: Proof) -> None:
    """Apply the convexity of l_q to nearly optimal coefficients of the two ends."""
    p.let(N="lp(K, q)", k="1/(2*(q - 1))")
    positive = p.have("k > 0")
    with p.claim("forall c x in vec: Combines(d, K, G, c, x) implies H(x)^2 <= N(c)^2") as below:
        p.qed(algebra, p.apply(hull_at_most(w="x")))
    with p.claim(
        """forall x in vec, epsilon: Span(d, K, G, x) and epsilon > 0 implies
        exists c in vec: Combines(d, K, G, c, x) and N(c)^2 <= H(x)^2 + epsilon"""
    ) as nearly:
        p.have("H(x) < sqrt(H(x)^2 + epsilon)", algebra)
        close = p.obtain("c", hull_nearly(bound="sqrt(H(x)^2 + epsilon)", w="x"))
        p.have(
            "N(c)^2 <= H(x)^2 + epsilon", algebra, close[1], p.apply(lp_nonnegative("K", "q", "c"))
        )
        p.witness("c")
    p.apply(lp_square_uniform("K", "q"))
    p.unfold("UniformlyConvex")
    weight = p.have("a*(1 - a) >= 0", "0 <= a <= 1")
    p.let(left="k*H(a*w + (1 - a)*v)^2 + a*(1 - a)/2*H(w - v)^2")
    p.let(right="k*(a*H(w)^2 + (1 - a)*H(v)^2)")
    with p.claim("forall epsilon: 0 < epsilon <= 1 implies left <= right + k*epsilon"):
        first, second = p.obtain("c", nearly("w"))[1], p.obtain("f", nearly("v"))[1]
        middle = p.apply(below("a*c + (1 - a)*f", "a*w + (1 - a)*v"), combines_linear(b="1 - a"))
        across = p.apply(below("c - f", "w - v"), combines_linear(a=1, b=-1))
        ends = p.have(
            "a*N(c)^2 + (1 - a)*N(f)^2 <= a*H(w)^2 + (1 - a)*H(v)^2 + epsilon",
            first, second, "0 <= a <= 1",
        )  # fmt: skip
        p.calc(
            "left",
            "<= k*N(a*c + (1 - a)*f)^2 + a*(1 - a)/2*H(w - v)^2", middle, positive,
            "<= k*N(a*c + (1 - a)*f)^2 + a*(1 - a)/2*N(c - f)^2", across, weight,
            "<= k*(a*N(c)^2 + (1 - a)*N(f)^2)",
            uniformly_below_chord(2, "k*N^2", "N", EVERYWHERE, "c", "f"),
            "<= right + k*epsilon", ends, positive,
        )  # fmt: skip
    p.apply(by_small_epsilon("left", "right", "k"))


@lemma(
    f"{FAMILY}, q A t, w in vec",
    [
        "q > 0 and A > 0",
        "Span(d, K, G, w)",
        "forall c in vec: Combines(d, K, G, c, w) implies t <= A*lp(K, q, c)",
    ],
    where=_HULL,
    show="t <= A*H(w)",
)
def hull_at_least(p: Proof) -> None:
    each = p.given[2]
    with p.claim("forall epsilon: 0 < epsilon <= 1 implies t <= A*H(w) + A*epsilon"):
        close = p.obtain("c", hull_nearly(bound="H(w) + epsilon"))
        p.qed(p.apply(each), close[1], "A > 0")
    p.apply(by_small_epsilon("t", "A*H(w)", "A"))


@lemma(
    f"{FAMILY}, q, w in vec",
    ["q >= 1", "Span(d, K, G, w)"],
    where=_HULL,
    show="H(w) <= hull(d, K, G, 1, w)",
)
def hull_decreasing(p: Proof) -> None:
    with p.claim("forall c in vec: Combines(d, K, G, c, w) implies H(w) <= lp(K, 1, c)"):
        p.qed(hull_at_most(), lp_decreasing("K", 1, "c", "q"))
    p.apply(hull_at_least(q=1, A=1, t="H(w)"))


@lemma(f"{FAMILY}, q", ["q > 0"], where=_HULL, show="H(zero) = 0")
def hull_zero(p: Proof) -> None:
    p.have("Combines(d, K, G, zero, zero)", unfold("Combines"))
    p.qed(hull_at_most(c="zero", w="zero"), p.apply(lp_vanishes("K", "q", "zero")))


@lemma(f"{FAMILY}, q", ["q > 0", SPANNING], where=_HULL, show="Local(d, H)")
def hull_local(p: Proof) -> None:
    spanning = p.given[1]
    with p.claim(
        "forall w v in vec: (forall i in 1..d: w(i) = v(i)) implies H(v) <= H(w)"
    ) as one_way:
        with p.claim("forall c in vec: Combines(d, K, G, c, w) implies H(v) <= lp(K, q, c)"):
            p.apply(combines_local)
            p.apply(hull_at_most(w="v"))
        p.apply(hull_at_least(A=1, t="H(v)"), spanning("w"))
    p.unfold("Local")
    p.qed(one_way("x", "y"), one_way("y", "x"))


@lemma(
    f"{FAMILY}, w in vec, bound",
    [
        SPANNING,
        """forall g in vec:
            (forall k in 1..K: dot(d, g, G(k)) <= 1) implies dot(d, g, w) <= bound""",
    ],
    show="hull(d, K, G, 1, w) <= bound",
)
def hull_by_functionals(p: Proof) -> None:
    """A subgradient at w is a functional that is at most 1 on each generator."""
    spanning, bounded = p.given
    p.let(q="1", **_HULL)
    with p.claim("Convex(H)"):
        p.unfold("Convex")
        p.apply(hull_sublinear(b="1 - a", w="x", v="y"), spanning("x"), spanning("y"))
    p.obtain("g", fact("subgradients")(F="H", x="w"), hull_local())
    above = p.have("forall y in vec: H(w) + dot(d, g, y - w) <= H(y)", unfold("Subgradient"))
    with p.claim("forall k in 1..K: dot(d, g, G(k)) <= 1"):
        p.apply(hull_at_most(c="fun j: if j = k then 1 else 0", w="G(k)"), combines_generator())
        p.apply(hull_sublinear(a=1, b=1, v="G(k)"), spanning("w"), spanning("G(k)"))
        p.qed(above("w + G(k)"), lp_single("K", 1, "k", 1))
    p.qed(p.apply(bounded), above("zero"), hull_zero())
