"""A whole claim about matrices: its declarations, and what is refused or left in doubt."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count

from ....kernel.claim import Claim
from ....kernel.numeric.indices import literal
from ....kernel.terms import ONE, TRUE, ZERO, Term, conjunction, conjuncts, make, subterms, var
from ...names import FONT, stem
from ...syntax.defining import Defined
from ...syntax.expressions import expression
from ...syntax.properties import Property
from ...syntax.tree import Node, nodes
from ..vectors import problem, sketches
from ..vectors.building import Builder, between
from ..vectors.conditions import symbol_in
from ..vectors.marks import (
    EXTREMA,
    OPTIMISERS,
    Sketched,
    is_free,
    mark,
    marked,
    parts_of,
    saying,
    symbol_of,
    written,
)
from ..vectors.shapes import NUMBER
from ..vectors.sketch import Sketcher
from ..vectors.symbols import Sketching
from .doubts import Doubts
from .padding import Sides, declared_sides
from .parsing import has_operators, is_order, parse_again
from .shapes import MARKS, MATRIX, Shapes, is_transposing
from .sketch import IDENTITY, holds, is_capital

_ORDERS = {"semidefinite": "below", "definite": "strictly below"}
_T = var("t")
_ANOTHER_OF = re.compile(r"_star|†|'|\^\{.*")  # as A^* is of A


def _declares(node: Node) -> bool:
    return node.kind == "declaration" and node.text == "matrix"


class Sketches(sketches.Sketches):
    shapes: Shapes

    def _context(
        self, links: Sequence[Node], trees: Sequence[Node], elsewhere: Collection[Defined]
    ) -> Sketching:
        said, everything = [x for x in self.said if x.topic == "matrices"], [*links, *trees]
        if not (said or any(map(_declares, trees)) or has_operators(everything)):
            return super()._context(links, trees, elsewhere)
        parse_again(everything)
        named = [symbol_in(x, x.subject) for x in said if x.name != IDENTITY]
        stated = (x for x in nodes(*everything) if is_order(x) or _declares(x))
        named += [y.symbol for x in stated for y in x.parts if y.symbol]
        named = [x for x in named if is_capital(x.name.front) and x.name.front != "I"]
        # A matrix has powers, so its k in A^k counts no iterates.
        powers = [Node("declaration", x.items, [expression([x.first])], "powers") for x in named]
        context = super()._context(links, [*trees, *powers], elsewhere)
        for name in (x.name for x in named):
            context.sorts.declared[name.full].add("matrix")
            context.sorts.declared[f"{name.family}_"] |= {"matrix"} if name.subscript else set()
        context.sorts.declared["I"].add(IDENTITY)
        return context

    def _declared(self, sketcher: Sketcher, said: Property) -> Iterator[Sketched]:
        if said.topic != "matrices":
            yield from super()._declared(sketcher, said)
            return
        symbol = symbol_in(said, said.subject)
        if (
            said.at
            or said.norm
            or said.space
            or (said.name == IDENTITY) != (stem(symbol.name.front) == "I")
        ):
            raise said.source.error(
                0, f"cannot read `{said.name}` of {symbol.first.written()} here"
            )
        if said.name == IDENTITY:
            return
        matrix = sketcher.name(symbol)
        sketcher.context.places.setdefault(matrix, symbol.first)
        yield Sketched(saying("declared matrix", mark("matrix", matrix, ZERO)))
        if order := _ORDERS.get(said.name.removeprefix("negative ")):
            sides = (matrix, ZERO) if said.name.startswith("negative") else (ZERO, matrix)
            yield Sketched(holds(order, *sides))
        elif said.name != "matrix":
            yield Sketched(holds(said.name, matrix))

    def _sorted(self) -> Shapes:
        """A matrix's size is the dimension. To be a matrix is said of every entry of a sequence."""
        sizes = {args[-1] for args in marked(self.sketches, "matrix", "identity")} - {ZERO}
        for size in sorted({x for both in sizes for x in declared_sides(both)}, key=str):
            x, i = self.sketcher.binding("x", "i")[1]
            self.given.append(Sketched(saying("in space", x, size, i, TRUE)))
        shapes = super()._sorted()
        assert isinstance(shapes, Shapes)
        shapes.declared |= shapes.matrices
        return shapes

    def _is_typed(self) -> bool:
        is_used = any(
            self.shapes.of(x) == MATRIX
            for args in marked(self.sketches, *MARKS)
            for x in args[-2:]
            if x.op != "const"
        )
        return super()._is_typed() or is_used


