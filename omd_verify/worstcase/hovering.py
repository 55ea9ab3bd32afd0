"""The adversary for shrinking steps: hold the learner at one end, then drive it to the other.

While the learner hovers, its distance from the final comparator is the largest possible and no
projection wastes a step, so every inequality in the usual analysis is nearly tight at once. Small
or random instances do not show this.
"""

from collections.abc import Iterator

import numpy as np

from ..spaces.solver import Array


def hovering_signs(steps: Array) -> Iterator[Array]:
    """Losses of 1 or -1 against gradient descent on [-1, 1], for a few lengths of the crossing."""
    signs, w = [], 0.0
    for step in steps.tolist():
        signs.append(-1.0 if w + step <= 1 else 1.0)
        w = max(w - step * signs[-1], -1)
    crossing = int(np.searchsorted(np.cumsum(steps[::-1]), 2)) + 1
    for length in (crossing, crossing - 1, crossing + 1):
        yield np.where(np.arange(len(steps)) < len(steps) - length, signs, 1.0)
