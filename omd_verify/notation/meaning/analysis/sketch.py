"""The marks `integral`, `derivative` and `limit`, and more ways to write an optimum."""

from dataclasses import replace
from typing import Self

from ....kernel.terms import INFINITY, ONE, TRUE, ZERO, Term, conjunction, make
from ...names import stem
from ...syntax.conditions import conditions
from ...syntax.expressions import expression
from ...syntax.items import Item, Items, inside, is_name, letters, split, walk
from ...syntax.sets import is_set_builder, is_such_that
from ...syntax.spelling import spell
from ...syntax.tree import Node
from ..context import Scope
from ..sorts import letters_of
from ..vectors import sketch
from ..vectors.marks import EXTREMA, OPTIMISERS, mark, parts_of

_ARROWS = {"to": 0, "rightarrow": 0, "downarrow": -1, "searrow": -1, "uparrow": 1, "nearrow": 1}


def _after(name: str, items: Items) -> list[str]:
    """What follows each use of this name: a bracket, or else the kind of the item."""
    runs = [items, *(item.items for item in walk(items))]
    after = [run[i + 1 : i + 2] for run in runs for i, x in enumerate(run) if spell([x]) == name]
    return ["".join("(" if x.is_group("(") else x.kind for x in rest) for rest in after]


def _is_a_measure(name: Items, integrand: Items) -> bool:
    """As that of dP, dW_t or a dμ with no μ before it may be."""
    usual = {*"PQFGWBN", "Phi"} | {"mu", "nu", "rho"} - {*map(stem, letters(integrand))}
    is_usual = stem(name[0].text) in usual or name[0].text.endswith(("_bb", "_cal"))
    return is_usual or bool(letters(name[1:]) & {*"stu", "tau"})


def _with_last_factors(body: Term, x: Term) -> Term:
    """Those that have no x are marked, as they may be meant to stand outside the optimum."""
    if body.op not in ("mul", "div") or x in body.args[1].variables:
        return body
    return make(body.op, _with_last_factors(body.args[0], x), mark("last factor", body.args[1]))


