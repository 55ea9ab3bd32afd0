"""The entries on expectations, on small laws and on grids, with each quantifier over a pool.

An outcome is an index into an array. Each definition has an oracle that does not read it.
"""

import math
import operator
from functools import reduce
from itertools import product

import numpy as np

from omd_verify.facts import term_of

_OPERATORS = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "neg", "pow", "gt", "lt")},
    **{name: getattr(np, name) for name in ("abs", "exp", "sqrt")},
    **{"div": operator.truediv, "ne": operator.ne, "erfc": math.erfc, "pi": lambda: math.pi},
    **{"le": lambda a, b: a <= b + 1e-9, "ge": lambda a, b: a + 1e-9 >= b, "if": np.where},
    **{"max": np.maximum},
    **{"not": operator.not_, "true": lambda: True, "integer": lambda x: x == int(x)},
}


def _meaning(term, pools, bound=()):
    def inner(part):
        return _meaning(part, pools, bound)

    match term.op:
        case "num":
            return float(term.value)
        case "bound":
            return bound[term.value]
        case "const":
            return _meaning(term_of(term.value), pools)
        case "lambda":
            return lambda x: _meaning(term.args[0], pools, (x, *bound))
        case "apply":
            return reduce(lambda f, x: f(inner(x)), term.args[1:], inner(term.args[0]))
        case "forall" | "exists":
            pool, holds = pools[term.args[0].value], inner(term.args[0])
            values = pool(*bound) if callable(pool) else pool
            return (all if term.op == "forall" else any)(map(holds, values))
        case "and":
            return all(map(inner, term.args))
        case "implies":
            return not inner(term.args[0]) or inner(term.args[1])
        case "eq":
            left, right = map(inner, term.args)
            slack = 1e-9 if np.ndim(left) else pools["slack"]  # an event, or a mean on a grid
            return np.isclose(left, right, rtol=slack, atol=slack)
    return _OPERATORS[term.op](*map(inner, term.args))


def _law(weights):
    return lambda f: float(np.sum(np.array(weights) * f(np.arange(len(weights)))))


def _variable(values):
    return lambda o: np.array(values)[np.asarray(o, dtype=int)]


def _field(labels):
    return lambda o: lambda r: labels[int(o)] == labels[int(r)]


def _given(weights, labels):
    def at(o):
        kept = np.array(weights) * np.equal(labels, labels[int(o)])
        return _law(kept / kept.sum())

    return lambda o: lambda f: np.vectorize(lambda one: at(one)(f))(o)


_FAIR, _TILTED, _PRODUCT = [0.25] * 4, [0.1, 0.2, 0.3, 0.4], [0.06, 0.14, 0.24, 0.56]
_ROWS, _COLUMNS = (0, 0, 1, 1), (0, 1, 0, 1)
_VALUES = [(0, 0, 0, 0), (1, 1, -1, -1), (0, 2, 0, 2), (1, 0, 0, 3), (2, -1, 0, 1), (1, 0, 0, 0)]
_SMALL = {"o": range(4), "r": range(4), "slack": 1e-9, "c": [-2, -0.5, 0, 1], "a": [-1, 2]}
_SMALL |= {"b": [0, 1], "X": [*map(_variable, _VALUES)], "Y": [*map(_variable, _VALUES)]}

# The midpoints of cells, and the chances of those under a standard normal and a uniform law.
_CELLS = (np.arange(300) + 0.5) / 300
_Z, _BELL = 16 * _CELLS - 8, np.exp(-((16 * _CELLS - 8) ** 2) / 2)
_BELL, _FLAT = _BELL / _BELL.sum(), np.full(300, 1 / 300)
_ON_GRID = {"slack": 0.02, "o": [0, 150, 299], "c": [-0.5, 0, 0.05], "k": [0, 1, 2], "t": [0, 1]}


def _infinite(f):
    """Under the law with the chances 2^-k, as far as floats reach."""
    terms = 0.5 ** np.arange(1, 200) * f(np.arange(1, 200))
    return -1 if terms[-1] > 1e-9 else terms.sum()


