"""Follows the goal along one variable, after dividing by what makes the derivative simpler."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice, pairwise

from flint import fmpq

from ...kernel.scalar import analysis, rules
from ...kernel.scalar.calculus import derivative
from ...kernel.scalar.clock import check_time
from ...kernel.scalar.expr import ONE, ROUGH, Atom, Expr, add, atom, number, variable
from ...kernel.scalar.goal import Goal
from ...kernel.scalar.memo import remembered
from ...kernel.scalar.normal import expand, factored
from ...kernel.scalar.region import Region
from ...kernel.scalar.signs import GE, NE, NEG, NIL, POS
from ..plans import Plan, Plans, attempt, by, divided
from ..probes import direction, seen, slices
from ..roots import simplest_between, solve
from ..shapes import (
    LOG_LIKE,
    atoms,
    bases,
    classes,
    coefficients,
    gather,
    has_gamma,
    is_rational,
    monomial,
    moving_part,
    size,
)


def movable(goal: Goal) -> list[str]:
    """The variables in which the goal is smooth and which no constraint ties down."""
    where, f, wanted = goal
    if wanted not in (GE, POS):
        return []
    tied = [c.variables for c, _ in where.constraints]
    tied += [a.variables for a in atoms(f) if a.kind in ROUGH] if f.rough else []
    return sorted(f.variables.difference(*tied))


def inside(goal: Goal, x: str) -> Region:
    return goal.where.with_span(x, goal.where.span(x).interior())


@remembered()
def divisors(f: Expr, x: str) -> list[Expr]:
    """What to divide by, so that one kind of term goes or gets simpler on differentiating."""

    def top_coefficient(a: Atom) -> list[Expr]:
        parts = gather(expand(f), lambda b, k: k if b is a and isinstance(k, int) else 0)
        top = max(parts, key=lambda m: m[0][1] if m else 0)
        return [moving_part(parts[top], x)] if top else []

    moving = [a for a in atoms(f) if x in a.variables]
    found = [c for a in moving if a.kind in LOG_LIKE for c in top_coefficient(a)]
    if not found:
        parts = classes(f, x)
        found.append(ONE)
        if any(a.kind in ("sin", "cos") or x not in a.variables for m in parts for a, _ in m):
            found += top_coefficient(atom("var", value=x))  # x is the log of an exponential
        if 1 < len(parts) <= 6:
            for m, c in parts.items():
                found += [moving_part(monomial(m) * c, x), moving_part(monomial(m), x)]
    return list(dict.fromkeys([*found[:9], ONE]))


@remembered()
def difficulty(f: Expr, x: str) -> float:
    """How far the sign of f is from being a question about polynomials."""
    return max((_difficulty(base, x) for base in bases(f) if x in base.variables), default=0)


def _difficulty(base: Expr, x: str) -> float:
    parts = classes(base, x)
    length = min(len(base.terms), 100) / 50
    kinds = {(a, isinstance(k, int) or k.as_product()[0]) for m in parts for a, k in m}
    if len(kinds) < 2 and all(x not in c.variables for m, c in parts.items() if kinds):
        return len(kinds) + length  # a polynomial in x, or in one function of it
    logs = sum(k for m in parts for a, k in m if a.kind in LOG_LIKE and isinstance(k, int))
    degree = max(max(coefficients(c, atom("var", value=x)) or [0]) for m, c in parts.items() if m)
    return 2 * logs + len(parts) + length + (0.5 * degree if len(parts) > 2 else 0)


def quotients(goal: Goal, x: str) -> Iterator[tuple[Expr, Expr]]:
    """Each usable divisor, made positive, with the goal's expression divided by it."""
    where = inside(goal, x)
    for divisor in divisors(goal.expr, x):
        check_time()
        if divisor is ONE:
            yield ONE, goal.expr
        elif seen(where, divisor) in (NEG, POS):
            positive = divisor * direction(where, divisor)
            awkward = any(a.kind in LOG_LIKE and x in a.variables for a in atoms(divisor))
            if awkward and len(divisor.variables) > 1 and not where.shows(positive, POS):
                continue
            yield positive, goal.expr / positive


def after_dividing(goal: Goal, divisor: Expr, follow: Callable[[Goal], Plan | None]) -> Plan | None:
    if divisor is ONE:
        return follow(goal)
    plan = divided(goal, divisor, _quotient(goal.expr, divisor))
    return plan and plan.then(follow)


