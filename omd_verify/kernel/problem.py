"""The statement of a scalar claim."""

from dataclasses import dataclass
from typing import Any

from .codec import decode, encode
from .errors import require
from .terms import BOOL, Term, subterms


@dataclass(frozen=True)
class Problem:
    """`goal` holds, and is defined, at every point where each of `given` is defined and true.

    The goal is a relation, or an `and` of the links of a chain. A condition is one of those,
    `integer(x)`, or a `forall` over the index of a sequence.
    """

    goal: Term
    given: tuple[Term, ...] = ()

    def __post_init__(self) -> None:
        require(all(part.type == BOOL for part in (self.goal, *self.given)), "expected a relation")

    @property
    def variables(self) -> list[Term]:
        """The free variables, in order of first appearance."""
        return [term for term in subterms(self.goal, *self.given) if term.op == "var"]

    def to_json(self) -> dict[str, Any]:
        return {"goal": encode(self.goal), "given": [encode(part) for part in self.given]}

    @classmethod
    def from_json(cls, data: Any) -> "Problem":
        return cls(decode(data["goal"]), tuple(decode(part) for part in data["given"]))
