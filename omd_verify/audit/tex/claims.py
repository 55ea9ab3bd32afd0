"""Turn each link of each marked display into a claim, and account for all the rest."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial
from itertools import accumulate
from pathlib import Path

from ...errors import InputError
from ...facts import constants
from ...kernel.claim import Claim
from ...notation.meaning.displays import Link, letters_in, read_links
from ...notation.meaning.salvage import salvaged
from ...notation.readings import Readings
from ...notation.syntax.source import FormulaError, Unsupported, sources
from ..paper import AuditedClaim, Coverage, Options, Paper, Source, Unchecked
from ..subjects import Scalar, Typed
from .definitions import Definitions
from .directives import FOR_A_SECTION, Directive, directive, is_ours
from .document import Display, Document, Event, content
from .earlier import Earlier, Lines
from .formulas import Formula
from .marks import Choice, Mark, Setting
from .tokens import Mistake, TexFile, Token, source_of, tokenize

MAX_SHOWN = 200  # mistakes in one message

_Read = Callable[[Sequence[str]], list[Link]]  # a display, with more conditions
_REFERENCE = re.compile(r"\(?\\(?:eq|[cC]|auto)?ref\s*\{([^{}]*)\}\)?\s*(?:,|and\b)?")


def read_marked(paper: Paper, path: Path, side_file: Path | None) -> list[tuple[Source, Source]]:
    """Gives the two ends of each marked display. One error lists all that is wrong."""
    reader = _Reader(paper, path)
    if side_file:
        reader.document.deferred += filter(is_ours, tokenize(TexFile(side_file)))
    for event in reader.document.events():
        try:
            reader.take(event)
        except Mistake as mistake:
            reader.mistakes.append(mistake)
    reader.drop_orphan()
    if reader.mistakes or (reader.unread and not reader.paper.results):
        mistakes = [*reader.mistakes, *reader.unread]
        mistakes.sort(key=lambda m: (m.token.file.path, m.token.offset))
        raise InputError(listed(mistakes))
    reader.paper.sources = reader.document.inputs.digests
    reader.coverage.unread = listed(reader.unread)
    for claim, readings, section, arbitrary in reader.claims:  # a definition may come after its use
        doubts = partial(reader.definitions.doubts, section=section, arbitrary=arbitrary)
        claim.subject = _subject(readings.doubting(doubts))
    return reader.marked


def _readings(link: Link) -> Readings:
    return Readings(link.claim if isinstance(link.claim, Claim) else None, link.typed)


def _given(link: Link, read: _Read, lines: Sequence[str]) -> Scalar | Typed | None:
    """The same link with more conditions, if it can be read so."""
    with suppress(InputError):
        if any(link.arbitrary & letters_in(x) for x in lines):
            return None
        for readings in (_readings(x) for x in read(lines) if x.position == link.position):
            return _subject(readings) if readings.scalar or readings.typed else None
    return None


def _subject(readings: Readings) -> Scalar | Typed:
    return Scalar(readings.scalar) if readings.scalar and not readings.typed else Typed(readings)


def listed(mistakes: list[Mistake]) -> str:
    shown = [f"{source_of(m.token)}: {m.reason}\n{m.caret}" for m in mistakes[:MAX_SHOWN]]
    more = [f"... and {len(mistakes) - MAX_SHOWN} more"] * (len(mistakes) > MAX_SHOWN)
    return "\n".join([*dict.fromkeys(shown), *more])


class _Reader:
    def __init__(self, paper: Paper, path: Path) -> None:
        self.document = Document(path)
        self.paper = paper
        self.coverage = self.paper.coverage = Coverage()
        self.setting = Setting()
        self.marked: list[tuple[Source, Source]] = []
        self.mark: Mark | None = None
        self.shared: Mark | None = None  # above subequations, and so for each display in them
        self.last_display: Source | None = None  # where it ends
        self.mistakes: list[Mistake] = []  # these stop the audit
        self.unread: list[Mistake] = []  # these stop only their own link
        self.definitions, self.lines = Definitions(), Lines(self.document.root)
        self.claims: list[tuple[AuditedClaim, Readings, int, frozenset[str]]] = []

    def take(self, event: Display | Event | Mistake) -> None:
        if isinstance(event, Mistake):
            self.mark = None
            raise event
        if isinstance(event, Display):
            self._display(event)
        elif event.kind == "comment":
            self._comment(event.token, event.level)
        elif event.kind == "branch":
            self.setting.end_branch(event.level)
        elif event.kind == "begin":
            self.setting.begin_group()
            self.shared = self.mark if event.text == "subequations" else self.shared
        elif event.kind == "end":
            self.setting.end_group(event.text)
            self.shared = None if event.text == "subequations" else self.shared
        elif event.kind in ("inline", "introduced"):
            self.definitions.note(event.text, source_of(event.token), event.kind != "inline")
        elif event.kind == "warning":
            self.coverage.warnings.append((source_of(event.token), event.text))
        else:
            self.drop_orphan()
            if event.kind == "section":
                self.setting.begin_section(event.level)
                self.definitions.section += event.level <= 2
            elif event.kind == "title" and event.text:
                self.paper.title = event.text

    def drop_orphan(self) -> None:
        mark, self.mark = self.mark, None
        if mark and not mark.broken:
            reason = "no display follows this comment: move it to the line above one"
            self.mistakes.append(Mistake(f"{reason}, or use `assume` for a section", mark.comment))

    def _comment(self, comment: Token, branch: int) -> None:
        mark = self.mark or Mark(comment)
        word = ""
        try:
            found = directive(comment)
            word = found.word
            if word not in FOR_A_SECTION and source_of(comment) == self.last_display:
                reason = "this comment is after a display: move it to the line above its display"
                raise Mistake(reason, comment)
            if word in FOR_A_SECTION:
                self.setting.add(found, self.document.macros, branch)
            else:
                for part in self._spelt_out(found):
                    mark.add(part, self.document.macros)
        except Mistake:
            mark.broken |= word not in FOR_A_SECTION
            raise
        finally:
            if word not in FOR_A_SECTION:
                self.mark = mark

    def _spelt_out(self, found: Directive) -> Iterator[Directive]:
        """In `given`, a reference stands for the relations that have its label."""
        text = found.rest.text
        references = list(_REFERENCE.finditer(text)) if found.word == "given" else []
        for label in (x.strip() for match in references for x in match[1].split(",")):
            if label not in (labelled := self.lines.transcript.labelled_relations):
                raise Mistake(f"no display with a relation has the label `{label}`", found.rest)
            for relation in labelled[label]:
                yield found._replace(rest=found.rest._replace(text=relation, from_macro=True))
        ends = [0, *(x for match in references for x in match.span()), len(text)]
        for start, stop in zip(ends[::2], ends[1::2], strict=True):
            if (own := text[start:stop].rstrip(" ," * bool(references))) or not references:
                yield found._replace(rest=found.rest.after(start)._replace(text=own))

    def _display(self, display: Display) -> None:
        mark, self.mark = self.mark, None
        if (shared := self.shared) and mark is not shared:
            skips = [choice for choice in shared.skipped if not choice.links]
            mark = mark or Mark(shared.comment, skipped=skips, timeout=shared.timeout)
            mark.given[:0] = shared.given
        self.coverage.displays += 1
        self.last_display = source_of(display.closing)
        introduced = self.document.introduces()
        text = self.document.text_of(content(display))
        self.definitions.note(text, source_of(display.opening), introduced)
        for comment in filter(is_ours, display.tokens):
            reason = "this comment is inside a display: move it to the line above the display"
            self.mistakes.append(Mistake(reason, comment))
        if mark is None:
            return
        self.coverage.marked += 1
        self.marked.append((source_of(display.opening), self.last_display))
        groups = mark.given, self.setting.conditions.values(), self.setting.definitions.values()
        given, background, definitions = ([part.text for part in group] for group in groups)
        self.lines.note_conditions(*self.marked[-1], [*given, *background, *definitions])
        if whole := next((choice for choice in mark.skipped if not choice.links), None):
            return self._left_out(display.opening, whole)
        unknown: list[Mistake] = []
        try:
            tokens = self.document.macros.expand(content(display), unknown)
            formula = Formula(tokens, display.opening)
        except Mistake as mistake:
            return self._unread(mistake, "")
        formulas = [formula, *(part for group in groups for part in group)]
        sorting = copy(self.definitions.sorting)

        def read(lines: Sequence[str]) -> list[Link]:
            setting = [*background, *lines], definitions, sorting, constants
            return salvaged(formula.text, lambda text: read_links(text, given, *setting))

        try:
            links = read(())
        except FormulaError as error:
            if unknown:
                return self._unread(unknown[0], "")
            return self._cannot_check(error, formulas, "")
        self._declare(_spoilt(links, formula, unknown), mark, formulas, display.opening, read)

    def _declare(
        self, links: list[Link], mark: Mark, formulas: list[Formula], at: Token, read: _Read
    ) -> None:
        """One result for each label, with a claim for each link that leads up to that label."""
        labels = formulas[0].labels([link.position for link in links])
        skipped, expected = _by_link(mark.skipped, links), _by_link(mark.expected, links)
        owners = _owners(labels)
        sizes, results = Counter(owners), {}
        unchecked: list[Unchecked] = []
        for number, (link, label, owner) in enumerate(zip(links, labels, owners, strict=True), 1):
            place = formulas[0].token_at(link.position)
            if number in skipped:
                self._left_out(place, skipped[number])
                unchecked.append(Unchecked(number, source_of(place, owner), skipped[number].what))
            elif link.claim is None:
                self.coverage.warnings.append((source_of(place), "not checked: it is a definition"))
            elif isinstance(link.claim, FormulaError) and not link.typed:
                self._cannot_check(link.claim, formulas, f"link {number}: " * (len(links) > 1))
                unchecked.append(Unchecked(number, source_of(place, owner), link.claim.reason))
            else:
                if owner not in results:
                    results[owner] = self.paper.result(*self._names(owner, at))
                options = self._options(link, mark, expected.get(number))
                options["source"] = source_of(place, label)
                readings = _readings(link).doubting(self._ended_comments)
                if sizes[owner] == 1:
                    claim = results[owner].states(_subject(readings), **options)
                else:
                    claim = results[owner].part(str(number), _subject(readings), **options)
                claim.printed_conditions, claim.unchecked = link.stated, unchecked
                claim.earlier = Earlier(claim, place, self.lines, partial(_given, link, read))
                self.lines.marked[place.file.path, place.offset] = claim.earlier
                self.claims.append((claim, readings, self.definitions.section, link.arbitrary))
        self._warn_of_strays(links, mark)

    def _ended_comments(self, problem: Claim) -> list[str]:
        ended = self.setting.ended_about(problem)
        return [f"the comment at {source_of(x.place)} ended with its environment" for x in ended]

    def _options(self, link: Link, mark: Mark, expected: Choice | None) -> Options:
        options = Options()
        if expected:
            options["expect"] = expected.what
        if mark.timeout:
            options["timeout"] = mark.timeout
        used = [self.setting.definitions[name].place.text.strip() for name in link.definitions]
        read = next((x for x in (link.claim, *link.typed) if isinstance(x, Claim)), None)
        remarks = read.remarks if read else ()
        notes = (("With", used), ("Not read:", remarks))
        options["reading"] = " ".join(f"{lead} {'; '.join(some)}." for lead, some in notes if some)
        return options

    def _names(self, label: str, opening: Token) -> tuple[str, str]:
        """A display's name in ids, and its title."""
        source = source_of(opening)
        place = "line" if source.file == self.document.root else source.file.stem
        name = first = label or f"{place}-{source.line}"
        copies = 1
        while name in self.paper.results or f"{self.paper.id}/{name}" in self.paper.claim_ids:
            name = f"{first}-{(copies := copies + 1)}"
        return name, label or f"{source.file.name}, line {source.line}"

    def _left_out(self, place: Token, choice: Choice) -> None:
        self.coverage.warnings.append((source_of(place), f"not checked, as asked: {choice.what}"))

    def _cannot_check(self, error: FormulaError, formulas: list[Formula], link: str) -> None:
        formula = next(formula for formula in formulas if formula.text == error.text)
        mistake = formula.mistake(error)
        if isinstance(error, Unsupported):
            self.coverage.skipped.append((source_of(mistake.token), link + error.reason))
        else:
            self._unread(mistake, link)

    def _unread(self, mistake: Mistake, link: str) -> None:
        self.coverage.skipped.append((source_of(mistake.token), link + mistake.reason))
        self.unread.append(mistake)

    def _warn_of_strays(self, links: list[Link], mark: Mark) -> None:
        claims = [link.strays for link in links if isinstance(link.claim, Claim)]
        strays = frozenset.intersection(*claims) if len(claims) == len(links) else ()
        for name in sorted(variable.value for variable in strays):
            text = f"a condition names {name}, which the display lacks"
            self.coverage.warnings.append((source_of(mark.comment), text))