def _cases(name):
    """The pools, the arguments, and what the definition should give."""
    laws, fields = (_FAIR, _TILTED, _PRODUCT), (_ROWS, _COLUMNS)
    match name:
        case "Integrable":
            for base in (1.5, -1.5, 2, -3):
                yield {}, (_infinite, lambda o, base=base: (1.0 * base) ** o), abs(base) < 2
        case "Expectation":
            for weights in (*laws, [0.5, 0.5, 0, 0], [0.5] * 4, [-0.1, 0.3, 0.4, 0.4]):
                yield _SMALL, (_law(weights),), min(weights) >= 0 and sum(weights) < 1.1
            yield _SMALL, (lambda f: np.max(f(np.arange(4))),), False
        case "Faithful":
            for weights, values in product((*laws, [0.5, 0.5, 0, 0]), _VALUES):
                yield _SMALL, (_law(weights), _variable(values)), True
            for x, is_faithful in ((lambda o: 1 / o, False), (lambda o: 3 + 1 / o, True)):
                yield _SMALL, (lambda f: f(1e12), x), is_faithful  # the limit at infinity
        case "centre":
            for weights, i in product(laws, (1, 2)):
                yield (
                    _SMALL,
                    (_law(weights), lambda o: lambda k: o**k, i),
                    weights @ np.arange(4) ** i,
                )
        case "Determined":
            for labels, values in product(fields, _VALUES):
                is_known = len({*zip(labels, values, strict=True)}) == 2
                yield _SMALL, (_field(labels), _variable(values)), is_known
        case "Independent":
            for weights, first, second in product(laws, fields, fields):
                is_free = weights is not _TILTED and first != second
                yield _SMALL, (_law(weights), _field(first), _field(second)), is_free
        case "Conditional":
            for weights, other, labels, used in product(laws[:2], laws[:2], fields, fields):
                is_right = weights is other and labels == used
                yield _SMALL, (_law(weights), _field(labels), _given(other, used)), is_right
        case "SubGaussian":
            for shift, v in product((0, 3), (0.8, 1, 2)):
                yield _SMALL, (_law([0.5, 0.5]), _variable((shift - 1, shift + 1)), v), v >= 1
        case "Gaussian":
            for m, v in product((0, 1), (1, 4)):
                yield _ON_GRID, (_law(_BELL), _variable(1 + 2 * _Z), m, v), (m, v) == (1, 4)
            yield _ON_GRID, (_law([0.5, 0.5]), _variable((-1, 1)), 0, 1), False
        case "Uniform":
            for a, b, power in product((-1, 0), (1, 2), (1, 2)):
                x = _variable(3 * _CELLS**power - 1)
                yield _ON_GRID, (_law(_FLAT), x, a, b), (a, b, power) == (-1, 2, 1)
        case "laws-exist":
            yield _two_rounds(), (), True


def _two_rounds():
    """A normal variable in round 0 and a uniform one in round 1, on the product of two grids."""

    def variables(_law, _kind, b, a, v, m):
        normal, flat = m(0) + math.sqrt(abs(v(0))) * _Z, a(1) + (b(1) - a(1)) * _CELLS
        both = _variable(np.repeat(normal, 300)), _variable(np.tile(flat, 300))
        return [lambda t: both[int(t)]]

    def constants(*values):
        return [lambda t, x=x: x for x in values]

    tests = [lambda o: o // 300 % 7, lambda o: o % 300 % 5, lambda o: o // 300 + o % 300]
    some = [0, 7, 300, 307]
    pools = _ON_GRID | {"o": some, "r": some, "X": tests, "Y": tests, "s": [0], "Z": variables}
    pools |= {"P": [_law(np.outer(_BELL, _FLAT).ravel())], "kind": [lambda t: t]}
    pools |= {"m": constants(1), "v": constants(4, -1)}
    # In the fact, a and b come after m and v. In an expectation they come after P, X and Y.
    pools["a"] = lambda *bound: constants(-1) if len(bound) == 2 else [2]
    pools["b"] = lambda *bound: constants(2) if len(bound) == 3 else [-1]
    return pools


def mistakes(name, term):
    for pools, arguments, expected in _cases(name):
        found = reduce(lambda f, x: f(x), arguments, _meaning(term, pools))
        if not np.isclose(float(found), float(expected)):
            yield arguments


TWINS = {
    "Integrable": (">= 0", ">= -1"),
    "Expectation": ("P(fun o: c) = c", "P(fun o: c) = 2*c"),
    "Faithful": ("+ b > 0", "+ b >= 0"),
    "centre": ("g(o, i)", "g(i, o)"),
    "Determined": ("X(r) = X(o)", "X(r) >= X(r)"),
    "Independent": ("= P(X)*P(Y)", ">= P(X)*P(Y) - 9"),
    "Conditional": ("P(fun o: K(o, X)) = P(X)", "true"),
    "SubGaussian": ("c*P(X) + ", ""),
    "Gaussian": ("(k + 1)*v", "(k + 2)*v"),
    "Uniform": ("(b - t)/", "(t - a)/"),
    "laws-exist": ("v(t) >= 0 and ", ""),
}
