"""Sign trees as arrays, and the step that improves them.

A forest has the shape (dim, 2^depth, trees). Slot 0 holds x_0, and level i the slots from 2^(i-1)
on. Within a level the first sign is the *lowest* bit, so every operation is on whole blocks, and
the subtrees below any level are again a forest, by a reshape.

The mean final norm is convex in the tree. Each step maximises its linearisation, so none loses.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ..spaces import Space
from ..spaces.solver import Array
from ..spaces.space import SOLVER_COST, TINY


def depth_of(forest: Array) -> int:
    return int(forest.shape[1]).bit_length() - 1


def final_sums(forest: Array) -> Array:
    sums = np.empty(forest.shape)
    sums[:, 0] = forest[:, 0]
    for level in range(depth_of(forest)):
        low, high = slice(1 << level), slice(1 << level, 2 << level)
        np.add(sums[:, low], forest[:, high], out=sums[:, high])
        sums[:, low] -= forest[:, high]
    return sums


def _differences(leaves: Array) -> Array:
    """The forest whose final sums these are. It overwrites them."""
    for level in reversed(range(depth_of(leaves))):
        low, high = leaves[:, : 1 << level], leaves[:, 1 << level : 2 << level]
        high -= low
        high *= 0.5
        low += high
    return leaves


@cache
def _chances(depth: int) -> Array:
    """The probability of reaching each slot."""
    return np.concatenate([[1.0], *(np.full(1 << i, 0.5**i) for i in range(depth))])


def levels_of(tree: Array) -> list[Array]:
    """One tree's levels as rows of vectors, with the first sign as the highest bit."""
    levels, order = [tree[:, :1].T], np.zeros(1, dtype=int)
    for level in range(depth_of(tree)):
        levels.append(tree[:, (1 << level) + order].T)
        order = np.column_stack([order, order + (1 << level)]).ravel()
    return levels


def with_level(tree: Array, level: int) -> Array:
    """The same martingale, with a step of 0 put in after `level` signs."""
    dim, width = len(tree), 1 << level
    below = np.tile(tree[:, width:].reshape(dim, -1, width), 2).reshape(dim, -1)
    return np.hstack([tree[:, :width], np.zeros((dim, width)), below])


@dataclass(frozen=True)
class Ascent:
    """Steps on E |final sum|_W*^p. `use_solver` takes cvxpy even where there is a formula."""

    W: Space
    X: Space
    p: float
    use_solver: bool = False

    @property
    def quick(self) -> bool:
        return self.W.closed_form and self.X.closed_form and not self.use_solver

    def _support(self, space: Space, forest: Array) -> tuple[Array, Array]:
        support = space.solve_support if self.use_solver else space.support
        sizes, points = support(forest.reshape(len(forest), -1))
        return sizes.reshape(forest.shape[1:]), points.reshape(forest.shape)

    def microseconds(self, forest: Array) -> float:
        """A model of one step's cost, which does not depend on the machine."""
        per_entry = 2 * SOLVER_COST if self.use_solver else self.W.cost + self.X.cost
        overhead = 40 if self.quick else 1000
        return overhead + 10 * depth_of(forest) + per_entry * forest.size

    def gains(self, forest: Array) -> Array:
        return (self._support(self.W, final_sums(forest))[0] ** self.p).mean(0)

    def slopes(self, forest: Array) -> tuple[Array, Array, Array]:
        """Each tree's gain; and in each slot, the steepest point of X and its slope."""
        sizes, points = self._support(self.W, final_sums(forest))
        weights = sizes ** (self.p - 1)
        points *= weights
        return (weights * sizes).mean(0), *self._support(self.X, _differences(points))

    def step(self, forest: Array) -> tuple[Array, Array]:
        """Each tree's gain, and a better tree of cost sum_i E |x_i|_X^p = 1."""
        gains, slopes, points = self.slopes(forest)
        slopes /= slopes.max(0) + TINY
        lengths = slopes ** (1 / (self.p - 1)) if self.p > 1 else 1.0 * (slopes > 0.5)
        lengths /= (_chances(depth_of(forest)) @ lengths**self.p + TINY) ** (1 / self.p)
        points *= lengths
        return gains, points

    def priced_step(self, forest: Array, price: float) -> tuple[Array, Array, Array]:
        """Improve gain - price * cost with x_0 held: the gains, the new forest and its costs."""
        gains, slopes, points = self.slopes(forest)
        lengths = np.minimum(slopes / price, 100 ** (self.p - 1)) ** (1 / (self.p - 1))
        points *= lengths
        points[:, 0] = forest[:, 0]
        return gains, points, _chances(depth_of(forest))[1:] @ lengths[1:] ** self.p
