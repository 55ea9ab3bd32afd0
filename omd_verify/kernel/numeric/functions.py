"""Each real operator on intervals: its range, and a test for being inside its domain.

`RANGES[op](*args)` encloses the values at those points of `args` where `op` is defined.
`surely_defined(op, *args)` says that this is all of them.

0^0 is 1, and a negative base needs an integer exponent. factorial(x) is gamma(x + 1).
binomial(n, k) is the usual ratio of gammas, which is 0 at a pole of its denominator.
"""

import operator
from collections.abc import Callable

from flint import arb

from .interval import HALF, INFINITY, NONNEGATIVE, ONE, REALS, TWO, ZERO, Interval

_UNIT = Interval(arb(-1), arb(1))
_HUGE = arb(2**60)  # Arb gives up on exp and gamma somewhere beyond this


def pi() -> Interval:
    return Interval.around(arb.pi())


def _increasing(f: Callable[[arb], arb], x: Interval, values: Interval) -> Interval:
    """The range of an increasing `f`, all of whose values lie in `values`."""
    low = f(x.lo) if x.lo.is_finite() else x.lo
    high = low if x.lo == x.hi else f(x.hi) if x.hi.is_finite() else x.hi
    if not low.is_finite() and x.lo > _HUGE:
        low = f(_HUGE)
    if not high.is_finite() and x.hi < -_HUGE:
        high = f(-_HUGE)
    return Interval(
        max(low.lower(), values.lo) if low.is_finite() else values.lo,
        min(high.upper(), values.hi) if high.is_finite() else values.hi,
    )


def exp(x: Interval) -> Interval:
    return _increasing(arb.exp, x, NONNEGATIVE)


def log(x: Interval) -> Interval:
    return _increasing(arb.log, x.meet(NONNEGATIVE), REALS)


def sqrt(x: Interval) -> Interval:
    return _increasing(arb.sqrt, x.meet(NONNEGATIVE), NONNEGATIVE)


def _integer_power(x: Interval, n: arb) -> Interval:
    if n.is_zero():
        return ONE
    if n < 0:
        return ONE / _integer_power(x, n.neg(exact=True))
    if x.lo >= 0:
        return _increasing(lambda end: end**n, x, NONNEGATIVE)
    _, twos = n.man_exp()
    if twos > 0:
        return _integer_power(abs(x), n)
    negatives = -_integer_power((-x).meet(NONNEGATIVE), n)
    return negatives if x.hi <= 0 else negatives.hull(_integer_power(x.meet(NONNEGATIVE), n))


def power(x: Interval, y: Interval) -> Interval:
    if y.is_integer() and abs(y).hi < _HUGE:
        return _integer_power(x, y.lo)
    if x.lo < 0:
        if y.excludes_integers():
            return power(x.meet(NONNEGATIVE), y)
        size = power(abs(x), y)
        return size.hull(-size)
    if x.hi.is_zero():
        return ZERO if y.lo > 0 else ZERO.hull(ONE)
    if x.lo > 0 and x.is_bounded() and y.is_bounded():
        # Monotone in each argument. Unlike exp and log, the corners keep 2^2 exact.
        corners = [base**exponent for base in _ends(x) for exponent in _ends(y)]
        if all(corner.is_finite() for corner in corners):
            lo, hi = min(c.lower() for c in corners), max(c.upper() for c in corners)
            return Interval(lo, hi).meet(NONNEGATIVE)
    return exp(y * log(x))


def _ends(x: Interval) -> tuple[arb, ...]:
    return (x.lo,) if x.lo == x.hi else (x.lo, x.hi)


def _wave(f: Callable[[arb], arb], x: Interval, phase: Interval) -> Interval:
    """The range of sin or cos, which is 1 where `phase` is even and -1 where it is odd."""
    if not x.is_bounded():
        return _UNIT
    result = Interval.around(f(x.lo)).hull(Interval.around(f(x.hi)))
    if not (phase * HALF).excludes_integers():
        result = result.hull(ONE)
    if not ((phase + ONE) * HALF).excludes_integers():
        result = result.hull(-ONE)
    return result.meet(_UNIT)


def sin(x: Interval) -> Interval:
    return _wave(arb.sin, x, x / pi() - HALF)


def cos(x: Interval) -> Interval:
    return _wave(arb.cos, x, x / pi())


def tan(x: Interval) -> Interval:
    return _increasing(arb.tan, x, REALS) if cos(x).excludes_zero() else REALS


def atan(x: Interval) -> Interval:
    right_angle = pi() * HALF
    return _increasing(arb.atan, x, right_angle.hull(-right_angle))


