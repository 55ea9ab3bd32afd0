"""The sides of a link, parsed again for matrices: a transpose is a superscript like any other."""

import re
from collections.abc import Sequence

from ....kernel.terms import REAL, const
from ...syntax.cursor import Cursor
from ...syntax.expressions import Parser, expression
from ...syntax.items import Item, Items, inside, is_name, walk
from ...syntax.nesting import pair_bars
from ...syntax.spelling import spell
from ...syntax.tree import Node, nodes, value

TOP, INVERSE_TOP = const("top", REAL), const("inverse top", REAL)
ORDERS = ("preceq", "prec", "succeq", "succ")
_OPERATORS = {"tr": "trace", "Tr": "trace", "trace": "trace", "Trace": "trace", "det": "det"}
_OPERATORS |= {"logdet": "log det", "inv": "inverse"}
_SPECTRAL = {
    ("lambda", "max"): "eigmax",
    ("lambda", "min"): "eigmin",
    ("sigma", "max"): "opnorm",
    ("sigma", "min"): "least singular",
}
OF_MATRICES = frozenset((*_OPERATORS.values(), *_SPECTRAL.values()))


class MatrixParser(Parser):
    """`T` as a superscript is a node of its own, since the sorts tell what it is."""

    def __init__(self, items: Items, depth: int) -> None:
        self.depth = depth
        has_bars = any(item.kind == "bar" for item in items)
        self.cursor = Cursor(pair_bars(items) if has_bars else list(items))

    def parse(self) -> Node:
        row = super().parse()
        words = " ".join(x.text or x.kind for x in row.parts if row.kind == "row")
        if re.search(r"log det( symbol)? / det", words):
            raise row.first.ambiguous("the logarithm of a ratio", "a logarithm over a determinant")
        return row

    def _sign(self, item: Item) -> list[Node]:
        cursor = self.cursor
        script = cursor.peek(1) if item.kind == "^" else None
        written = spell(inside(script)).replace(" ", "") if script else ""
        if not script or written not in ("⊤", "-⊤", "T", "-T"):
            return super()._sign(item)
        cursor.index += 2
        above = value(TOP if written == "⊤" else INVERSE_TOP, script)
        above = Node("raised", [script], text=written) if written.endswith("T") else above
        return [Node("sign", [item], text="^"), above]

    def operand(self, item: Item) -> Node:
        cursor, start = self.cursor, self.cursor.index
        name, length = _operator_at(cursor.items[start:])
        if not name:
            return super().operand(item)
        cursor.index += length
        if cursor.sees("_", "^"):
            raise item.unsupported("put this script after the operator's argument")
        if not (group := cursor.bracket("([⦃{")):
            return Node("head", cursor.items[start : cursor.index], text=name)
        cursor.take()
        while group.text == "{" and len(group.items) == 1 and group.items[0].is_group("([⦃"):
            group = group.items[0]
        is_compound = name in ("trace", "log det") and not is_name(group.items)
        if cursor.sees("^") and (is_compound or group.text == "{" or name == "log det"):
            raise item.ambiguous("a power of the value", "of the matrix, with more brackets")
        return Node("call", cursor.items[start : cursor.index], self.listed(group), name)


def _operator_at(items: Items) -> tuple[str, int]:
    """Its name, and how many items spell it."""
    first = items[0]
    if first.word in _OPERATORS and spell(items[: len(first.word)]).replace(" ", "") == first.word:
        return _OPERATORS[first.word], len(first.word)
    if first.text in _OPERATORS and first.kind in ("letter", "word", "operator", "unknown"):
        return _OPERATORS[first.text], 1
    if len(items) > 3 and items[1].kind == "_" and items[3].is_group("(["):
        return _SPECTRAL.get((first.text, spell(inside(items[2])).strip()), ""), 3
    return "", 0


def is_order(node: Node) -> bool:
    return bool(node.sides) and node.first.text in ORDERS


def has_operators(trees: Sequence[Node]) -> bool:
    """Whether a link has an order, an operator on matrices, or an outer product."""
    for link in (node for node in nodes(*trees) if node.sides):
        runs = [*link.sides, *(x.items for side in link.sides for x in walk(side))]
        tails = [run[at:] for run in runs for at in range(len(run))]
        if is_order(link) or any(
            _operator_at(tail)[0] or _is_last_transpose(tail) for tail in tails
        ):
            return True
    return False


def _is_last_transpose(items: Items) -> bool:
    is_top = len(items) > 1 and items[0].kind == "^" and spell(inside(items[1])) == "⊤"
    return is_top and all(x.kind in ("+", "-", "/", "bar") for x in items[2:3])


def parse_again(trees: Sequence[Node]) -> None:
    for link in [node for node in nodes(*trees) if node.sides]:
        if link.kind == "link" or is_order(link):
            link.kind, link.text, link.error = "link", link.first.text, None
            link.parts = [expression(side, parser=MatrixParser) for side in link.sides]
