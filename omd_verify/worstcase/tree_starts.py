"""Structured sign trees, which random starts seldom reach."""

from collections.abc import Iterator

import numpy as np

from ..kernel.worstcase.norms import Shape
from ..spaces.solver import Array


def _fixed(vectors: Array, depth: int) -> Array:
    """Step i is column i, whatever the signs."""
    vectors = np.pad(vectors, ((0, 0), (0, depth + 1)))[:, : depth + 1]
    return np.repeat(vectors, [1, *(1 << level for level in range(depth))], axis=1)


def halving(dim: int, depth: int) -> Array:
    """Each step sets one half of the coordinates that have always won against the other half."""
    alive = np.ones((dim, 1))
    levels = [alive]
    for _ in range(depth):
        step = alive * (2 * (np.cumsum(alive, axis=0) % 2) - 1) * (alive.sum(0) > 1)
        levels.append(step)
        alive = np.hstack([alive * (step < 0), alive * (step > 0)])
    return np.hstack(levels)


def _patterns(dim: int, depth: int) -> Iterator[Array]:
    yield _fixed(np.eye(dim, depth + 1), depth)
    yield halving(dim, depth)
    walsh = np.bitwise_count(np.arange(dim)[:, None] & np.arange(min(dim, depth + 1)))
    yield _fixed(1.0 - 2 * (walsh % 2), depth)
    if dim & (dim - 1):
        even = 1 << (dim.bit_length() - 1)
        yield np.pad(halving(even, depth), ((0, dim - even), (0, 0)))


def structured(shape: Shape, depth: int) -> Array:
    """A forest of the patterns: on all entries, and for matrices on a diagonal, row and column."""
    rows, columns = shape
    entries = np.arange(rows * columns).reshape(shape)
    places = [entries.ravel()]
    if min(shape) > 1:
        places += [entries.diagonal(), entries[0], entries[:, 0]]
    trees = []
    for place in places:
        for pattern in _patterns(len(place), depth):
            trees.append(np.zeros((rows * columns, 1 << depth)))
            trees[-1][place] = pattern
    return np.stack(trees, axis=2)