def sinh(x: Interval) -> Interval:
    return _increasing(arb.sinh, x, REALS)


def cosh(x: Interval) -> Interval:
    return _increasing(arb.cosh, abs(x), Interval(ONE.lo, INFINITY))


def erfc(x: Interval) -> Interval:
    return _increasing(lambda end: (-end).erfc(), -x, ZERO.hull(TWO))


def loggamma(x: Interval) -> Interval:
    return _valley(arb.lgamma, x.meet(NONNEGATIVE), arb("-0.1215").lower())


def gamma(x: Interval) -> Interval:
    if x.lo >= 0:
        return _valley(arb.gamma, x, arb("0.8856").lower())
    return Interval.around(x.ball().gamma()) if x.excludes_integers() else REALS


def _valley(f: Callable[[arb], arb], x: Interval, floor: arb) -> Interval:
    """gamma and its log fall and then rise on x > 0, turning at the zero of digamma."""
    values = Interval(floor, INFINITY)
    if x.lo > 0 and (x.lo >= 2 or x.lo.digamma() > 0):
        return _increasing(f, x, values)
    if x.hi < 2 and x.hi.digamma() < 0:
        return _increasing(lambda end: f(-end), -x, values)
    if x.lo > 0 and x.is_bounded():
        top = max(Interval.around(f(end)).hi for end in (x.lo, x.hi))
        return Interval.around(f(x.ball())).meet(Interval(floor, top))
    return values


def _reciprocal_gamma(x: Interval) -> Interval:
    if x.lo > 0:
        return ONE / gamma(x)
    return Interval.around(x.ball().rgamma()) if x.is_bounded() else REALS


def binomial(n: Interval, k: Interval) -> Interval:
    if not _off_poles(n + ONE):
        return REALS
    return gamma(n + ONE) * _reciprocal_gamma(k + ONE) * _reciprocal_gamma(n - k + ONE)


def polygamma(k: Interval, x: Interval) -> Interval:
    if not (_is_order(k) and x.lo >= 0):
        return REALS
    if k.lo.is_zero():
        return _increasing(arb.digamma, x, REALS)
    order = k.lo.fmpz()
    size = _increasing(lambda end: arb(order + 1).zeta(-end), -x, NONNEGATIVE) * gamma(k + ONE)
    return size if order % 2 else -size


def _is_order(k: Interval) -> bool:
    return k.is_integer() and 0 <= k.lo <= 100


def _off_poles(x: Interval) -> bool:
    return x.lo > 0 or x.excludes_integers()


RANGES: dict[str, Callable[..., Interval]] = {
    "e": lambda: exp(ONE),
    "pi": pi,
    "neg": operator.neg,
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "pow": power,
    "abs": abs,
    "min": lambda x, y: Interval(min(x.lo, y.lo), min(x.hi, y.hi)),
    "max": lambda x, y: Interval(max(x.lo, y.lo), max(x.hi, y.hi)),
    "exp": exp,
    "log": log,
    "sqrt": sqrt,
    "sin": sin,
    "cos": cos,
    "tan": tan,
    "atan": atan,
    "sinh": sinh,
    "cosh": cosh,
    "tanh": lambda x: _increasing(arb.tanh, x, _UNIT),
    "erf": lambda x: _increasing(arb.erf, x, _UNIT),
    "erfc": erfc,
    "gamma": gamma,
    "loggamma": loggamma,
    "factorial": lambda x: gamma(x + ONE),
    "binomial": binomial,
    "polygamma": polygamma,
    "floor": lambda x: _increasing(arb.floor, x, REALS),
    "ceil": lambda x: _increasing(arb.ceil, x, REALS),
}

_DOMAINS: dict[str, Callable[..., bool]] = {
    "div": lambda _, y: y.excludes_zero(),
    "pow": lambda x, y: (
        x.lo > 0
        or (x.lo >= 0 and y.lo >= 0)
        or (y.is_integer() and (y.lo >= 0 or x.excludes_zero()))
    ),
    "log": lambda x: x.lo > 0,
    "sqrt": lambda x: x.lo >= 0,
    "tan": lambda x: cos(x).excludes_zero(),
    "gamma": _off_poles,
    "loggamma": lambda x: x.lo > 0,
    "factorial": lambda x: _off_poles(x + ONE),
    "binomial": lambda n, _: _off_poles(n + ONE),
    "polygamma": lambda k, x: _is_order(k) and x.lo > 0,
}
PARTIAL = frozenset(_DOMAINS)


def surely_defined(op: str, *args: Interval) -> bool:
    return op not in _DOMAINS or _DOMAINS[op](*args)
