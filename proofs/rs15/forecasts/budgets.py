"""Growth n^(1/r) lets a forecaster stay ahead of a class, while a budget for its steps lasts.

A point x costs magnitude(F, x)^p. Points are sorted by magnitude into the ranges (h/2, h]. The
budget bounds how often a range is visited, and the starts that the ranges need sum geometrically.
"""

from omd_verify.derive import Known, Proof, Setting, algebra, lemma, unfold
from omd_verify.derive.library.reals import archimedes, power_increasing, power_monotone, quotient
from omd_verify.derive.library.suprema import below_magnitude, magnitude_nonnegative

from .offset_bounds import MOVES, fixed_horizon

COST = {**MOVES, "cost": "fun x in vec: magnitude(F, x)^p"}
# S(b, v) is a set of positions v with budgets b, where the forecaster is ahead and can remain.
_SAFE = {
    **COST,
    "closed": """fun S in (real -> fn -> bool), X in set:
        (ahead: forall b, v in fn, f in vec: S(b, v) implies v(f) <= 0)
        and (remains: forall b c, v in fn, x in vec: S(b, v) implies X(x) implies 0 <= c
        <= b - cost(x) implies exists y: S(c, up(v, x, y)) and S(c, down(v, x, y)))""",
    "anywhere": "fun x in vec: true",
    "safe": "fun X in set, b, v in fn: exists S in (real -> fn -> bool): closed(S, X) and S(b, v)",
}


@lemma("F in (vec -> fn), p, X in set", where=_SAFE, show="closed(safe(X), X)")
def _safe_is_closed(proof: Proof) -> None:
    held = proof.last_part()
    proof.obtain("y", proof.obtain("S", held).remains)


CLASS = Setting("F in (vec -> fn), p > 0", where=_SAFE, bounded_class="PointwiseBounded(F)")
GROWING = Setting(
    "F in (vec -> fn), r D",
    bounded_class="PointwiseBounded(F)",
    growth="RademacherGrowth(F, r, D)",
    D_range="D >= 0",
)


@CLASS.lemma(
    "X in set, b, v in fn",
    ahead="forall f in vec: v(f) <= 0",
    idle="forall x in vec: X(x) implies cost(x) > b or magnitude(F, x) = 0",
    show="safe(X, b, v)",
)
def _nothing_moves(proof: Proof, idle: Known) -> None:
    proof.let(S="fun c, u in fn: c <= b and forall f in vec: u(f) <= 0")
    with proof.claim("closed(S, X)"):
        behind = proof.last_part()
        proof.have("magnitude(F, x) = 0", idle())
        proof.witness("0")
        for move in MOVES:
            proof.have(f"forall f in vec: {move}(v, x, 0, f) <= 0", behind(), below_magnitude())


@CLASS.lemma(
    "X Y W in set, b, u v w in fn",
    safe_on_x="safe(X, b, u)",
    safe_on_y="safe(Y, b, v)",
    either="forall x in vec: W(x) implies X(x) or Y(x)",
    covered="forall f in vec: w(f) <= u(f) + v(f)",
    show="safe(W, b, w)",
)
def _share(proof: Proof, safe_on_x: Known, safe_on_y: Known, either: Known) -> None:
    """Two forecasters share the points."""
    first = proof.obtain("S", safe_on_x)
    second = proof.obtain("T", safe_on_y)
    proof.let(
        both="""fun b, w in fn: exists b1 b2, u1 u2 in fn: S(b1, u1) and T(b2, u2)
            and b <= b1 and b <= b2 and (below: forall f in vec: w(f) <= u1(f) + u2(f))"""
    )
    with proof.claim("both(b, w)"):
        proof.witness("b", "b", "u", "v")
    with proof.claim("closed(both, W)"):
        ahead, remains = proof.split()
        with ahead as held:
            below = proof.obtain("b1 b2 u1 u2", held).below
            proof.qed(below(), first.ahead("b1", "u1"), second.ahead("b2", "u2"))
        with remains as held:
            below = proof.obtain("b1 b2 u1 u2", held).below
            proof.have("cost(x) >= 0", magnitude_nonnegative())
            proof.apply(either)
            with proof.case("X(x)"):
                proof.obtain("y", first.remains("b1", "c", "u1"))
            with proof.case("Y(x)"):
                proof.obtain("y", second.remains("b2", "c", "u2"))
    proof.witness("both")


