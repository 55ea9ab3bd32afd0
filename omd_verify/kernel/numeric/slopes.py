"""Enclosures of a term's difference quotients on a box, one for each variable.

Difference quotients, unlike derivatives, also exist at the corners of abs, min and max, at the
steps of floor, and at the foot of a root.
"""

from collections.abc import Callable, Mapping

from ..terms import Term
from . import functions as f
from .enclosure import bottom_up
from .interval import HALF, NONNEGATIVE, ONE, REALS, TWO, ZERO, Interval


def _square(x: Interval) -> Interval:
    return f.power(x, TWO)


def _bell(x: Interval) -> Interval:
    return TWO / f.sqrt(f.pi()) * f.exp(-_square(x))


def _steps(_: Interval, value: Interval) -> Interval:
    return ZERO if value.lo == value.hi else NONNEGATIVE


# From the ranges of the argument and of the value.
_UNARY: dict[str, Callable[[Interval, Interval], Interval]] = {
    "neg": lambda x, y: -ONE,
    "abs": lambda x, y: ONE if x.lo >= 0 else -ONE if x.hi <= 0 else ONE.hull(-ONE),
    "exp": lambda x, y: y,
    "log": lambda x, y: ONE / x,
    "sqrt": lambda x, y: HALF / y,
    "sin": lambda x, y: f.cos(x),
    "cos": lambda x, y: -f.sin(x),
    "tan": lambda x, y: ONE + _square(y),
    "atan": lambda x, y: ONE / (ONE + _square(x)),
    "sinh": lambda x, y: f.cosh(x),
    "cosh": lambda x, y: f.sinh(x),
    "tanh": lambda x, y: ONE / _square(f.cosh(x)),
    "erf": lambda x, y: _bell(x),
    "erfc": lambda x, y: -_bell(x),
    "gamma": lambda x, y: y * f.polygamma(ZERO, x),
    "loggamma": lambda x, y: f.polygamma(ZERO, x),
    "factorial": lambda x, y: y * f.polygamma(ZERO, x + ONE),
    "floor": _steps,
    "ceil": _steps,
}


def _factor(op: str, place: int, args: list[Interval], value: Interval) -> Interval:
    """The difference quotients of a defined `op` in its argument number `place`."""
    if op in _UNARY:
        return _UNARY[op](args[0], value)
    x, y = args
    if op in ("add", "sub"):
        return -ONE if place and op == "sub" else ONE
    if op == "mul":
        return args[1 - place]
    if op == "div":
        return -(value / y) if place else ONE / y
    if op in ("min", "max"):
        this, other = (
            (args[place], args[1 - place]) if op == "max" else (args[1 - place], args[place])
        )
        return ONE if this.lo > other.hi else ZERO if this.hi < other.lo else ZERO.hull(ONE)
    if op == "pow" and (x.lo > 0 or y.lo > 0 or y.is_integer()):  # away from the jump at 0^0
        if place:
            return value * f.log(x)
        if x.lo >= 0 or (y - ONE).is_integer():
            return y * f.power(x, y - ONE)
    if op == "polygamma" and place:
        return f.polygamma(x + ONE, y)
    return REALS


def slopes(term: Term, ranges: Mapping[Term, Interval], moving: list[Term]) -> dict[Term, Interval]:
    """For each of `moving`, the quotients between points that differ only in that variable.

    `ranges` holds the range of each subterm, all of them defined on the whole box. Each factor
    holds for all points of the box, so the chain rule may be summed from the top down.
    """
    weights = {term: ONE}
    for node in reversed(bottom_up(term)):
        if node in weights:
            args = [ranges[arg] for arg in node.args]
            for place, arg in enumerate(node.args):
                if not arg.variables.isdisjoint(moving):
                    weight = weights[node] * _factor(node.op, place, args, ranges[node])
                    weights[arg] = weights[arg] + weight if arg in weights else weight
    return {variable: weights.get(variable, ZERO) for variable in moving}
