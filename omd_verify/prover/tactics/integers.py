"""Integer variables: treat them as reals, take their first values apart, or use induction."""

from ...kernel.scalar import rules
from ...kernel.scalar.expr import variable
from ...kernel.scalar.goal import Goal
from ...kernel.scalar.signs import GE, LE, NEG, POS
from ..plans import Plan, Plans, attempt
from ..probes import probe
from ..shapes import fresh_name, has_gamma, is_rational, names

_MAX_PEELED = 200


def _integers(goal: Goal) -> list[str]:
    return [n for n in names(goal) if goal.where.span(n).integer]


def relax(goal: Goal) -> Plans:
    """The rules of calculus relax an integer by themselves. Here the failures are cut away."""
    where, f, wanted = goal
    for n in _integers(goal):
        span = where.span(n)
        lo, hi = span.outer()
        if lo is not None and hi is not None and hi - lo < 8:
            yield attempt(
                rules.cases, goal, variable(n) - (lo + hi).floor() // 2, [LE, POS], cost=0.05
            )
            continue
        found = probe(where.with_span(n, span._replace(integer=False)), f, variable(n))
        bad = [v for v, s in zip(found.columns[n], found.signs(f), strict=True) if s & ~wanted]
        if not bad and not where.constraints and not f.rough:
            if not has_gamma(f):
                yield attempt(rules.relax, goal, n, cost=0.02, final=True)
        elif bad and max(map(abs, bad)) < _MAX_PEELED:
            last = int(max(bad).floor().unique_fmpz() or 0)
            yield attempt(rules.cases, goal, variable(n) - last, [LE, POS], cost=0.2)
        elif lo is not None and hi is not None and hi - lo < _MAX_PEELED:
            yield attempt(
                rules.cases, goal, variable(n) - (lo + hi).floor() // 2, [LE, POS], cost=0.05
            )


def step(goal: Goal) -> Plans:
    for n in _integers(goal):
        span = goal.where.span(n)
        if span.lo:
            if not is_rational(goal.expr, n):
                if plan := attempt(rules.induction, goal, n, cost=1):
                    growing = plan.then(lambda g: _by_growth(g, goal))
                    yield growing and growing.priced(0.3 if has_gamma(goal.expr) else 0.6)
                    yield plan
            yield attempt(rules.cases, goal, variable(n) - span.lo, [LE, POS], cost=1.2)
        else:
            yield attempt(rules.cases, goal, variable(n), [NEG, GE], cost=1)
        yield attempt(rules.residues, goal, n, 2, fresh_name(goal, "kmj"), cost=3)


def _by_growth(step: Goal, goal: Goal) -> Plan | None:
    """The induction step, from f(n + 1) >= f(n)."""
    plan = attempt(rules.summands, step, goal.expr, goal.allowed, GE)
    added = [i for i, c in enumerate(step.where.constraints) if c not in goal.where.constraints]
    return plan and plan.then(lambda g: attempt(rules.forget, g, added))


def round_up(goal: Goal) -> Plans:
    """Strict constraints on reals give only a strict bound, which an integer then improves."""
    if (
        goal.allowed == GE
        and 0 < len(_integers(goal)) < len(names(goal))
        and goal.where.constraints
    ):
        yield attempt(rules.round_up, goal, cost=0.05, final=True)