_growth_bound = GROWING.states(
    "n in nat, x in tree, a in real, n >= 1",
    predictable="Predictable(x)",
    small="forall t in 1..n, s f in vec: Signs(s) implies abs(F(f, x(t, s))) <= a",
    show="E(sup(sum(s(t)*F(f, x(t, s)), t, 1, n), f in vec, true), s, n) <= D*n^(1/r)*a",
).by(unfold("RademacherGrowth"))

_RANGE = {**_SAFE, "between": "fun x in vec: h/2 < magnitude(F, x) <= h"}


@GROWING.lemma(
    "n in nat, 0 < p < r, h > 0, b in real, n >= 1",
    where=_RANGE,
    budget="b < (n + 1)*(h/2)^p",
    show="safe(between, b, fun f in vec: -D*n^(1/r)*h)",
)
def _one_range(proof: Proof) -> None:
    proof.let(R="D*n^(1/r)*h")
    proof.case("not exists x in vec: between(x)").by(
        _nothing_moves(X="between", v="fun f in vec: -R")
    )
    with proof.case("exists x in vec: between(x)") as occupied:
        proof.obtain("x0", occupied)
        with proof.claim(
            """forall x in tree: Predictable(x) and (inside: forall t, s in vec: between(x(t, s)))
                implies E(sup(sum(s(t)*F(f, x(t, s)), t, 1, n), f in vec, true), s, n) <= R"""
        ):
            with proof.claim("forall t, s f in vec: abs(F(f, x(t, s))) <= h") as small:
                proof.qed(proof.given.inside(), below_magnitude(x="x(t, s)"))
            proof.apply(_growth_bound(a="h"), small)
        T = proof.obtain("T", fixed_horizon(X="between"))
        proof.let(S="fun b, v in fn: exists k in 0..n: T(k, v) and b < (n - k + 1)*(h/2)^p")
        with proof.claim("S(b, fun f in vec: -R)"):
            proof.witness("0")
        with proof.claim("closed(S, between)"):
            ahead, remains = proof.split()
            ahead.by(T.never_behind())
            with remains as held:
                proof.obtain("k", held)
                proof.apply(power_monotone("h/2", "magnitude(F, x)", "p"))
                proof.obtain("y", T.onward)


# With a budget of L^p, the ranges up to h need the start reserve(h) between them.
_DOWN_TO = {
    **_SAFE,
    "reserve": "fun h: 3*D*r/(r - p)*L^(p/r)*h^(1 - p/r)",
    "above": "fun h, x in vec: magnitude(F, x) > h or magnitude(F, x) = 0",
    "held": "fun h, v in fn, f in vec: v(f) + reserve(h)",
    "settled": "fun h b, v in fn: safe(above(h), b, held(h, v))",
}


BUDGET = GROWING.extended(
    "0 < p < r, L >= 0, b <= L^p, h > 0, v in fn", where=_DOWN_TO, settled="settled(h, b, v)"
)


@BUDGET.lemma(show="reserve(h/2) + D*(L^p/(h/2)^p)^(1/r)*h <= reserve(h)")
def _reserve_pays(proof: Proof) -> None:
    proof.have("(L^p/(h/2)^p)^(1/r)*h = 2^(p/r)*L^(p/r)*h^(1 - p/r)", algebra)
    proof.have("(h/2)^(1 - p/r) = 2^(p/r)*h^(1 - p/r)/2", algebra)
    series = proof.have("forall z: 0 < z < 1 implies 2^z*(5/2 - z) <= 3", algebra)
    proof.have("2^(p/r)*(3/2*r/(r - p) + 1) <= 3*r/(r - p)", proof.apply(series("p/r")))


