"""Growth n^(1/r) lets a forecaster stay ahead of a class, while a budget for its steps lasts.

A point x costs magnitude(F, x)^p. Points are sorted by magnitude into the ranges (h/2, h]. The
budget bounds how often a range is visited, and the starts that the ranges need sum geometrically.
"""

from ..known import unfold
from ..lemma import lemma
from ..methods import algebra
from ..proof import Proof
from .offset_bounds import MOVES, fixed_horizon
from .reals import archimedes, power_increasing, power_monotone
from .suprema import CLASS, IS_BOUNDED, below_magnitude, magnitude_nonnegative
from .weak_norms import quotient

POSITIONS = "S in (real -> fn -> bool)"
COST = {**MOVES, "cost": "fun x in vec: magnitude(F, x)^p"}
# S(b, v) is a set of positions v with budgets b, where the forecaster is ahead and can remain.
CLOSED = {
    **COST,
    "closed": f"""fun {POSITIONS}, X in set:
        (forall b, v in fn, f in vec: S(b, v) implies v(f) <= 0)
        and forall b c, v in fn, x in vec: S(b, v) implies X(x) implies 0 <= c <= b - cost(x)
            implies exists y: S(c, up(v, x, y)) and S(c, down(v, x, y))""",
    "anywhere": "fun x in vec: true",
}
_SAFE = {
    **CLOSED,
    "safe": f"fun X in set, b, v in fn: exists {POSITIONS}: closed(S, X) and S(b, v)",
}
GROWING = f"{CLASS}, r D p"
GROWS = [*IS_BOUNDED, "RademacherGrowth(F, r, D)", "D >= 0", "0 < p < r"]


@lemma(f"{CLASS}, p, X in set", where=_SAFE, show="closed(safe(X), X)")
def _safe_is_closed(p: Proof) -> None:
    ahead, remains = p.split()
    with ahead:
        p.apply(p.obtain("S", p.given[0])[0][0])
    with remains:
        p.obtain("y", p.obtain("S", p.given[0])[0][1])
        p.witness("y")
        for side in p.split():
            with side:
                p.witness("S")


@lemma(
    f"{CLASS}, p, X in set, b, v in fn",
    [
        *IS_BOUNDED,
        "forall f in vec: v(f) <= 0",
        "forall x in vec: X(x) implies cost(x) > b or magnitude(F, x) = 0",
        "p > 0",
    ],
    where=_SAFE,
    show="safe(X, b, v)",
)
def _nothing_moves(p: Proof) -> None:
    idle = p.given[2]
    p.let(S="fun c, u in fn: c <= b and forall f in vec: u(f) <= 0")
    with p.claim("closed(S, X)"):
        ahead, remains = p.split()
        with ahead:
            p.apply(p.given[0][1])
        with remains:
            behind = p.given[0][1]
            p.apply(magnitude_nonnegative)
            p.have("cost(x) >= 0")
            p.have("magnitude(F, x) = 0", idle())
            p.witness("0")
            for move in MOVES:
                p.have(f"forall f in vec: {move}(v, x, 0, f) <= 0", behind(), below_magnitude())
            p.qed()
    p.witness("S")


@lemma(
    f"{CLASS}, p, X Y W in set, b, u v w in fn",
    [
        *IS_BOUNDED,
        "safe(X, b, u)",
        "safe(Y, b, v)",
        "forall x in vec: W(x) implies X(x) or Y(x)",
        "forall f in vec: w(f) <= u(f) + v(f)",
        "p > 0",
    ],
    where=_SAFE,
    show="safe(W, b, w)",
)
def _share(p: Proof) -> None:
    """Two forecasters share the points."""
    either = p.given[3]
    first, second = p.obtain("S", p.given[1])[0], p.obtain("T", p.given[2])[0]
    p.let(
        both="""fun b, w in fn: exists b1 b2, u1 u2 in fn: S(b1, u1) and T(b2, u2)
            and b <= b1 and b <= b2 and forall f in vec: w(f) <= u1(f) + u2(f)"""
    )
    with p.claim("both(b, w)"):
        p.witness("b", "b", "u", "v")
    with p.claim("closed(both, W)"):
        ahead, remains = p.split()
        with ahead:
            below = p.obtain("b1 b2 u1 u2", p.given[0])[4]
            p.qed(below(), first[0]("b1", "u1"), second[0]("b2", "u2"))
        with remains:
            below = p.obtain("b1 b2 u1 u2", p.given[0])[4]
            p.apply(magnitude_nonnegative)
            p.have("cost(x) >= 0")
            p.apply(either)
            with p.case("X(x)"):
                p.obtain("y", first[1]("b1", "c", "u1"))
                p.witness("y")
                for move, side in zip(MOVES, p.split(), strict=True):
                    with side:
                        p.witness("c", "b2", f"{move}(u1, x, y)", "u2")
                        p.qed(below)
            with p.case("Y(x)"):
                p.obtain("y", second[1]("b2", "c", "u2"))
                p.witness("y")
                for move, side in zip(MOVES, p.split(), strict=True):
                    with side:
                        p.witness("b1", "c", "u1", f"{move}(u2, x, y)")
                        p.qed(below)
    p.witness("both")


