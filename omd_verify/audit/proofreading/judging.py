"""The search for what a link follows from, or for why it is suspect. Nothing here is trusted."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from ...derive.search import derive
from ...errors import InputError
from ...kernel.claim import Claim
from ...kernel.errors import Rejected
from ...kernel.terms import REAL, subterms
from ...notation.meaning.skeleton.claims import legend_of
from ...notation.names import stem
from ...prover.contest import has_sums, settle
from ...prover.prove import by_weights
from ...prover.work import deadline_after, in_time, is_past, spend, until
from ...typed.attempts import attempt
from ...typed.examples import counterexample
from ..sources import Source
from .choosing import choices
from .doubts import gaps_on, opaque_in, quoted_in
from .edits import plainly, symbols_in
from .readings import INDICES, Reader, Reading, Way, letters_of
from .steps import Premise, Step
from .suspicion import Suspicion

Evidence = dict[str, Any]
_RELATION = re.compile(r"[=<>]|\\[lg]eq?\b")
_GLANCE, _IN_EARNEST = 0.04, 0.12  # of a claim's time
_MOST_GUESSES, _FOR_A_WAY = 2, 2
_A_READING = 1500  # of counted work, for each formula
_WAYS: tuple[Way, ...] = ("skeleton", "peeled", "termwise", "full")
_NOWHERE = Source(Path(), 0)


class Proofreader:
    def __init__(self, step: Step, timeout: float) -> None:
        self.step, self.reader, self.timeout = step, Reader(step), timeout
        self.premises, self.refusal = self.reader.premises, ""
        self.glance, self.in_earnest = timeout * _GLANCE, timeout * _IN_EARNEST
        self.examples: dict[Claim, Evidence | None] = {}
        self.tried: dict[Claim, bool] = {}

    def example(self, claim: Claim) -> Evidence | None:
        if claim not in self.examples:
            self.examples[claim] = _example(claim, self.glance)
        return self.examples[claim]

    def evidence(self) -> Evidence:
        text = self.step.text
        if found := self.proved():
            return found
        widest = [x for way in _WAYS[::3] if (x := self.read(text, self.premises, way))]
        if not widest:
            return {"unread": self.refusal}
        if wanted := self._wanted(widest[0]):
            return {"left": [], "wanted": wanted}
        failing = [x for x in widest if self.example(x.claim)] or self._failing(widest[0])
        if not failing:
            return {"left": [], "seconds": self.timeout}
        against = max(failing[::-1], key=lambda x: len(x.premises))
        opaque = opaque_in(against) if len(failing) == 1 else []
        left = {"left": [], "read": self.about(against)["used"], "opaque": opaque}
        return Suspicion(self).evidence(against, bool(opaque)) or left

    def proved(self) -> Evidence | None:
        found = (self.certified(self.proof(self.step.text, x, self.glance)) for x in _WAYS)
        return next(filter(None, found), None)

    def _failing(self, widest: Reading) -> list[Reading]:
        """Premises from prose may have no point at all. Then the near ones count."""
        if found := _example(widest.claim, self.in_earnest, 1):
            self.examples[widest.claim] = found
            return [widest]
        fewer = self.selections(widest.way, True)[::-1]
        near = (self.read(self.step.text, x, widest.way) for x in fewer)
        failing = next((x for x in near if x and self.example(x.claim)), None)
        return [failing] if failing and not self.example(widest.claim.domain) else []

    def read(self, text: str, premises: Sequence[Premise], way: Way) -> Reading | None:
        spend(_A_READING * (1 + len(premises)) * (1 + 2 * (way == "full")))
        try:
            return self.reader.read(text, premises, way)
        except InputError as error:
            self.refusal = self.refusal or getattr(error, "reason", str(error))
            return None

    def selections(self, way: Way, only_near: bool, text: str = "") -> list[Sequence[Premise]]:
        """A few at a time, since a search drowns in many and a stray one may spoil them all.

        The last is the widest. `text` is the link after an edit.
        """
        if way != "full" and not only_near:
            link, known, *_ = self.reader.prepared(text or self.step.text, self.premises, way)
            chosen = choices(link.formula, known, link.origins)
            return [[self.premises[x] for x in sorted(one)] for one in chosen]
        own = letters_of(self.step.text)
        stated = [x for x in self.premises if x.kind != "line" or not x.claim]
        small = [x for x in stated if x.kind == "hypothesis" and _is_a_bound(x)]
        direct = [x for x in stated if x.kind != "line" and letters_of(x.text) <= own]
        lines = [x for x in self.premises if x.kind in ("line", "result") or x.is_cited]
        defined = [x for x in stated if x.kind == "definition"][:3]
        words = [x for x in stated if not _RELATION.search(x.text)]
        near = [*small, *lines[: max(3, sum(x.is_cited for x in lines))], *direct, *defined]
        some = [[], small, [*small, *lines[:1]], near]
        if way == "full":
            some = [[*small, *words, *direct, *lines[:only_near]], [*stated, *lines[:3]]]
            some = some[:1] if only_near else some
        return [[x for x in self.premises if x in one] for one in some]

    def proof(self, text: str, way: Way, seconds: float) -> Reading | None:
        """From as few premises as will do. What fails under all of them, fails under some."""
        deadline = deadline_after(_FOR_A_WAY * seconds)
        if way != "full" and not (bare := self.read(text, [], way)):
            return None
        if way != "full" and bare and (found := self._by(text, bare, seconds)):
            return found
        selections = self.selections(way, False, text)
        if (widest := self.read(text, selections[-1], way)) and self.example(widest.claim):
            selections = [x for x in selections if not {*x} <= {*selections[-1]}]
        for some in selections:
            reading = None if is_past(deadline) else self.read(text, some, way)
            if reading and (found := self._by(text, reading, seconds)):
                return found
        return None

    def _by(self, text: str, reading: Reading, seconds: float) -> Reading | None:
        """A coarse reading is quicker to try."""
        if self.example(reading.claim):
            return None
        is_fine = has_sums(reading.claim) or reading.claim.declared
        own = seconds if has_sums(reading.claim) or reading.way == "full" else seconds / 2
        is_tried = is_fine and reading.way == "skeleton"
        for one in (self.read(text, reading.premises, "coarse") if is_tried else None, reading):
            if one and self.holds(one.claim, own):
                return self._fewest(text, one, own / 2) if self._is_defined(text) else None
        return None

    def _is_defined(self, text: str) -> bool:
        """Whether its roots and logarithms can be, within the bounds on its letters."""
        own = letters_of(text)
        stated = (x for x in self.premises if x.kind == "hypothesis" and _is_a_bound(x))
        bounds = [x for x in stated if letters_of(x.text) <= own]
        if not bounds or not re.search(r"sqrt|log|ln", text):
            return True
        bounded = self.read(text, bounds, "skeleton")
        return not bounded or bool(self.example(bounded.claim.domain))

    def holds(self, claim: Claim, seconds: float) -> bool:
        if claim not in self.tried:
            self.tried[claim] = not self.example(claim) and holds(claim, seconds)
        return self.tried[claim]

    def certified(self, reading: Reading | None) -> Evidence | None:
        """With a point of its premises."""
        decide = attempt if reading and reading.claim.declared else settle
        if not (reading and (answer := decide(reading.claim, 2 * self.in_earnest))):
            return None
        found = {"certificate": answer.certificate, "inhabited": getattr(answer, "inhabited", None)}
        return found | self.about(reading)

    def about(self, reading: Reading) -> Evidence:
        used = [self.premises.index(x) for x in reading.premises if x in self.premises]
        return {"used": used, "way": reading.way}

    def _fewest(self, text: str, reading: Reading, seconds: float) -> Reading:
        """Runs of them are left out, the farthest first."""
        size = len(reading.premises)
        while size:
            end = len(reading.premises)
            while end > 0:
                kept = [*reading.premises[: max(end - size, 0)], *reading.premises[end:]]
                fewer = self.read(text, kept, reading.way)
                if fewer and self.holds(fewer.claim, seconds):
                    reading = fewer
                end = min(end - size, len(reading.premises))
            size //= 2
        return reading

    def _wanted(self, reading: Reading) -> list[str]:
        """The signs that the paper leaves to its reader, or what it says in another place."""
        text, signs = self.step.text, [*self._signs(reading.claim)]
        quoted = filter(_RELATION.search, quoted_in(gaps_on(self.step, text)))
        guesses = [[Premise(x, _NOWHERE, "hypothesis")] for x in quoted if x != text]
        for added in filter(None, ([*signs, *x] for x in ([], *guesses[:_MOST_GUESSES]))):
            more = self.read(text, [*reading.premises, *added], reading.way)
            if more and more.claim != reading.claim and self.holds(more.claim, self.glance):
                needed = self._fewest(text, more, self.glance)
                if self.certified(needed):
                    return [x.text for x in added if x in needed.premises]
        return []

    def _signs(self, claim: Claim) -> Iterator[Premise]:
        legend = legend_of(claim)
        products = (x for x in subterms(claim.goal) if x.op in ("mul", "div"))
        scales = (y for x in products for y in x.args if y.op not in ("add", "sub", "sum"))
        reals = (y.value for x in scales for y in x.variables if y.type in (REAL, (REAL, REAL)))
        names = {(stem(x.partition("(")[0]), "(" in x) for x in (legend.get(y, y) for y in reals)}
        for symbol in dict.fromkeys(symbols_in(self.step.text)):
            name, is_call = re.split(r"_|\(|\\left", symbol)[0], symbol.endswith(")")
            if any((stem(x), is_call) in names for x in letters_of(name)):
                general = letters_of(symbol) & INDICES - letters_of(name)
                sign = r"\ge" if is_call else ">"
                yield Premise(f"{plainly(symbol)} {sign} 0", _NOWHERE, "hypothesis", "", general)


def _is_a_bound(premise: Premise) -> bool:
    return len(letters_of(premise.text)) <= 3 and "=" not in premise.text


def holds(claim: Claim, seconds: float) -> bool:
    with suppress(Rejected):
        if not claim.declared:
            found = by_weights(claim)
            return found["verdict"] != "ill-posed" if found else bool(settle(claim, seconds))
        return derive(claim, deadline_after(seconds)) is not None
    return False


def _example(claim: Claim, seconds: float, effort: int = 0) -> Evidence | None:
    """Whatever the reader doubts: the link is at most suspect."""
    if not claim.declared:
        answer = settle(replace(claim, doubts=()), seconds if effort else seconds / 4)
        is_false = answer.verdict == "refuted"
        return {"certificate": answer.certificate, "values": {}} if is_false else None
    with until(deadline_after(seconds)):
        found = in_time(partial(counterexample, claim, effort))
    if not found:
        return None
    return {"certificate": found.certificate, "values": dict(found.shown.values)}
