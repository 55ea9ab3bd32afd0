"""The max norm of a matrix, through factorisations whose two sides are equally long."""

from ..known import fact, unfold
from ..lemma import lemma
from ..methods import algebra, termwise
from ..proof import Proof
from .balls import homogeneous_from_bound
from .matrices import SHAPE, entry_at_place, place_of_entry, sum_of_entries
from .maxima import coordinate_below_linf, linf_at_most, linf_nonnegative
from .power_sums import l2_squared
from .reals import by_small_epsilon
from .sums import sum_append, sum_single

_NAMES = {
    "M": "maxnorm(m, n)",
    "longest": "fun d k, U in seq: linf(d, fun i: lp(k, 2, U(i)))",
    "Short": "fun d k, U in seq, c: forall i in 1..d: dot(k, U(i), U(i)) <= c",
}
_VALUES = """(fun c: exists k in nat, U V in seq:
    Factors(m, n, A, k, U, V) and c = longest(m, k, U)*longest(n, k, V))"""
_FACTORS = "k in nat, U V in seq"


@lemma(
    f"{SHAPE}, A in vec, k, U V in seq, i in 1..m, j in 1..n",
    ["Factors(m, n, A, k, U, V)"],
    show="entry(m, A, i, j) = dot(k, U(i), V(j))",
)
def _factored_entry(p: Proof) -> None:
    p.qed(unfold("Factors"))


@lemma(f"{SHAPE}, A in vec", show="exists U V in seq: Factors(m, n, A, n, U, V)")
def _factors_exist(p: Proof) -> None:
    p.witness("fun i j: entry(m, A, i, j)", "fun j l: if l = j then 1 else 0")
    p.unfold("Factors")
    p.calc(
        "entry(m, A, i, j)",
        "= sum(if l = j then entry(m, A, i, j) else 0, l, 1, n)",
        sum_single(k="j", c="entry(m, A, i, j)"),
        "= sum(entry(m, A, i, l)*(if l = j then 1 else 0), l, 1, n)", termwise,
    )  # fmt: skip


@lemma(
    f"{SHAPE}, A in vec",
    where=_NAMES,
    show=f"""M(A) >= 0 and (forall c: {_VALUES}(c) implies M(A) <= c)
        and forall b: M(A) < b implies exists c: {_VALUES}(c) and c < b""",
)
def _infimum(p: Proof) -> None:
    p.let(Value=_VALUES)
    with p.claim("forall c: Value(c) implies c >= 0") as nonnegative:
        product = p.obtain("k U V", p.given[0])[1]
        p.have("longest(m, k, U) >= 0", linf_nonnegative("m", "fun i: lp(k, 2, U(i))"))
        p.have("longest(n, k, V) >= 0", linf_nonnegative("n", "fun i: lp(k, 2, V(i))"))
        p.qed(algebra, product)
    p.obtain("X Y", _factors_exist)
    p.let(some="longest(m, n, X)*longest(n, n, Y)")
    with p.claim("Value(some)"):
        p.witness("n", "X", "Y")
    lower, greatest = p.infimum("inf(c, c, Value(c))", "some", "0", nonnegative)
    same = p.have("M(A) = inf(c, c, Value(c))", unfold("maxnorm"))
    positive, below, approached = p.split()
    positive.by(greatest(0), nonnegative)
    below.by(lower("c"))
    with approached:
        none = p.contradiction()
        p.have("forall c: Value(c) implies b <= c", none("c"))
        p.qed(greatest("b"), same)


