"""Continuity, the derivative and the limits of a formula F in x, from the scalar rules.

A scalar proof of `F = F` shows that F is defined wherever its conditions hold. Each conclusion is
about any function h that equals F on a part of the line where they do.
"""

from ..binders import abstract, apply, substitute
from ..claim import Claim
from ..errors import Rejected, require
from ..names import require_clear_names
from ..numeric.signs import POS
from ..operators import OPERATORS
from ..scalar.calculus import derivative
from ..scalar.entry import Reader, domain
from ..scalar.export import to_term
from ..scalar.expr import Expr
from ..scalar.limits import limit
from ..terms import TRUE, VECTOR, ZERO, Term, conjuncts, make, subterms, var
from .arithmetic import scalar_formula

# No variable of a claim has a quote in its name.
_H, _C, _Y, _E, _D = var('"h', VECTOR), *(var(f'"{name}') for name in "cyed")


def statement(problem: Claim, x: Term, within: Term, asked: str) -> Term:
    """`asked` is `continuity`, `derivative`, or the limit at the `low` or the `high` end."""
    sides, where = [link.args[0] for link in conjuncts(problem.goal)], domain(problem)
    if where is None:
        raise Rejected("calculus: the domain is empty")
    require_clear_names(x, within, problem.goal, *problem.given)
    reader, h = Reader(where), apply(_H, x)
    f = reader.read(sides[0])
    agrees = make("and", scalar_formula(problem).args[0], make("eq", h, sides[0]))
    step, change = make("abs", _Y - x), apply(_H, _Y) - h
    given, close = _all(x, within, agrees), make("lt", step, _D)
    if asked == "continuity":
        for part in (part for part in subterms(sides[0]) if x in part.variables):
            is_steady = not (part.op in OPERATORS and OPERATORS[part.op].jumps)
            is_power = part.op == "pow" and x not in part.args[1].variables
            is_power |= part.op == "pow" and where.shows(reader.read(part.args[0]), POS)
            require(is_steady or is_power, "calculus: it may jump")
        near = _all(_Y, make("and", substitute(within, {x: _Y}), close), _within(change, _E))
        shown = _all(x, within, _closely(make("lt", ZERO, _D), near))
    elif asked == "derivative":
        _ends(within, x)
        error = change - to_term(derivative(f, x.value)) * (_Y - x)
        near = _all(_Y, close, _within(error, _E * step))
        shown = _all(x, within, _closely(make("lt", ZERO, _D), near))
    else:
        side, end = {"low": 1, "high": -1}[asked], _ends(within, x).get(asked)
        require(end is None or end in sides, "calculus: the end may be undefined")
        value = limit(where.freeing(x.value), f, x.value, reader.read(end) if end else None, side)
        beyond = [make("and", within, make("le", side * x, side * c)) for c in (_C, _D)]
        large = make("le", _E, h if value == POS else -h)
        near = _all(x, beyond[1], _within(h - to_term(value), _E) if type(value) is Expr else large)
        given = make("and", substitute(within, {x: _C}), _all(x, beyond[0], agrees))
        given = make("exists", abstract(_C, given, "c"))
        shown = _closely(substitute(within, {x: _D}), near)
    require(all(where.shows(u, POS) for u in reader.gamma_arguments), "calculus: gamma")
    return make("forall", abstract(_H, make("implies", given, shown), "h"))


def _ends(within: Term, x: Term) -> dict[str, Term]:
    """It must be an open interval."""
    ends = {}
    for bound in conjuncts(within) if within is not TRUE else ():
        require(bound.op == "lt" and x in bound.args, "calculus: not an open interval")
        name, end = ("low", bound.args[0]) if bound.args[1] is x else ("high", bound.args[1])
        require(name not in ends and x not in end.variables, "calculus: not an end")
        ends[name] = end
    return ends


def _all(x: Term, guard: Term, body: Term) -> Term:
    return make("forall", abstract(x, make("implies", guard, body), "x"))


def _within(error: Term, bound: Term) -> Term:
    return make("le", make("abs", error), bound)


def _closely(guard: Term, body: Term) -> Term:
    return _all(
        _E, make("lt", ZERO, _E), make("exists", abstract(_D, make("and", guard, body), "d"))
    )
