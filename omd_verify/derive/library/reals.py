"""Real numbers: limits by epsilon, and the laws of powers."""

from ..lemma import lemma
from ..methods import algebra
from ..proof import Proof
from .builtin import rounding


@lemma("a b", ["forall epsilon: epsilon > 0 implies a <= b + epsilon"], show="a <= b")
def by_epsilon(p: Proof) -> None:
    p.qed(p.given[0]("(a - b)/2"))


@lemma(
    "a b c",
    ["forall epsilon: 0 < epsilon <= 1 implies a <= b + c*epsilon"],
    show="a <= b",
)
def by_small_epsilon(p: Proof) -> None:
    (close,) = p.given
    p.contradiction()
    p.have("c >= a - b", close(1))
    p.let(epsilon="(a - b)/(2*c)")
    p.qed(close(), p.have("0 < epsilon <= 1", "c >= a - b", "a > b"))


@lemma("x", show="exists n in nat: n >= 1 and n > x")
def archimedes(p: Proof) -> None:
    p.apply(rounding(a="max(x, 0)"))
    p.have("max(x, 0) >= 0 and max(x, 0) >= x")
    p.have("floor(max(x, 0)) > -1")
    p.witness("floor(max(x, 0)) + 1")


@lemma("a b c", ["forall n in nat: a <= b + c/(n + 1)"], show="a <= b")
def by_large_n(p: Proof) -> None:
    (close,) = p.given
    p.contradiction()
    large = p.obtain("n", archimedes(x="c/(a - b)"))
    p.qed(p.have("c < (a - b)*(n + 1)", large, "a > b"), p.have("(a - b)*(n + 1) <= c", close()))


@lemma("x y k", ["0 <= x <= y", "k >= 0"], show="x^k <= y^k")
def power_monotone(p: Proof) -> None:
    p.qed(algebra)


@lemma("x y k", ["0 <= x < y", "k > 0"], show="x^k < y^k")
def power_increasing(p: Proof) -> None:
    p.qed(algebra)


@lemma("x y k", ["x >= 0", "y >= 0", "k > 0", "x^k <= y^k"], show="x <= y")
def power_cancel(p: Proof) -> None:
    p.qed(power_increasing(x="y", y="x"))


@lemma("x y k", ["x >= 0", "y >= 0", "k >= 0"], show="(x*y)^k = x^k*y^k")
def power_of_product(p: Proof) -> None:
    p.qed(algebra)


@lemma("x k", ["x >= 0", "k > 0"], show="(x^(1/k))^k = x and (x^k)^(1/k) = x")
def root_of_power(p: Proof) -> None:
    p.qed(algebra)


@lemma("k", ["k > 0"], show="0^k = 0")
def power_of_zero(p: Proof) -> None:
    p.qed(algebra)


@lemma("x m k", ["x >= 0", "m >= 0", "k >= 1"], show="m^k + k*m^(k - 1)*(x - m) <= x^k")
def power_above_tangent(p: Proof) -> None:
    p.qed(algebra)


@lemma("x y k", ["x >= 0", "y >= 0", "0 < k <= 1"], show="(x + y)^k <= x^k + y^k")
def power_subadditive(p: Proof) -> None:
    p.qed(algebra)


@lemma(
    "x y a k",
    ["x >= 0", "y >= 0", "0 <= a <= 1", "k >= 1"],
    show="(a*x + (1 - a)*y)^k <= a*x^k + (1 - a)*y^k",
)
def power_convex(p: Proof) -> None:
    p.let(m="a*x + (1 - a)*y")
    p.have("m >= 0", "0 <= a <= 1")
    at_x, at_y = p.apply(power_above_tangent), p.apply(power_above_tangent(x="y"))
    p.calc(
        "m^k",
        "= a*(m^k + k*m^(k - 1)*(x - m)) + (1 - a)*(m^k + k*m^(k - 1)*(y - m))",
        "<= a*x^k + (1 - a)*y^k", at_x, at_y, "0 <= a <= 1",
    )  # fmt: skip


@lemma(
    "x y k",
    ["x >= 0", "y >= 0", "k > 1"],
    show="x*y <= x^k/k + (k - 1)/k*y^(k/(k - 1))",
)
def young(p: Proof) -> None:
    p.qed(algebra)


@lemma("m h k", ["0 <= h <= m", "1 <= k <= 2"], show="((m + h)^k + (m - h)^k)/2 <= m^k + h^k")
def power_smooth(p: Proof) -> None:
    """By concavity the mean is at most (m^2 + h^2)^(k/2), and that power is subadditive."""
    p.let(mean="((m + h)^k + (m - h)^k)/2")
    p.have("2/k >= 1 and (m + h)^k >= 0 and (m - h)^k >= 0", "0 <= h <= m", "1 <= k <= 2")
    p.apply(power_convex(x="(m + h)^k", y="(m - h)^k", a="1/2", k="2/k"))
    for side in ("m + h", "m - h"):
        p.have(f"(({side})^k)^(2/k) = ({side})^2", algebra)
    undone = p.have("forall x: x >= 0 implies (x^(2/k))^(k/2) = x", algebra)
    p.calc(
        "mean",
        "= (mean^(2/k))^(k/2)", p.apply(undone("mean")),
        "<= (m^2 + h^2)^(k/2)", p.apply(power_monotone(x="mean^(2/k)", y="m^2 + h^2", k="k/2")),
        "<= (m^2)^(k/2) + (h^2)^(k/2)", p.apply(power_subadditive(x="m^2", y="h^2", k="k/2")),
        "= m^k + h^k", algebra,
    )  # fmt: skip