@lemma(
    f"{SHAPE}, A in vec, {_FACTORS}, c",
    ["Factors(m, n, A, k, U, V) and c >= 0", "Short(m, k, U, c) and Short(n, k, V, c)"],
    where=_NAMES,
    show="M(A) <= c",
)
def maxnorm_at_most(p: Proof) -> None:
    with p.claim(
        "forall d in nat, X in seq: Short(d, k, X, c) implies 0 <= longest(d, k, X) <= sqrt(c)"
    ) as bounded:
        (short,) = p.given
        with p.claim("forall i in 1..d: abs(lp(k, 2, X(i))) <= sqrt(c)"):
            p.qed(algebra, p.have("lp(k, 2, X(i))^2 <= c", short(), l2_squared("k", "X(i)")))
        p.apply(linf_at_most(x="fun i: lp(k, 2, X(i))", c="sqrt(c)"))
        p.apply(linf_nonnegative(x="fun i: lp(k, 2, X(i))"))
    p.let(value="longest(m, k, U)*longest(n, k, V)")
    p.have("value <= c", algebra, p.apply(bounded("m", "U")), p.apply(bounded("n", "V")))
    with p.claim(f"{_VALUES}(value)"):
        p.witness("k", "U", "V")
    p.apply(p.apply(_infimum)[1]("value"))


@lemma(
    f"{SHAPE}, A in vec, {_FACTORS}, s t",
    ["Factors(m, n, A, k, U, V)"],
    show="Factors(m, n, s*t*A, k, s*U, t*V)",
)
def _factors_scaled(p: Proof) -> None:
    p.unfold("Factors")
    p.qed(p.apply(_factored_entry), unfold("entry"))


@lemma(
    "a b c",
    ["a >= 0 and b >= 0 and a*b < c"],
    show="exists s t: s*t = 1 and (s*a)^2 <= c and (t*b)^2 <= c",
)
def _balance(p: Proof) -> None:
    (sizes,) = p.given
    p.have("c > 0", sizes)
    for size, s in (("a = 0", "((b + 1)/sqrt(c))"), ("a > 0", "(sqrt(c)/a)")):
        with p.case(size):
            p.witness(s, f"1/{s}")
            p.qed(algebra, sizes)


@lemma(
    f"{SHAPE}, A in vec, c",
    ["M(A) < c"],
    where=_NAMES,
    show=f"""exists {_FACTORS}:
        Factors(m, n, A, k, U, V) and Short(m, k, U, c) and Short(n, k, V, c)""",
)
def short_factors(p: Proof) -> None:
    near = p.obtain("value", p.apply(_infimum)[2]("c"))
    p.obtain("k U V", near[0])
    p.apply(linf_nonnegative("m", "fun i: lp(k, 2, U(i))"))
    p.apply(linf_nonnegative("n", "fun i: lp(k, 2, V(i))"))
    one = p.obtain("s t", _balance("longest(m, k, U)", "longest(n, k, V)"))[0]
    with p.claim(
        "forall d in nat, X in seq, h: (h*longest(d, k, X))^2 <= c implies Short(d, k, h*X, c)"
    ) as scaled:
        below = p.apply(coordinate_below_linf(x="fun j: lp(k, 2, X(j))", k="i"))
        p.calc(
            "dot(k, h*X(i), h*X(i))",
            "= h^2*lp(k, 2, X(i))^2", p.apply(l2_squared("k", "X(i)")),
            "<= (h*longest(d, k, X))^2", algebra, below,
        )  # fmt: skip
    p.apply(scaled("m", "U", "s", ...))
    p.apply(scaled("n", "V", "t", ...))
    p.have("Factors(m, n, A, k, s*U, t*V)", p.apply(_factors_scaled), p.have("s*t*A = A", one))
    p.witness("k", "s*U", "t*V")


@lemma(
    "k h in nat, x y z w in vec",
    where={"join": "fun a b in vec, l: if l <= k then a(l) else b(l - k)"},
    show="dot(k + h, join(x, y), join(z, w)) = dot(k, x, z) + dot(h, y, w)",
)
def _dot_joined(p: Proof) -> None:
    p.let(f="join(x, y)*join(z, w)")
    with p.claim("forall l: f(l) = (if l <= k then x(l)*z(l) else y(l - k)*w(l - k))") as each:
        p.case("l <= k").by()
        p.case("l > k").by()
    p.have("sum(f(l), l, 1, k) = dot(k, x, z)", termwise, each("l"))
    p.have("sum(f(k + l), l, 1, h) = dot(h, y, w)", termwise, each("k + l"))
    p.qed(sum_append("k", "h", "f"))


