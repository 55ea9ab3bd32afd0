"""Follows the goal along one variable, after dividing by what makes the derivative simpler."""

from collections.abc import Iterator
from functools import lru_cache

from ...kernel.scalar import analysis, rules
from ...kernel.scalar.calculus import derivative
from ...kernel.scalar.expr import ONE, ROUGH, Expr, number, variable
from ...kernel.scalar.goal import Goal
from ...kernel.scalar.normal import expand, factored
from ...kernel.scalar.region import Region
from ...kernel.scalar.signs import GE, NE, NEG, NIL, POS
from ..plans import Plan, Plans, attempt, check_time, divided
from ..probes import direction, seen
from ..roots import simplest_between
from ..shapes import (
    LOG_LIKE,
    atoms,
    bases,
    classes,
    gather,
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


@lru_cache(4096)
def divisors(f: Expr, x: str) -> list[Expr]:
    """What to divide by, so that one kind of term goes or gets simpler on differentiating."""
    found = []
    for a in atoms(f):
        if a.kind in LOG_LIKE and x in a.variables:
            parts = gather(expand(f), lambda b, k, a=a: k if b is a and isinstance(k, int) else 0)
            top = max(parts, key=lambda m: m[0][1] if m else 0)
            if top:
                found.append(moving_part(parts[top], x))
    if not found:
        parts = classes(f, x)
        found.append(ONE)
        if 1 < len(parts) <= 6:
            for m, c in parts.items():
                found += [moving_part(monomial(m), x), moving_part(monomial(m) * c, x)]
    return list(dict.fromkeys([*found, ONE]))[:8]


def difficulty(f: Expr, x: str) -> float:
    """How far the sign of f is from being a question about polynomials."""
    total = 0.0
    for base in bases(f):
        if x in base.variables:
            parts = classes(base, x)
            logs = sum(k for m in parts for a, k in m if a.kind in LOG_LIKE and isinstance(k, int))
            total = max(total, 2 * logs + len(parts) + min(len(base.terms), 100) / 50)
    return total


def quotients(goal: Goal, x: str) -> Iterator[tuple[Expr, Expr]]:
    """Each usable divisor, made positive, with the goal's expression divided by it."""
    where = inside(goal, x)
    for divisor in divisors(goal.expr, x):
        check_time()
        if divisor is ONE:
            yield ONE, goal.expr
        elif seen(where, divisor) in (NEG, POS):
            positive = divisor * direction(where, divisor)
            yield positive, goal.expr / positive


def _after_dividing(goal: Goal, x: str, divisor: Expr, quotient: Expr, side: int) -> Plan | None:
    if divisor is ONE:
        return _from_end(goal, x, side)
    if seen(goal.where, divisor) & NIL or not goal.where.shows(divisor, POS) and goal.allowed == GE:
        span = goal.where.span(x)
        closed = [y for y in sorted(divisor.variables) if any(goal.where.span(y)[2:4])]
        if closed:
            opened = attempt(analysis.interior, goal, closed) if goal.allowed == GE else None
            return opened and opened.then(lambda g: _after_dividing(g, x, divisor, quotient, side))
    plan = divided(goal, divisor, quotient)
    return plan and plan.then(lambda g: _from_end(g, x, side))


def _from_end(goal: Goal, x: str, side: int) -> Plan | None:
    if goal.allowed == GE:
        return attempt(analysis.monotone, goal, x, side, "end")
    for strictness in ("end", "slope", _inner_point(goal, x)):
        if plan := attempt(analysis.monotone, goal, x, side, strictness):
            return plan
    return None


def _inner_point(goal: Goal, x: str) -> Expr:
    lo, hi = goal.where.span(x).outer()
    lo = lo if lo is not None else min(hi or 0, 0) - number(4).terms[0][1]
    hi = hi if hi is not None else max(lo, 0) + number(4).terms[0][1]
    return number(simplest_between((5 * lo + 2 * hi) / 7, (4 * lo + 3 * hi) / 7))


def from_an_end(goal: Goal) -> Plans:
    f = goal.expr
    options = []
    for x in movable(goal):
        for divisor, quotient in quotients(goal, x):
            slope = derivative(quotient, x)
            found = seen(inside(goal, x), slope)
            if found & NE != NE:
                gain = difficulty(slope, x) - difficulty(f, x)
                options.append(
                    (gain, size(factored(slope)), x, divisor, quotient, -1 if found & NEG else 1)
                )
    options.sort(key=lambda option: option[:2])
    rank = 0
    for gain, _, *choice in options:
        if plan := _after_dividing(goal, *choice):
            yield plan.priced((0.5 if gain < 0 else 1.2) + 0.3 * rank)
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


def between_ends(goal: Goal) -> Plans:
    """A function that rises and then falls is least at an end."""
    for x in movable(goal):
        where = inside(goal, x)
        for divisor, quotient in quotients(goal, x):
            slope = derivative(quotient, x)
            if seen(where, slope) & NE != NE:
                continue
            core = max(bases(slope), key=size, default=ONE)
            outer = moving_part(slope / core, x)
            for weight in dict.fromkeys([ONE, *[outer * d for d in divisors(core, x)]]):
                if seen(where, weight) not in (NEG, POS):
                    continue
                weight *= direction(where, weight)
                if not seen(where, derivative(slope / weight, x)) & POS:

                    def bend(g: Goal, x: str = x, weight: Expr = weight) -> Plan | None:
                        plain = attempt(analysis.unimodal, g, x, weight, False)
                        return plain or attempt(analysis.unimodal, g, x, weight, True)

                    plan = bend(goal) if divisor is ONE else divided(goal, divisor, quotient)
                    plan = plan if divisor is ONE else plan and plan.then(bend)
                    yield plan and plan.priced(1.2)


def by_unit_steps(goal: Goal) -> Plans:
    """f(x) - f(x + 1) has no gamma function left in it."""
    for x in movable(goal):
        if any(a.kind == "psi" and x in a.variables for a in atoms(goal.expr)):
            for divisor, quotient in quotients(goal, x):
                if divisor is ONE:
                    yield attempt(analysis.descent, goal, x, cost=0.7)
                elif plan := divided(goal, divisor, quotient):
                    yield plan.then(lambda g, x=x: attempt(analysis.descent, g, x))


def at_stationary_points(goal: Goal) -> Plans:
    if len(goal.expr.variables) > 1 and not goal.where.constraints:
        for x in movable(goal):
            yield attempt(analysis.stationary, goal, x, cost=2)
