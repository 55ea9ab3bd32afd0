"""Changes of variable that remove a variable or a kind of function."""

from contextlib import suppress
from itertools import combinations

from flint import fmpq

from ...kernel.errors import Rejected
from ...kernel.scalar import functions as fn
from ...kernel.scalar import rules
from ...kernel.scalar.calculus import derivative, sin_cos
from ...kernel.scalar.clock import check_time
from ...kernel.scalar.expr import ONE, ZERO, Expr, number, power_of, powers, variable
from ...kernel.scalar.goal import Goal
from ...kernel.scalar.limits import limit
from ...kernel.scalar.signs import NE, NEG, NIL, POS
from ...kernel.scalar.span import Span
from ..plans import Plan, Plans, attempt
from ..probes import direction, probe, seen, slices, value_at
from ..roots import solve
from ..shapes import LOG_LIKE, atoms, bases, classes, fresh_name, is_rational, monomial, size
from .monotone import inside, movable


def _image(goal: Goal, x: str, new: Expr) -> Span | None:
    """A range for the new variable. It is exact if its limits at the ends of x are constant."""
    where = inside(goal, x)
    way = direction(where, derivative(new, x))
    if not way:
        return None
    ends = []
    for side in (way, -way):
        end, closed = goal.where.span(x).end(side)
        value: Expr | int = ONE
        with suppress(Rejected):
            value = limit(where, new, x, end, side)
            if not isinstance(value, Expr) or not value.variables:
                ends.append((value, closed) if isinstance(value, Expr) else (None, False))
                continue
        lower = not ends
        options = [number(c) for c in ((1, 0, -1) if lower else (-1, 0, 1))]
        gaps = [(c, seen(goal.where, new - c)) for c in options]
        ends.append(
            next(
                ((c, bool(s & NIL)) for c, s in gaps if not s & (NEG if lower else POS)),
                (None, False),
            )
        )
    (lo, lo_closed), (hi, hi_closed) = ends
    return Span(lo, hi, lo_closed, hi_closed)


def _change(goal: Goal, x: str, new: Expr, cost: float, old: Expr | None = None) -> Plan | None:
    """`old` gives x in terms of the new variable. By default it is solved for."""
    name = fresh_name(goal)
    span = _image(goal, x, new)
    if span is None:
        return None
    wider = goal.where.with_span(name, span.interior())
    for inverse in [old] if old else solve(wider, new - variable(name), x):
        if plan := attempt(rules.change, goal, x, inverse, name, new, list(span[:4]), cost=cost):
            return plan
    return None


def _inner_parts(f: Expr) -> list[Expr]:
    """Arguments, exponents, powers and ratios of terms, which might serve as variables."""
    found: list[Expr] = []
    for a, k in powers(f):
        found += a.args if a.kind != "group" or not isinstance(k, int) else ()
        if not isinstance(k, int):
            found += [k, power_of(a, k)]
    view = [monomial(m) for m in classes(f) if m]
    found += [u for u in view if not any(a.kind in LOG_LIKE for a in atoms(u))]
    if len(f.variables) > 1:
        found += [u / v for u, v in combinations(view[:3], 2)]
        terms = [monomial(m) for m, _ in f.terms[:5]]
        found += [u / v for u, v in combinations(terms, 2) if size(u / v) < 12]
    return [u for u in dict.fromkeys(found) if u.variables and not _is_variable(u)]