@lemma(f"{SHAPE}, A B in vec", where=_NAMES, show="M(A + B) <= M(A) + M(B)")
def _maxnorm_triangle(p: Proof) -> None:
    """Put the two factorisations side by side."""
    p.apply(_infimum)
    p.apply(_infimum(A="B"))
    with p.claim("forall epsilon: 0 < epsilon <= 1 implies M(A + B) <= M(A) + M(B) + 2*epsilon"):
        _, short_u, short_v = p.obtain("k U V", short_factors(c="M(A) + epsilon"))
        _, short_x, short_y = p.obtain("h X Y", short_factors(A="B", c="M(B) + epsilon"))
        p.let(join="fun S T in seq, i l: if l <= k then S(i, l) else T(i, l - k)")
        p.let(c="M(A) + M(B) + 2*epsilon")
        with p.claim("Factors(m, n, A + B, k + h, join(U, X), join(V, Y))"):
            p.unfold("Factors")
            p.apply(_factored_entry)
            p.apply(_factored_entry(A="B", k="h", U="X", V="Y"))
            p.qed(_dot_joined(x="U(i)", y="X(i)", z="V(j)", w="Y(j)"), unfold("entry"))
        with p.claim("Short(m, k + h, join(U, X), c)"):
            p.qed(_dot_joined(x="U(i)", y="X(i)", z="U(i)", w="X(i)"), short_u(), short_x())
        with p.claim("Short(n, k + h, join(V, Y), c)"):
            p.qed(_dot_joined(x="V(i)", y="Y(i)", z="V(i)", w="Y(i)"), short_v(), short_y())
        p.apply(maxnorm_at_most(A="A + B", k="k + h", U="join(U, X)", V="join(V, Y)"))
    p.apply(by_small_epsilon("M(A + B)", "M(A) + M(B)", 2))


@lemma(f"{SHAPE}, a, A in vec", where=_NAMES, show="M(a*A) <= abs(a)*M(A)")
def _maxnorm_shrinks(p: Proof) -> None:
    with p.claim("exists s t: s*t = a and s^2 = abs(a) and t^2 = abs(a)") as roots:
        for sign, t in (("a >= 0", "sqrt(abs(a))"), ("a < 0", "-sqrt(abs(a))")):
            with p.case(sign):
                p.witness("sqrt(abs(a))", t)
                p.qed(algebra)
    product, left, right = p.obtain("s t", roots)
    p.apply(_infimum)
    with p.claim("forall epsilon: 0 < epsilon <= 1 implies M(a*A) <= abs(a)*(M(A) + epsilon)"):
        p.let(c="abs(a)*(M(A) + epsilon)")
        _, short_u, short_v = p.obtain("k U V", short_factors(c="M(A) + epsilon"))
        p.have(
            "Factors(m, n, a*A, k, s*U, t*V)",
            p.apply(_factors_scaled),
            p.have("s*t*A = a*A", product),
        )
        with p.claim("Short(m, k, s*U, c)"):
            p.qed(p.apply(short_u), left)
        with p.claim("Short(n, k, t*V, c)"):
            p.qed(p.apply(short_v), right)
        p.apply(maxnorm_at_most(A="a*A", U="s*U", V="t*V"))
    p.apply(by_small_epsilon("M(a*A)", "abs(a)*M(A)", "abs(a)"))


