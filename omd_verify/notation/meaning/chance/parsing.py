"""Means, probabilities, indicators and events as nodes of the syntax tree.

Each is an `operator` whose text is one of `OWN`. The parts of a mean are what it is of, and then
what it is given.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import replace

from ...names import stem
from ...syntax.conditions import conditions
from ...syntax.expressions import Parser, expression
from ...syntax.items import (
    Item,
    Items,
    ends_operand,
    has_terms,
    inside,
    is_name,
    scripts_end,
    split,
    starts_operand,
    term_end,
)
from ...syntax.nesting import pair_bars
from ...syntax.reach import INDICATORS, check_reach, is_event
from ...syntax.source import FormulaError
from ...syntax.spelling import spell
from ...syntax.tree import Node

MEANS = ("mean", "variance", "covariance", "probability")
OF_EVENTS = ("occurs", "or", "and", "not", "some", "every")
OWN = (*MEANS, *OF_EVENTS, "indicator", "given", "listed")
_NAMES = {
    **dict.fromkeys(("E", "E_bb", "E_bold"), "mean"),
    **dict.fromkeys(("Var", "var", "V_bb"), "variance"),
    **dict.fromkeys(("Cov", "cov"), "covariance"),
    **dict.fromkeys(("P", "Pr", "Prob", "P_bb", "P_bold"), "probability"),
    **dict.fromkeys((*INDICATORS, "I", "1"), "indicator"),
}
_FOLDED = "\0"  # the bracket of an item that holds a whole mean
_UNIONS = {"bigcup": "some", "∪": "some", "bigcap": "every", "cap": "every", "∩": "every"}
_JOINS = {"or": "or", "∪": "or", "∖": "∖", **dict.fromkeys(("and", "cap", "∩", ","), "and")}


def parsed(items: Items) -> Node:
    return expression(items, parser=_Parser)


def reparsed(tree: Node) -> Node:
    """A condition or a link, with each side parsed here."""
    if tree.kind == "link" and tree.sides:
        return replace(tree, parts=[*map(parsed, tree.sides)])
    if tree.kind in ("chain", "link", "declaration", "integer"):
        return replace(tree, parts=[*map(reparsed, tree.parts)])
    has_more = tree.kind == "row" and any(map(_may_start, tree.items))
    return parsed([x for item in tree.items for x in _ungrouped(item)]) if has_more else tree


def _ungrouped(item: Item) -> Items:
    return item.items if item.kind == "product" else [item]


def _may_start(item: Item) -> bool:
    return item.text in _NAMES or any(map(_may_start, item.items))


class _Parser(Parser):
    def __init__(self, items: Items, depth: int) -> None:
        super().__init__(list(_folded(pair_bars(items))), depth)

    def operand(self, item: Item) -> Node:
        if not item.is_group(_FOLDED):
            return super().operand(item)
        self.cursor.take()
        head, start = item.items[0], scripts_end(item.items, 1)
        kind, body = _NAMES[head.text], item.items[start:]
        marks = [x.kind for x in item.items[1:start:2]]
        if marks not in ([], ["_"]):
            raise head.unsupported(f"cannot read the scripts of `{head.written()}`")
        below = inside(item.items[2]) if marks else []
        if kind == "indicator":
            return _node(kind, item.items, event(below or body))
        if len(body) == 1 and body[0].is_group("([⦃"):
            body = body[0].items
        body, given = map(list, _split_at_bar(body, head))
        if kind == "probability":
            parts = [event(body)]
        else:
            parts = [self.inner(head, part) for part in _listed(body)]
            if len(parts) != 1 + (kind == "covariance"):
                raise head.error(f"`{head.written()}` has the wrong number of arguments")
        node = _node(kind, item.items, *parts, *([information(given)] if given else []))
        node.scripts = {"_": self.inner(head, below)} if below else {}
        return node


def _node(text: str, items: Items, *parts: Node) -> Node:
    return Node("operator", items, list(parts), f"chance {text}")


def kind_of(node: Node) -> str:
    """Which of `OWN` it is, if any."""
    is_own = node.kind == "operator" and node.text.startswith("chance ")
    return node.text.removeprefix("chance ") if is_own else ""


def _listed(items: Items) -> list[list[Item]]:
    return split(items, lambda item: item.kind == ",")[0]


def _folded(items: Items) -> Iterator[Item]:
    at = 0
    while at < len(items):
        is_script = at and items[at - 1].kind in ("_", "^")
        end = 0 if is_script else _end(items, at)
        if end:
            whole = list(items[at:end])
            yield replace(items[at], kind="group", text=_FOLDED, end=whole[-1].end, items=whole)
        else:
            yield items[at]
        at = end or at + 1


def _operator_at(items: Items, at: int) -> str:
    """A plain letter is one only before a bracket."""
    head, body = items[at], scripts_end(items, at + 1)
    kind = _NAMES.get(head.text, "")
    group = items[body] if body < len(items) and items[body].is_group("([⦃") else None
    if kind == "indicator" and head.kind != "operator":
        about = items[at + 1 : body] or ([group] if group else [])
        is_set = head.kind == "number" and body > at + 1 and items[at + 1].kind == "_"
        return kind * (is_event(about) or is_set)
    if head.kind == "letter" and kind:
        is_raised = any(x.kind in ("^", "'") for x in items[at + 1 : body])
        is_other = kind == "probability" and body > at + 1  # a projection, or an empirical mean
        return kind * bool(group and not is_raised and not is_other)
    return kind * (head.kind in ("operator", "word"))


def _end(items: Items, at: int) -> int:
    """Where the operator that starts here stops applying. 0 if none starts here."""
    if not (kind := _operator_at(items, at)):
        return 0
    head, body = items[at], scripts_end(items, at + 1)
    if kind == "indicator" and body > at + 1:
        if any(x.is_group("(") and is_name(x.items) for x in items[body : body + 1]):
            raise items[body].ambiguous(r"the indicator of a set, 1\{X \in A\},", "a factor")
        return min(at + 3, body)
    if body == len(items):
        raise head.source.error(items[-1].end, f"something must follow `{head.written()}`")
    if not items[body].is_group("([⦃"):
        if kind != "mean":
            raise head.unsupported(f"put a bracket after `{head.written()}`")
        is_braced = items[body].is_group("{") and [x.kind for x in items[body + 1 :][:1]] == ["^"]
        if is_braced and all(x.is_group("([") for x in items[body].items):
            raise items[body].ambiguous("the power of the mean, (E[...])^k,", "the mean E[(...)^k]")
        return _end_of_product(items, at, body)
    content, rest = items[body].items, items[body + 1 :]
    if kind != "mean" or not rest:
        return body + 1
    is_square, is_sum = items[body].text == "[", has_terms(content)
    if rest[0].kind == "^" and not is_square and is_sum:
        return _end_of_product(items, at, body)
    if rest[0].kind == "^":
        exponent = spell(inside(rest[1])) if rest[1:] else ""
        is_plain = is_square and not is_sum and all(x.text != "sum" for x in content)
        if not (is_plain or re.search(r"/|frac|⊤|^T$", exponent)):
            raise rest[0].ambiguous("the power of the mean, (E[...])^k,", "the mean E[(...)^k]")
    elif rest[0].is_group("[") or (
        not is_square and starts_operand(rest[0]) and not _operator_at(rest, 0)
    ):
        raise rest[0].ambiguous("a factor outside the mean", "one inside square brackets")
    return body + 1


def _end_of_product(items: Items, at: int, body: int) -> int:
    """With no bracket, a mean reaches to the end of the product, or to the next such mean."""
    end = term_end(items, body)
    check_reach(items, at, end, set())
    for sign in (x for x in items[end : end + 1] if x.kind == "lattice"):
        raise sign.ambiguous("a part of the mean, E[X ∧ c],", "beside it, E[X] ∧ c")
    for place in range(body + 1, end):
        if items[place - 1].kind in ("_", "^"):
            continue
        if _operator_at(items, place) in MEANS:
            last = place - (items[place - 1].kind in ("·", "*", "/"))
            is_open = any(
                x.kind in ("function", "operator") or x.text == "sum" for x in items[body:last]
            )
            start = scripts_end(items, place + 1)
            inner = (x for group in items[start : start + 1] for x in group.items)
            is_conditional = sum(x.text == "|" for x in inner) % 2
            if is_conditional or spell(items[at + 1 : body]) != spell(items[place + 1 : start]):
                raise items[place].ambiguous("a factor of the first mean", "a part of it")
            return last if ends_operand(items, last - 1) and not is_open else end
    return end


def _split_at_bar(items: Items, head: Item) -> tuple[Items, Items]:
    """What is left of the bar of a condition, and what is right of it."""

    def pairs_up(side: Items) -> bool:
        try:
            return bool(pair_bars(side))
        except FormulaError:
            return False

    places = [at for at, x in enumerate(items) if (x.kind, x.text) == ("unknown", "|")]
    bars = [at for at, x in enumerate(items) if (x.kind, x.text) == ("bar", "|")]
    if not places and len(bars) % 2 == 0:
        if not items:
            raise head.error("something is missing here")
        return items, []
    places = [at for at in places or bars if pairs_up(items[:at]) and pairs_up(items[at + 1 :])]
    if len(places) != 1:
        raise head.unsupported(r"cannot tell which bar is that of the condition: write it as \mid")
    return items[: places[0]], items[places[0] + 1 :]


def information(items: Items) -> Node:
    """What a mean is given: an event, or a list of variables, fields and runs of entries."""
    if len(items) == 2 and items[0].text == "sigma" and items[1].is_group("("):
        items = items[1].items
    parts, found = _listed(items), []
    while parts:
        first = parts.pop(0)
        dots = next((at for at, part in enumerate(parts[:2]) if spell(part) == "..."), None)
        if dots is not None and parts[dots + 1 :] and first:
            found.append(
                _node("listed", items, *map(parsed, [first, *parts[:dots], parts[dots + 1]]))
            )
            parts = parts[dots + 2 :]
        elif first and (ends := _ends_of_run(first)):
            found.append(_node("listed", items, *map(parsed, ends)))
        elif is_name(first):
            found.append(parsed(first))
        elif is_event(items) and any(map(is_name, _listed(items))):
            raise items[0].unsupported("condition on events or on variables, and not on both")
        else:
            return _node("given", items, event(items))
    return _node("given", items, *found)


def _ends_of_run(name: Items) -> list[Items]:
    """Of `X_{1:t}` and `X_{<t}`."""
    below = inside(name[2]) if len(name) == 3 and name[1].kind == "_" else []
    one, minus = (replace(name[0], kind=k, text=x) for k, x in (("number", "1"), ("-", "-")))
    sides, marks = split(below, lambda item: item.text in ("then", "lt", "le"))
    if len(marks) != 1 or not sides[1] or bool(sides[0]) != (marks[0].text == "then"):
        return []
    ends = sides[0] or [one], [*sides[1], *[minus, one] * (marks[0].text == "lt")]
    return [[*name[:2], replace(name[2], kind="group", text="{", items=end)] for end in ends]


def event(items: Items) -> Node:
    if not items:
        raise FormulaError("an event is missing")
    first = items[0]
    if len(items) == 1 and first.is_group("([{⦃") and first.items:
        return event(first.items)
    if first.kind == "link" and first.text in ("exists", "for"):
        return _quantified(items)
    if first.text in _UNIONS and items[1:2] and items[1].kind == "_":
        body = scripts_end(items, 1)
        if any(x.text in _JOINS or x.kind == "lattice" for x in items[body:]):
            raise first.ambiguous("a part of this union or intersection", "what follows it")
        return _over(_UNIONS[first.text], first, items[1:body], items[body:])
    has_relation = any(x.kind == "relation" for x in items)
    # Between relations, ∧ and ∨ may be a minimum and a maximum.
    signs = _JOINS | ({} if has_relation else {"max": "or", "min": "and"})
    named = {x: signs.get(x.text, "") for x in items if x.kind not in ("function", "group")}
    joins = [
        (name, split(items, {x for x in named if named[x] == name}.__contains__)[0])
        for name in ("or", "and", "∖")
    ]
    joins = [(name, parts) for name, parts in joins if parts[1:]]
    if joins[1:] or not all(part for _, parts in joins for part in parts):
        raise first.unsupported("put brackets around the parts of this event")
    for name, parts in joins:
        found = [*map(event, parts)]
        if name == "∖":
            name, found = "and", [found[0], *(_node("not", items, x) for x in found[1:])]
        return _node(name, items, *found)
    if has_relation:
        if any(x.kind == "link" for x in items):
            raise first.unsupported("cannot read this event")
        return _node("and", items, *(reparsed(x) for x in conditions(items) if x.kind != "rising"))
    if first.text in ("neg", "lnot", "¬") and items[1:]:
        return _node("not", items, event(items[1:]))
    if (
        len(items) > 2
        and items[-2].kind == "^"
        and spell(inside(items[-1])) in ("c", "C", "complement")
    ):
        return _node("not", items, event(items[:-2]))
    if not is_name(items):
        raise first.unsupported("cannot read this event")
    if first.text == "Omega" or any(x.kind == "'" for x in items):
        raise first.unsupported("this may be the sure event or a complement: rename it, or use ^c")
    if first.text.endswith("_bar"):
        plain = replace(first, text=first.text.removesuffix("_bar"))
        return _node("not", items, event([plain, *items[1:]]))
    return _node("occurs", items, parsed(items))


def _quantified(items: Items) -> Node:
    first = items[0]
    cut = next((at for at, x in enumerate(items) if at and x.text in ("then", "where", ",")), 0)
    if cut < 2 or not items[cut + 1 :]:
        raise first.unsupported(r"write this as \exists t \in [T]: ...")
    below = [
        replace(first, kind="_", text="_"),
        replace(first, kind="group", text="{", items=list(items[1:cut])),
    ]
    return _over("some" if first.text == "exists" else "every", first, below, items[cut + 1 :])


def _over(kind: str, sign: Item, limits: Items, body: Items) -> Node:
    """Its part is the sum of the indicators over the same range."""
    total = parsed(
        [replace(sign, kind="command", text="sum"), *limits, replace(sign, kind="number", text="2")]
    )
    if total.error or not body:
        raise total.error or sign.error("an event must follow")
    total.parts[0].parts[0] = _node("indicator", body, event(body))
    return _node(kind, [sign, *body], total)


def is_field(symbol: Node, declared: Collection[str]) -> bool:
    """Whether it names what is known, and is no variable."""
    name = symbol.name
    return name.family in declared or (name.front.endswith("_cal") and stem(name.front) in "FGH")
