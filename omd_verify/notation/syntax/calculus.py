"""How far an integral or a derivative reaches, and which variable it is in."""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from .items import Item, Items, inside, is_name, letters, scripts_end, term_end, walk
from .spelling import spell

_D = ("d", "dd", "diff", "rd", "ud")
_MOST_ORDER = 4


class Reached(NamedTuple):
    body: Items  # of an integral, it may be empty
    variables: list[Items]  # the outermost first
    end: int


def _with_d_apart(items: Items) -> list[Item]:
    """`dx` is one name in the plain notation, and in `\\mathrm{dx}`."""
    found = []
    for x in items:
        is_joined = x.kind in ("letter", "word") and len(x.text) == 2 and x.text[0] == "d"
        found += [replace(x, kind="letter", text=text) for text in x.text] if is_joined else [x]
    return found


def _differential_end(items: Items, at: int) -> int | None:
    """Where `dx` ends, if it starts here."""
    is_d = items[at].text in _D and not (at and items[at - 1].kind in ("_", "^"))
    if not is_d or [x.kind for x in items[at + 1 : at + 2]] != ["letter"]:
        return None
    return scripts_end(items, at + 2)


def integral(items: list[Item], start: int) -> Reached:
    """Each integral of the row must have just one differential. It may end a numerator."""
    first, found, depth = scripts_end(items, start + 1), None, 1
    names: set[str] = set()
    items[first:] = _with_d_apart(items[first:])
    for at in range(first, len(items)):
        depth += items[at].kind == "unknown" and items[at].text == "int"
        if end := _differential_end(items, at):
            body, name = items[first:at], items[at + 1 : end]
        elif top := _numerator(items, at):
            above = top[:-2] or [replace(top[0], kind="number", text="1")]
            body = [*items[first : at + 1], replace(items[at + 1], items=above), items[at + 2]]
            name, end = top[-1:], at + 3
        else:
            continue
        if (depth := depth - 1) < 0:
            raise items[at].unsupported(r"this looks like a differential: if not, write d \cdot")
        names.add(name[0].text)
        if depth == 0 and not found:
            stop = term_end(items, end - 1)
            rest = items[end:stop]  # of its product
            if rest and rest[0].kind == "/" and names == {name[0].text} <= letters(rest):  # dx/x
                one = [replace(name[0], kind="number", text="1")]
                body, end, rest = [*(body or one), *rest], stop, []
            rest = [*takewhile(lambda item: item.text != "int", rest)]
            goes_on = rest and (rest[0].kind not in ("/", "·", "*") or names & letters(rest))
            if not is_name(name) or goes_on:
                fix = r"end an integral with `dx`, and put a further factor before it"
                raise items[at].unsupported(fix)
            found = Reached(body, [name], end)
    if found is None:
        raise items[start].unsupported("an integral must end with its differential, such as dx")
    return found


def _numerator(items: Items, at: int) -> list[Item]:
    """That of `\\frac{x\\,dx}{1 + x}`."""
    if items[at].text != "frac" or len(items) < at + 3 or differentials(*items[at + 1 : at + 3]):
        return []
    top = _with_d_apart(inside(items[at + 1]))
    is_product = top[1:] and term_end(top, 0) == len(top)
    return top if is_product and _differential_end(top, len(top) - 2) else []


def differentials(top: Item, bottom: Item) -> tuple[list[Items], Items] | None:
    """The variables of `\\frac{d^2}{dx^2}`, and what else is in its numerator."""
    above, below = (_with_d_apart(inside(x)) for x in (top, bottom))
    if not above or above[0].text not in (*_D, "∂") or len(below) < 2:
        return None
    is_compound = below[1].kind == "function" or below[1].is_group("(")
    is_compound |= len(above) == 1 and (below[1].text == "sqrt" or below[1].is_group("|"))
    is_compound &= not any(x.kind in ("+", "-") for x in above)
    is_compound &= not any(x.text in (*_D, ",") for x in walk(below[1:]))  # as a distance has
    if below[0].text != above[0].text or not (below[1].kind == "letter" or is_compound):
        return None
    variables: list[Items] = []
    while below:
        end = scripts_end(below, 2)
        name, times = _without_order(below[1:end])
        if below[0].text != above[0].text or not is_name(name):
            break
        variables, below = variables + [name] * times, below[end:]
    sign, order = _without_order(above[: (end := scripts_end(above, 1))])
    if below or len(sign) > 1 or order != len(variables):
        raise top.unsupported(r"this looks like a derivative: if not, write d \cdot")
    return variables, above[end:]


def _without_order(items: Items) -> tuple[Items, int]:
    order = spell(inside(items[-1])) if items[2:] and items[-2].kind == "^" else ""
    is_small = order in map(str, range(1, _MOST_ORDER + 1))
    return (items[:-2], int(order)) if is_small else (items, 1)


def derivative(items: Items, start: int, variables: list[Items], within: Items) -> Reached:
    """It applies to its numerator, or to the product that follows."""
    first = start + 3
    if within:
        is_single = is_name(within) or term_end(within, 0) < len(within)
        if is_single:
            raise items[start].unsupported(r"write \frac{d}{dx} before a formula in x")
        return Reached(within, variables, first)
    if first == len(items):
        raise items[start].error("something must follow this derivative")
    end = term_end(items, first)
    body, is_bracketed = items[first:end], items[first].is_group("([⦃")
    goes_on = is_bracketed and scripts_end(items, first + 1) < end
    pairs = zip(body[1:], body[2:], body[3:], strict=False)
    goes_on |= any(x.text == "frac" and differentials(y, z) for x, y, z in pairs)
    if goes_on or any(x.kind in ("·", "*") for x in body):
        raise items[first].ambiguous("the derivative of this product", "that of its first factor")
    stop = end
    while not is_bracketed and stop + 1 < len(items):
        term, stop = items[stop + 1 : term_end(items, stop + 1)], term_end(items, stop + 1)
        is_own = term[2:] and term[0].text == "frac" and differentials(term[1], term[2])
        if not is_own:
            raise term[0].ambiguous("a term of what is differentiated", "a term beside it")
    return Reached(body, variables, end)