_RANGE = {**_SAFE, "between": "fun x in vec: h/2 < magnitude(F, x) <= h"}


@lemma(
    f"n in nat, {GROWING}, h b",
    [*GROWS, "h > 0", "n >= 1", "b < (n + 1)*(h/2)^p"],
    where=_RANGE,
    show="safe(between, b, fun f in vec: -D*n^(1/r)*h)",
)
def _one_range(p: Proof) -> None:
    p.let(R="D*n^(1/r)*h")
    with p.case("not exists x in vec: between(x)"):
        p.apply(_nothing_moves(X="between", v="fun f in vec: -R"), p.given[0], p.have("R >= 0"))
    with p.case("exists x in vec: between(x)"):
        p.obtain("x0", p.given[0])
        p.let(
            mean="""fun n, x in tree:
                E(sup(sum(s(t)*F(f, x(t, s)), t, 1, n), f in vec, true), s, n)""",
            small="""fun n, x in tree, a:
                forall t in 1..n, s f in vec: Signs(s) implies abs(F(f, x(t, s))) <= a""",
        )
        grows = p.have(
            """forall n in nat, x in tree, a: n >= 1 and Predictable(x) and small(n, x, a)
                implies mean(n, x) <= D*n^(1/r)*a""",
            unfold("RademacherGrowth"),
        )
        with p.claim(
            """forall x in tree: Predictable(x) and (forall t, s in vec: between(x(t, s)))
                implies mean(n, x) <= R"""
        ):
            p.have("small(n, x, h)", p.given[0][1](), below_magnitude(x="x(t, s)"))
            p.apply(grows(a="h"))
        _, never_behind, onward = p.obtain("T", fixed_horizon(X="between"))
        p.let(S="fun b, v in fn: exists k in 0..n: T(k, v) and b < (n - k + 1)*(h/2)^p")
        with p.claim("S(b, fun f in vec: -R)"):
            p.witness("0")
        with p.claim("closed(S, between)"):
            ahead, remains = p.split()
            with ahead:
                p.obtain("k", p.given[0])
                p.apply(never_behind)
            with remains:
                p.obtain("k", p.given[0])
                p.apply(power_monotone("h/2", "magnitude(F, x)", "p"))
                p.have("k < n", p.have("(n - k)*(h/2)^p > 0"), p.have("(h/2)^p > 0"))
                p.obtain("y", onward)
                p.witness("y")
                for side in p.split():
                    with side:
                        p.witness("k + 1")
        p.witness("S")


# With a budget of L^p, the ranges up to h need the start reserve(h) between them.
_DOWN_TO = {
    **_SAFE,
    "reserve": "fun h: 3*D*r/(r - p)*L^(p/r)*h^(1 - p/r)",
    "above": "fun h, x in vec: magnitude(F, x) > h or magnitude(F, x) = 0",
    "held": "fun h, v in fn, f in vec: v(f) + reserve(h)",
    "settled": "fun h b, v in fn: safe(above(h), b, held(h, v))",
}
_BUDGET = [*GROWS, "L >= 0", "b <= L^p", "h > 0"]


@lemma(
    "r D p L h",
    ["D >= 0", "0 < p < r", "L >= 0", "h > 0"],
    where={"reserve": _DOWN_TO["reserve"]},
    show="reserve(h/2) + D*(L^p/(h/2)^p)^(1/r)*h <= reserve(h)",
)
def _reserve_pays(p: Proof) -> None:
    p.have("0 < p/r < 1", algebra)
    same = p.have("(L^p/(h/2)^p)^(1/r)*h = 2^(p/r)*L^(p/r)*h^(1 - p/r)", algebra)
    halved = p.have("(h/2)^(1 - p/r) = 2^(p/r)*h^(1 - p/r)/2", algebra)
    series = p.have("forall z: 0 < z < 1 implies 2^z*(5/2 - z) <= 3", algebra)
    scaled = p.have("2^(p/r)*(3/2*r/(r - p) + 1) <= 3*r/(r - p)", p.apply(series("p/r")))
    p.calc(
        "reserve(h/2) + D*(L^p/(h/2)^p)^(1/r)*h",
        "= D*L^(p/r)*h^(1 - p/r)*2^(p/r)*(3/2*r/(r - p) + 1)", same, halved,
        "<= reserve(h)", scaled, "D*L^(p/r)*h^(1 - p/r) >= 0",
    )  # fmt: skip


