"""What an author may tell the search about a statement."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Recipe:
    """A value that is computed. Its parameters name other variables, or `draw` or `model`."""

    compute: Any


@dataclass(frozen=True)
class Hints:
    """Values by variable name: each a number, a function, or a `Recipe`.

    `values` are for the variables of its `forall`, and its hypotheses are still tested on them.
    `witnesses` are for those of its `exists`. `note` says in a few words what was chosen.
    """

    values: Mapping[str, Any] = field(default_factory=dict)
    witnesses: Mapping[str, Any] = field(default_factory=dict)
    note: str = ""
    effort: float = 1  # multiplies the work that the search may do
