"""Changes of variable that remove a variable or a kind of function."""

from contextlib import suppress

from flint import fmpq

from ...kernel.errors import Rejected
from ...kernel.scalar import functions as fn
from ...kernel.scalar import rules
from ...kernel.scalar.calculus import derivative, sin_cos
from ...kernel.scalar.expr import ONE, ZERO, Expr, number, power_of, powers, variable
from ...kernel.scalar.goal import Goal
from ...kernel.scalar.limits import limit
from ...kernel.scalar.signs import NEG, NIL, POS
from ...kernel.scalar.span import Span
from ..plans import Plan, Plans, attempt, check_time
from ..probes import direction, probe, seen, value_at
from ..roots import solve
from ..shapes import atoms, bases, classes, fresh_name, is_rational, monomial, size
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
    """Arguments, exponents and powers, which might serve as variables."""
    found = []
    for a, k in powers(f):
        found += a.args if a.kind != "group" or not isinstance(k, int) else ()
        if not isinstance(k, int):
            found += [k, power_of(a, k)]
    for base in bases(f):
        view = [monomial(m) for m in classes(base) if m]
        found += view + [u / v for i, u in enumerate(view[:3]) for v in view[:i]]
    return [
        u
        for u in dict.fromkeys(found)
        if u.variables and not (u.as_atom() and not u.as_atom().args)
    ]


def _core_variables(plan: Plan) -> int:
    goals = plan.goals()
    return max((len(base.variables) for g in goals[-1:] for base in bases(g.expr)), default=0)


def fewer_variables(goal: Goal) -> Plans:
    where, f, _ = goal
    names = movable(goal)
    if len(f.variables) < 2 or where.constraints or is_rational(f) and len(f.variables) > 2:
        return
    cones = [x for x in names if {*where.span(x)[:2]} <= {ZERO, None} and not where.span(x).integer]
    for y in cones:
        others = [x for x in cones if x != y]
        if others and _is_homogeneous(goal, [y, *others]):
            if not where.shows(variable(y), POS):
                yield (
                    attempt(rules.cases, goal, variable(y), [NIL, NEG, POS], cost=0.4)
                    if not where.shows(variable(y), NEG)
                    else None
                )
                if not where.shows(variable(y), NEG):
                    break
            plan = _ratios(goal, others, y)
            yield plan and plan.priced(0.3)
            break
    for new in sorted(_inner_parts(f), key=size, reverse=True)[:10]:
        if len(new.variables) > 1:
            for x in sorted(new.variables.intersection(names)):
                check_time()
                plan = _change(goal, x, new, 0.4)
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
