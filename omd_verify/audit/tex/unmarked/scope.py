"""What is in force at a place in a paper, and how a new statement changes that."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count

from ...sources import Source
from .names import INDICES, stem_of, symbols_of

MAX_ENTRIES = 200  # in force at once, so that a long paper takes linear time

A_KIND = re.compile(r"\\in \\mathbb ?\{?[RZN]| is | minimises |\\(to|rightarrow)\b|\\subset")
# That of a parameter.
A_SIGN = re.compile(r"(\\[a-z]+|[A-Z])(_\S+)?(, ?\\?\w+)* ((>|\\geq?) 0|\\in \(0, ?1[)\]])$")
TYING_NOTHING = INDICES | set("dns")
_serials = count()


@dataclass(eq=False)
class Part:
    """A theorem-like environment with its proofs, or a stretch of text."""

    kind: str
    source: Source
    position: int
    title: str = ""
    labels: list[str] = field(default_factory=list)
    cites: list[str] = field(default_factory=list)  # in its statement
    uses: list[str] = field(default_factory=list)  # in its proofs
    borrows: list[str] = field(default_factory=list)  # as in `under the assumptions of`
    drafts: list[Draft] = field(default_factory=list)
    stated: list[Entry] = field(default_factory=list)  # what a reference to it means
    scope: Scope | None = None  # in which its proof begins
    is_proved: bool = False
    particular: frozenset[str] = frozenset()  # the indices that it singles out, as by `for some`

    @property
    def setting(self) -> list[Entry]:
        """What is in force where its proof begins."""
        return self.scope.entries if self.scope else []

    @property
    def conclusions(self) -> list[Draft]:
        return [draft for draft in self.drafts if draft.is_conclusion]


@dataclass(eq=False)
class Entry:
    """A premise, or with the kind `gap` the reason to think that one is missing."""

    kind: str
    text: str
    source: Source
    part: Part
    subjects: frozenset[str] = frozenset()  # a gap with none is about everything
    general: frozenset[str] = frozenset()
    provided: tuple[str, ...] = ()
    key: str = ""  # of what it defines
    links: tuple[Draft, ...] = ()  # that state it
    is_range: bool = False  # its subjects are otherwise arbitrary
    is_declared: bool = False  # in a comment, which settles what the words left open
    span: str = "chapter"  # or `section`, or `text` for what is said in passing
    is_stale: bool = False  # its section is over, so that any new word on its subjects ends it
    is_local: bool = False  # a definition in passing, or one that the text has had otherwise
    is_in_words: bool = False  # a gap for a description, which a definition settles
    is_in_a_case: bool = False  # of a proof
    must_hold: bool = False  # a reason that comes after its link
    serial: int = field(default_factory=_serials.__next__)

    @cached_property
    def stems(self) -> frozenset[str]:
        return symbols_of(self.text).stems

    def is_tied(self, stems: Collection[str]) -> bool:
        """Whether it bears on a formula that has these."""
        own = frozenset(map(stem_of, self.subjects)) if self.key else self.stems - self.general
        return not own or not (own - TYING_NOTHING or own).isdisjoint(stems)

    @cached_property
    def free(self) -> frozenset[str]:
        if self.kind == "gap":
            return self.subjects
        return frozenset[str]().union(*(symbols_of(x).free for x in (self.text, *self.provided)))

    @property
    def is_lasting(self) -> bool:
        """It says what kind of thing a symbol is, so that it is no mere example."""
        return self.kind != "gap" and bool(A_KIND.search(self.text) or A_SIGN.match(self.text))

    @property
    def as_a_condition(self) -> str:
        names = ", ".join("\\" * (len(x) > 1) + x for x in sorted(self.general))
        ranges = [*[names] * bool(names), *self.provided]
        return rf"{self.text} \quad \forall {', '.join(ranges)}" if ranges else self.text

    def under(self, conditions: Iterable[str]) -> Entry:
        return replace(self, provided=(*dict.fromkeys([*self.provided, *conditions]),))

    def pins(self, symbols: Collection[str]) -> bool:
        """Whether it is about one value of any of them."""
        return any(x in self.free and x not in self.general for x in symbols)

    def as_gap(self, why: str) -> Entry:
        text = self.text if self.kind == "gap" else f"`{self.text}` at {self.source} {why}"
        subjects = self.subjects or self.free - INDICES or self.free
        gap = Entry("gap", text, self.source, self.part, subjects, is_stale=self.is_stale)
        gap.links = self.links if self.kind == "line" else ()
        return gap


@dataclass(eq=False)
class Draft:
    """A link, before the references of the whole paper are known."""

    text: str
    source: Source
    part: Part
    entries: tuple[Entry, ...]
    chain: list[Draft]
    proof: tuple[Entry, ...] = ()  # for a conclusion: what it may take from its proof
    reason: str = ""
    labels: list[str] = field(default_factory=list)
    cited: list[str] = field(default_factory=list)  # as its reason
    mentioned: list[str] = field(default_factory=list)  # earlier in its proof
    gaps: list[str] = field(default_factory=list)
    is_assumed: bool = False
    is_conclusion: bool = False
    unread: str = ""
    id: str = ""
    offset: int = 0  # of its relation sign
    serial: int = field(default_factory=_serials.__next__)


def _is_free(letter: str, text: str, entries: list[Entry]) -> bool:
    has_a_successor = f"{letter}^+" in text.replace("{", "")
    return not has_a_successor and not any(x.pins([letter]) for x in entries)


class Scope:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries = list(entries)

    def without(self, ended: Iterable[Entry]) -> None:
        gone = set(ended)
        self.entries = [x for x in self.entries if x not in gone]

    def add(self, entry: Entry) -> None:
        said = entry.subjects
        self.without(x for x in self.entries if x.is_stale and not x.key and x.subjects & said)
        self.without(x for x in self.entries if x.key and x.text == entry.text)
        replaced = [x for x in self.entries if x.key and x.key == entry.key]
        entry.is_local = any(x.part.kind == entry.part.kind == "text" for x in replaced)
        self.forget(replaced)
        if entry.key:  # its value may depend on an argument through another symbol
            used = [x for x in self.entries if x.key and x.subjects & (entry.free - said)]
            entry.general = frozenset(x for x in entry.general if _is_free(x, entry.text, used))
        self.entries.append(entry)
        if len(self.entries) > MAX_ENTRIES:
            lines = (x for x in self.entries[: MAX_ENTRIES // 2] if x.kind in ("line", "gap"))
            self.entries.remove(next(lines, self.entries[0]))

    def forget(self, ended: list[Entry]) -> None:
        """These, and what has been said of their subjects since, but for standing definitions."""
        for old in ended:
            later = (x for x in self.entries if x.serial > old.serial and x.pins(old.subjects))
            self.without([old, *(x for x in later if not x.key or x.part is old.part)])

    def withdraw(self, ended: list[Entry]) -> None:
        """These hypotheses and the rest of their chains. A later line keeps one as a condition."""
        for old in ended:
            chain = old.links[0].chain if old.links else []
            own = [x for x in self.entries if x is old or any(y in chain for y in x.links)]
            lines = (x for x in self.entries if x.kind == "line" and x.serial > old.serial)
            resting = [x for x in lines if old.text not in x.provided]
            self.without([*own, *resting])
            if old.kind == "hypothesis":
                self.entries += [x.under([old.as_a_condition]) for x in resting]
            self.forget([old] * bool(old.key))
            self.entries += [x.as_gap("may still be meant") for x in own if not x.key]

    def introduce(self, subjects: frozenset[str], is_any: bool) -> None:
        """They are named anew. With `is_any`, as after `for all`, nothing else holds of them."""
        named = [x for x in self.entries if x.subjects and x.subjects <= subjects]
        self.forget([x for x in named if x.key or x.is_range])
        hidden = [x for x in self.entries if is_any and not x.key and x.pins(subjects)]
        self.without(x for x in hidden if x.kind != "gap" or x in named)
        self.entries += [x.as_gap("may still be meant") for x in hidden if x.kind == "hypothesis"]

    def inside(self, keeps_lines: bool) -> Scope:
        """For an environment that begins here."""
        argued = () if keeps_lines else ("line", "gap")
        kept = (x for x in self.entries if x.kind not in argued or not x.links)
        return Scope(x.as_gap("is said in passing") if x.span == "text" else x for x in kept)

    def end_section(self, is_whole: bool) -> None:
        """Sorts, properties and rules go on. A value or a bound may have been for an example."""
        self.without(x for x in self.entries if x.span == "text")
        self.entries = self.inside(False).entries
        for at, x in enumerate(self.entries):
            x.is_stale |= x.span != "chapter"
            is_rule = x.key and (x.general or len(x.stems) > 1) and not (x.is_local and is_whole)
            if x.is_stale and x.text and not (is_rule or x.is_lasting):
                self.entries[at] = x.as_gap("may still be meant")

    def generality(
        self, text: str, dummies: frozenset[str]
    ) -> tuple[frozenset[str], tuple[str, ...]]:
        """The letters for all values of which a line that is shown here holds, and their ranges."""
        own, ranges = symbols_of(text), [x for x in self.entries if x.is_range]
        letters = own.indices.union(dummies, *(x.subjects for x in ranges)) & own.free
        fixing = [x for x in self.entries if x.kind != "line" and not x.is_range]
        fixing = [x for x in fixing if not x.key or x.subjects & own.free]
        for later in (x for x in ranges if x.subjects.isdisjoint(INDICES | {"n"})):
            gaps = [x for x in self.entries[: self.entries.index(later)] if x.kind == "gap"]
            fixing = [x for x in fixing if x not in gaps or x.subjects != later.subjects]
        # A value or a range of the letter itself cannot hold for all its values.
        bounded = re.match(r"\\?(\w+) (=|(<|>|\\[lg]eq?) [-\d./]+$|\\in )", text)
        plain = (x for x in letters if x[-1] not in "*_" and not (bounded and bounded[1] == x))
        general = frozenset(x for x in plain if _is_free(x, text, fixing))
        return general, tuple(x.text for x in ranges if x.text and x.pins(general))
