"""Trees with their steps in X and a large mean final norm. Random signs on one beat any learner."""

import numpy as np

from ..spaces import Space
from ..spaces.solver import Array
from .trees import Ascent, depth_of

_ENTRIES = 2**15


def deepest(W: Space, X: Space) -> int:
    return max((_room(Ascent(W, X, 1)) // W.dim).bit_length() - 1, 1)


def _room(ascent: Ascent) -> int:
    return _ENTRIES if ascent.quick else _ENTRIES >> 7


def rademacher_tree(W: Space, X: Space, depth: int, random: np.random.Generator) -> Array:
    """The best of some annealed ascents. Its x_0 is 0."""
    ascent = Ascent(W, X, 1)
    forest = np.zeros((W.dim, 1 << depth, min(max(_room(ascent) // (W.dim << depth), 1), 32)))
    steps = int(np.clip(1e5 / ascent.microseconds(forest), 8, 100))
    for heat in np.linspace(0.5, -0.2, steps).clip(0):
        forest += heat * random.standard_normal(forest.shape) * (np.abs(forest).max() or 1)
        forest[:, 0] = 0
        forest = ascent.slopes(forest)[2]
    forest[:, 0] = 0
    return forest[:, :, ascent.gains(forest).argmax()]


def paths(tree: Array) -> Array:
    """The signed steps along each path, as (rounds, dim, paths)."""
    leaves = np.arange(tree.shape[1])
    return np.array(
        [
            tree[:, (1 << i) + leaves % (1 << i)] * (2 * (leaves >> i & 1) - 1)
            for i in range(depth_of(tree))
        ]
    )
