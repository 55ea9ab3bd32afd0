"""Finds where the goal is least along one variable: at the bottom of a valley, or at an end."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from ...kernel.scalar import analysis
from ...kernel.scalar.calculus import derivative
from ...kernel.scalar.clock import check_time
from ...kernel.scalar.expr import ONE, Expr, variable
from ...kernel.scalar.goal import Goal
from ...kernel.scalar.region import Region
from ...kernel.scalar.signs import GE, NE, NEG, POS
from ..plans import Plan, Plans, attempt, by
from ..probes import direction, seen
from ..roots import solve
from ..shapes import (
    bases,
    moving_part,
    size,
)
from ..slopes import after_dividing, crossing_side, difficulty, divisors, inside, movable, quotients


def from_the_bottom(goal: Goal) -> Plans:
    """The derivative changes sign where one of its factors can be solved."""
    for x in movable(goal):
        where = inside(goal, x)
        for divisor, quotient in quotients(goal, x):
            slope = derivative(quotient, x)
            if seen(where, slope) & NE != NE or crossing_side(where, slope, x) > 0:
                continue
            for bottom in solve(where, slope, x):
                if size(bottom) > 40 or seen(where, (variable(x) - bottom) * slope) & NEG:
                    continue
                cost = 0.3 + size(bottom) / 40
                plan = after_dividing(goal, divisor, by(analysis.valley, x, bottom))
                if not plan and len(goal.expr.variables) > 1:  # it may leave the span
                    plan = after_dividing(goal, divisor, by(analysis.stationary, x))
                    cost += 0.5
                yield plan and plan.priced(cost)


def between_ends(goal: Goal) -> Plans:
    """A function that rises and then falls is least at an end."""
    for x in movable(goal):
        where = inside(goal, x)
        for divisor, quotient in quotients(goal, x):
            slope = derivative(quotient, x)
            if seen(where, slope) & NE != NE or crossing_side(where, slope, x) < 0:
                continue
            more = 2 if crossing_side(where, slope, x) and len(goal.expr.variables) > 1 else 0
            for weights, sides in islice(_stages(where, slope, x, more), 2):
                plan = after_dividing(
                    goal, divisor, partial(_bend, x=x, weights=weights, sides=sides)
                )
                if not plan:
                    break
                yield plan.priced(0.9 + 0.3 * len(sides))


def _stages(where: Region, g: Expr, x: str, more: int) -> Iterator[tuple[list[Expr], list[int]]]:
    """The weights and sides by which g might be shown to cross from positive to negative."""
    core = max(bases(g), key=lambda base: (x in base.variables, size(base)), default=ONE)
    outer = moving_part(g / core, x)
    slopes = []
    for weight in dict.fromkeys([*[outer * d for d in divisors(core, x)], ONE]):
        check_time()
        if seen(where, weight) in (NEG, POS):
            positive = weight * direction(where, weight)
            slope = derivative(g / positive, x)
            if not seen(where, slope) & POS:
                yield [positive], []
            elif more and size(core) < 150 and (side := crossing_side(where, slope, x)):
                slopes.append((positive, slope, side))
    for positive, slope, side in sorted(slopes, key=lambda item: difficulty(item[1], x))[:2]:
        for weights, sides in _stages(where, slope * side, x, more - 1):
            yield [positive, *weights], [side, *sides]


def _bend(goal: Goal, x: str, weights: list[Expr], sides: list[int]) -> Plan | None:
    plan = attempt(analysis.unimodal, goal, x, weights, sides, False)
    if plan or goal.allowed == GE:
        return plan
    return attempt(analysis.unimodal, goal, x, weights, sides, True)


def at_stationary_points(goal: Goal) -> Plans:
    if len(goal.expr.variables) > 1 and not goal.where.constraints:
        for x in movable(goal):
            yield attempt(analysis.stationary, goal, x, cost=2)
