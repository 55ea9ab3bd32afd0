"""What nobody writes on purpose. In a link that fails, it marks the slip without a mending."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from ...notation.syntax.items import Items, inside, letters, scripts_end, walk
from ...notation.syntax.spelling import spell
from .edits import plainly, sides_of, terms_of

_BINDERS, _INDICES = ("sum", "prod", "sup", "inf", "max", "min"), frozenset("ijklmnst")


def oddities(text: str) -> list[str]:
    """Each as a sentence. One that both sides have does not explain why the link fails."""
    found = Counter(x for side in sides_of(text) for x in {*_oddities(side)})
    return sorted(x for x in found if found[x] == 1)


def _oddities(side: Items) -> Iterator[str]:
    for items in (side, *(x.items for x in walk(side))):
        if is_a_zero(items):
            yield f"`{plainly(items[0].written(items[-1]))}` subtracts a term from itself."
        for place in range(len(items)):
            letter, end = _bound_at(items, place), scripts_end(items, place + 1)
            if letter and (other := _in_its_place(letter, items[place:end], items[end:])):
                binder = plainly(items[place].written(items[end - 1]))
                yield f"What follows `{binder}` does not depend on {letter}, but on {other}."


def is_a_zero(items: Items) -> bool:
    first, *rest = [*terms_of(items)] or [[]]
    is_twice = [(x[0].kind, spell(x[1:])) for x in rest] == [("-", spell(first))]
    return is_twice and bool(letters(first))


def _bound_at(items: Items, place: int) -> str:
    binder, *rest = items[place : place + 3]
    if binder.text not in _BINDERS or [x.kind for x in rest[:-1]] != ["_"]:
        return ""
    below = inside(rest[1])
    is_plain = [x.kind for x in below[:1]] == ["letter"] and all(
        x.text in ("eq", "in") for x in below[1:2]
    )
    return below[0].text if is_plain else ""


def _in_its_place(letter: str, binder: Items, body: Items) -> str:
    """A free index under a sum, or the same letter with a hat or a star under an extremum."""
    row = [*walk(body)]
    after = [[spell(inside(y)) for y in row[n + 1 : n + 3]] for n in range(len(row))]
    names = {x.text + "*" * (y == ["^", "*"]) for x, y in zip(row, after, strict=True)}
    if any(letter == x or letter in x.split("_")[1:] for x in names):
        return ""
    if binder[0].text not in ("sum", "prod"):
        return min(names & {f"{letter}*", f"{letter}_hat"}, default="")
    bound = {_bound_at(row, n) for n in range(len(row))} | letters(binder)
    scripts = letters([y for x, y in pairwise(row) if x.kind == "_"])
    alone = {x.text for x in row if x.text == "t"} | {
        x.items[0].text for x in row if x.is_group("(") and len(x.items) == 1
    }
    return min((scripts | alone) & _INDICES - bound, default="")
