"""A marked link that does not hold by its own conditions may follow from the lines before it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, cast

from ...kernel.claim import Claim
from ..findings import Finding
from ..paper import FALSE_VERDICTS, TRUE_VERDICTS, AuditedClaim
from ..proofreading.steps import Premise
from ..sources import Source
from ..subjects import Subject
from .tokens import Token, source_of

if TYPE_CHECKING:
    from .unmarked.scope import Draft
    from .unmarked.transcript import Transcript

MAX_LINES = 6

_BETWEEN = re.compile(r",(?=[^,()\[\]]*(?:[<>=]|\\[lg]e|\\in\b))(?<!\b[a-z],)")
_OF_A_MATRIX = re.compile(r"is a matrix|\\(succ|prec)|\\in .*\^\{\w ?\\times ?\w\}$")
_MAKES_A_MATRIX = re.compile(r" = .*(\^\{?\\(top|intercal)\}?$|(?<!\w)I(_\w)?( ?[-+]|$))")
Settle = Callable[[AuditedClaim], Finding]


class Lines:
    """Those of a marked paper. Its text is read only if a link asks for them."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.marked: dict[tuple[Path, int], Earlier] = {}  # by the place of the relation sign
        self.conditions: dict[tuple[Path, int], set[str]] = {}  # of comments, by file and line

    def note_conditions(self, start: Source, end: Source, texts: Sequence[str]) -> None:
        parts = {re.sub(r"\s", "", x) for text in texts for x in _BETWEEN.split(text)}
        self.conditions |= {(start.file, x): parts for x in range(start.line, end.line + 1)}

    @cached_property
    def transcript(self) -> Transcript:
        from .unmarked.transcript import Transcript

        return Transcript(self.root, None)

    @cached_property
    def _drafts(self) -> dict[tuple[Path, int], Draft]:
        from .unmarked.walk import Walk

        parts = Walk(self.transcript.pieces, source_of).parts if self.transcript.pieces else []
        return {(x.source.file, x.offset): x for part in parts for x in part.drafts}

    def doubt(self, place: Token, verdict: str, numbers: set[str]) -> str:
        """Why the text may give a link another meaning than its comments do."""
        from .unmarked.names import bound_in, symbols_of
        from .unmarked.words import IS_NOT_SURE

        if not (draft := self._drafts.get((place.file.path, place.offset))):
            return ""
        if verdict in FALSE_VERDICTS and (found := IS_NOT_SURE.search(" ".join(draft.gaps))):
            return f"The text qualifies it by `{found[0]}`: state it as a probability."
        own = " ".join(self.conditions[draft.source.file, draft.source.line])
        free, bound = symbols_of(draft.text).free, bound_in(draft.text)
        stated = [x for x in draft.entries if x.kind in ("hypothesis", "definition")]
        for x in stated * 2:  # r varies too, after `r = 1/n`
            bound |= x.subjects - free if x.key and (x.free - x.general) & bound else frozenset()
        for x in (x for x in stated if re.sub(r"\s", "", x.text) not in own and x.subjects & free):
            if x.key and (x.free - x.general - x.subjects) & bound and verdict in TRUE_VERDICTS:
                return f"`{x.text}`, at {x.source}, has a letter that it binds: write that out."
            is_a_number = {y.rstrip("_") for y in x.subjects} & numbers and "number" not in own
            if is_a_number and (_OF_A_MATRIX.search(x.text) or _MAKES_A_MATRIX.search(x.text)):
                return f"It was read over numbers, but {x.source} has `{x.text}`: declare that."
        return ""

    def before(self, place: Token) -> Iterator[tuple[Premise, Earlier | None, bool]]:
        """Those that lack no condition here, each with its mark and whether to trust it."""
        from .unmarked.names import INDICES, is_about_a_quantity, subjects_of, symbols_of

        if not (draft := self._drafts.get((place.file.path, place.offset))):
            return
        here = {x.text for x in draft.entries if x.kind != "line"}
        own = self.conditions[draft.source.file, draft.source.line]
        stated = (x for x in reversed(draft.entries) if not (x.is_declared or x.must_hold))
        for x in (
            x for x in stated if x.kind == "definition" or (x.kind == "line" and len(x.links) == 1)
        ):
            # A condition on a sequence is read as one for all its entries.
            is_apt = symbols_of(x.text).indices & INDICES <= x.general
            is_apt &= x.text != draft.text and x.is_tied(symbols_of(draft.text).stems)
            is_apt &= not any(x.key and x.subjects & subjects_of(y) for y in own)
            commented = self.conditions.get((x.source.file, x.source.line), set())
            if is_apt and here.issuperset(x.provided) and commented <= own:
                marked = self.marked.get((x.source.file, x.links[0].offset)) if x.links else None
                is_skipped = not marked and (x.source.file, x.source.line) in self.conditions
                is_trusted = bool(x.key) or is_skipped or is_about_a_quantity(x.text)
                line = Premise(x.text, x.source, "definition" if x.key else "line")
                if marked or is_trusted:
                    yield replace(line, claim=marked.claim.id if marked else ""), marked, is_trusted


