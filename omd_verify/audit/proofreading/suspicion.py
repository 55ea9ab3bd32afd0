"""Whether a link that fails at an example is a slip: the search for an edit that mends it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, Protocol

from ...kernel.claim import Claim
from ...prover.work import deadline_after, is_past, seconds_to, share
from ..sources import Source
from .doubts import (
    described_in,
    gaps_on,
    lacks_its_reason,
    may_be_defined,
    may_mean_otherwise,
    unread_on,
)
from .edits import (
    BLANK,
    Edit,
    blanks,
    edits,
    filled,
    guesses,
    plainly,
    relation_of,
    repeated,
    spelt_terms,
    sums_in,
    symbols_in,
    with_relation,
)
from .oddities import is_a_zero, oddities
from .readings import INDICES, Reading, Way, letters_of
from .screen import UNKNOWN, Screen
from .steps import Premise, Step

Evidence = dict[str, Any]
_OF_FUNCTIONS = re.compile(r"convex|concave|smooth|Lipschitz|minimi|argmin")
_A_PROBABILITY = re.compile(r"Pr|\\math\w+\s*\{?P\b|\bP\s*(?:\\left)?[(\[]")
_AN_EXTREMUM = re.compile(r"sup|inf(?!ty)|max|min")
_A_SIGN = re.compile(r"(?:[<>]|\\[lg]eq?(?:slant)?|\\ne\w*)\s*[01]\s*$|^\s*0\s*(?:<|\\le)|\\in\b")
_FOR_EDITS = 0.14  # of a claim's time
_MOST_MODELS, _MOST_LOOSE, _MOST_PROOFS, _MOST_FACTS = 8, 2, 3, 2
_LONG = 10  # characters of a term that is no copy of another by chance
_NO_EDIT = Edit("", 0, 0, "")
_WAYS: tuple[Way, ...] = ("skeleton", "peeled", "termwise")
_NOWHERE = Source(Path(), 0)


class Search(Protocol):
    """What it needs of the search for the link's proof."""

    step: Step
    premises: list[Premise]
    timeout: float
    glance: float

    def read(self, text: str, premises: Sequence[Premise], way: Way) -> Reading | None: ...
    def selections(self, way: Way, only_near: bool, text: str = "") -> list[Sequence[Premise]]: ...
    def proof(self, text: str, way: Way, seconds: float) -> Reading | None: ...
    def example(self, claim: Claim) -> Evidence | None: ...
    def certified(self, reading: Reading | None) -> Evidence | None: ...
    def about(self, reading: Reading) -> Evidence: ...


