"""Does the same to both sides: takes logs, exponentiates or squares."""

from ...kernel.scalar import rules
from ...kernel.scalar.expr import HALF, ONE, Expr, add
from ...kernel.scalar.goal import Goal
from ...kernel.scalar.normal import expand, factored
from ...kernel.scalar.signs import GE, LE, NEG, NIL, POS
from ..plans import Plan, Plans, attempt, divided
from ..probes import direction, seen
from ..shapes import atoms, classes, gather, monomial, size, summands


def _has_hard_power(expr: Expr) -> bool:
    return any(
        not isinstance(k, int) and (a.variables or k.variables) for m, _ in expr.terms for a, k in m
    )


def _take_logs(goal: Goal, left: Expr, right: Expr, cost: float) -> Plan | None:
    found = seen(goal.where, left) | seen(goal.where, right)
    if found == POS:
        return attempt(rules.logs, goal, left, right, cost=cost)
    if found & NEG and seen(goal.where, left) == POS and not goal.where.constraints:
        return attempt(rules.cases, goal, right, [LE, POS], cost=cost + 0.3)
    return None


def logs_as_written(goal: Goal) -> Plans:
    """One side is a single product of powers."""
    parts = summands(goal.expr)
    hard = [part for part in parts if _has_hard_power(part)]
    if goal.allowed not in (GE, POS) or len(parts) < 2 or not hard:
        return
    part = max(hard, key=_tangle)
    alone = all(_tangle(other) < min(_tangle(part), 2) for other in parts if other is not part)
    if len(parts) == 2 or (alone and _tangle(part) > 1):
        if way := direction(goal.where, part):
            left, right = (part, part - goal.expr) if way > 0 else (goal.expr - part, -part)
            yield _take_logs(goal, left, right, 0.2 if _tangle(part) > 1 else 0.7)


def _tangle(term: Expr) -> int:
    """2 or 3 if the variables are mixed up in a power, so that a log would untangle them."""
    worst = 0
    for a, k in term.terms[0][0]:
        if not isinstance(k, int):
            in_exponent = any(b.kind not in ("var", "group") and b.variables for b in atoms(k))
            worst = max(worst, 3 if in_exponent else 2 if a.variables and k.variables else 1)
    return worst


def logs(goal: Goal) -> Plans:
    if goal.allowed not in (GE, POS):
        return
    views = [classes(goal.expr)] + [classes(goal.expr, x) for x in sorted(goal.expr.variables)]
    tried = set()
    for view in views:
        parts = [c * monomial(m) for m, c in view.items()]
        if not 1 < len(parts) <= 4:
            continue
        for m, part in zip(view, parts, strict=True):
            rest = add(other for other in parts if other is not part)
            if not _has_hard_power(monomial(m)) or expand(part) in tried:
                continue
            tried |= {expand(part), expand(rest)}
            way = direction(goal.where, part)
            roots_only = all(isinstance(k, int) or k is HALF for n in view for _, k in n)
            if way:
                left, right = (part, -rest) if way > 0 else (rest, -part)
                yield _take_logs(goal, left, right, (0.4 if len(parts) == 2 else 1.6) + roots_only)


def squares(goal: Goal) -> Plans:
    """a + b*sqrt(u) has the sign of a^2 - b^2*u, or the opposite, where a and b pull apart."""
    where, f, wanted = goal
    if wanted not in (GE, POS):
        return
    roots = [a for m, _ in f.terms for a, k in m if k is HALF and a.variables]
    for rank, root in enumerate(
        sorted(dict.fromkeys(roots), key=lambda a: -size(monomial(((a, 1),))))
    ):
        parts = gather(f, lambda a, k, root=root: k if a is root and k is HALF else 0)
        if len(parts) != 2:
            continue
        plain, rooted = parts[()], f - parts[()]
        algebraic = all(isinstance(k, int) or k is HALF for m in classes(f) for _, k in m)
        algebraic &= all(a.kind in ("var", "group") for m in classes(f) for a, _ in m)
        cost = (0.5 if algebraic else 1.3) + rank / 2
        ways = direction(where, plain), direction(where, rooted)
        if ways == (1, 1):
            yield attempt(rules.summands, goal, plain, GE, wanted, cost=0.5)
        elif way := direction(where, plain - rooted):
            conjugate = (plain - rooted) * way
            quotient = factored((expand(plain**2) - expand(rooted**2)) * way)
            plan = divided(goal, conjugate**-1, quotient)
            yield plan and plan.priced(cost)
        if 0 in ways:
            changing = plain if ways[0] == 0 else parts[((root, HALF),)]
            yield attempt(rules.cases, goal, changing, [NIL, NEG, POS], cost=cost + 0.5)


def exponentials(goal: Goal) -> Plans:
    """Frees the argument of one log."""
    if goal.allowed not in (GE, POS):
        return
    view = classes(goal.expr)
    for m, c in view.items():
        if len(m) == 1 and m[0][0].kind == "log" and m[0][1] == 1 and len(view) <= 4:
            if (way := direction(goal.where, c)) and (size(m[0][0].arg) > 4 or c.rational):
                alone = monomial(m) * way
                rest = add(monomial(n) * factored(d / (c * way)) for n, d in view.items() if n != m)
                left = alone if way > 0 else rest

                def free(g: Goal, left: Expr = left) -> Plan | None:
                    return attempt(rules.exponentials, g, left)

                plan = (
                    divided(goal, c * way, alone + rest) if alone + rest is not goal.expr else None
                )
                plan = plan.then(free) if plan else free(goal) if c * way is ONE else None
                yield plan and plan.priced(1.5)