@lemma(
    f"{GROWING}, L b h, v in fn",
    [*_BUDGET, "settled(h, b, v)"],
    where=_DOWN_TO,
    show="settled(h/2, b, v)",
)
def _next_range(p: Proof) -> None:
    p.let(between=_RANGE["between"], visits="L^p/(h/2)^p", price="D*visits^(1/r)*h")
    p.apply(_reserve_pays)
    fewer, room = p.obtain("n", quotient("L^p", "(h/2)^p"))
    with p.claim("exists R: R <= price and safe(between, b, fun f in vec: -R)") as paid:
        with p.case("n >= 1"):
            p.apply(_one_range)
            p.have("n <= visits", fewer)
            p.witness("D*n^(1/r)*h")
            p.qed(p.apply(power_monotone("n", "visits", "1/r")), "D*h >= 0")
        with p.case("n < 1"):
            p.have("L^p < (h/2)^p", room, p.have("n = 0"))
            with p.claim("forall x in vec: between(x) implies cost(x) > b") as dear:
                p.apply(power_monotone("h/2", "magnitude(F, x)", "p"))
            p.apply(_nothing_moves(X="between", v="fun f in vec: 0"), dear)
            p.have("price >= 0")
            p.witness("0")
    p.obtain("R", paid)
    p.apply(
        _share(
            X="above(h)",
            Y="between",
            W="above(h/2)",
            u="held(h, v)",
            v="fun f in vec: -R",
            w="held(h/2, v)",
        )
    )


@lemma(
    f"k in nat, {GROWING}, L b h, v in fn",
    [*_BUDGET, "settled(h, b, v)"],
    where=_DOWN_TO,
    show="exists l: 0 < l and l*(k + 1) <= h and settled(l, b, v)",
)
def _later_ranges(p: Proof) -> None:
    base, step, hypothesis = p.induction("k")
    with base:
        p.witness("h")
    with step:
        _, small, _ = p.obtain("l", hypothesis)
        p.have("l <= h", small, "k >= 0")
        p.apply(_next_range(h="l"))
        p.witness("l/2")


@lemma(
    f"{GROWING}, L",
    [*GROWS, "L >= 0"],
    where={**_DOWN_TO, "S": "fun b, v in fn: b <= L^p and exists h: h > 0 and settled(h, b, v)"},
    show="closed(S, anywhere)",
)
def _ranges_on_demand(p: Proof) -> None:
    """Before it meets a point, the forecaster opens the ranges down to that point's."""
    ahead, remains = p.split()
    with ahead:
        p.obtain("h", p.given[0][1])
        p.have("reserve(h) >= 0")
        p.apply(p.apply(_safe_is_closed(X="above(h)"))[0]("b", "held(h, v)"))
    with remains:
        p.obtain("h", p.given[0][1])
        p.apply(magnitude_nonnegative)
        p.have("cost(x) >= 0")
        with p.claim("exists l: l > 0 and settled(l, b, v) and above(l, x)") as opened:
            with p.case("magnitude(F, x) = 0"):
                p.witness("h")
            with p.case("magnitude(F, x) > 0"):
                _, large = p.obtain("k", archimedes("h/magnitude(F, x)"))
                _, small, _ = p.obtain("l", _later_ranges)
                p.have("h < k*magnitude(F, x)", large)
                p.have("l < magnitude(F, x)", small, "h < k*magnitude(F, x)", "k >= 1")
                p.witness("l")
        _, _, covered = p.obtain("l", opened)
        p.obtain("y", p.apply(_safe_is_closed(X="above(l)"))[1]("b", "c", "held(l, v)"), covered)
        p.witness("y")
        for move in MOVES:
            with p.claim(f"exists h: h > 0 and settled(h, c, {move}(v, x, y))"):
                p.witness("l")
        p.qed()


@lemma(
    GROWING,
    GROWS,
    where=CLOSED,
    show=f"""exists {POSITIONS}: closed(S, anywhere) and forall L b, v in fn:
        L >= 0 implies b <= L^p implies (forall f in vec: v(f) <= -3*D*r/(r - p)*L)
        implies S(b, v)""",
)
def within_budget(p: Proof) -> None:
    p.let(safe=_SAFE["safe"])
    p.witness("safe(anywhere)")
    remains, starts = p.split()
    with remains:
        p.apply(_safe_is_closed(X="anywhere"))
    with starts:
        start = p.given[2]
        p.let(**{name: _DOWN_TO[name] for name in ("reserve", "above", "held", "settled")})
        with p.claim("exists h: h > 0 and h >= L and L^(p/r)*h^(1 - p/r) = L") as first:
            p.have("0 < p/r < 1", algebra)
            for case, h in (("L > 0", "L"), ("L = 0", "1")):
                with p.case(case):
                    p.witness(h)
                    p.have(f"L^(p/r)*{h}^(1 - p/r) = L", algebra, case)
        _, _, top = p.obtain("h", first)
        p.have("forall f in vec: held(h, v, f) <= 0", start(), top)
        with p.claim("forall x in vec: above(h, x) implies cost(x) > b or magnitude(F, x) = 0"):
            p.qed(p.given[0], power_increasing("L", "magnitude(F, x)", "p"))
        p.apply(_nothing_moves(X="above(h)", v="held(h, v)"))
        with p.claim("exists h: h > 0 and settled(h, b, v)"):
            p.witness("h")
        p.apply(_ranges_on_demand)
        p.witness("fun b, v in fn: b <= L^p and exists h: h > 0 and settled(h, b, v)")
