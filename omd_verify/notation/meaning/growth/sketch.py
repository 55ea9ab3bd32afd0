"""Products, entries with two indices and orders of growth, from the syntax tree to marks."""

from dataclasses import dataclass, field, replace

from ....kernel.terms import ONE, REAL, ZERO, Term, const, make, num, var
from ...names import stem
from ...syntax.expressions import expression
from ...syntax.items import Item, Items, inside, is_name, letters, scripts_end, split
from ...syntax.spelling import spell
from ...syntax.tree import Node
from ..precedence import Piece
from ..sorts import ORDERS, Sorts, is_index
from ..vectors import sketch
from ..vectors.building import between
from ..vectors.marks import INDEX_LETTERS, mark, parts_of, saying
from ..vectors.symbols import Sketching
from .sets import is_about_a_set, range_of, size_of, supersets

HIDING = ("lesssim", "gtrsim", "asymp", "sim")
_SIDES = {"^+": 1, "+": 1, "_+": 1, "^-": -1, "-": -1, "_-": -1}


@dataclass
class Growing(Sketching):
    has_orders: bool = False
    is_numeric: bool = False  # nothing in it suggests a vector, a matrix or a random value
    tables: set[str] = field(default_factory=set)  # the families with two indices
    finite_sets: set[str] = field(default_factory=set)
    nested: list[tuple[Term, Term]] = field(default_factory=list)  # by their sizes
    subscripts: list[set[str]] = field(default_factory=list)  # of `O_a` and `\lesssim_a`


def is_order(node: Node, sorts: Sorts) -> bool:
    """As the O of O(n) is, unless it is a number elsewhere or is declared something else."""
    if node.kind != "symbol" or not node.bracket or stem(node.name.front) not in ORDERS:
        return False
    accents = {*node.name.front.split("_")[1:]}
    is_other = sorts.is_number(node) or sorts.is_a(node, "function", "number", "constant")
    return accents <= {"cal", "tilde"} and not (is_other or node.name.back or node.raised)


def two_indices(symbol: Node) -> list[list[Item]]:
    """Those of w_{k,l+1}, or of w_{kl} and w_{k1}."""
    below = symbol.name.subscript
    parts = split(below, lambda item: item.kind == ",")[0]
    if len(parts) == 1 and [x.kind for x in below] in (["letter"] * 2, ["letter", "number"]):
        return [[replace(item, word="")] for item in below]
    return parts if len(parts) == 2 and all(map(is_index, parts)) else []


