"""Choose each link's premises from what is in force and what it cites."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from typing import Any

from ....notation.names import GREEK
from ...proofreading.steps import Premise, Step
from .declarations import ANY_NORM
from .names import INDICES, defined_by, subjects_of, symbols_of
from .scope import TYING_NOTHING, Draft, Entry, Part
from .walk import Walk

MAX_LINES, MAX_OTHERS = 12, 40  # for one link

_NEEDS_A_MEANING = re.compile(r"\*$|^[A-Z][a-z]{2}|_(bar|hat|tilde)")
_A_MEAN = re.compile(r"\\Pr\b|\\math(?:bb|bf) ?\{?[EP]\}?")
_A_DUAL_NORM = re.compile(r"(\||Vert) ?(\^\{?\w\}?)?_\{? ?(\*|\\star|\\ast)")
# What a reason may name, and what a premise then has to look like.
_NEEDS = {
    r"definition|update|construction|choice of": "definition",
    r"assumption|hypothesis": "hypothesis",
    r"optimality|minimi[sz]er": r"arg\W*m|minimises|partial",
    r"convexity": "convex",
    r"smoothness|Lipschitz": "smooth|Lipschitz",
    r"independen|unbiased|martingale|measurab|zero.mean": "independent|unbiased|martingale",
}


class Premises:
    def __init__(self, walk: Walk, declared: Sequence[Entry]) -> None:
        self.walk, self.declared = walk, declared
        self.in_force = lru_cache(256)(self._in_force)
        self.dual_norm = lru_cache(16)(_dual_norm)
        self.definitions: dict[str, list[Entry]] = defaultdict(list)
        for entry in walk.defined:
            for symbol in entry.subjects:
                self.definitions[symbol].append(entry)
        # An assumption that some result cites is a standing one only if all that cite any do.
        cited = [{*map(walk.part_of, x.cites)} for x in walk.parts if x.kind == "result"]
        own = [*filter(None, ({x for x in xs if x and x.kind == "assumption"} for xs in cited))]
        standing = set.intersection(*own) if own[1:] else set()
        self.optional = {x for some in own for x in some} - standing

    def step(self, draft: Draft) -> Step:
        step = Step(draft.text, (), draft.is_assumed, draft.unread, reason=draft.reason[:200])
        step = replace(step, chain=draft.chain[0].id or draft.id)
        if draft.is_assumed or draft.unread:
            return step
        entries, gaps, part = [*self.in_force(draft), *draft.proof], list(draft.gaps), draft.part
        entries, cited, results = _at_all_outcomes(draft, entries), list[Entry](), list[Entry]()
        others = [*part.cites * bool(part.scope), *draft.mentioned]
        for label in dict.fromkeys([*draft.cited, *others]):
            found = list(self._cited(label, draft, entries))
            found = [x for x in found if x.kind != "gap" or label in draft.cited or x.subjects]
            cited += found * (label in draft.cited)
            if label in draft.cited and not found and self.walk.part_of(label) is not part:
                gaps.append(f"nothing was read from `{label}`, which it cites")
            for entry in (x for x in found if x not in entries):
                entries = [x for x in entries if not entry.key or x.key != entry.key]
                (results if entry.kind == "line" else entries).append(entry)
        if (dual := self.dual_norm(part)) and all(x.key != "norm" for x in entries):
            entries.append(Entry("hypothesis", ANY_NORM, dual.source, part, key="norm"))
        before = (x for x in entries[::-1] if x.links and x.links[0].chain is not draft.chain)
        cited += takewhile(lambda x: x.must_hold, before)
        chosen = _bearing(draft.text, entries, [*cited, *results[:MAX_LINES]])
        gaps += self._gaps(draft, entries, chosen)
        premises: dict[object, Premise] = {}
        for x in (x for x in chosen if x.text and x.kind != "gap"):
            *through, claim = [link.id for link in x.links if link.id] or [""]
            kind: Any = "result" if x in results else x.kind
            premise = Premise(x.text, x.source, kind, claim, x.general, x.provided, x in cited)
            premise = replace(premise, through=(*through,), must_hold=x.must_hold)
            premises.setdefault((x.text, x.general, x.provided), premise)
        return replace(step, premises=(*premises.values(),), gaps=(*dict.fromkeys(gaps),))

    def _in_force(self, draft: Draft) -> list[Entry]:
        """The assumptions and algorithms that a result names replace the standing ones."""
        part, walk = draft.part, self.walk
        borrowed = [x for x in map(walk.part_of, part.borrows) if x and x.scope]
        labels = [*part.cites, *part.uses] * bool(part.scope)
        labels += (y for x in borrowed for y in x.cites)
        found = [walk.labelled[x] for x in labels if x in walk.labelled]
        found = [x for x in found if x[0].kind in ("assumption", "algorithm")]
        named = [entry for _, entries in found for entry in entries]
        named += (x for other in borrowed for x in other.setting if x.part is other)
        keys = {x.key for x in named if x.key}
        own = {x.key for x in draft.entries if x.key and x.part is part}
        kinds, entries = {x.kind for x, _ in found}, [x for x in named if x.key not in own]
        for x in draft.entries:
            is_replaced = x.key in keys or (x.part.kind == "algorithm" and "algorithm" in kinds)
            if x.part is part or not (is_replaced or x.part in self.optional):
                entries.append(x)
            elif x.part in self.optional and "assumption" not in kinds and x.text:
                entries.append(x.as_gap("is an assumption that is not cited"))
        declared = [x for x in self.declared if not x.key or x.key not in own]
        keys = {x.key for x in declared if x.key}
        return [*dict.fromkeys([*(x for x in entries if x.key not in keys), *declared])]

    def _cited(self, label: str, draft: Draft, here: list[Entry]) -> Iterator[Entry]:
        part, entries = self.walk.labelled.get(label, (draft.part, []))
        is_own, is_whole = part is draft.part, label in part.labels
        goals = {x.text for x in draft.part.conclusions} if part.scope else set()
        for entry in entries:
            is_later = entry.serial > draft.serial and (is_own or part.kind in ("text", "proof"))
            is_a_goal = any(x.is_conclusion and (is_own or x.text in goals) for x in entry.links)
            if entry in here:
                yield entry
            elif is_later or is_a_goal or (is_own and entry.kind != "line"):
                continue
            elif entry.kind == "line":
                if part.position <= draft.part.position or not self._rests_on(part, draft.part):
                    yield from self._as_a_result(entry, here)
            # The hypothesis of another result counts only where this one's statement takes it over.
            elif not part.scope or (not is_whole and (entry.key or label in draft.part.cites)):
                yield entry

    def _rests_on(self, part: Part, other: Part) -> bool:
        reached = [part]
        for current in reached:
            used = dict.fromkeys(map(self.walk.part_of, (*current.uses, *current.borrows)))
            reached += [x for x in used if x and x not in reached and len(reached) < 200]
        return other in reached or len(reached) >= 200

    def _as_a_result(self, line: Entry, here: list[Entry]) -> Iterator[Entry]:
        """A line from elsewhere holds under what was in force there, and is not here."""
        there = [x for x in self.in_force(line.links[-1]) if x.kind != "line"]
        lacking = set(there) - set(here)
        context = _context(line, there)
        gaps = (x for x in lacking if x.kind == "gap" and x.part is line.part)
        is_vague = any(not x.subjects or x.subjects & line.free for x in gaps)
        needed, shared = ([x for x in context if (x in lacking) == y] for y in (True, False))
        stated = (x for x in needed if x.part is line.part and not (x.key and x.general))
        described = (x.subjects for x in there if x.kind == "gap" and x.part is line.part)
        own = (line.free & set("abuvwxyz")).difference(*described)
        own = own.union(*(x.subjects for x in stated))
        own -= {x for x in own if x[-1] in "*_" or any(y.pins([x]) for y in shared)}
        known = {x.as_a_condition for x in here}
        needed = [x for x in needed if x.text]
        texts = {x.as_a_condition: x.text for x in needed if x.as_a_condition in known}
        provided = (texts.get(x, x) for x in (*line.provided, *(x.as_a_condition for x in needed)))
        general = line.general if is_vague else line.general | own
        yield replace(line, general=general, provided=(*dict.fromkeys(provided),))
        if is_vague:
            why = f"not all of the result at {line.source} was read"
            yield Entry("gap", why, line.source, line.part)

    def _gaps(self, draft: Draft, entries: list[Entry], chosen: list[Entry]) -> Iterator[str]:
        own = symbols_of(draft.text).free
        symbols = own.union(*(x.free - x.general for x in chosen if x.key and x.subjects & own))
        symbols -= {y for x in chosen if x.is_declared for y in x.subjects}
        # What a result itself says of a symbol settles what the text around it left open.
        unsaid = symbols - {y for x in chosen if x.part is draft.part for y in x.subjects}
        settled = INDICES.union(*(x.subjects for x in chosen if x.key))
        for gap in (x for x in reversed(entries) if x.kind == "gap"):
            if gap.is_in_words and gap.subjects <= settled:
                continue
            if not gap.subjects or gap.subjects & (symbols if gap.part is draft.part else unsaid):
                yield gap.text
        introduced = frozenset[str]().union(*(x.subjects for x in entries))
        left, _, right = draft.text.partition(" = ")
        named = subjects_of(left * bool(right and defined_by(left) and draft is draft.chain[0]))
        for symbol in sorted(own - introduced):
            earlier = bisect(self.definitions[symbol], draft.serial, key=lambda x: x.serial)
            found = self.definitions[symbol][earlier - 1] if earlier and symbol[1:] else None
            if found and _may_be_meant(found, draft):
                yield f"`{found.text}` at {found.source} may be meant"
            elif (_NEEDS_A_MEANING.search(symbol) and symbol.rstrip("_") not in GREEK) or (
                symbol in named and symbol not in symbols_of(right).free
            ):
                yield f"nothing defines {symbol.rstrip('_')}"
        said = " ".join(f"{x.kind} {x.text}" for x in chosen)
        for reason, needed in _NEEDS.items():
            if (word := re.search(reason, draft.reason, re.I)) and not re.search(needed, said):
                yield f"no premise was found for the reason `{word[0]}`"


def _at_all_outcomes(draft: Draft, entries: list[Entry]) -> list[Entry]:
    """A case may be about one outcome, and a mean is over all."""
    averaged = symbols_of("".join(_A_MEAN.split(draft.text)[1:])).stems - TYING_NOTHING
    own = [x for x in entries if x.is_in_a_case and x.stems & averaged]
    own = [x for x in own if x.kind != "gap" and not (x.key and x.general)]
    own = [x for x in own if not (re.search(" is |random", x.text) or _A_MEAN.search(x.text))]
    cases = [x.free - {"T"} for x in entries if x.is_in_a_case and x.kind != "line"]
    are_fixed = (y.islower() and y[-1] != "_" and y not in averaged for x in cases for y in x)
    if all(cases) and all(are_fixed):
        return entries
    return [x.as_gap("may hold at some outcomes only") if x in own else x for x in entries]


def _dual_norm(part: Part) -> Draft | None:
    """A link that has one shows that the norm of the others need not be Euclidean."""
    return next((x for x in part.drafts if _A_DUAL_NORM.search(x.text)), None)


def _context(line: Entry, entries: list[Entry]) -> list[Entry]:
    """What is said of its symbols. That of p bears on p_i, but that of x_t not on x."""
    reached, found = set(line.free), list[Entry]()
    waiting = [x for x in entries if x.kind != "gap" and x.text != ANY_NORM]

    def bears(x: Entry) -> bool:
        own = x.subjects if x.key else x.free - x.general
        wide = {*reached, *(y.rstrip("_") for y in reached)}
        return not own or not wide.isdisjoint(own - TYING_NOTHING or own)

    while more := [x for x in waiting if x not in found and bears(x)]:
        found += more
        reached.update(*(x.free - x.general for x in more))
    return found


def _may_be_meant(definition: Entry, draft: Draft) -> bool:
    """Not a value, nor what is far off. `T_{max}` is another symbol than `T_k`."""
    is_named = "•" in definition.key or definition.key in re.sub(r"[\s{}()]", "", draft.text)
    is_near = draft.part.position - definition.part.position < 20
    return is_named and is_near and len(definition.stems) > 1


def _bearing(text: str, entries: list[Entry], cited: list[Entry]) -> list[Entry]:
    """The cited, the nearest lines that share a symbol, and what is said of all their symbols."""
    reached = set(symbols_of(text).stems)
    ties = reached - TYING_NOTHING or reached
    lines = [x for x in reversed(entries) if x.kind == "line" and x.links and x.stems & ties]
    lines = lines[:MAX_LINES]
    chosen, others = dict.fromkeys(x for x in (*cited, *lines) if x.kind != "gap"), list[Entry]()
    waiting = [x for x in reversed(entries) if x.kind != "gap" and x not in chosen]
    waiting = [x for x in waiting if x.kind != "line" or not x.links]
    for start in ((), chosen):  # what bears on the link itself comes first
        reached.update(*(x.stems for x in start))
        while len(others) < MAX_OTHERS and (more := [x for x in waiting if x.is_tied(reached)]):
            others += more
            waiting = [x for x in waiting if not x.is_tied(reached)]
            reached.update(*(x.stems - x.general for x in more))
    order = {entry: at for at, entry in enumerate(entries)}
    return sorted([*chosen, *others[:MAX_OTHERS]], key=lambda x: -order.get(x, len(order)))
