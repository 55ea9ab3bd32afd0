"""Fast forms of definitions. Each takes the model and the definition's first arguments.

Where one gives NotImplemented, the definition's own term is evaluated.
"""

from __future__ import annotations

from collections.abc import Callable
from math import isnan, sin
from typing import TYPE_CHECKING, Any, TypeAlias

from . import matrices, spans
from .constants import BOUNDED
from .norms import Norm
from .reals import Truth, every
from .values import Vector, coordinates, indices, inner

if TYPE_CHECKING:
    from .evaluate import Model

Native: TypeAlias = Callable[..., Any]
_STEP = 1e-7


def ell(model: Model, d: float, u: float) -> Any:
    model.work -= 2 * d + 4
    return Norm(int(d), u) if 0 <= u <= 1 and d >= 0 and d % 1 == 0 else NotImplemented


def dual(model: Model, d: float, N: Any) -> Any:
    model.work -= 2 * d + 12
    return N.dual if isinstance(N, Norm) and N.dim == d else NotImplemented


def slope(F: Any, x: Vector, direction: Vector, step: float = _STEP) -> float:
    return (F(lambda i: x(i) + step * direction(i)) - F(x)) / step


def gradient(model: Model, d: float, F: Any, x: Vector, g: Vector) -> Truth:
    """By one-sided differences, in directions that also move the coordinates beyond d."""

    def agrees(direction: Vector, step: float) -> Truth:
        found = slope(F, x, direction, step)
        error = abs(found - inner(coordinates(g, d), coordinates(direction, d)))
        return None if isnan(error) else error <= 1e-3 * (1 + abs(found))

    model.spend(8 * d * d)
    directions = [lambda i, k=k: sin(k * (i + 0.5)) for k in indices(d + 1)]
    return every(agrees(direction, step) for direction in directions for step in (_STEP, -_STEP))


NATIVES: dict[str, Native] = {
    "ell": ell,
    "lp": lambda model, d, r: ell(model, d, 1 / r) if r >= 1 else NotImplemented,
    "linf": lambda model, d: ell(model, d, 0),
    "dual": dual,
    "singular": matrices.singular,
    "schatten": matrices.schatten,
    "maxnorm": matrices.max_norm,
    "SignMatrices": matrices.lists_sign_matrices,
    "Span": spans.in_span,
    "hull": spans.hull,
    "Gradient": gradient,
    **BOUNDED,
}