@dataclass(eq=False)
class Earlier:
    claim: AuditedClaim
    place: Token
    lines: Lines
    given: Callable[[Sequence[str]], Subject | None]  # the link, with more conditions
    found: Finding | None = None  # without its certificates

    def helped(self, alone: Finding, settle: Settle) -> Finding:
        """`alone`, unless the link holds by lines of which none is known to be false."""
        is_open = alone.verdict in ("refuted", "undecided") and not self.claim.expect
        found = (self._from_lines(settle) if is_open and not alone.error else None) or alone
        scalar = found.reading or self.claim.subject.statement
        variables = scalar.variables if isinstance(scalar, Claim) and not found.clauses else ()
        numbers = {x.value.partition("_")[0] for x in variables}
        is_settled = found.verdict != "undecided" and not self.claim.expect
        if why := is_settled and self.lines.doubt(self.place, found.verdict, numbers):
            found = Finding("undecided", found.statement, clauses=found.clauses, reasons=[why])
        self.found = Finding(found.verdict, "", remarks=found.remarks)
        return found

    def _from_lines(self, settle: Settle) -> Finding | None:
        lines = [*islice(self.lines.before(self.place), MAX_LINES)]

        def given(some: Sequence[Premise]) -> Finding | None:
            subject = self.given([x.text for x in some]) if some else None
            if not subject or subject.statement == self.claim.subject.statement:
                return None
            found = settle(replace(self.claim, subject=subject))
            return replace(found, reading=found.reading or cast(Claim, subject.statement))

        used = [x for x, *_ in lines if self.given([x.text])]
        if not (found := given(used)) or found.verdict in ("refuted", "undecided"):
            return None
        held = [x for x in used if x.kind == "definition"]
        for line, marked, is_trusted in (x for x in lines if x[0] in used):
            own = marked and (marked.found or marked.helped(settle(marked.claim), settle))
            own = own or Finding("undecided", "")
            held += [line] * (own.verdict in TRUE_VERDICTS and not own.remarks)
            if own.verdict not in (*TRUE_VERDICTS, *["undecided"] * is_trusted):
                used.remove(line)
        if not (found := given(used)) or found.verdict not in TRUE_VERDICTS:
            return None
        for line in used[::-1]:
            fewer = given(rest := [x for x in used if x is not line])
            if fewer and fewer.verdict in TRUE_VERDICTS:
                found, used = fewer, rest
        unchecked = ", ".join(str(x.source) for x in used if x not in held)
        remarks = [f"It rests on what is unchecked, at {unchecked}."] * bool(unchecked)
        said = f"It follows from what is at {', '.join(str(x.source) for x in used)}."
        reasons = [said, *remarks, *found.reasons]
        return replace(found, premises=used, remarks=remarks, reasons=reasons)