class Assembly(problem.Assembly):
    shapes: Shapes

    @cached_property
    def _sides(self) -> Sides:
        return Sides(self.shapes, self.sketches if self.shapes.matrices else ())

    @cached_property
    def _may_be_padded(self) -> bool:
        is_plain = all(x.topic == "matrices" for x in self.read.said)
        return is_plain and self._sides.may_be_padded(self.read.goal, self.sketches[1:])

    def _size(self) -> tuple[Term, bool]:
        """Unequal sizes are padded for a derivation, and are taken to be equal for an example."""
        named, open_ = self._sides.named, self.shapes.matrices - self._sides.squares
        uses = (x for x in self.sketches if x.op != "apply")  # other than to declare a size
        open_ |= self._sides.unsized if any({*named} & x.variables for x in uses) else set()
        self._lengths = named if named[1:] or open_ else []
        if open_ and not (named[1:] or self._may_be_padded):
            reason = r"say that it is square and of which size, as by \in \mathbb{R}^{d \times d}"
            raise self.shapes.error(min(open_, key=str), reason)
        are_plain = all(is_free(x) or (literal(x) or 0) > 0 for x in named)
        if not (self._lengths and are_plain) or any(marked(self.sketches, "coordinate", "simplex")):
            self._lengths = []
            return super()._size()
        if self.read.guesses.assume("the matrices are square, and of one size"):
            return named[0], True
        taken = {written(x) for x in self.shapes.sorts if isinstance(x, Term)}
        return var(next(x for x in ("d" + "'" * k for k in count()) if x not in taken)), False

    def _of_symbols(self, builder: Builder, parts: Sequence[Term]) -> Iterator[Term]:
        yield from super()._of_symbols(builder, parts)
        others = [x for x in self._lengths if x is not self.size]
        if self.has_dimension:
            yield from (make("eq", x, self.size) for x in others)
        yield from (between(x, ONE) for x in others if x.op == "var")

    def _claim(self, kind: Term, is_told: bool = True) -> Claim:
        claim = super()._claim(kind, is_told)
        if self.has_dimension or not self._lengths:
            return claim
        if self._may_be_padded:
            padded = "each matrix is padded to a square, which keeps every counterexample"
            return replace(claim, conventions=(*claim.conventions, padded))
        equal = (make("eq", x, self.size) for x in self._lengths)
        return replace(claim, goal=conjunction(*equal, claim.goal))

    def _require_a_reading(self) -> None:
        super()._require_a_reading()
        if self.shapes.has_matrices:
            self._require_own_letters()
            self._require_plain_transposes()
            self._require_bounded_optima()

    def _require_own_letters(self) -> None:
        """A_{ij}, A_1 and A^* may be an entry, a column or the adjoint of the matrix A."""
        shapes, declared = self.shapes, self.read.context.sorts.declared
        defined = {symbol_of(x.args[0]) for x in self._matrix_conditions() if x.op == "eq"}
        symbols = [x for x in shapes.sorts if isinstance(x, Term) and is_free(x)]
        for matrix in sorted(shapes.matrices, key=str):
            name = FONT.sub("", written(matrix))
            if not is_capital(name) and "matrix" not in declared[matrix.value]:
                raise shapes.error(
                    matrix, f"this stands as a matrix: if it is one, add `{name} is a matrix`"
                )
            for x in (x for x in symbols if x is not matrix):
                is_part = shapes.sorts[x] != MATRIX and stem(x.value) == stem(name)
                is_derived = _ANOTHER_OF.sub("", FONT.sub("", written(x))) == name != written(x)
                if is_part or (
                    is_derived and x not in defined and not declared[x.value] - {"powers"}
                ):
                    raise shapes.error(
                        x, f"this is not read as a part or a function of {name}: rename it"
                    )
        for link in self._matrix_conditions():  # `U, V orthogonal` is spelt so
            kind, args = parts_of(link.args[0]) if link.op == "eq" else ("", ())
            if kind == "dot" and link.args[1] is ZERO and {*args} <= shapes.matrices:
                raise shapes.error(link, "say `is an orthogonal matrix` of each, or write a trace")

    def _require_plain_transposes(self) -> None:
        """Where T is a number too, A^T may be a power. Where t is none, A^t may be a transpose."""
        parts = list(subterms(*self.sketches))
        for power in (x for x in parts if x.op == "pow" and parts_of(x.args[1])[0] == "raised"):
            letter = power.args[1].args[1]
            uses = [x for x in parts if letter in x.args and parts_of(x)[0] != "raised"]
            uses += [
                x
                for x in parts
                if x.op == "pow" and is_transposing(x.args[1]) and self.shapes.of(x) == NUMBER
            ]
            is_named = any("T" in x.value.partition("_")[2] for x in parts if x.op == "var")
            if (uses or is_named) and self.shapes.of(power) == MATRIX:
                raise self.shapes.error(
                    power, r"this may be a power or a transpose: write ^\top, or use another letter"
                )
        powers = [x for x in parts if x.op == "pow" and self.shapes.of(x) == MATRIX]
        if all(x in powers for x in parts if _T in x.args):
            for power in (x for x in powers if x.args[1] is _T):
                reason = r"this may be a transpose or a power: write ^\top, or add t \in \mathbb{N}"
                raise self.shapes.error(power, reason)

    def _require_bounded_optima(self) -> None:
        """A matrix's sign decides whether a quadratic has an optimum, which would be assumed."""
        for optimum in subterms(*self.sketches):
            kind, args = parts_of(optimum)
            if kind not in (*EXTREMA, *OPTIMISERS) or self.shapes.of(args[0]) == NUMBER:
                continue
            limits = (x.args[0] for x in conjuncts(args[2]) if x.op in ("le", "eq"))
            is_bounded = any(parts_of(x)[0] == "norm" and x.args[1] is args[0] for x in limits)
            is_open = optimum in subterms(self.read.goal) and not is_bounded
            if args[0] in self.shapes.matrices or (
                is_open and optimum.variables & self.shapes.matrices
            ):
                raise self.shapes.error(
                    optimum, "this may not exist: state the claim for each point"
                )

    def _matrix_conditions(self) -> list[Term]:
        return [link for one in self.read.given for link in conjuncts(one.body)]

    def _doubts(self) -> Iterator[str]:
        yield from super()._doubts()
        if self.shapes.has_matrices:
            yield from Doubts(self.shapes, self.read.goal, self._matrix_conditions()).all_of_them()
