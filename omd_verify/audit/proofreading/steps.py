"""A link of a paper and its premises, as LaTeX with the macros expanded."""

from dataclasses import dataclass
from typing import Literal

from ..sources import Source


@dataclass(frozen=True)
class Premise:
    """One relation or declaration, as a `% omd: given` comment would have it.

    A `line` is an earlier link, or with no `claim` what a proof only asserts in words. A `result`
    is the conclusion of one that is cited.
    """

    text: str
    source: Source
    kind: Literal["hypothesis", "definition", "line", "result"]
    claim: str = ""  # the id of the link that states it
    general: frozenset[str] = frozenset()  # the letters that it holds for all values of
    provided: tuple[str, ...] = ()  # the conditions under which it does
    is_cited: bool = False  # as the reason for this link
    through: tuple[str, ...] = ()  # for a chain from end to end: its links before `claim`
    must_hold: bool = False  # a reason that comes after its link, and may only say it again


@dataclass(frozen=True)
class Step:
    """The subject of a claim. Its premises stand with the nearest first."""

    text: str  # two sides and one relation
    premises: tuple[Premise, ...] = ()
    is_assumed: bool = False  # a definition or a hypothesis
    unread: str = ""  # why it is no claim that always holds, with the comment that would settle it
    gaps: tuple[str, ...] = ()  # why a premise may be missing
    reason: str = ""  # the author's own, such as "by Jensen's inequality"
    chain: str = ""  # a name that the links of one chain share

    @property
    def statement(self) -> str:
        return self.text

    def certificate(self) -> None:
        """It has no script: `judging` searches for one."""
