"""How far a sum, a supremum, an expectation or a transpose reaches, and what it binds."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise

from ..names import FACTOR_LETTERS, stem
from .cursor import Cursor
from .items import (
    Item,
    Items,
    has_terms,
    inside,
    is_constant,
    is_name,
    letters,
    scripts_end,
    split,
    starts_operand,
    term_end,
    walk,
)
from .spelling import spell
from .symbols import BINDING_WORDS

INDICATORS = ("1_bb", "1_bold", "I_bb")
_TIMES = frozenset("ijkmnst")
_BINDERS = ("sup", "inf", "lim", "limsup", "liminf", "prod", "sum", "min", "max", *BINDING_WORDS)


def is_event(items: Items) -> bool:
    return any(item.kind == "relation" for item in walk(items))


def bound_letters(items: Items) -> set[str]:
    """What the subscript of the operator at the start binds: `i` in `1 \\le i \\le n`."""
    scripts = items[1 : scripts_end(items, 1)]
    below = [inside(s) for mark, s in pairwise(scripts) if mark.kind == "_"]
    found: set[str] = set()
    for clause in split(below[0], lambda item: item.kind in (",", "link"))[0] if below else ():
        sides = [side for side in split(clause, lambda item: item.kind == "relation")[0] if side]
        subjects = sides[1:-1] or [side for side in sides if not is_constant(side)][:1] or sides[:1]
        for side in subjects:
            found |= {spell(side)} if is_name(side) and len(side) > 1 else set()
            found |= _heads(side)
    return found


def _heads(items: Items) -> set[str]:
    """The letters that are not in scripts."""
    kept = [item for i, item in enumerate(items) if not i or items[i - 1].kind not in ("_", "^")]
    return {x for i in kept for x in ({i.text} if i.kind == "letter" else _heads(i.items))}


def operator_end(cursor: Cursor) -> int:
    """Where the operator just taken, such as an expectation or a supremum, stops applying."""
    items, start = cursor.items, cursor.index - 1
    operator = items[start]
    body = scripts_end(items, start + 1)
    if operator.text in INDICATORS and body > start + 1 and is_event(items[start:body]):
        return body
    if body == len(items):
        raise operator.source.error(items[-1].end, f"something must follow `{operator.written()}`")
    end = term_end(items, body)
    if (
        operator.text not in _BINDERS
        and items[body].is_group("([⦃")
        and _ends_at(items, start, body)
    ):
        end = body + 1
    bound = bound_letters(items[start:])
    if operator.text in _BINDERS and not bound and not items[body].is_group("([⦃"):
        bound = _heads([item for item in items[body + 1 : end] if item.kind == "group"])  # sup f(x)
    if operator.text in ("argmin", "argmax") and items[end:]:
        if start == 0 and bound & free_letters(items[end:]):
            end = len(items)  # a point is not added to a value
        elif not (items[body].is_group("([⦃") and end == body + 1):
            raise items[end].ambiguous("a term of the objective", "a term beside its optimiser")
    if operator.text not in _BINDERS:
        # E_t is an expectation given the past, and binds nothing.
        given_the_past = not is_event(items[start:body]) and bound <= _TIMES
        bound = set() if given_the_past or items[body].is_group("([⦃") else bound
    check_reach(items, start, end, bound)
    return end


def _ends_at(items: Items, start: int, bracket: int) -> bool:
    """Whether an operator surely applies to this bracket alone.

    If not, the whole product is one uninterpreted term, which is right on either reading.
    """
    content, rest = items[bracket].items, items[bracket + 1 :]
    if scripts_end(items, bracket + 1) > bracket + 1:
        # E[X]^2 is the square of a mean, but E(X - m)^2 and E[sum]^2 often that of a square.
        simple = not has_terms(content) and not any(item.text == "sum" for item in content)
        return items[bracket].text == "[" and simple
    if stem(items[start].text) != "E" or not rest:
        return True
    if rest[0].kind in ("·", "*"):
        rest = rest[1:] or rest
    if not starts_operand(rest[0]) or stem(rest[0].text) == "E":
        return True
    factors = letters(rest[: term_end(rest, 0)])
    if items[bracket].text == "[":
        binds = is_event(items[start:bracket]) and bound_letters(items[start:]) & factors
        return not (binds or rest[0].is_group("["))
    return not (rest[0].is_group("([") or rest[0].kind == "letter" or factors & letters(content))


def body_end(items: Items, body: int, bound: set[str]) -> int:
    """Where a sum's term ends: at + or -, or at a second sum over the same index."""
    end = term_end(items, body)
    for index in range(body + 1, end):
        if items[index].text == "sum" and bound == {
            max(bound_letters(items[index:]), key=len, default="")
        }:
            limits = [
                *inside(items[index + 2])[1:],
                *items[index + 3 : scripts_end(items, index + 1)],
            ]
            if not bound & letters(limits):
                return index - (items[index - 1].kind in ("·", "*", "/"))
    return end