class Sketcher(sketch.Sketcher):
    context: Growing

    def term(self, node: Node) -> Term:
        is_arrow = node.kind == "unread" and node.first.text in ("to", "rightarrow") and node.sides
        return self._tends(node) if is_arrow and self.context.has_orders else super().term(node)

    def _tends(self, arrow: Node) -> Term:
        """With the side that it comes from: 1 above, -1 below, 0 either."""
        subject, limit = arrow.sides
        if not is_name(subject) or (x := self.of(subject, arrow.first)).op != "var":
            raise arrow.first.unsupported("only a variable can be said to grow, or to tend")
        if spell(limit) in ("∞", "+∞"):
            return saying("tends", x, make("infinity"), ZERO)
        if spell(limit) in ("+0", "-0"):
            return saying("tends", x, ZERO, num(_side(limit[:1])))
        cut = next((k for k in (2, 1) if limit[:-k] and _side(limit[-k:])), 0)
        point = self.of(limit[: len(limit) - cut], arrow.first) if "∞" not in spell(limit) else x
        if point.variables:
            raise limit[0].unsupported(r"a limit must be \infty or a number")
        return saying("tends", x, point, num(_side(limit[-cut:]) if cut else 0))

    def _sum(self, node: Node) -> Term:
        """A series is sketched as its first term, which gives its index a range."""
        if not self.context.is_numeric or node.parts[2].term is not make("infinity"):
            return super()._sum(node)
        found = mark("series", super()._sum(replace(node, parts=[*node.parts[:2], node.parts[1]])))
        self.context.places[found] = node.first
        return found

    def _sum_up_to(self, body: Node, below: Items) -> Term:
        """With other letters, `p \\le x` is about primes, and x is no integer."""
        is_unusual = below[0].text not in INDEX_LETTERS or letters(below[2:]) & {*"xyz"}
        if self.context.is_numeric and is_unusual:
            raise below[0].unsupported("write both limits of this sum")
        return super()._sum_up_to(body, below)

    def _over_a_set(self, node: Node, below: Items) -> Term:
        """Its members come first among those of each set that holds it."""
        sizes = [self._size(x) for x in split(below[2:], lambda item: item.text == "∖")[0]]
        around = [*supersets(sizes[-1], self.context.nested)]
        sizes = [*around[-1:], *sizes] if below[1].text == "notin" else sizes
        if (len(sizes) > 1 or below[1].text == "notin") and (
            len(sizes) != 2 or sizes[0] not in around
        ):
            raise below[1].unsupported(r"say which set holds the one left out, as S \subseteq [n]")
        inner, (index,) = self.binding(below[0].text)
        first = sizes[1] + ONE if sizes[1:] else ONE
        return mark("sum", index, inner.term(node.parts[0]), first, sizes[0])

    def _size(self, where: Items) -> Term:
        if len(where) == 1 and where[0].is_group("[") and is_name(where[0].items):
            return self.of(where[0].items, where[0])
        if spell(where) not in self.context.finite_sets:
            raise where[0].unsupported("a set under a sum must be a letter, or [n]")
        return size_of(spell(where))

    def read(self, node: Node) -> Term:
        if self.context.finite_sets and node.text == "sum" and (below := range_of(node)):
            return self._over_a_set(node, below)
        if is_about_a_set(node, self.context.finite_sets):
            if node.kind != "declaration":
                return self._size(node.parts[0].items)
            return between(self.term(node.parts[0]), ONE, self._size(node.items))
        if node.kind != "link" or node.text not in HIDING:
            return super().read(node)
        self._note_subscript([x for item in node.items[2:] for x in inside(item)])
        found = saying("hides", const(node.text, REAL), *map(self.term, node.parts))
        self.context.places[found] = node.first
        return found

    def _note_subscript(self, below: Items) -> None:
        names = split(below, lambda item: item.kind == ",")[0] if below else []
        if not all(map(is_name, names)):
            raise below[0].unsupported("this subscript must list what the constant depends on")
        self.context.subscripts.append({expression(x).parts[0].name.full for x in names})

    def _symbol(self, symbol: Node, following: Node | None) -> tuple[Term, Node]:
        name, bracket = symbol.name, symbol.bracket
        if bracket and self.context.has_orders and is_order(symbol, self.context.sorts):
            if spell(name.subscript) in ("p", "P", "P_bb"):
                raise name.item.unsupported("an order in probability is not read")
            self._note_subscript(name.subscript)
            kind = stem(name.front) + " with logs" * ("tilde" in name.front)
            return mark("order", const(kind, REAL), *self._arguments(bracket, 1)), bracket
        if bracket and name.full == "prod" and len(bracket.parts) == 4:
            call = [replace(name.item, kind="function", text="sum"), bracket.first]
            return mark("prod", self.of(call, name.item)), bracket
        return super()._symbol(symbol, following)

    def name(self, symbol: Node, family: str = "") -> Term:
        name = symbol.name
        if name.family not in self.context.tables or not name.subscript:
            return super().name(symbol, family)
        if not (indices := two_indices(symbol)) or "(" in name.back:
            raise name.item.unsupported(
                "this symbol has two indices elsewhere: put a comma between"
            )
        entries = [mark("entry", var(f"{name.family}_"), self.of(x, name.item)) for x in indices]
        self.context.families.add(name.family)
        self.context.places |= dict.fromkeys(entries, name.item)
        return mark("cell", *entries)

    def _piece(self, waiting: list[Node], before: Piece | None) -> Piece:
        node = waiting[-1]
        if node.kind != "operator" or node.text != "prod" or not node.parts:
            return super()._piece(waiting, before)
        body, end = scripts_end(node.items, 1), self._end_of_product(node)
        waiting[-1:] = expression(node.items[end:]).parts[::-1] if node.items[end:] else []
        if node.items[end:] and not expression(node.items[end:]).parts:
            raise node.items[end].unsupported("put the factors of this product in brackets")
        if before and before.type == "/" and any(x.kind == "/" for x in node.items[body:end]):
            raise node.first.ambiguous("a part of the product in the denominator", "a further one")
        bracket = replace(node.items[body], kind="group", text="(", close=")")
        bracket.items, bracket.end = [*node.items[body:end]], node.items[end - 1].end
        as_a_sum = [replace(node.first, kind="command", text="sum"), *node.items[1:body], bracket]
        total, *_ = expression(as_a_sum).parts or [expression(as_a_sum)]
        if total.kind != "sum" and not range_of(total):
            raise node.first.unsupported("a product needs both of its limits, or a set")
        product = self._multiplied(self.term(total), total)
        return Piece("operand", node.first, node.items[end - 1], product, "series")

    def _multiplied(self, total: Term, node: Node) -> Term:
        """It is sketched as a sum, which gives its index and its limits their ranges."""
        kind, args = parts_of(total)
        if kind != "sum":
            raise node.first.unsupported("a product must be finite")
        index, body, *limits = args
        if (inner := node.parts[0].parts[0]).kind == "sum":  # over two indices
            body = self._multiplied(body, inner)
        return mark("prod", mark("sum", index, body, *limits))

    def _end_of_product(self, product: Node) -> int:
        """After its last factor that has the index. A further one is seldom clearly outside."""
        factors = product.parts[0].parts if product.parts[0].kind == "row" else []
        if any(stem(x) != x for x in product.bound):
            raise product.first.unsupported("the index of a product must be one letter")
        own = [k for k, x in enumerate(factors) if _free_letters(x) & product.bound]
        last = max(own, default=0)
        while factors[last + 1 :] and self._goes_on(factors[last], factors[last + 1]):
            last += 1
        if not (rest := [x for x in factors[last + 1 :] if x.text not in ("*", "·")]):
            return len(product.items)
        first = rest[0] if rest[0].text != "/" or not rest[1:] else rest[1]
        is_second = first.text == "prod" or (
            first.kind == "sum" and first.name.full in product.bound
        )
        is_enclosed = last == 0 and factors[0].kind == "bracket"
        is_initial = rest[0].kind == "norm" or bool(rest[0].name and rest[0].name.subscript)
        if not (is_second or (is_enclosed and is_initial)):
            written = rest[0].first.written(product.last)
            raise rest[0].first.ambiguous(f"that {written} is in the product", "that it is outside")
        return product.items.index(factors[last + 1].first)

    def _goes_on(self, factor: Node, following: Node) -> bool:
        is_call = factor.bracket is following and self.context.sorts.is_call(factor) is not False
        is_open = factor.kind in ("sign", "head")
        return is_open or is_call or (following.kind == "sign" and following.text in ("^", "!"))


def _side(marks: Items) -> int:
    return _SIDES.get(spell(marks).replace("{", "").replace("}", ""), 0)


def _free_letters(node: Node) -> set[str]:
    own = {node.name.full} if node.kind == "sum" else node.bound
    limits = [x for part in node.parts[1:] for x in part.items] if node.kind == "sum" else []
    limits += node.scripts["^"].items if node.bound and "^" in node.scripts else []
    inner = {x for part in node.parts if node.kind != "symbol" for x in _free_letters(part)}
    return (letters(node.items) | inner) - own | letters(limits)