def _separates(goal: Goal, x: str, new: Expr) -> bool:
    """With `new` in place of x, does some variable y seem to stand only in a factor of its own?

    Then the logarithmic derivative in y, with `new` held fixed, does not depend on x.
    """
    f = goal.expr
    lines = slices(inside(goal, x), f, x)
    if not lines:
        return False
    rows = [i for i, s in enumerate(lines[0].signs(f)) if s in (NEG, POS) and lines[0].plain[i]]
    if len(rows) < 2:
        return False
    two = lines[0].select([rows[len(rows) // 3], rows[-1]])
    for y in sorted(new.variables - {x}):
        parts = (f, derivative(f, x), derivative(f, y), derivative(new, x), derivative(new, y))
        rows_of_values = zip(*map(two.values, parts), strict=True)
        u, v = (float((fy - fx * ny / nx) / value) for value, fx, fy, nx, ny in rows_of_values)
        if abs(u - v) < 1e-7 * (1 + abs(u)):
            return True
    return False


def _core_variables(plan: Plan) -> int:
    return max((len(b.variables) for g in plan.goals()[-1:] for b in bases(g.expr)), default=0)


def homogeneous(goal: Goal) -> Plans:
    """Measure the variables in units of one of them."""
    where, f, _ = goal
    exponents = [k.variables for _, k in powers(f) if not isinstance(k, int)]
    free = sorted(f.variables.difference(*exponents))
    cones = [x for x in free if {*where.span(x)[:2]} <= {ZERO, None} and not where.span(x).integer]
    if len(cones) < 2 or f.rough or (is_rational(f) and len(cones) > 2) or where.constraints:
        return
    if _is_homogeneous(goal, cones):
        y = max(cones, key=lambda y: where.shows(variable(y), NE))
        if where.shows(variable(y), NE):
            plan = _ratios(goal, [x for x in cones if x != y], y)
            yield plan and plan.priced(0.1, final=len(cones) == 2)
        else:
            yield attempt(rules.cases, goal, variable(y), [NIL, NEG, POS], cost=0.3)


def fewer_variables(goal: Goal) -> Plans:
    where, f, _ = goal
    if len(f.variables) < 2 or where.constraints or f.rough:
        return
    names = movable(goal)
    for new in sorted(_inner_parts(f), key=size)[:16]:
        for x in sorted(new.variables.intersection(names)) if len(new.variables) > 1 else ():
            check_time()
            if _separates(goal, x, new):
                plan = _change(goal, x, new, 0.2)
                if plan and _core_variables(plan) < len(f.variables):
                    yield plan
                    return


def _is_homogeneous(goal: Goal, names: list[str]) -> bool:
    """Doubling the variables multiplies the expression by a factor that does not depend on them."""
    found = probe(goal.where, goal.expr)
    rows = [i for i, s in enumerate(found.signs(goal.expr)) if s == POS and found.plain[i]]
    if len(rows) < 2:
        return False
    ratios = []
    for row in (rows[0], rows[len(rows) // 2], rows[-1]):
        point = found.point(rows[0]) | {x: found.columns[x][row] for x in names}
        doubled = point | {x: 2 * point[x] for x in names}
        ratios.append(float(value_at(goal.expr, doubled) / value_at(goal.expr, point)))
    return all(abs(ratio - ratios[0]) < 1e-9 * abs(ratios[0]) for ratio in ratios)


def _ratios(goal: Goal, names: list[str], y: str) -> Plan | None:
    x, *rest = names
    plan = _change(
        goal, x, variable(x) / variable(y), 0.3, variable(y) * variable(fresh_name(goal))
    )
    return plan.then(lambda g: _ratios(g, rest, y)) if plan and rest else plan


def simpler_functions(goal: Goal) -> Plans:
    where, f, _ = goal
    if where.constraints:
        return
    t = variable(fresh_name(goal))
    for x in movable(goal):
        if is_rational(f, x):
            continue
        angles = [a.arg for a in atoms(f) if a.kind in ("sin", "cos") and x in a.variables]
        rates = [derivative(angle, x).rational for angle in angles]
        if angles and all(rates):
            step = fmpq(0)
            for rate in rates:
                step = step.gcd(rate)
            if len(set(rates)) > 1:
                yield _change(goal, x, variable(x) * step, 0.5)
                continue
            sine, cosine = sin_cos(variable(x) * step / 2)
            yield _change(goal, x, sine / cosine, 1, fn.atan(where, t) * 2 / step)
        for new in _inner_parts(f):
            if x in new.variables and size(new) < 25 and (plan := _change(goal, x, new, 1)):
                after = plan.goals()[-1:]
                gain = _kinds(f) - sum(_kinds(g.expr) for g in after)
                if gain >= 0:
                    yield plan.priced(1 if gain > 0 else 2.5)


def _kinds(f: Expr) -> int:
    hard = {
        (a, None if isinstance(k, int) else k.variables)
        for a, k in powers(f)
        if (a.variables and a.kind not in ("var", "group"))
        or (not isinstance(k, int) and (a.variables or k.variables))
    }
    return len(hard)


def _is_variable(u: Expr) -> bool:
    return any(u is variable(x) for x in u.variables)


def open_angles(goal: Goal) -> Plans:
    for a in atoms(goal.expr):
        if a.kind in ("sin", "cos") and 1 < len(a.arg.terms) < 5:
            yield attempt(rules.add_angles, goal, a.arg, cost=0.2)
            return


def rational_circle(goal: Goal) -> Plans:
    """Treats a sine and its cosine as a point of the circle, free of the angle."""
    for angle in dict.fromkeys(a.arg for a in atoms(goal.expr) if a.kind in ("sin", "cos")):
        if angle.variables:
            yield attempt(rules.circle, goal, angle, fresh_name(goal), cost=0.4)
