"""Norms, and their duals."""

from ..known import fact, unfold
from ..lemma import lemma
from ..methods import termwise
from ..proof import Proof
from .sums import sum_none, sum_single, sum_step, vector_sum_none, vector_sum_step

NORM = "d in nat, N in fn"
IS_NORM = ["Norm(d, N)"]


@lemma(f"{NORM}, x y in vec", IS_NORM, show="N(x + y) <= N(x) + N(y)")
def triangle(p: Proof) -> None:
    p.qed(unfold("Norm"))


@lemma(f"{NORM}, c, x in vec", IS_NORM, show="N(c*x) = abs(c)*N(x)")
def homogeneous(p: Proof) -> None:
    p.qed(unfold("Norm"))


@lemma(f"{NORM}, x in vec", IS_NORM, show="N(x) = 0 iff (forall i in 1..d: x(i) = 0)")
def definite(p: Proof) -> None:
    p.qed(unfold("Norm"))


@lemma(NORM, IS_NORM, show="N(zero) = 0")
def norm_zero(p: Proof) -> None:
    p.qed(homogeneous(c=0, x="zero"))


@lemma(f"{NORM}, x in vec", IS_NORM, show="N(-x) = N(x)")
def norm_negate(p: Proof) -> None:
    p.qed(homogeneous(c=-1))


@lemma(f"{NORM}, c, x in vec", [*IS_NORM, "c >= 0"], show="N(c*x) = c*N(x)")
def norm_scale(p: Proof) -> None:
    p.qed(homogeneous(), p.have("abs(c) = c"))


@lemma(f"{NORM}, x in vec", IS_NORM, show="N(x) >= 0")
def norm_nonnegative(p: Proof) -> None:
    p.qed(triangle(y="-x"), norm_zero(), norm_negate())


@lemma(NORM, IS_NORM, show="Local(d, N)")
def norm_local(p: Proof) -> None:
    p.unfold("Local")
    p.have("N(x - y) = 0", definite(x="x - y"), p.given[-1])
    p.qed(triangle(x="x - y"), triangle(x="y - x", y="x"), norm_negate(x="x - y"))


@lemma(NORM, IS_NORM, show="Convex(N)")
def norm_convex(p: Proof) -> None:
    p.unfold("Convex")
    p.qed(triangle(x="a*x", y="(1 - a)*y"), norm_scale(c="a"), norm_scale(c="1 - a", x="y"))


@lemma(
    f"{NORM}, n in nat, x in seq",
    IS_NORM,
    show="N(sum(x(t), t, 1, n)) <= sum(N(x(t)), t, 1, n)",
)
def norm_of_sum(p: Proof) -> None:
    base, step, hypothesis = p.induction("n")
    base.by(vector_sum_none(), sum_none, norm_zero())
    last = triangle(x="sum(x(t), t, 1, n)", y="x(n + 1)")
    step.by(vector_sum_step(), sum_step, last, hypothesis())


@lemma("d in nat, x in vec", show="Local(d, fun w in vec: dot(d, x, w))")
def dot_local(p: Proof) -> None:
    p.unfold("Local")
    p.qed(termwise, p.given[-1])


@lemma(
    f"{NORM}, x in vec",
    IS_NORM,
    show="""exists w in vec: N(w) <= 1 and dot(d, x, w) = dual(d, N, x)
        and forall v in vec: N(v) <= 1 implies dot(d, x, v) <= dual(d, N, x)""",
)
def dual_attained(p: Proof) -> None:
    p.let(F="fun w in vec: dot(d, -x, w)")
    p.have("Local(d, F) and Convex(F)", dot_local(x="-x"), unfold("Convex"))
    p.obtain("w", fact("weierstrass"))
    best = p.have(
        "N(w) <= 1 and forall v in vec: N(v) <= 1 implies F(w) <= F(v)", unfold("Minimises")
    )
    upper, least = p.supremum("sup(dot(d, x, v), v in vec, N(v) <= 1)", "w", "dot(d, x, w)", best)
    p.witness("w")
    p.qed(unfold("dual"), upper("w"), least("dot(d, x, w)"), best)


@lemma(f"{NORM}, x w in vec", [*IS_NORM, "N(w) <= 1"], show="dot(d, x, w) <= dual(d, N, x)")
def dual_upper(p: Proof) -> None:
    p.qed(p.obtain("u", dual_attained)[2]("w"))