@lemma(f"{SHAPE}, A in vec, t in 1..m*n", where=_NAMES, show="abs(A(t)) <= M(A)")
def _entry_below_maxnorm(p: Proof) -> None:
    place = p.obtain("i j", entry_at_place)
    with p.claim("forall epsilon: 0 < epsilon <= 1 implies abs(A(t)) <= M(A) + epsilon"):
        _, short_u, short_v = p.obtain("k U V", short_factors(c="M(A) + epsilon"))
        p.have("A(t) = dot(k, U(i), V(j))", p.apply(_factored_entry), unfold("entry"), place)
        for x in ("U(i) + V(j)", "U(i) - V(j)"):
            p.have(f"dot(k, {x}, {x}) >= 0", l2_squared("k", x))
        p.have("-M(A) - epsilon <= A(t) <= M(A) + epsilon", short_u("i"), short_v("j"))
    p.apply(by_small_epsilon("abs(A(t))", "M(A)", 1))


@lemma(f"{SHAPE}, w in vec", where=_NAMES, show="linf(m*n, w) <= M(w)")
def entries_below_maxnorm(p: Proof) -> None:
    p.apply(_entry_below_maxnorm(A="w", t=...))
    p.apply(linf_at_most("m*n", "w", "M(w)"), _infimum(A="w"))


@lemma(SHAPE, where=_NAMES, show="Norm(m*n, M)")
def maxnorm_is_norm(p: Proof) -> None:
    nonnegative = p.have("forall w in vec: M(w) >= 0", _infimum(A="w"))
    p.have("forall a, w in vec: M(a*w) <= abs(a)*M(w)", _maxnorm_shrinks(A="w"))
    with p.claim("forall A in vec: (forall t in 1..m*n: A(t) = 0) implies M(A) <= 0") as ignores:
        (null,) = p.given
        with p.claim("Factors(m, n, A, 0, fun i: zero, fun j: zero)"):
            p.unfold("Factors")
            p.qed(unfold("entry"), null("(j - 1)*m + i"), p.apply(place_of_entry))
        p.apply(maxnorm_at_most(k=0, U="fun i: zero", V="fun j: zero", c=0))
    p.unfold("Norm")
    subadditive, homogeneous, separates = p.split()
    subadditive.by(_maxnorm_triangle(A="x", B="y"))
    homogeneous.by(p.apply(homogeneous_from_bound(N="M", c=..., x=...)))
    separates.by(_entry_below_maxnorm(A="x", t=...), ignores("x"), nonnegative("x"))


@lemma(
    f"{SHAPE}, g A in vec",
    [
        """forall s t in vec: Signs(s) and Signs(t) implies
            sum(sum(entry(m, g, i, j)*s(i)*t(j), i, 1, m), j, 1, n) <= 1"""
    ],
    where=_NAMES,
    show="dot(m*n, g, A) <= 1.783*M(A)",
)
def bounded_on_signs(p: Proof) -> None:
    """Grothendieck's inequality, for the rows of a nearly optimal factorisation."""
    p.apply(_infimum)
    with p.claim(
        "forall epsilon: 0 < epsilon <= 1 implies dot(m*n, g, A) <= 1.783*(M(A) + epsilon)"
    ):
        p.let(c="M(A) + epsilon")
        _, short_u, short_v = p.obtain("k U V", short_factors)
        with p.claim("exists h: h^2*c = 1") as root:
            p.witness("1/sqrt(c)")
            p.qed(algebra)
        unit = p.obtain("h", root)
        with p.claim("Short(m, k, h*U, 1)"):
            p.qed(p.apply(short_u), unit)
        with p.claim("Short(n, k, h*V, 1)"):
            p.qed(p.apply(short_v), unit)
        p.let(total="sum(sum(entry(m, g, i, j)*dot(k, U(i), V(j)), i, 1, m), j, 1, n)")
        bound = p.apply(fact("grothendieck")(A="entry(m, g)", U="h*U", V="h*V", c=1))
        p.calc(
            "dot(m*n, g, A)",
            "= sum(sum(entry(m, g, i, j)*entry(m, A, i, j), i, 1, m), j, 1, n)",
            sum_of_entries(A="g*A"), unfold("entry"),
            "= total", termwise, termwise, _factored_entry(),
            "<= 1.783*c", bound, unit,
        )  # fmt: skip
    p.apply(by_small_epsilon("dot(m*n, g, A)", "1.783*M(A)", "1.783"))