@BUDGET.lemma(show="settled(h/2, b, v)")
def _next_range(proof: Proof) -> None:
    proof.let(between=_RANGE["between"], visits="L^p/(h/2)^p", price="D*visits^(1/r)*h")
    proof.apply(_reserve_pays)
    room = proof.obtain("n", quotient("L^p", "(h/2)^p"))
    with proof.claim("exists R: R <= price and safe(between, b, fun f in vec: -R)") as paid:
        with proof.case("n >= 1"):
            proof.witness("D*n^(1/r)*h")
            proof.qed(proof.apply(power_monotone("n", "visits", "1/r")), _one_range())
        with proof.case("n < 1"):
            proof.have("L^p < (h/2)^p", room)
            with proof.claim("forall x in vec: between(x) implies cost(x) > b") as dear:
                proof.apply(power_monotone("h/2", "magnitude(F, x)", "p"))
            proof.apply(_nothing_moves(X="between", v="fun f in vec: 0"), dear)
            proof.witness("0")
    proof.obtain("R", paid)
    proof.let(X="above(h)", W="above(h/2)", u="held(h, v)", w="held(h/2, v)")
    proof.apply(_share(Y="between", v="fun f in vec: -R"))


@BUDGET.lemma("k in nat", show="exists l: 0 < l and l*(k + 1) <= h and settled(l, b, v)")
def _later_ranges(proof: Proof) -> None:
    base, step, hypothesis = proof.induction("k")
    with base:
        proof.witness("h")
    with step:
        proof.obtain("l", hypothesis)
        proof.apply(_next_range(h="l"))


@GROWING.lemma(
    "0 < p < r, L >= 0",
    where={**_DOWN_TO, "S": "fun b, v in fn: b <= L^p and exists h: h > 0 and settled(h, b, v)"},
    show="closed(S, anywhere)",
)
def _ranges_on_demand(proof: Proof) -> None:
    """Before it meets a point, the forecaster opens the ranges down to that point's."""
    ahead, remains = proof.split()
    with ahead as held:
        proof.obtain("h", held)
        proof.apply(proof.apply(_safe_is_closed(X="above(h)")).ahead("b", "held(h, v)"))
    with remains as held:
        proof.obtain("h", held)
        proof.apply(magnitude_nonnegative)
        proof.have("cost(x) >= 0")
        with proof.claim("exists l: l > 0 and settled(l, b, v) and above(l, x)") as opened:
            with proof.case("magnitude(F, x) = 0"):
                proof.witness("h")
            with proof.case("magnitude(F, x) > 0"):
                proof.obtain("k", archimedes("h/magnitude(F, x)"))
                proof.obtain("l", _later_ranges)
        covered = proof.obtain("l", opened)
        proof.obtain(
            "y", proof.apply(_safe_is_closed(X="above(l)")).remains("b", "c", "held(l, v)"), covered
        )


@GROWING.lemma(
    "0 < p < r",
    where=_SAFE,
    show="""exists S in (real -> fn -> bool): closed(S, anywhere) and (starts: forall L b, v in fn:
        L >= 0 and b <= L^p and (forall f in vec: v(f) <= -3*D*r/(r - p)*L) implies S(b, v))""",
)
def within_budget(proof: Proof) -> None:
    proof.witness("safe(anywhere)")
    start = proof.last_part(_safe_is_closed(X="anywhere"))
    proof.let(**_DOWN_TO)
    with proof.claim("exists h: h > 0 and h >= L and L^(p/r)*h^(1 - p/r) = L") as first:
        for case, h in (("L > 0", "L"), ("L = 0", "1")):
            with proof.case(case):
                proof.have(f"L^(p/r)*{h}^(1 - p/r) = L", algebra)
    proof.obtain("h", first)
    with proof.claim("forall x in vec: above(h, x) implies cost(x) > b or magnitude(F, x) = 0"):
        proof.qed(power_increasing("L", "magnitude(F, x)", "p"))
    proof.apply(_nothing_moves(X="above(h)", v="held(h, v)"), start())
    proof.apply(_ranges_on_demand)
    proof.witness("fun b, v in fn: b <= L^p and exists h: h > 0 and settled(h, b, v)")
