"""Operators at rational arguments: when they are undefined, and when their value is rational."""

import operator
from collections.abc import Callable
from typing import TypeAlias

from flint import fmpq, fmpz

from .interval import Interval

Value: TypeAlias = fmpq | Interval

_ALWAYS: dict[str, Callable[..., fmpq]] = {
    "neg": operator.neg,
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "abs": abs,
    "min": min,
    "max": max,
    "floor": lambda x: fmpq(x.floor()),
    "ceil": lambda x: fmpq(x.ceil()),
}


def sign_of(value: Value) -> int | None:
    """-1, 0 or 1, or None if the enclosure does not tell."""
    if isinstance(value, fmpq):
        return 1 if value.p > 0 else -1 if value.p < 0 else 0
    return 1 if value.lo > 0 else -1 if value.hi < 0 else None


def is_whole(value: Value) -> bool | None:
    if isinstance(value, fmpq):
        return value.q == 1
    return False if value.excludes_integers() else None


def why_undefined(op: str, *args: Value) -> str | None:
    """The reason, if `op` is surely undefined at `args`."""
    sign, last_sign = sign_of(args[0]), sign_of(args[-1])
    if op == "div" and last_sign == 0:
        return "division by zero"
    if op == "log" and sign in (0, -1):
        return "the log of a negative number" if sign else "the log of zero"
    if op == "sqrt" and sign == -1:
        return "the square root of a negative number"
    if op == "pow" and sign == 0 and last_sign == -1:
        return "zero to a negative power"
    if op == "pow" and sign == -1 and is_whole(args[1]) is False:
        return "a negative base with an exponent that is not an integer"
    if op == "gamma" and sign in (0, -1) and is_whole(args[0]):
        return "a pole of gamma"
    if op == "factorial" and sign == -1 and is_whole(args[0]):
        return "the factorial of a negative integer"
    if op == "binomial" and sign == -1 and is_whole(args[0]):
        return "a binomial coefficient of a negative integer"
    return None


def rational_value(op: str, args: list[fmpq], max_bits: int) -> fmpq | None:
    """The value of a defined `op`, if it is plainly rational and not much over `max_bits` long."""
    if op in _ALWAYS:
        return _ALWAYS[op](*args)
    match op, args:
        case "pow", [base, exponent]:
            return _power(base, exponent, max_bits)
        case "sqrt", [x]:
            return _power(x, fmpq(1, 2), max_bits)
        case "factorial", [n]:
            return _factorial(n, max_bits)
        case "gamma", [x]:
            return _factorial(x - 1, max_bits)
        case "binomial", [n, k] if k.q == 1:
            if k < 0 or (n.q == 1 and k > n):
                return fmpq(0)
            k = min(k, n - k) if n.q == 1 else k
            if k * n.height_bits() <= max_bits:
                falling = fmpq(1)
                for i in range(int(k.p)):
                    falling *= (n - i) / (i + 1)
                return falling
    return None


def _factorial(n: fmpq, max_bits: int) -> fmpq | None:
    small = n.q == 1 and 0 <= n * n.height_bits() <= max_bits
    return fmpq(fmpz.fac_ui(n.p)) if small else None


def _power(base: fmpq, exponent: fmpq, max_bits: int) -> fmpq | None:
    if exponent == 0 or base == 1:
        return fmpq(1)
    if base == 0:
        return base
    if base == -1:
        return base if exponent.p % 2 else -base
    height = base.height_bits()
    if exponent.q > height or abs(exponent) * height > max_bits:
        return None
    degree = int(exponent.q)
    root = base if degree == 1 else fmpq(base.p.root(degree), base.q.root(degree))
    return root ** int(exponent.p) if root**degree == base else None
