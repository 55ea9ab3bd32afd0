"""Recognising a norm, or a dual norm, by its unit ball."""

from ..lemma import lemma
from ..methods import algebra
from ..proof import Proof
from .norms import (
    NORM,
    bidual,
    definite,
    dual_is_norm,
    dual_least,
    dual_upper,
    norm_nonnegative,
    norm_scale,
)
from .reals import by_epsilon


@lemma(
    NORM,
    [
        "forall x in vec: N(x) >= 0",
        "forall c, x in vec: N(c*x) = abs(c)*N(x)",
        "forall x y in vec, a: N(x) <= 1 and N(y) <= 1 and 0 <= a <= 1 "
        "implies N(a*x + (1 - a)*y) <= 1",
        "forall x in vec, k in 1..d: abs(x(k)) <= N(x)",
        "forall x in vec: (forall i in 1..d: x(i) = 0) implies N(x) = 0",
    ],
    show="Norm(d, N)",
)
def norm_from_ball(p: Proof) -> None:
    nonnegative, scales, convex, dominates, ignores = p.given
    with p.claim("forall x in vec, c: c > 0 implies (N(x) <= c iff N(x/c) <= 1)") as shrunk:
        p.have("1/c > 0")
        p.qed(p.have("N(x/c) = N(x)/c", scales("1/c"), p.have("abs(1/c) = 1/c")))
    with p.claim("forall x y in vec, A B: N(x) < A and N(y) < B implies N(x + y) <= A + B") as adds:
        p.have("A > 0 and B > 0", nonnegative(), nonnegative("y"))
        p.let(a="A/(A + B)")
        p.have("0 <= a <= 1", "A > 0", "B > 0")
        inside = p.apply(convex("x/A", "y/B"), shrunk("x", "A"), shrunk("y", "B"))
        same = p.have("a*(x/A) + (1 - a)*(y/B) = (x + y)/(A + B)")
        p.qed(inside, same, shrunk("x + y", "A + B"))
    p.unfold("Norm")
    subadditive, homogeneous, separates = p.split()
    with subadditive:
        p.have(
            "forall epsilon: epsilon > 0 implies N(x + y) <= N(x) + N(y) + epsilon",
            adds(A="N(x) + epsilon/2", B="N(y) + epsilon/2"),
        )
        p.apply(by_epsilon("N(x + y)", "N(x) + N(y)"))
    homogeneous.by(scales())
    separates.by(dominates(k=...), ignores())


@lemma(
    "N in fn, c, x in vec",
    ["forall w in vec: N(w) >= 0", "forall a, w in vec: N(a*w) <= abs(a)*N(w)"],
    show="N(c*x) = abs(c)*N(x)",
)
def homogeneous_from_bound(p: Proof) -> None:
    nonnegative, shrinks = p.given
    p.case("c = 0").by(shrinks("c", "x"), nonnegative("c*x"), "c = 0")
    with p.case("c != 0"):
        back = p.have("N(x) <= abs(1/c)*N(c*x)", shrinks("1/c", "c*x"))
        p.qed(algebra, shrinks("c", "x"), back, p.given[0])


@lemma(
    f"{NORM}, M in fn",
    [
        "Norm(d, N) and Norm(d, M)",
        "forall x w in vec: M(x) <= 1 and N(w) <= 1 implies dot(d, x, w) <= 1",
        "forall x in vec: M(x) = 1 implies exists w in vec: N(w) <= 1 and dot(d, x, w) >= 1",
    ],
    show="dual(d, N) = M",
)
def dual_pair(p: Proof) -> None:
    _, polar, attained = p.given
    p.suffices("forall x in vec: dual(d, N, x) = M(x)")
    p.apply(norm_nonnegative(N="M"))
    with p.case("M(x) = 0"):
        null = p.have("forall i in 1..d: x(i) = 0", definite(N="M"))
        p.qed(p.apply(dual_is_norm), definite(N="dual(d, N)"), null)
    with p.case("M(x) > 0"):
        p.have("M(x/M(x)) = 1", norm_scale(N="M", c="1/M(x)"))
        below = p.have("forall w in vec: N(w) <= 1 implies dot(d, x, w) <= M(x)", polar("x/M(x)"))
        p.apply(dual_least(c="M(x)"), below)
        best = p.obtain("w", attained("x/M(x)"))
        p.have("dot(d, x, w) >= M(x)", best)
        p.qed(dual_upper())


@lemma(f"{NORM}, M in fn", ["Norm(d, N)", "dual(d, N) = M"], show="dual(d, M) = N")
def dual_symmetric(p: Proof) -> None:
    _, is_dual = p.given
    p.suffices("forall x in vec: dual(d, M, x) = N(x)")
    p.qed(bidual(), is_dual)
