"""The operators on real numbers, with one entry each.

0^0 is 1, and a negative base needs an integer exponent. factorial(x) is gamma(x + 1).
binomial(n, k) is the usual ratio of gammas, which is 0 at a pole of its denominator.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from flint import arb, arb_series

from .numeric import exact, ranges, signs
from .numeric.exact import Value
from .numeric.interval import NONNEGATIVE, ONE, REALS, UNIT, Interval
from .numeric.ranges import increasing
from .numeric.signs import LE, NEG, NIL, OF_RELATION

# Its first argument applies an operator by name, so it serves terms, expressions and numbers alike.
Formula: TypeAlias = Callable[..., Any]


class Need(NamedTuple):
    """The last argument must stand in this relation to `bound`."""

    relation: str
    bound: int
    otherwise: str
    at_bound: str | None = None


@dataclass(frozen=True)
class Operator:
    range: Callable[..., Interval]  # encloses the values at those points where it is defined
    arity: int = 1
    needs: tuple[Need, ...] = ()  # the domain, if bounds describe it
    inside: Callable[..., bool] | None = None  # or else: are these intervals surely in it?
    hole: Callable[..., str | None] | None = None  # and why these values surely are not
    # The scalar rules put this in its place, so it must be defined on the whole domain. An operator
    # that has it needs no derivative and no series.
    means: Formula | None = None
    derivative: Formula | None = None
    series: Callable[..., arb_series | None] | None = None  # None unless it is surely analytic
    spellings: tuple[str, ...] = ()  # besides its name
    inverts: str | None = None
    jumps: bool = False  # whether it may be discontinuous at a point of its domain

    def surely_defined(self, *args: Interval) -> bool:
        return (self.inside is None or self.inside(*args)) and all(
            signs.within(signs.of(args[-1], need.bound), OF_RELATION[need.relation])
            for need in self.needs
        )

    def why_undefined(self, *args: Value) -> str | None:
        for need in self.needs:
            found = signs.of(args[-1], need.bound)
            if not found & OF_RELATION[need.relation]:
                return (need.at_bound if found == NIL else None) or need.otherwise
        return self.hole(*args) if self.hole else None


def _on_positives(series: Callable[..., arb_series]) -> Callable[..., arb_series | None]:
    return lambda x, *others: series(x, *others) if x[0] > 0 else None


def _quotient(x: arb_series, y: arb_series) -> arb_series | None:
    """Arb would cancel common zeros, and so hide a pole."""
    return x * y.inv() if y[0] > 0 or y[0] < 0 else None


def _between(low: str, high: str, otherwise: str) -> tuple[Need, Need]:
    return Need(low, -1, otherwise), Need(high, 1, otherwise)


OPERATORS: dict[str, Operator] = {
    "e": Operator(lambda: ranges.exp(ONE), 0),
    "pi": Operator(ranges.pi, 0),
    "neg": Operator(operator.neg, series=operator.neg),
    "add": Operator(operator.add, 2, series=operator.add),
    "sub": Operator(operator.sub, 2, series=operator.sub),
    "mul": Operator(operator.mul, 2, series=operator.mul),
    "div": Operator(operator.truediv, 2, (Need("ne", 0, "division by zero"),), series=_quotient),
    "pow": Operator(
        ranges.power,
        2,
        inside=ranges.power_is_defined,
        hole=exact.hole_of_power,
        series=_on_positives(lambda x, y: (y * x.log()).exp()),
        jumps=True,
    ),
    "abs": Operator(abs),
    "max": Operator(lambda x, y: Interval(max(x.lo, y.lo), max(x.hi, y.hi)), 2),
    "min": Operator(
        lambda x, y: Interval(min(x.lo, y.lo), min(x.hi, y.hi)),
        2,
        means=lambda f, x, y: -f("max", -x, -y),
    ),
    "floor": Operator(lambda x: increasing(arb.floor, x, REALS), jumps=True),
    "ceil": Operator(
        lambda x: increasing(arb.ceil, x, REALS), means=lambda f, x: -f("floor", -x), jumps=True
    ),
    "exp": Operator(ranges.exp, derivative=lambda f, x: f("exp", x), series=arb_series.exp),
    "log": Operator(
        ranges.log,
        needs=(Need("gt", 0, "the log of a negative number", "the log of zero"),),
        derivative=lambda f, x: 1 / x,
        series=_on_positives(arb_series.log),
        spellings=("ln",),
    ),
    "sqrt": Operator(
        lambda x: increasing(arb.sqrt, x.meet(NONNEGATIVE), NONNEGATIVE),
        needs=(Need("ge", 0, "the square root of a negative number"),),
        derivative=lambda f, x: 1 / (2 * f("sqrt", x)),
        series=_on_positives(arb_series.sqrt),
    ),
    "sin": Operator(ranges.sin, derivative=lambda f, x: f("cos", x), series=arb_series.sin),
    "cos": Operator(ranges.cos, derivative=lambda f, x: -f("sin", x), series=arb_series.cos),
    "tan": Operator(ranges.tan, inside=lambda x: ranges.cos(x).excludes_zero()),
    "atan": Operator(
        lambda x: increasing(arb.atan, x, ranges.right_angles()),
        derivative=lambda f, x: 1 / (1 + x**2),
        series=arb_series.atan,
        spellings=("arctan",),
        inverts="tan",
    ),
    "asin": Operator(
        lambda x: increasing(arb.asin, x.meet(UNIT), ranges.right_angles()),
        needs=_between("ge", "le", "the arcsine of a number outside [-1, 1]"),
        means=lambda f, x: 2 * f("atan", x / (1 + f("sqrt", 1 - x**2))),
        spellings=("arcsin",),
        inverts="sin",
    ),
    "acos": Operator(
        lambda x: increasing(lambda end: (-end).acos(), -x.meet(UNIT), NONNEGATIVE),
        needs=_between("ge", "le", "the arccosine of a number outside [-1, 1]"),
        means=lambda f, x: f("pi") / 2 - f("asin", x),
        spellings=("arccos",),
        inverts="cos",
    ),
    "sinh": Operator(
        lambda x: increasing(arb.sinh, x, REALS),
        means=lambda f, x: (f("exp", x) - f("exp", -x)) / 2,
    ),
    "cosh": Operator(
        lambda x: increasing(arb.cosh, abs(x), ranges.FROM_ONE),
        means=lambda f, x: (f("exp", x) + f("exp", -x)) / 2,
    ),
    "tanh": Operator(
        lambda x: increasing(arb.tanh, x, UNIT),
        means=lambda f, x: 1 - 2 * (f("exp", 2 * x) + 1) ** -1,
    ),
    "asinh": Operator(
        lambda x: increasing(arb.asinh, x, REALS),
        means=lambda f, x: f("log", x + f("sqrt", x**2 + 1)),
        spellings=("arsinh", "arcsinh"),
        inverts="sinh",
    ),
    "acosh": Operator(
        lambda x: increasing(arb.acosh, x.meet(ranges.FROM_ONE), NONNEGATIVE),
        needs=(Need("ge", 1, "acosh of a number below 1"),),
        means=lambda f, x: f("log", x + f("sqrt", x**2 - 1)),
        spellings=("arcosh", "arccosh"),
        inverts="cosh",
    ),
    "atanh": Operator(
        lambda x: increasing(arb.atanh, x.meet(UNIT), REALS),
        needs=_between("gt", "lt", "atanh of a number outside (-1, 1)"),
        means=lambda f, x: (f("log", 1 + x) - f("log", 1 - x)) / 2,
        spellings=("artanh", "arctanh"),
        inverts="tanh",
    ),
    "erfc": Operator(
        ranges.erfc,
        derivative=lambda f, x: -2 / f("sqrt", f("pi")) * f("exp", -(x**2)),
        series=arb_series.erfc,
    ),
    "erf": Operator(lambda x: increasing(arb.erf, x, UNIT), means=lambda f, x: 1 - f("erfc", x)),
    "ncdf": Operator(  # the standard normal distribution function
        lambda x: increasing(
            lambda end: (-end / arb(2).sqrt()).erfc() / 2, x, UNIT.meet(NONNEGATIVE)
        ),
        means=lambda f, x: f("erfc", -x / f("sqrt", 2)) / 2,
        spellings=("normcdf",),
    ),
    "gamma": Operator(
        ranges.gamma,
        inside=ranges.is_off_poles,
        hole=lambda x: exact.hole_at_integers(x, LE, "a pole of gamma"),
    ),
    "factorial": Operator(
        lambda x: ranges.gamma(x + ONE),
        inside=lambda x: ranges.is_off_poles(x + ONE),
        hole=lambda x: exact.hole_at_integers(x, NEG, "the factorial of a negative integer"),
    ),
    "binomial": Operator(
        ranges.binomial,
        2,
        inside=lambda n, _: ranges.is_off_poles(n + ONE),
        hole=lambda n, _: exact.hole_at_integers(
            n, NEG, "a binomial coefficient of a negative integer"
        ),
        jumps=True,
    ),
    "loggamma": Operator(
        ranges.loggamma,
        inside=lambda x: x.lo > 0,
        derivative=lambda f, x: f("polygamma", 0, x),
        series=_on_positives(arb_series.lgamma),
    ),
    "polygamma": Operator(
        ranges.polygamma, 2, inside=lambda k, x: ranges.is_order(k) and x.lo > 0, jumps=True
    ),
}
PARTIAL = frozenset(name for name, entry in OPERATORS.items() if entry.needs or entry.inside)
FUNCTIONS = tuple(name for name, entry in OPERATORS.items() if entry.arity == 1 and name != "neg")