class Sketcher(sketch.Sketcher):
    def term(self, node: Node) -> Term:
        return super().term(replace(node, error=None) if node.kind == "calculus" else node)

    def read(self, node: Node) -> Term:
        if node.kind != "calculus":
            return super().read(node)
        body, variable = node.parts
        inner, x = self._real(variable.items)
        if node.text == "int":
            if _is_a_measure(variable.items, body.items):
                raise variable.first.unsupported("a measure or a process is not read: rename it")
            found = mark("integral", x, inner.term(body), *self._limits(node))
        else:
            above = inside(node.items[1]) if node.items[1:] else []
            if above[1:] and above[0].written() == "d" and "d" in self.context.sorts.factors:
                raise above[0].ambiguous(
                    r"a derivative, with \mathrm{d},", r"a factor, with d \cdot"
                )
            found = mark("derivative", x, inner.term(body), self.term(variable))
        self.context.places.setdefault(found, replace(node.first, end=node.last.end))
        return found

    def _real(self, name: Items) -> tuple[Self, Term]:
        symbol = expression(name).symbol
        if symbol is None or symbol.name.full in ("e", "pi"):
            raise name[0].unsupported("expected the name of a variable")
        inner, (x,) = self.binding(symbol.name.full)
        self.context.sorts.alone.add(symbol.name.family)  # so that its superscript is a power
        return inner, x

    def name(self, symbol: Node, family: str = "") -> Term:
        """Where no vector is in sight, x_0 is no coordinate of a bound x."""
        name, scope = symbol.name, self.scope
        is_apart = name.subscript and not letters(name.subscript) & letters_of(scope.bound)
        is_bound = name.family in scope.indices and name.full not in scope.indices
        if is_apart and is_bound and self.context.is_about_reals:
            outer = {x: value for x, value in scope.indices.items() if x != name.family}
            return type(self)(self.context, Scope(outer, scope.parameters)).name(symbol, family)
        return super().name(symbol, family)

    def _limits(self, node: Node) -> list[Term]:
        low, high = (node.scripts.get(side) for side in "_^")
        if low and high:
            return [self._end(low.items), self._end(high.items)]
        if low and spell(low.items) in ("R", "R_bb"):
            return [-INFINITY, INFINITY]
        raise node.first.unsupported("write both limits of this integral")

    def _end(self, items: Items) -> Term:
        kinds = [item.kind for item in items]
        if kinds in (["infinity"], ["+", "infinity"], ["-", "infinity"]):
            return -INFINITY if kinds[0] == "-" else INFINITY
        return self.of(items, items[0])

    def _sum(self, node: Node) -> Term:
        self.context.sorts.alone |= {node.name.family} if self.context.is_about_reals else set()
        return super()._sum(node)

    def _operator(self, node: Node) -> Term:
        has_script = node.items[2:] and node.items[1].kind == "_"
        below = inside(node.items[2]) if has_script and "^" not in node.scripts else []
        if node.text == "lim" and below and len(node.parts) == 1:
            return self._limit(node, below)
        if not (self.context.is_about_reals and node.text in (*EXTREMA, *OPTIMISERS)):
            return super()._operator(node)
        if {*_after("N_bb", node.items)} - {"_", "^"}:
            raise node.first.unsupported("its N may hold 0 or not: write N_0 or N_+")
        if node.text in EXTREMA and is_set_builder(node.items[1:]):
            return self._of_a_set(node, node.items[1])
        if is_name(below) and {*_after(spell(below[:1]), node.items[3:])} == {"("}:  # a function
            raise below[0].unsupported(f"say what `{below[0].written()}` ranges over")
        sorts = self.context.sorts
        outside = sorts.alone, sorts.numbers
        sorts.alone, sorts.numbers = (names | node.bound for names in outside)
        has_several = len(node.bound) > 1 and below and not any(map(is_such_that, below))
        if node.text in EXTREMA and has_several and len(node.parts) == 1:
            parts, _ = split(below, lambda item: item.kind in ("relation", ","))
            if not node.bound <= set(map(spell, parts)):  # in `ax < 1`, a may be a parameter
                raise node.first.unsupported("name each variable of this optimum on its own")
            ranges = [] if all(x.kind != "relation" for x in below) else below
            found = self._nested(node, node.parts[0], sorted(node.bound), ranges)
        else:
            found = super()._operator(node)
        sorts.alone, sorts.numbers = outside
        kind, args = parts_of(found)
        row = node.parts[0].parts if kind in EXTREMA and node.parts[0].kind == "row" else []
        if row[1:] and (row[0].kind == "bracket" or any(x.text in ("·", "*") for x in row)):
            marked = mark(kind, args[0], _with_last_factors(args[1], args[0]), args[2])
            self.context.places[marked] = node.first
            return marked
        return found

    def _limit(self, node: Node, below: Items) -> Term:
        """Its last part is 1 from below, -1 from above, and 0 from both sides."""
        (name, *ends), arrows = split(below, lambda item: item.text in _ARROWS)
        if len(ends) != 1 or not ends[0] or not is_name(name):
            raise node.first.unsupported(r"write a limit as \lim_{x \to a}")
        end, side = ends[0], _ARROWS[arrows[0].text]
        is_raised = end[2:] and end[-2].kind == "^"
        if spell(end) in ("+0", "-0"):
            end, side = end[1:], 1 if end[0].kind == "-" else -1
        elif end[1:] and (sign := spell(inside(end[-1]))) in ("+", "-"):
            end, side = end[: -2 if is_raised else -1], 1 if sign == "-" else -1
        inner, x = self._real(name)
        way = {1: ONE, -1: -ONE, 0: ZERO}[side]
        return mark("limit", x, inner.term(node.parts[0]), self._end(end), way)

    def _of_a_set(self, node: Node, group: Item) -> Term:
        """`\\inf\\{x > 0 : ...\\}`, or `\\sup\\{f(x) : x > 0\\}` with one letter in its range."""
        (head, *rest), _ = split(group.items, is_such_that)
        (name, *_), relations = split(head, lambda item: item.kind == "relation")
        if len(rest) != 1 or not rest[0] or not name or (relations and not is_name(name)):
            raise group.unsupported(r"write this set as \{x : conditions\}")
        shared = letters(name) & letters(rest[0]) - {"e", "pi"}
        if not is_name(name) and len(shared) != 1:
            raise group.unsupported(r"say which letter varies, as in \sup_{x > 0}")
        varied = spell(name) if is_name(name) else shared.pop()
        self.context.sorts.alone.add(varied)
        return self._nested(node, expression(name), [varied], head * bool(relations), rest[0])

    def _nested(self, node: Node, body: Node, names: list[str], *ranges: Items) -> Term:
        """Each condition goes with the last of its variables."""
        inner, variables = self.binding(*names)
        trees = [tree for items in ranges if items for tree in conditions(items)]
        guards = [inner.term(tree) for tree in trees if tree.kind != "rising"]
        found = inner.term(body)
        for x in reversed(variables):
            own = [guard for guard in guards if x in guard.variables]
            guards = [guard for guard in guards if guard not in own]
            found = mark(node.text, x, found, conjunction(*own))
        if guards:
            raise node.first.unsupported("each condition of this range must be on its variable")
        return found

    def _declaration(self, node: Node) -> Term:
        return TRUE if node.text == "ncdf" else super()._declaration(node)
