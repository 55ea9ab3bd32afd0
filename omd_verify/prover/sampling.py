"""Fast evaluation for search, in Arb's balls. Nothing here is trusted."""

import operator
from collections.abc import Callable, Sequence

from flint import arb, ctx, fmpq

from ..kernel.terms import Term, subterms

NAN = arb.nan()


def _power(x: arb, y: arb) -> arb:
    if x.is_zero():
        return x if y > 0 else arb(1) if y.is_zero() else NAN
    if x.is_nan():
        return NAN
    if y.is_integer() and 0 < y < 64:
        return x**y if x > 0 or x < 0 else x * _power(x, y - 1)
    return x**y


def _polygamma(k: arb, x: arb) -> arb:
    return x.digamma() if k.is_zero() else (-1) ** (k + 1) * k.fac() * (k + 1).zeta(x)


_UNARY: dict[str, Callable[..., arb]] = {
    "neg": operator.neg,
    "abs": abs,
    "loggamma": arb.lgamma,
    "factorial": lambda x: (x + 1).gamma(),
    **{
        name: getattr(arb, name)
        for name in (
            *("exp", "log", "sqrt", "sin", "cos", "tan", "atan", "sinh", "cosh", "tanh"),
            *("erf", "erfc", "gamma", "floor", "ceil"),
        )
    },
}
OPERATIONS: dict[str, Callable[..., arb]] = {
    **_UNARY,
    "e": arb.const_e,
    "pi": arb.pi,
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": operator.truediv,
    "pow": _power,
    "min": arb.min,
    "max": arb.max,
    "binomial": lambda n, k: (n + 1).gamma() * (k + 1).rgamma() * (n - k + 1).rgamma(),
    "polygamma": _polygamma,
}


class Sampler:
    """Evaluates `terms` at points, at the current precision.

    A value is not finite where it is undefined, too large, or too close to call.
    """

    def __init__(self, terms: Sequence[Term], variables: Sequence[Term]) -> None:
        nodes = [node for node in subterms(*terms) if node not in variables]
        nodes.sort(key=lambda node: (bool(node.variables), node.depth))
        slot = {node: index for index, node in enumerate([*variables, *nodes])}
        self._inputs = len(variables)
        self._fixed = [(node, [slot[a] for a in node.args]) for node in nodes if not node.variables]
        self._program = [
            (OPERATIONS[node.op], slot[node.args[0]], slot[node.args[1]] if node.args[1:] else -1)
            for node in nodes
            if node.variables
        ]
        self._outputs = [slot[term] for term in terms]
        self._constants: dict[int, list[arb]] = {}

    def __call__(self, point: Sequence[fmpq | arb]) -> list[arb]:
        values = [*map(arb, point), *(self._constants.get(ctx.prec) or self._fold_constants())]
        push = values.append
        for operation, i, j in self._program:
            push(operation(values[i]) if j < 0 else operation(values[i], values[j]))
        return [values[i] for i in self._outputs]

    def _fold_constants(self) -> list[arb]:
        values = [NAN] * self._inputs
        for node, slots in self._fixed:
            args = [values[i] for i in slots]
            values.append(arb(node.value) if node.op == "num" else OPERATIONS[node.op](*args))
        constants = self._constants[ctx.prec] = values[self._inputs :]
        return constants