def _spoilt(links: list[Link], formula: Formula, unknown: list[Mistake]) -> list[Link]:
    """A macro that we cannot know spoils the links on either side of it."""
    source, result = sources([formula.text])[0], list(links)
    for mistake in unknown:
        at = formula.starts[formula.tokens.index(mistake.token)]
        before = max((link.position for link in links if link.position < at), default=-1)
        after = min((link.position for link in links if link.position > at), default=-1)
        error = source.error(at, mistake.reason)
        result = [
            replace(x, claim=error, typed=()) if x.position in (before, after) else x
            for x in result
        ]
    return result


def _owners(labels: list[str]) -> list[str]:
    """For each link, the next label from it on, or failing that the last one."""
    last = next(filter(None, reversed(labels)), "")
    backward = accumulate(reversed(labels), lambda later, own: own or later, initial=last)
    return list(backward)[:0:-1]


def _by_link(choices: list[Choice], links: list[Link]) -> dict[int, Choice]:
    chosen = {}
    for choice in choices:
        if not choice.links and len(links) > 1:
            fix = f"say which, as in `expect {choice.what} {len(links)}`"
            raise Mistake(f"this display has {len(links)} links: {fix}", choice.comment)
        for number in choice.links or [1]:
            if not 1 <= number <= len(links):
                reason = f"there is no link {number}: count this display's from 1 to {len(links)}"
                raise Mistake(reason, choice.comment)
            chosen[number] = choice
    return chosen