def check_reach(items: Items, start: int, end: int, bound: set[str]) -> None:
    """A big operator stops at + or -, so no index that it holds may turn up after that."""
    inner = (index for index in range(start + 1, end) if items[index].text in _BINDERS)
    bound = bound.union(*(bound_letters(items[index:]) for index in inner))
    index = end
    while index < len(items):
        stop = term_end(items, index + 1) if index + 1 < len(items) else len(items)
        if bound & free_letters(items[index:stop]):
            body = scripts_end(items, start + 1)
            head, first = items[start].written(items[body - 1]), items[body]
            within = f"{head} ({first.written(items[stop - 1])})"
            apart = (
                f"({items[start].written(items[end - 1])}) {items[end].written(items[stop - 1])}"
            )
            raise items[end].ambiguous(within, apart)
        index = stop


def free_letters(items: Items, but: Callable[[Items], bool] = lambda _: False) -> set[str]:
    """`but` picks those to leave out, by the items that begin with them."""
    free: set[str] = set()
    bound: set[str] = set()
    for index, item in enumerate(items):
        if item.text in _BINDERS:
            bound |= bound_letters(items[index:])
        is_counted = item.kind == "letter" and not but(items[index:])
        free |= ({item.text} if is_counted else free_letters(item.items, but)) - bound
    return free


def inner_products(items: list[Item]) -> list[Item]:
    """Make one item of each product with a transpose in it, such as `g^\\top (x - y)`."""
    index = 1
    while index + 1 < len(items):
        if items[index].kind == "^" and [part.text for part in inside(items[index + 1])] == ["⊤"]:
            start, end = _vector_start(items, index), scripts_end(items, index)
            if end == len(items) or not starts_operand(items[end]):
                raise items[index].unsupported("a transpose needs a vector after it")
            while end < len(items) and starts_operand(items[end]):
                end = scripts_end(items, end + 1)
                if spell(items[end : end + 1]) == "d" and "int" in (x.text for x in items[:index]):
                    break  # the differential
            whole = replace(items[start], kind="product", text="", end=items[end - 1].end)
            whole.items, index = items[start:end], start
            items[start:end] = [whole]
        index += 1
    return items


def vectors(product: Item) -> list[Items]:
    """What stands before the first transpose of such a product, and what stands after it."""
    items = product.items
    mark = next(i for i, item in enumerate(items) if [x.text for x in inside(item)] == ["⊤"])
    return [items[: mark - 1], items[mark + 1 :]]


def _vector_start(items: Items, end: int) -> int:
    def factor_start(index: int) -> int:
        while index > 0 and (items[index].kind == "'" or items[index - 1].kind in ("_", "^")):
            index -= 1 if items[index].kind == "'" else 2
        return max(index, 0)

    start = factor_start(end - 1)
    if start and items[start].kind == "group":
        head = factor_start(start - 1)
        if items[head].kind in ("letter", "word") and stem(items[head].text) not in FACTOR_LETTERS:
            start = head
    if start and items[nabla := factor_start(start - 1)].text == "∇":
        start = nabla
    return start
