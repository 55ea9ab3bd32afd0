"""Solves constraints for a variable, so that the region becomes a box."""

from collections.abc import Iterator

from ...kernel.scalar import rules, signs
from ...kernel.scalar.calculus import linear
from ...kernel.scalar.expr import ONE, ZERO, Expr, number, variable
from ...kernel.scalar.goal import Goal
from ...kernel.scalar.normal import constant_part, factored
from ...kernel.scalar.signs import GE, LE, NE, NEG, NIL, POS
from ..plans import Plan, Plans, attempt
from ..probes import seen
from ..roots import solve
from ..shapes import bases, fresh_name, is_rational, size


def equalities(goal: Goal) -> Plans:
    where = goal.where
    for h, allowed in where.constraints:
        if allowed != NIL:
            continue
        if len(parts := bases(h)) > 1:
            yield attempt(rules.cases, goal, min(parts, key=size), [NIL, NE], cost=0.3)
            continue
        lines = {x: line for x in sorted(h.variables) if (line := linear(h, x))}
        for x in sorted(
            lines,
            key=lambda x: (
                not where.shows(lines[x][0], NE),
                where.span(x).integer,
                size(lines[x][0]),
            ),
        ):
            slope, rest = lines[x]
            if where.shows(slope, NE):
                yield attempt(
                    rules.eliminate,
                    goal,
                    x,
                    factored(-rest / slope),
                    cost=0.1,
                    final=not where.span(x).integer,
                )
            else:
                yield attempt(rules.cases, goal, slope, [NIL, NEG, POS], cost=0.4)
        if not lines:
            yield from _at_roots(goal, h)


def _at_roots(goal: Goal, h: Expr) -> Plans:
    box = goal.where.keeping([])
    for x in sorted(h.variables):
        for root in solve(box, h, x):
            if (
                seen(box, variable(x) - root) & NE == NE
                and goal.where.sign(variable(x) - root) & NE == NE
            ):
                yield attempt(rules.cases, goal, variable(x) - root, [NIL, NEG, POS], cost=0.6)
                break


def inequalities(goal: Goal) -> Plans:
    where = goal.where
    plans: list[Plan] = []
    for h, allowed in where.constraints:
        if allowed == NE:
            yield attempt(rules.cases, goal, h, [NEG, POS], cost=0.3)
        elif allowed != NIL:
            if len(parts := bases(h)) > 1:
                yield attempt(rules.cases, goal, min(parts, key=size), [NIL, NEG, POS], cost=0.4)
                continue
            found = [
                plan for x in sorted(h.variables) for plan in _charts(goal, h, allowed, x) if plan
            ]
            plans += found
            if not found:
                yield from _at_roots(goal, h)
    plans.sort(
        key=lambda plan: (plan.cost + _burden(plan), sum(size(g.expr) for g in plan.goals()))
    )
    for rank, plan in enumerate(plans[:6]):
        yield plan.priced(plan.cost + 0.4 * rank)


def _burden(plan: Plan) -> int:
    return len(plan.goals()[-1].where.constraints) if plan.goals() else -1


def _charts(goal: Goal, h: Expr, allowed: int, x: str) -> Iterator[Plan | None]:
    """With h linear in x, the constraint bounds x. Measure x from that bound."""
    where = goal.where
    line = linear(h, x)
    if not line:
        return
    slope, rest = line
    if where.sign(slope) not in (NEG, POS):
        found = seen(where, slope)
        yield attempt(
            rules.cases, goal, slope, [found] if found in (NEG, POS) else [NIL, NEG, POS], cost=1.2
        )
        return
    side = 1 if signs.within(signs.times(allowed, where.sign(slope)), GE) else -1
    bound, closed = factored(-rest / slope), bool(allowed & NIL)
    far, far_closed = where.span(x).end(-side)
    name = fresh_name(goal)
    old, t = variable(x), variable(name)
    if where.span(x).integer:
        least = number(constant_part(bound) * side)  # n >= k + 1 gives n = k + t with t >= 1
        bound -= least * side
        ends = [least, None, closed, False]
        yield attempt(
            rules.change, goal, x, bound + t * side, name, (old - bound) * side, ends, cost=0.3
        )
        return
    if far is None:
        yield attempt(
            rules.change,
            goal,
            x,
            bound + t * side,
            name,
            (old - bound) * side,
            [ZERO, None, closed, False],
            cost=0.3,
        )
        if not is_rational(goal.expr, x) and seen(where, bound * side) == POS:
            yield attempt(
                rules.change,
                goal,
                x,
                bound * t,
                name,
                old / bound,
                [ONE, None, closed, False],
                cost=0.3,
            )
        return
    width = (far - bound) * side

    def between(inner: Goal) -> Plan | None:
        share = (old - far) / (bound - far)
        return attempt(
            rules.change,
            inner,
            x,
            far + t * (bound - far),
            name,
            share,
            [ZERO, ONE, far_closed, closed],
            cost=0.3,
        )

    if where.shows(width, POS):
        yield between(goal)
    elif plan := attempt(rules.cases, goal, width, [LE, POS], cost=0.5):
        yield plan.then(between) or plan
