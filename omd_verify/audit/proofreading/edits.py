"""The small changes to a link that undo a usual slip, the likeliest first."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import pairwise, permutations, takewhile
from operator import eq
from typing import NamedTuple

from ...errors import InputError
from ...notation.syntax.clauses import formula_items, is_relation
from ...notation.syntax.items import (
    Item,
    Items,
    ends_operand,
    has_terms,
    inside,
    letters,
    split,
    term_end,
    walk,
)
from ...notation.syntax.nesting import pair_bars
from ...notation.syntax.source import sources
from ...notation.syntax.spelling import spell

_OPPOSITES = {"eq": (r"\le", r"\ge"), "le": (r"\ge",), "ge": (r"\le",), "lt": (">",), "gt": ("<",)}
KINDS = ("sign", "index", "number", "exponent", "factor", "fraction", "copy", "relation")
BLANK = "□"
_AN_INDEX = re.compile(r"(\(?)([a-z]=)?(?=.)([ijkmnstKNT])?([-+]?\d)?(\)?)")
_MOST_COPIES, _MOST_MISCOPIED = 10, 6
_A_COMMAND = re.compile(r"\\[a-z]+")
_QUOTED = 32  # characters
_SIZES = re.compile(r"\\(?:left|right|[bB]igg?[lr]?)(?![a-z])")


class Edit(NamedTuple):
    kind: str
    start: int
    end: int
    new: str
    is_repeated: bool = False  # it is one change at several places

    def of(self, text: str) -> str:
        gap = " " * bool(_A_COMMAND.fullmatch(self.new))
        return f"{text[: self.start]}{self.new}{gap}{text[self.end :]}"

    def within(self, text: str, start: int, end: int) -> str:
        return self.of(text[:end])[start:]

    def in_words(self, text: str) -> str:
        """It quotes a whole term around the change."""
        outer = [x for side in sides_of(text) for x in terms_of(side)]
        outer = [x for x in outer if x[0].at < self.end and self.start < x[-1].end]
        whole = (outer[0][0].at, outer[-1][-1].end) if outer else (self.start, self.end)
        spans = [*self.terms(text)] or [whole]
        start, end = next((x for x in spans if len(plainly(text[slice(*x)])) < _QUOTED), spans[-1])
        old, new = text[start:end], self.within(text, start, end)
        count = text.count(old) * (self.kind != "relation")
        place = f" (occurrence {text[:end].count(old)} of {count})" * (count > 1)
        return f"`{plainly(new)}` in place of `{plainly(old)}`{place}"

    def terms(self, text: str) -> Iterator[tuple[int, int]]:
        """Where those around it begin and end, from the outermost inward."""
        waiting = [*sides_of(text)]
        while waiting:
            for term in terms_of(waiting.pop()):
                if term[0].at <= self.start and self.end <= term[-1].end and letters(term):
                    is_signed = term[0].kind in ("+", "-") and term[0].at < self.start
                    yield term[is_signed].at, term[-1].end
                    waiting = [x.items for y, x in pairwise([term[0], *term]) if y.kind != "_"]


def plainly(latex: str) -> str:
    return " ".join(_SIZES.sub("", latex).split())


def terms_of(side: Items) -> Iterator[Items]:
    start = 0
    while start < len(side):
        yield side[start : (start := term_end(side, start))]


def sides_of(text: str) -> list[list[Item]]:
    return _sides(text)[0]


def sums_in(text: str) -> list[Items]:
    """Its sides, and what stands in each bracket."""
    sides = sides_of(text)
    return [*sides, *(x.items for side in sides for x in _outside_scripts(side) if x.items)]


def spelt_terms(text: str) -> list[tuple[bool, str]]:
    """Each term of a relation, and whether it is added once all are on the left."""
    return [
        ((term[0].kind == "-") == bool(place), spell(term[term[0].kind in ("+", "-") :]))
        for place, side in enumerate(sides_of(text))
        for term in terms_of(side)
    ]


def relation_of(text: str) -> str:
    return "".join(x.text for x in _sides(text)[1])


def with_relation(text: str, sign: str) -> str:
    relations = _sides(text)[1]
    return Edit("", relations[0].at, relations[0].end, sign).of(text) if relations else text


def symbols_in(text: str) -> Iterator[str]:
    """Each letter with its subscript and arguments, as it is written."""
    return (text[x[0].at : x[-1].end] for x in _symbols(text, ("_",)))


def _symbols(text: str, marks: Sequence[str] = ("_", "^")) -> Iterator[Items]:
    waiting = [*sides_of(text)]
    for items in waiting:
        for place, item in enumerate(items):
            if place and items[place - 1].kind in marks:
                continue
            waiting.append(item.items)
            end = place + 1 + 2 * any(x.kind in marks for x in items[place + 1 : -1][:1])
            if item.kind in ("letter", "word"):
                yield items[place:end]
                if items[end:] and items[end].is_group("("):
                    yield items[place : end + 1]


@lru_cache(1024)
def _sides(text: str) -> tuple[list[list[Item]], list[Item]]:
    try:
        return split(_paired(formula_items(sources([text], from_tex=True)[0])), is_relation)
    except InputError:
        return [], []


def _paired(items: Items) -> list[Item]:
    with suppress(InputError):
        items = pair_bars(items)
    found: list[Item] = []
    for item in items:
        if found and found[-1].text == "frac" and item.kind == "number" and item.text[1:]:
            found.append(replace(item, text=item.text[0], end=item.at + 1))  # as in \frac12
            item = replace(item, text=item.text[1:], at=item.at + 1)
        found.append(replace(item, items=_paired(item.items)))
    return found


def continuation(link: str) -> str:
    """Without its left side."""
    relations = _sides(link)[1]
    return link[relations[0].at :] if len(relations) == 1 else link


def edits(text: str, nearby: Sequence[str] = ()) -> dict[Edit, int]:
    """Each with the length of the term that it makes as it stands elsewhere. The longest first."""
    others = _squeezed("|".join(nearby))

    def likeness(edit: Edit) -> int:
        seen = f"{others}|{_squeezed(text[: edit.start])}|{_squeezed(text[edit.end :])}"
        terms = (_squeezed(edit.within(text, *x)) for x in edit.terms(text))
        copied = max((len(x) for x in terms if x[3:] and x in seen), default=0)
        return 11 * (relation_of(text) != "eq") if edit.kind == "relation" else copied

    sides, relations = _sides(text)
    relations = [*relations, *(x for side in sides for x in walk(side) if x.kind == "relation")]
    found = [x for side in sides[::-1] for x in _within(side, text)]
    found += [*repeated(found, text), *_copied(text, nearby), *_renamed(text)]
    found += (filled(x, y) for x in blanks(text) for y in guesses(x, text))
    for one in (x for x in relations if x is relations[0] or x.text != "eq"):
        found += [Edit("relation", one.at, one.end, x) for x in _OPPOSITES.get(one.text, ())]
    distinct = {_squeezed(x.of(text)): x for x in found[::-1]}
    ranks = {x: likeness(x) for x in [*distinct.values()][::-1]}
    return {x: ranks[x] for x in sorted(ranks, key=lambda x: (-ranks[x], KINDS.index(x.kind)))}


def blanks(text: str) -> Iterator[Edit]:
    """Each has `BLANK` for a number, or for a factor of a term or of a side."""
    for side in sides_of(text)[::-1]:
        for items in (side, *(x.items for x in _outside_scripts(side) if x.is_group("([{‖|"))):
            numbers = (x for x in _outside_scripts(items, 0) if x.kind == "number")
            yield from (
                Edit("number", x.at, x.end, BLANK) for x in numbers if x.written().isdecimal()
            )
            is_a_sum = items is side or has_terms(items)
            for term in terms_of(items) if is_a_sum and not any(map(is_relation, items)) else ():
                first = term[term[0].kind in ("+", "-") and len(term) > 1]
                if first.kind != "number":
                    yield Edit(
                        "factor", first.at, term[-1].end, f"{BLANK} {first.written(term[-1])}"
                    )
        if has_terms(side):
            yield Edit("factor", side[0].at, side[-1].end, f"{BLANK} ({side[0].written(side[-1])})")


def guesses(blank: Edit, text: str) -> dict[str, float]:
    """What may have been meant, in LaTeX and as a number."""
    if blank.kind == "factor":
        is_signed = text[: blank.start].rstrip().endswith(("+", "-"))
        return {"2": 2, r"\frac{1}{2}": 0.5} | ({} if is_signed else {"-1": -1})
    n = int(re.split(r"\D", text[blank.start : blank.end])[0])
    return {str(x): x for x in sorted({1, n - 1, n + 1, 2 * n, n // 2} - {0, n})}


def filled(blank: Edit, value: str) -> Edit:
    if blank.kind == "number":
        return blank._replace(new=blank.new.replace(BLANK, f"{{{value}}}" if value[1:] else value))
    kind, factor = ("sign", "-") if value == "-1" else (blank.kind, rf"{value} \cdot ")
    return blank._replace(kind=kind, new=blank.new.replace(f"{BLANK} ", factor))


def _outside_scripts(items: Items, depth: int = 9) -> Iterator[Item]:
    """But for exponents."""
    for before, item in pairwise([*items[:1], *items]):
        if before.kind != "_" and (
            before.kind != "^" or (letters([item]) and not _is_an_index(item))
        ):
            yield item
            yield from _outside_scripts(item.items, depth - 1) if depth else ()


def _squeezed(text: str) -> str:
    return re.sub(r"[{}\s]|\\[,;!]", "", plainly(text))


def _within(items: Items, text: str) -> Iterator[Edit]:
    for place, item in enumerate(items):
        before = items[place - 1].kind if place else ""
        last = place + 2 * ([x.kind for x in items[place + 1 : -1][:1]] == ["_"])
        after = "".join(x.text for x in items[last + 1 : last + 2])
        if item.kind in ("+", "-") and before not in ("^", "_"):
            is_binary = ends_operand(items, place - 1)
            yield Edit("sign", item.at, item.end, "-" if item.kind == "+" else "+" * is_binary)
        elif before == "_" or (_is_an_index(item) and (before == "^" or item.is_group("("))):
            is_of_a_norm = before == "_" and items[place - 2].is_group("‖")
            yield from () if is_of_a_norm else _of_an_index(item, text)
            continue
        elif before == "^" and spell(inside(item)).isdigit():
            n = int(spell(inside(item)))
            for x in sorted({n - 1, n + 1, 2 * n, n // 2} - {0, n}):
                yield Edit("exponent", items[place - 1].at, item.end, f"^{{{x}}}" * (x > 1))
            continue
        elif (item.is_group("‖(|") or item.kind == "letter") and not {"^", "_"} & {before, after}:
            end = items[last].end
            yield from [Edit("exponent", item.at, end, f"{text[item.at : end]}^2")] * (after != "(")
        if item.text == "frac" and items[place + 2 :]:
            top, bottom = (
                re.sub(r"^\{(.*)\}$", r"\1", x.written()) for x in items[place + 1 :][:2]
            )
            yield Edit("fraction", item.at, items[place + 2].end, rf"\frac{{{bottom}}}{{{top}}}")
        if item.text == "sqrt" and items[place + 1 :]:
            root = items[place + 1]
            yield Edit("exponent", item.at, root.end, f"({root.written()})")
        if item.items:
            yield from _within(item.items, text)


def _is_an_index(script: Item) -> bool:
    return bool(letters([script]) and _AN_INDEX.fullmatch(spell(inside(script))))


def _of_an_index(script: Item, text: str) -> Iterator[Edit]:
    """Or of a limit of a sum."""
    if not (found := _AN_INDEX.fullmatch(spell(inside(script)))):
        return
    opening, bound, letter, offset, closing = found.groups("")
    for shift in (int(offset or 0) + x for x in (1, -1)):
        if -2 * bool(letter) <= shift <= 2:
            value = f"{letter}{shift:+}" if letter and shift else letter or str(shift)
            new = f"{opening}{bound}{value}{closing}"
            is_short = len(new) == 1 and not text[script.end :][:1].isalpha()
            is_bare = is_short or script.is_group("(")
            yield Edit("index", script.at, script.end, new if is_bare else f"{{{new}}}")


def repeated(found: Sequence[Edit], text: str) -> Iterator[Edit]:
    """The same change wherever it fits on one side, or on both."""
    middle = next((x.at for x in _sides(text)[1]), 0)
    alike = defaultdict(list)
    for x in sorted(found, key=lambda x: -x.start):
        for side in (x.start < middle, None):
            alike[x.kind, _squeezed(text[x.start : x.end]), _squeezed(x.new), side].append(x)
    for last, *others in (x for x in alike.values() if x[1:]):
        whole = reduce(lambda edited, x: x.of(edited), (last, *others), text[: last.end])
        yield Edit(last.kind, others[-1].start, last.end, whole[others[-1].start :], True)


def _renamed(text: str) -> Iterator[Edit]:
    """An index that nothing binds becomes another of the link, throughout a side or both."""
    own = [x for side in sides_of(text) for x in walk(side) if x.written() in (*"ijkst",)]
    for old, new in permutations(sorted({x.written() for x in own}), 2):
        found = [Edit("index", x.at, x.end, new) for x in own if x.written() == old]
        if not re.search(rf"_\{{\s*{old}\s*(?:=|\\in)", text):
            yield from repeated(found, text) if found[1:] else found


def _copied(text: str, nearby: Sequence[str]) -> list[Edit]:
    """A part that stands nowhere else becomes one that differs from it in one short stretch."""
    parts = [x for one in (text, *nearby) for x in _parts(one)]
    counts, found = Counter(x for _, x in parts), {}
    for part, own in (x for x in _parts(text) if counts[x[1]] == 1):
        for model, other in parts:
            start = _in_common(own, other)
            shared = start + _in_common(own[start:][::-1], other[start:][::-1])
            differing = max(len(own), len(other)) - shared
            is_nested = _is_within(part, model) or _is_within(model, part)
            is_slight = shared > 1 and 0 < differing <= min(shared, _MOST_MISCOPIED)
            if is_slight and not is_nested and len([*terms_of(part)]) == len([*terms_of(model)]):
                is_numeric = [*filter(_is_a_name, own)] == [*filter(_is_a_name, other)]
                edit = Edit(
                    "number" if is_numeric else "copy",
                    part[0].at,
                    part[-1].end,
                    model[0].written(model[-1]),
                )
                found[edit] = differing / shared
    return sorted(found, key=found.__getitem__)[:_MOST_COPIES]


def _is_a_name(sign: str) -> bool:
    return not (sign.isdigit() or sign in ("frac", "^", "+", "-", "("))


def _in_common(one: Sequence[str], other: Sequence[str]) -> int:
    """How many signs they begin with alike."""
    return len([*takewhile(bool, map(eq, one, other))])


def _is_within(part: Items, whole: Items) -> bool:
    is_beside = part[0].source is whole[0].source
    return is_beside and whole[0].at <= part[0].at and part[-1].end <= whole[-1].end


@lru_cache(256)
def _parts(text: str) -> list[tuple[Items, tuple[str, ...]]]:
    """Its terms, brackets and symbols, each with its signs in a row."""
    sums = sums_in(text)
    terms = (x[x[0].kind in ("+", "-") :] for one in sums for x in terms_of(one))
    found = {(x[0].at, x[-1].end): x for x in (*sums, *terms, *_symbols(text)) if x}
    return [(x, tuple(y.text for y in walk(x) if not y.is_group("{"))) for x in found.values()]
