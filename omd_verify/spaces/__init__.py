"""Norms, their duals and regularisers, and mirror descent on them, in floating point.

Vectors are the columns of an array, so each operation acts on a whole batch.
"""

from .choice import regulariser_for
from .custom import custom_space
from .descent import adaptive_steps, play
from .reading import read_pair, read_space
from .regularisers import Entropy, Power, Regulariser, Simplex, psi
from .solver import SolverFailed
from .space import Space

__all__ = [
    "Entropy",
    "Power",
    "Regulariser",
    "Simplex",
    "SolverFailed",
    "Space",
    "adaptive_steps",
    "custom_space",
    "play",
    "psi",
    "read_pair",
    "read_space",
    "regulariser_for",
]