@lemma(
    f"{NORM}, x in vec, c",
    [*IS_NORM, "forall w in vec: N(w) <= 1 implies dot(d, x, w) <= c"],
    show="dual(d, N, x) <= c",
)
def dual_least(p: Proof) -> None:
    p.obtain("u", dual_attained)
    p.qed(p.given[1]("u"))


@lemma(f"{NORM}, x in vec", IS_NORM, show="dual(d, N, x) >= 0")
def dual_nonnegative(p: Proof) -> None:
    p.qed(dual_upper(w="zero"), norm_zero())


@lemma(f"{NORM}, x w in vec", IS_NORM, show="dot(d, x, w) <= dual(d, N, x)*N(w)")
def holder(p: Proof) -> None:
    p.apply(norm_nonnegative(x="w"))
    with p.case("N(w) = 0"):
        vanishes = p.have("forall i in 1..d: w(i) = 0", definite(x="w"))
        p.have("dot(d, x, w) = 0", termwise, vanishes)
    with p.case("N(w) > 0"):
        p.have("N(w/N(w)) = 1", norm_scale(c="1/N(w)", x="w"))
        p.qed(dual_upper(w="w/N(w)"))


@lemma(NORM, IS_NORM, show="Norm(d, dual(d, N))")
def dual_is_norm(p: Proof) -> None:
    p.let(M="dual(d, N)")
    with p.claim("forall x y in vec: M(x + y) <= M(x) + M(y)") as subadditive:
        p.obtain("w", dual_attained(x="x + y"))
        p.qed(dual_upper(), dual_upper(x="y"))
    with p.claim("forall c, x in vec: M(c*x) <= abs(c)*M(x)") as shrinks:
        p.obtain("w", dual_attained(x="c*x"))
        bounds = p.have(
            "-M(x) <= dot(d, x, w) <= M(x)", dual_upper(), dual_upper(w="-w"), norm_negate(x="w")
        )
        p.qed(bounds, "M(c*x) = c*dot(d, x, w)")
    with p.claim("forall c, x in vec: M(c*x) = abs(c)*M(x)") as scales:
        p.case("c = 0").by(shrinks(), dual_nonnegative(x="c*x"))
        with p.case("c != 0"):
            back = p.have("M(x) <= abs(1/c)*M(c*x)", shrinks("1/c", "c*x"))
            p.qed(shrinks(), back, p.have("abs(c)*abs(1/c) = 1", p.given[0]))
    with p.claim("forall x in vec: M(x) = 0 implies forall i in 1..d: x(i) = 0") as separates:
        p.let(w="fun j: if j = i then x(i) else 0")
        picked = p.have("dot(d, x, w) = sum(if j = i then x(i)^2 else 0, j, 1, d)", termwise)
        small = p.have("x(i)^2 <= 0", picked, holder(), sum_single(n="d", k="i", c="x(i)^2"))
        p.qed(small)
    with p.claim("forall x in vec: (forall i in 1..d: x(i) = 0) implies M(x) = 0") as ignores:
        p.obtain("w", dual_attained)
        p.have("dot(d, x, w) = 0", termwise, p.given[0])
    p.unfold("Norm")
    first, second, third = p.split()
    first.by(subadditive())
    second.by(scales())
    third.by(separates(i=...), ignores())


@lemma(
    f"{NORM}, x in vec",
    IS_NORM,
    show="exists g in vec: dual(d, N, g) <= 1 and dot(d, g, x) = N(x)",
)
def norming_functional(p: Proof) -> None:
    p.obtain("g", fact("subgradients")(F="N"), norm_local(), norm_convex())
    above = p.have("forall y in vec: N(x) + dot(d, g, y - x) <= N(y)", unfold("Subgradient"))
    p.have("dot(d, g, x) = N(x)", above("zero"), above("2*x"), norm_zero(), norm_scale(c=2))
    p.apply(dual_least(x="g", c=1), above)
    p.witness("g")


@lemma(f"{NORM}, x in vec", IS_NORM, show="dual(d, dual(d, N), x) = N(x)")
def bidual(p: Proof) -> None:
    p.apply(dual_is_norm)
    p.obtain("g", norming_functional)
    p.obtain("h", dual_attained(N="dual(d, N)"))
    p.have("dot(d, h, x) <= N(x)", holder(x="h", w="x"), norm_nonnegative(), "dual(d, N, h) <= 1")
    p.qed(dual_upper(N="dual(d, N)", w="g"))
