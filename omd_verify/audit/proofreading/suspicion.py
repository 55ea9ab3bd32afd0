"""Whether a link that fails at an example is a slip: the search for an edit that mends it."""

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...prover.work import deadline_after, is_past
from ..sources import Source
from .doubts import gaps_on, lacks_its_reason, opaque_in, unread_on
from .edits import Edit, edits, relation_of, spelt_terms, with_relation
from .readings import INDICES, Reading, Way, is_a_sort, letters_of
from .steps import Premise

if TYPE_CHECKING:
    from .judging import Proofreader

Evidence = dict[str, Any]
_RELATION = re.compile(r"[=<>]|\\[lg]eq?\b")
_A_PROBABILITY = re.compile(r"Pr|\\math\w+\s*\{?P\b|\bP\s*(?:\\left)?[(\[]")
_FOR_EDITS = 0.16  # of a claim's time
_MOST_EDITS = 50
_WAYS: tuple[Way, ...] = ("skeleton", "peeled", "full")
_NOWHERE = Source(Path(), 0)
_REVERSED = {"le": r"\ge", "lt": r"\ge", "ge": r"\le", "gt": r"\le"}


class Suspicion:
    def __init__(self, search: "Proofreader") -> None:
        self.search, self.step = search, search.step

    def evidence(self, against: Reading, is_opaque: bool) -> Evidence | None:
        """A small change with which it follows, and which outweighs the doubts."""
        step, text = self.step, self.step.text
        is_doubtful = gaps_on(step, text) or unread_on(step, text, against.premises) or is_opaque
        doubts = bool(is_doubtful) + lacks_its_reason(step)
        likely = edits(text, [x.text for x in self.search.premises])[:_MOST_EDITS]
        words = [
            x for x in self.search.premises if not (_RELATION.search(x.text) or is_a_sort(x.text))
        ]
        ways = _WAYS if is_opaque or words or against.way == "full" else _WAYS[:2]
        for way in ways if doubts < 2 or relation_of(text) == "eq" else ():
            deadline = deadline_after(self.search.timeout * _FOR_EDITS / (1 + (way != "skeleton")))
            for edit in likely:
                mended = (
                    None
                    if is_past(deadline)
                    else self.search.proof(edit.of(text), way, self.search.glance)
                )
                is_likely = mended and self._weight(edit, mended) > doubts
                if is_likely and (found := self.search.certified(mended)):
                    example = self.search.about(against) | (
                        self.search.example(against.claim) or {}
                    )
                    return {"suspect": example, "edit": [*edit], "mended": found}
        return None

    def _weight(self, edit: Edit, mended: Reading) -> int:
        """How unlikely it is that this edit would mend a true link.

        3 for an identity, 2 for just what the premises give, 1 if it is tight somewhere.
        """
        printed, text, used = self.step.text, edit.of(self.step.text), mended.premises
        terms, relation = spelt_terms(text), relation_of(text)
        signs = [x for x in used if x.kind != "line" and len(letters_of(x.text) - INDICES) < 2]
        lines = [x for x in used if relation_of(x.text) in _REVERSED and x not in signs]
        copied = {x for x in terms if (not x[0], x[1]) in terms}
        rest = [x for _, x in {*terms} - copied]
        is_a_copy = not rest and (relation != "eq" or edit.kind == "index" or len(terms) < 5)
        if not used and (is_a_copy or (edit.kind == "index" and any(map(str.isdigit, rest)))):
            return 0  # nobody writes a = a, and x_{t+1} - x_t = 0 is no slip
        if relation == "eq":
            return 2 if used or edit.kind == "index" else 3
        if edit.kind == "relation":  # it may be a converse, or a case of equality
            is_restated = any({*spelt_terms(x.text)} == {*terms} for x in used)
            is_new = not (is_restated or any(map(str.isdigit, rest)))
            is_argued = lines or any(not relation_of(x.text) for x in used)
            return 1 + bool(is_new and (is_argued or relation_of(printed) != "eq"))
        exact = [replace(x, text=with_relation(x.text, "=")) if x in lines else x for x in used]
        back = self.search.read(with_relation(text, _REVERSED[relation]), exact, mended.way)
        is_miscopied = rest and copied - {*spelt_terms(printed)}
        if is_miscopied or (
            used and back and self.search.holds(back.claim, self.search.glance / 2)
        ):
            return 2
        tight = Premise(with_relation(text, "="), _NOWHERE, "hypothesis")
        there = self.search.read(printed, [*used, tight], mended.way)
        is_telling = len(terms) > 2 and not (opaque_in(mended) or _A_PROBABILITY.search(text))
        return (1 + is_telling) * bool(there and self.search.example(there.claim))
