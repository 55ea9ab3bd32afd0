"""From the tree of a claim about matrices to its sketch."""

import re

from ....kernel.terms import REAL, ZERO, Term, const, make, num, var
from ...names import stem
from ...syntax.items import Items, inside, is_name, letters, split
from ...syntax.spelling import spell
from ...syntax.tree import Node
from ..functions import Head
from ..vectors import sketch
from ..vectors.marks import mark, saying
from .parsing import OF_MATRICES, ORDERS

IDENTITY = "identity"  # what `I` is declared to be, in a claim about matrices
_OPERATOR_NORM, _FROBENIUS = ("op", "2→2", "2to2", "sp"), ("F", "Fro", "fro", "HS")


def holds(name: str, *args: Term) -> Term:
    """As a bound, so that it is taken for all indices just where an inequality would be."""
    return make("le", ZERO, mark("matrix is", const(name, REAL), *args, *[ZERO] * (2 - len(args))))


def is_capital(name: str) -> bool:
    return stem(name)[:1].isupper()


class _Operator(Head):
    def applied(self, args: list[Term]) -> Term:
        if len(args) != 1:
            raise self.item.error(f"`{self.item.written()}` takes one matrix")
        if self.name == "inverse":
            return mark("matrix", args[0], ZERO) ** num(-1)
        if self.name == "log det":
            return make("log", mark("det", *args))
        return mark(self.name, *args)


class Sketcher(sketch.Sketcher):
    @property
    def _has_matrices(self) -> bool:
        return IDENTITY in self.context.sorts.declared["I"]

    def read(self, node: Node) -> Term:
        if node.kind == "raised":
            letter = self.scope.value("T") or var("T")
            return mark("raised", letter, num(-1 if node.text == "-T" else 1))
        if node.kind != "link" or node.text not in ORDERS:
            return super().read(node)
        sides = [self.term(part) for part in node.parts]
        low, high = sides if node.text.startswith("prec") else sides[::-1]
        found = holds("below" if node.text.endswith("eq") else "strictly below", low, high)
        self.context.places.setdefault(found, node.first)
        return found

    def _head(self, node: Node) -> Head:
        return _Operator(node.first, node.text) if node.text in OF_MATRICES else super()._head(node)

    def _symbol(self, symbol: Node, following: Node | None) -> tuple[Term, Node]:
        sorts, name = self.context.sorts, symbol.name
        is_identity = self._has_matrices and name.family in ("I", "I_bold", "Id")
        if not (is_identity or (self._has_matrices and sorts.is_a(symbol, "matrix"))):
            return super()._symbol(symbol, following)
        if bracket := symbol.bracket:
            content = bracket.first.items
            if is_name(content) or [x.kind for x in content] == ["number"]:
                raise bracket.first.ambiguous("a product, with no brackets,", "a function's value")
        if not is_identity:
            return self.name(symbol), symbol
        said = (sorts.declared[name.full] | sorts.declared[name.family]) - {IDENTITY}
        if said or letters(name.subscript) & {*"tsij"} or len(name.subscript) > 1:
            raise symbol.first.unsupported("beside matrices, I is the identity: rename this")
        return mark(
            "identity", self.of(name.subscript, symbol.first) if name.subscript else ZERO
        ), symbol

    def _norm(self, node: Node) -> Term:
        below = node.scripts.get("_")
        if not (self._has_matrices and below and len(node.parts) == 1) or "^" in node.scripts:
            return super()._norm(node)
        written = re.sub(r"\s", "", spell(below.items))
        is_weight = below.symbol and self.context.sorts.is_a(below.symbol, "matrix")
        if written in _FROBENIUS and not is_weight:
            return mark("frobenius", self.term(node.parts[0]))
        if written in _OPERATOR_NORM:
            return mark("opnorm", self.term(node.parts[0]))
        if any(map(is_capital, letters(below.items))):
            return mark("weighted", self.term(node.parts[0]), self.term(below))
        return super()._norm(node)

    def _inner(self, node: Node) -> Term:
        below = node.scripts.get("_")
        if not (self._has_matrices and below and len(node.parts) == 2) or "^" in node.scripts:
            return super()._inner(node)
        x, y = map(self.term, node.parts)
        is_weight = below.symbol and self.context.sorts.is_a(below.symbol, "matrix")
        if spell(below.items) in _FROBENIUS and not is_weight:
            return mark("dot", mark("matrix", x, ZERO), y)
        return mark("dot", x, mark("matrix", self.term(below), ZERO) * y)

    def _declaration(self, node: Node) -> Term:
        if node.text != "matrix":
            return super()._declaration(node)
        if node.parts[0].symbol is None:
            raise node.first.unsupported("only a name can be declared a matrix")
        size = ZERO if node.first.kind == "adjective" else self._sides(node.items)
        return saying("declared matrix", mark("matrix", self.term(node.parts[0]), size))

    def _sides(self, space: Items) -> Term:
        """The m and the n of R^{m × n}."""
        is_real = len(space) == 3 and space[0].text == "R" and space[1].kind == "^"
        sides = split(inside(space[2]), lambda item: item.kind == "·")[0] if is_real else []
        if len(sides) != 2:
            raise space[0].unsupported(r"only real matrices, in \mathbb{R}^{m \times n}, are read")
        return mark("by", *(self.of(side, space[0]) for side in sides))