def _quotient(f: Expr, divisor: Expr) -> Expr:
    """Term by term, so that what cancels is gone before the derivative is taken."""
    return add(factored(c / divisor) * monomial(m) for m, c in classes(f).items())


def _from_end(goal: Goal, x: str, side: int) -> Plan | None:
    if goal.allowed == GE:
        return attempt(analysis.monotone, goal, x, side, "end")
    for strictness in ("end", "slope", inner_point(goal, x)):
        if plan := attempt(analysis.monotone, goal, x, side, strictness):
            return plan
    return None


def inner_point(goal: Goal, x: str) -> Expr:
    lo, hi = goal.where.span(x).outer()
    lo = lo if lo is not None else min(hi or 0, 0) - fmpq(4)
    hi = hi if hi is not None else max(lo, 0) + fmpq(4)
    return number(simplest_between((5 * lo + 2 * hi) / 7, (4 * lo + 3 * hi) / 7))


def at_once(goal: Goal) -> Plans:
    """The derivative of the goal, as it is written, has an evident sign."""
    if len(goal.expr.variables) > 2 or is_rational(goal.expr) or size(goal.expr) > 60:
        return
    for x in movable(goal):
        slope, where = derivative(goal.expr, x), inside(goal, x)
        if (side := direction(where, slope)) and where.shows(slope * side, GE):
            plan = _from_end(goal, x, side)
            yield plan and plan.priced(0.3)


def from_an_end(goal: Goal) -> Plans:
    f = goal.expr
    options = []
    for x in movable(goal):
        for divisor, quotient in quotients(goal, x):
            slope = derivative(quotient, x)
            found = seen(inside(goal, x), slope)
            if found & NE != NE:
                follow = partial(_from_end, x=x, side=-1 if found & NEG else 1)
                gain = difficulty(slope, x) - difficulty(f, x)
                if goal.where.span(x).integer and has_gamma(f) and len(f.variables) > 1:
                    gain = 9  # a step of one does better
                if difficulty(slope, x):
                    options.append((difficulty(slope, x), gain, divisor, follow))
                elif plan := after_dividing(goal, divisor, follow):
                    yield plan.priced(0.4)
    options.sort(key=lambda option: option[:2])
    rank = 0
    for _, gain, divisor, follow in options:
        if plan := after_dividing(goal, divisor, follow):
            yield plan.priced((0.5 if gain < 0 else 1.2 if gain < 3 else 1.8) + 0.3 * rank)
            rank += 1
    if goal.allowed == POS:
        yield from _open_an_end(goal)


def _open_an_end(goal: Goal) -> Plans:
    for x in movable(goal):
        for side, rest in ((1, POS), (-1, NEG)):
            end, closed = goal.where.span(x).end(side)
            if end and closed:
                yield attempt(rules.cases, goal, variable(x) - end, [NIL, rest], cost=0.7)
                return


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


def crossing_side(where: Region, g: Expr, x: str) -> int:
    """1 if g seems to cross zero only downward as x grows, -1 if only upward, and otherwise 0."""
    found: set[int] = set()
    for along in slices(where, g, x):
        signs = [s for s in along.signs(g) if s in (NEG, POS)]
        found |= {1 if s == POS else -1 for s, t in pairwise(signs) if s != t}
    return found.pop() if len(found) == 1 else 0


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


def _bend(goal: Goal, x: str, weights: list[Expr], sides: list[int]) -> Plan | None:
    plan = attempt(analysis.unimodal, goal, x, weights, sides, False)
    return plan or (
        attempt(analysis.unimodal, goal, x, weights, sides, True) if goal.allowed == POS else None
    )


def by_unit_steps(goal: Goal) -> Plans:
    """f(x) - f(x + 1) has no gamma function left in it."""
    for x in movable(goal):
        if goal.where.span(x).hi or not any(
            a.kind == "psi" and x in a.variables for a in atoms(goal.expr)
        ):
            continue
        for divisor, _ in islice(quotients(goal, x), 1):
            plan = after_dividing(goal, divisor, by(analysis.descent, x))
            yield plan and plan.priced(0.5)


def at_stationary_points(goal: Goal) -> Plans:
    if len(goal.expr.variables) > 1 and not goal.where.constraints:
        for x in movable(goal):
            yield attempt(analysis.stationary, goal, x, cost=2)
