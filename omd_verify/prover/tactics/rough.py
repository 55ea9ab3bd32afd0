"""Removes abs, max, floor, and powers of something that may not be positive."""

from ...kernel.scalar import analysis, rules
from ...kernel.scalar.expr import ROUGH, Atom, Expr, power_of, variable
from ...kernel.scalar.goal import Goal
from ...kernel.scalar.signs import GE, LE, NE, NEG, NIL, POS
from ..plans import Plans, attempt
from ..probes import seen
from ..shapes import atoms, bases, fresh_name, size
from .boxes import short_subdivision


def resolve(goal: Goal) -> Plans:
    exprs = [expr for expr in (goal.expr, *[c for c, _ in goal.where.constraints]) if expr.rough]
    found = [a for a in atoms(*exprs) if a.kind in ROUGH and a.variables]
    if not found:
        return
    first = found[0]
    if first.kind == "floor":
        yield attempt(rules.name_floor, goal, power_of(first), fresh_name(goal, "kmj"), cost=0.2)
    elif first.kind == "pow":
        yield from _power(goal, first)
    else:
        if len(goal.expr.variables) == 1:
            yield from short_subdivision(goal)
        gap = first.arg if first.kind == "abs" else first.arg - first.args[1]
        yield from _by_sign(goal, gap, [GE, LE])


def _by_sign(goal: Goal, u: Expr, parts: list[int]) -> Plans:
    where = goal.where
    unsettled = [base for base in bases(u) if where.sign(base) not in (NEG, POS)]
    final = not where.constraints
    if len(unsettled) > 1 or (unsettled and parts != [GE, LE]):
        u, parts = min(unsettled, key=size), [NIL, NEG, POS]
    found = seen(where, u)
    if found in (NEG, POS) or (found in (GE, LE) and parts == [GE, LE]):
        yield attempt(rules.cases, goal, u, [found], cost=0.2)
    elif found in (GE, LE):
        yield attempt(rules.cases, goal, u, [NIL, found & NE], cost=0.2)
    yield attempt(rules.cases, goal, u, parts, cost=0.3 if found & NE == NE else 1, final=final)


def _power(goal: Goal, a: Atom) -> Plans:
    where, f, _ = goal
    base, k = a.args
    if where.shows(base, NEG):
        for n in sorted(k.variables):
            yield attempt(rules.residues, goal, n, 2, fresh_name(goal, "kmj"), cost=0.2)
        return
    if where.shows(base, NIL):
        yield attempt(rules.cases, goal, k, [NIL, NE], cost=0.2)
        return
    tied = frozenset().union(*[c.variables for c, _ in where.constraints])
    involved = frozenset().union(*[b.arg.variables for b in atoms(f) if b.kind == "pow"])
    closed = [x for x in sorted(involved - tied) if _has_closed_end(goal, x)]
    if closed and seen(where, base) == GE:
        plan = attempt(analysis.interior, goal, closed, cost=0.1, final=True)
        yield plan
        x = closed[0]
        span = where.span(x)
        end = span.lo if span.lo_closed else span.hi
        if end and x in base.variables:
            yield attempt(
                rules.cases,
                goal,
                variable(x) - end,
                [NIL, POS if span.lo_closed else NEG],
                cost=0.2,
                final=True,
            )
    yield from _by_sign(goal, base, [NIL, NEG, POS])


def _has_closed_end(goal: Goal, x: str) -> bool:
    span = goal.where.span(x)
    return (span.lo_closed or span.hi_closed) and not span.integer