class Suspicion:
    def __init__(self, search: Search) -> None:
        self.search, self.step, self.text = search, search.step, search.step.text
        self.edits = edits(self.text, [x.text for x in search.premises[:_MOST_MODELS]])
        self.is_closed, self.deadline = False, 0
        self.is_described = bool(described_in(self.step))
        self.claims: dict[tuple[Edit, tuple[Premise, ...], Way], Claim | None] = {}

    def evidence(self, against: Reading, is_opaque: bool) -> Evidence | None:
        """The example, if there is reason to think that no premise is missing."""
        step, text, search = self.step, self.text, self.search
        found = {"suspect": search.about(against) | (search.example(against.claim) or {})}
        if any(oddities(text)):
            return found
        if may_mean_otherwise(step) or self._holds_in_bits():
            return None
        unread, is_equation = unread_on(step, text, against.premises), relation_of(text) == "eq"
        doubts = bool(gaps_on(step, text) or unread or is_opaque) + lacks_its_reason(step)
        for edit, mended in self.mendings(doubts) if doubts < 2 + is_equation else ():
            if proof := search.certified(mended):
                return found | {"edit": [*edit], "mended": proof}
        is_defined = self.is_described or may_be_defined(step, unread)
        return found if self.is_closed and doubts < 2 and not (is_opaque or is_defined) else None

    def _holds_in_bits(self) -> bool:
        in_bits = re.sub(r"\\log(?![_a-z])", r"\\log_2 ", self.text)
        return in_bits != self.text and bool(
            self.search.proof(in_bits, "skeleton", self.search.glance)
        )

    def mendings(self, doubts: int) -> Iterator[tuple[Edit, Reading]]:
        """The edits that outweigh the doubts, and with which it follows."""
        search, proofs = self.search, 0
        for edit, near, way in self._candidates():
            if self._weight(edit, near, way, False) > doubts:
                left = seconds_to(self.deadline)
                mended = search.proof(edit.of(self.text), way, search.glance)
                self.deadline, proofs = deadline_after(left), proofs + 1
                if mended and self._weight(edit, mended.premises, way, True) > doubts:
                    yield edit, mended
                if proofs >= _MOST_PROOFS:
                    return

    def _candidates(self) -> Iterator[tuple[Edit, Sequence[Premise], Way]]:
        """By the skeleton, then under its operators, and then with what is said of functions."""
        search, seconds = self.search, self.search.timeout * _FOR_EDITS
        ways = [x for x in _WAYS if search.read(self.text, [], x)]
        for way in dict.fromkeys((*ways[:1], *ways[-1:])):
            fitting, close = (search.selections(way, x)[:-3:-1] for x in (False, True))
            both = [x for x in search.premises if x in (*fitting[0], *close[0])]
            for near in dict.fromkeys(map(tuple, (both, *fitting, *close, []))):
                printed = search.read(self.text, near, way)
                if printed and (screen := Screen(printed.claim)).own:
                    self.deadline = deadline_after(seconds / (1 + (way != "skeleton")))
                    if way == "skeleton" or screen.refutes(printed.claim):
                        yield from ((x, near, way) for x in self._screened(screen, near, way))
                    break
        said, self.deadline = search.selections("full", True)[-1], deadline_after(seconds / 4)
        if any(_OF_FUNCTIONS.search(x.text) and self._is_about_a_call(x) for x in said) or not ways:
            for edit in sorted(self.edits, key=lambda x: x.kind != "relation"):
                if (claim := self._claim(edit, said, "full")) and not search.example(claim):
                    yield edit, said, "full"

    def _is_about_a_call(self, premise: Premise) -> bool:
        calls = (re.split(r"_|\(|\\left", x)[0] for x in symbols_in(self.text) if x.endswith(")"))
        return any(letters_of(x) & letters_of(premise.text) for x in calls)

    def _claim(self, edit: Edit, premises: Sequence[Premise], way: Way) -> Claim | None:
        if (key := (edit, (*premises,), way)) not in self.claims and not is_past(self.deadline):
            reading = self.search.read(edit.of(self.text), premises, way)
            self.claims[key] = reading and reading.claim
        return self.claims.get(key)

    def _screened(self, screen: Screen, near: Sequence[Premise], way: Way) -> Iterator[Edit]:
        """The edits that no point of these premises refutes."""
        equations = [x for x in near if relation_of(x.text) == "eq"]
        definitions = [x for x in equations if x.kind == "definition"]
        fewer: list[Sequence[Premise]] = [[], definitions, equations]
        known = (x for x in fewer if screen.knows(self._claim(_NO_EDIT, x, way)))
        unfolding, loose = next(known, near), screen.loose_atoms()
        self.deadline = share(self.deadline, 1 / (1 + 2 * bool(loose)))
        general = frozenset[str]().union(*(letters_of(x.text) for x in near if x.general))
        if not loose and way == "skeleton" and (bare := self._claim(_NO_EDIT, [], way)):
            self.is_closed = screen.is_closed(bare) and bool(near or not self.search.premises)

        def claim_of(edit: Edit) -> Claim | None:
            """All premises are read again only if they may tell of a new atom."""
            if screen.knows(own := self._claim(edit, unfolding, way)) or unfolding is near:
                return own
            start, end = [(0, 0), *edit.terms(self.text)][-1]
            is_told = general & letters_of(edit.within(self.text, start, end)) - INDICES
            is_worth = edit.kind == "index" or self.edits.get(edit, 0) >= _LONG
            return self._claim(edit, near, way) if is_told and is_worth else None

        likely = [x for x in self.edits if self._is_likely(x, loose)]
        first = [x for x in likely if self.edits[x] or x.kind in ("sign", "index", "exponent")]
        solved = () if loose else self._solved(screen, claim_of)
        for edit in chain(first, solved, (x for x in likely if x not in first)):
            if (claim := claim_of(edit)) and not screen.refutes(claim):
                yield edit

    def _is_likely(self, edit: Edit, loose: int) -> bool:
        """A loose atom must change, or turn its sign. Numbers and factors are solved for."""
        if edit.kind == "relation" or (edit.kind == "sign" and len([*edit.terms(self.text)]) < 2):
            return True
        if self.edits[edit] or edit.kind in ("copy", "index"):
            return loose <= _MOST_LOOSE + bool(self.edits[edit])
        return not loose and edit.kind not in ("number", "factor")

    def _solved(self, screen: Screen, claim_of: Callable[[Edit], Claim | None]) -> Iterator[Edit]:
        empty = [*blanks(self.text)]
        empty += repeated(empty, self.text)
        bare = (x for x in symbols_in(self.text) if not {*"_("} & {*x})
        names = {name: re.sub(r"^\{(.*)\}$", r"\1", x) for x in bare for name in letters_of(x)}
        for blank in sorted(empty, key=lambda x: x.kind != "number"):
            if claim := claim_of(filled(blank, str(UNKNOWN))):
                symbols = names if blank.kind == "factor" else {}
                values = screen.solutions(claim, guesses(blank, self.text), symbols)
                for value in dict.fromkeys(islice(values, 3)):
                    edit = filled(blank, value)
                    if not letters_of(value):
                        yield edit
                    elif not blank.new.removeprefix(f"{BLANK} ").startswith(value):  # or a square
                        yield edit._replace(kind="copy")

    def _weight(self, edit: Edit, premises: Sequence[Premise], way: Way, is_shown: bool) -> int:
        """How unlikely it is that the edit would mend a true link. Until it is shown, at most."""
        text, used = edit.of(self.text), premises if is_shown else ()
        terms, is_equation = spelt_terms(text), relation_of(text) == "eq"
        rest = [x for x in terms if x[1] not in _cancelled(text)]
        is_plain = not is_equation or edit.kind in ("index", "copy") or len(terms) < 5
        if (not rest and is_plain) or any(map(is_a_zero, sums_in(text))):
            return 0  # nobody writes a = a
        if self.is_described and edit.is_repeated:
            return 0
        is_restated = any({*spelt_terms(x.text)} == {*terms} for x in premises)
        may_be_the_step = edit.kind == "copy" and (is_restated or not self._is_slight(edit))
        if is_equation:
            return (
                3 - (bool(used) or edit.kind == "index") - may_be_the_step * (1 + self.is_described)
            )
        facts = [x for x in used if x.kind != "hypothesis" or not _A_SIGN.search(x.text)]
        if edit.kind == "relation":  # it may be a case of equality
            lines = (relation_of(x.text) for x in used if x.kind == "line")
            is_exact = _AN_EXTREMUM.search(text) or "eq" in lines
            is_a_bound = len(rest) < 3 and any(x.isdigit() for _, x in rest)
            return 2 - bool(is_a_bound or (relation_of(self.text) == "eq" and is_exact))
        is_copied = len({x for x, _ in rest}) > 1 and _cancelled(text) - _cancelled(self.text)
        is_sharp = is_restated or is_copied or self._is_tight(text, premises, way)
        is_idle = is_shown and not facts and (len(terms) < 3 or _A_PROBABILITY.search(text))
        return 2 - bool(is_idle or facts[_MOST_FACTS:]) if is_sharp and not may_be_the_step else 0

    def _is_tight(self, text: str, used: Sequence[Premise], way: Way) -> bool:
        """Whether the edited link can be an equality where the printed one fails."""
        tight = Premise(with_relation(text, "="), _NOWHERE, "hypothesis")
        there = self.search.read(self.text, [*used, tight], way)
        return bool(there and self.search.example(there.claim))

    def _is_slight(self, edit: Edit) -> bool:
        """Whether it replaces a symbol that is named nowhere else, or puts a lost one back."""
        after = Counter(map(plainly, symbols_in(edit.of(self.text))))
        gone = Counter(map(plainly, symbols_in(self.text))) - after
        named = {*after}.union(*(map(plainly, symbols_in(x.text)) for x in self.search.premises))
        return named.isdisjoint(gone) if gone else self.edits.get(edit, 0) >= _LONG


def _cancelled(link: str) -> set[str]:
    """The terms that stand on both sides."""
    terms = spelt_terms(link)
    return {x for sign, x in terms if (not sign, x) in terms}
