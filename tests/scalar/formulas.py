"""Random formulas, and a second opinion on their values from mpmath."""

from fractions import Fraction

import mpmath
from mpmath import mpf

from omd_verify.kernel.terms import make, num, var

SMOOTH = ("exp", "log", "sqrt", "sin", "cos", "tan", "atan", "sinh", "cosh", "tanh", "erf", "erfc")
EVERY = (*SMOOTH, "exp", "log", "sqrt", "abs", "abs", "gamma", "factorial", "floor", "ceil")
NUMBERS = tuple(map(Fraction, ("0", "1", "1", "2", "2", "3", "1/2", "1/3", "3/2", "-1", "-2")))
DIGITS = 80
_SLOW = ("log", "atan", "loggamma", "tanh")  # any argument is safe


class Undefined(Exception):
    pass


class Doubtful(Exception):
    """The value is too large, or too near a jump or a hole, to trust."""


def formula(random, names, depth, functions=EVERY):
    if depth == 0 or random.random() < 0.12:
        return var(random.choice(names)) if random.random() < 0.7 else num(random.choice(NUMBERS))
    first = formula(random, names, depth - 1, functions)
    roll = random.random()
    if roll < 0.3:
        return make(random.choice(functions), first)
    if roll < 0.42:
        return first ** num(random.choice(NUMBERS))
    corners = ("min", "max") if "abs" in functions else ()
    op = random.choice(("add", "add", "sub", "sub", "mul", "mul", "div", "div", "pow", *corners))
    return make(op, first, formula(random, names, depth - 1, functions))


def _real(x):
    return mpf(x.numerator) / x.denominator if isinstance(x, Fraction) else x


def _clear_of(x, point):
    if not isinstance(x, Fraction) and abs(x - point) < mpf(10) ** (20 - mpmath.mp.dps):
        raise Doubtful


def _power(x, k):
    if abs(k) > 300:
        raise Doubtful
    _clear_of(x, 0)
    if x <= 0:
        _clear_of(k, mpmath.nint(_real(k)))
    whole = isinstance(k, Fraction) and k.denominator == 1
    if (x == 0 and k < 0) or (x < 0 and not whole):
        raise Undefined
    if x == 0:
        return Fraction(k == 0)
    return x ** int(k) if whole else _real(x) ** _real(k)


def _apply(op, x, y=None):
    if y is not None and op != "pow" and type(x) is not type(y):
        x, y = _real(x), _real(y)
    match op:
        case "add":
            return x + y
        case "sub":
            return x - y
        case "mul":
            return x * y
        case "div":
            return _apply("mul", x, _power(y, Fraction(-1)))
        case "pow" | "sqrt":
            return _power(x, Fraction(1, 2) if y is None else y)
        case "neg":
            return -x
        case "abs":
            return abs(x)
        case "min" | "max":
            return min(x, y) if op == "min" else max(x, y)
        case "floor" | "ceil":
            _clear_of(x, mpmath.nint(_real(x)))
            rounded = -(-x // 1) if op == "ceil" and isinstance(x, Fraction) else None
            return Fraction(int(getattr(mpmath, op)(_real(x))) if rounded is None else rounded)
        case "factorial":
            return _apply("gamma", x + 1)
        case "log" | "loggamma":
            _clear_of(x, 0)
            if x <= 0:
                raise Undefined
        case "gamma" if x <= 0:
            _clear_of(x, mpmath.nint(_real(x)))
            if isinstance(x, Fraction) and x.denominator == 1:
                raise Undefined
        case "tan":
            _clear_of(mpmath.cos(_real(x)), 0)
        case "polygamma":
            return mpmath.psi(int(x), _real(y))
    if abs(x) > (10**30 if op in ("sin", "cos", "tan") else 10**5) and op not in _SLOW:
        raise Doubtful
    return getattr(mpmath, op)(_real(x))


def value(term, point, limit=10**25):
    """Exact while the arithmetic is rational. Call it inside `mpmath.workdps`."""
    if term.op == "num":
        return Fraction(int(term.value.p), int(term.value.q))
    if term.op in ("var", "e", "pi"):
        return point[term.value] if term.op == "var" else +getattr(mpmath, term.op)
    found = _apply(term.op, *[value(arg, point, limit) for arg in term.args])
    if abs(found) > limit:
        raise Doubtful
    return found


def difference(left, right, point, limit=10**25):
    return _real(_apply("sub", value(left, point, limit), value(right, point, limit)))


def holds(relation, point):
    """Raises `Doubtful` at a near tie that is not exact."""
    if relation.op == "and":
        return all([holds(part, point) for part in relation.args])  # noqa: C419
    if relation.op == "integer":
        return value(relation.args[0], point).denominator == 1
    gap = _apply("sub", *[value(side, point) for side in relation.args])
    if not isinstance(gap, Fraction) and abs(gap) < mpf(10) ** (40 - mpmath.mp.dps):
        raise Doubtful
    found = {"le": gap <= 0, "lt": gap < 0, "ge": gap >= 0, "gt": gap > 0}
    return {**found, "eq": gap == 0, "ne": gap != 0}[relation.op]


def points(random, names, count):
    simple = [*NUMBERS, *map(Fraction, (-3, 4, 5, 7, 12, "-1/2", "1/4", "3/4", "5/2"))]
    for _ in range(count):
        point = {}
        for name in names:
            nudge = Fraction(random.randint(-999, 999), 10 ** random.choice((1, 3, 3, 3, 4, 9)))
            point[name] = random.choice(simple) + (nudge if random.random() < 0.55 else 0)
        yield point


def failure(problem, verdict, random, count=300):
    """A point that contradicts the verdict, if sampling finds one."""
    with mpmath.workdps(DIGITS):
        for point in points(random, [v.value for v in problem.variables], count):
            try:
                if not all(holds(condition, point) for condition in problem.given):
                    continue
            except (Undefined, Doubtful):
                continue
            try:
                if verdict == "ill-posed" or not holds(problem.goal, point):
                    return point
            except Undefined:
                return point
            except Doubtful:
                pass
    return None


def conditions(random, names):
    found = []
    for name in names:
        x = var(name)
        lo, hi = sorted(random.sample((-2, -1, 0, 0, 0, Fraction(1, 2), 1, 1, 2, 3), 2))
        if random.random() < 0.75:
            found.append(make(random.choice(("ge", "gt")), x, num(lo)))
        if random.random() < 0.45:
            found.append(make(random.choice(("le", "lt")), x, num(hi)))
        if random.random() < 0.15:
            found.append(make("integer", x))
    while random.random() < 0.3:
        op = random.choice(("le", "le", "lt", "lt", "ne", "eq"))
        found.append(make(op, formula(random, names, 1), formula(random, names, 2)))
    return tuple(found)
