"""A condition on `a[t]` holds for every index."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from flint import fmpq

from ...kernel.binders import abstract, apply
from ...kernel.terms import REAL, ZERO, Term, conjuncts, make, subterms, var
from .items import Item, is_name, letters
from .source import Source
from .spelling import spell


@dataclass
class Condition:
    term: Term
    place: Item
    stated: frozenset[Term] = frozenset()  # the indices that its text says "for all" of


def quantify(goal: Term, conditions: list[Condition], upper_limits: set[Term]) -> list[Condition]:
    """Bind each condition's index. A range for it is dropped, where that changes nothing."""
    own = [_index(condition, upper_limits) for condition in conditions]
    indices: dict[Source, list[Term | None]] = {}  # a range counts only in the same text
    for condition, index in zip(conditions, own, strict=True):
        indices.setdefault(condition.place.source, []).append(index)
    result = []
    for condition, index in zip(conditions, own, strict=True):
        term = condition.term
        ranged = [
            other
            for other in indices[condition.place.source]
            if other in term.variables
            and (other not in goal.variables or other in condition.stated)
        ]
        if index is not None:
            result.append(replace(condition, term=make("forall", abstract(index, term))))
        elif not ranged:
            result.append(condition)
        elif not _is_harmless(term, ranged[0], goal, conditions):
            raise condition.place.unsupported(
                "a condition on a sequence holds for every index, "
                "and this range leaves out some that are used"
            )
    return result


def _index(condition: Condition, upper_limits: set[Term]) -> Term | None:
    places = [part.args[1] for part in subterms(condition.term) if part.op == "apply"]
    named = [part for part in subterms(*places) if part.op == "var" and part.type == REAL]
    # Beside a sum up to n, a[n] is its last entry.
    free = [x for x in named if x in condition.stated or x.value == "t" or x not in upper_limits]
    if len(free) > 1:
        raise condition.place.unsupported("a condition on a sequence may have one index only")
    return free[0] if free else None


def _is_harmless(bounds: Term, index: Term, goal: Term, conditions: list[Condition]) -> bool:
    """Whether each entry that the problem uses has its index within `bounds`."""
    if bounds.op == "integer":
        return bounds.args[0] is index
    others = [condition.term for condition in conditions if index not in condition.term.variables]
    used = [span for part in (goal, *others) for span in _spans(part, {})]
    for link in conjuncts(bounds):
        if link.op not in ("le", "ge"):
            return False
        low, high = link.args if link.op == "le" else reversed(link.args)
        if high is index:
            if not all(_at_most(low, first) for first, _ in used):
                return False
        elif low is not index or not all(_at_most(last, high) for _, last in used):
            return False
    return True


def _at_most(low: Term, high: Term) -> bool:
    (base, offset), (other_base, other_offset) = _shifted(low), _shifted(high)
    return base is other_base and offset <= other_offset


def _shifted(term: Term) -> tuple[Term, fmpq]:
    """`term` as something plus a number."""
    if term.op == "num":
        return ZERO, term.value
    if term.op not in ("add", "sub") or term.args[1].op != "num":
        return term, fmpq(0)
    base, offset = _shifted(term.args[0])
    return base, offset + term.args[1].value * (1 if term.op == "add" else -1)


def _span(index: Term, ranges: dict[Term, tuple[Term, Term]]) -> tuple[Term, Term]:
    base, offset = _shifted(index)
    first, last = ranges.get(base, (base, base))
    return first + offset, last + offset


def _spans(term: Term, ranges: dict[Term, tuple[Term, Term]]) -> Iterator[tuple[Term, Term]]:
    """The first and last index at which each entry in `term` is used."""
    if term.op == "apply":
        yield _span(term.args[1], ranges)
    if term.op == "sum":
        summand, low, high = term.args
        index = var(f"#{len(ranges)}")
        span = _span(low, ranges)[0], _span(high, ranges)[1]
        yield from _spans(apply(summand, index), {**ranges, index: span})
    else:
        for arg in term.args:
            yield from _spans(arg, ranges)


def with_general_term(items: list[Item]) -> tuple[list[Item], str | None]:
    """Turn `a_1, ..., a_n > 0` into `a_i > 0 and 1 <= i <= n`, and give the index."""
    dots = next((place for place, item in enumerate(items) if item.kind == "dots"), 0)
    last = items[dots + 2 : dots + 5]
    if not dots or len(last) < 3 or not is_name(last) or last[1].kind != "_":
        return items, None
    start = dots
    while start >= 4 and spell(items[start - 4 : start - 2]) == spell(last[:2]):
        start -= 4
    listed = [spell(items[place : place + 1]) for place in range(start + 2, dots, 4)]
    index = next((letter for letter in "ijkl" if letter not in letters(items)), None)
    if listed not in (["0"], ["1"], ["0", "1"], ["1", "2"]) or index is None:
        return items, None

    def made(kind: str, text: str) -> Item:
        return replace(items[dots], kind=kind, text=text)

    letter, below = made("letter", index), made("relation", "le")
    limits = [made("link", "and"), items[start + 2], below, letter, below, last[2]]
    return [*items[:start], *last[:2], letter, *items[dots + 5 :], *limits], index
