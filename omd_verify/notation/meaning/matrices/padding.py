"""The lengths of each matrix's sides, and whether a claim is the same once they are made equal.

Zeros pad each vector and each oblong matrix. A square M becomes diag(M, cI), with a corner c.
"""

from collections.abc import Collection, Sequence

from ....kernel.terms import TRUE, ZERO, Term, num, subterms
from ..vectors.marks import DUAL, is_free, parts_of, symbol_of
from ..vectors.shapes import ROW, VECTOR
from .shapes import MATRIX, Shapes, flipped

_SIZED = {"identity": 0, "matrix": 1, "in space": 1}  # the place of the size among the arguments
_OF_SQUARES = ("pow", "sqrt", "trace", "det", "eigmax", "eigmin", "weighted", "matrix is")
_BLOCKWISE = {"add", "sub", "neg", "mul", "div", "pow", "sqrt", "sum", "entry", "weighted", "eq"}
_BLOCKWISE |= {"matrix is", "matrix", "declared matrix", "vector"}
_MEASURES = ("trace", "frobenius", "opnorm", "norm", "dot")
_OF_THE_NULL = ("eq", "below", "square", "symmetric", "skew", "idempotent", "projector")
_OF_AN_ENTRY = ("eq", "below", "strictly below", "square", "symmetric")


class Sides:
    """A length is a term if it is declared, and is otherwise a mere token."""

    def __init__(self, shapes: Shapes, sketches: Sequence[Term]) -> None:
        self.shapes, self._joined = shapes, dict[object, object]()
        for sketch in sketches:
            self._of(sketch)
        self.named = sorted((x for x in self._joined if isinstance(x, Term)), key=str)
        lengths = {x: {*map(self._root, self._of(x))} for x in shapes.matrices}
        self.squares = {x for x, own in lengths.items() if len(own) == 1}
        self.unsized = {x for x, own in lengths.items() if own.isdisjoint(self.named)}

    def _root(self, length: object) -> object:
        other = self._joined.setdefault(length, length)
        return length if other == length else self._root(other)

    def _join(self, sketch: Term, *lengths: object) -> None:
        roots = {*map(self._root, lengths)}
        named = sorted((x for x in roots if isinstance(x, Term)), key=str)
        if named[1:]:
            raise self.shapes.error(sketch, f"the sizes {named[0]} and {named[1]} do not fit here")
        self._joined |= dict.fromkeys(roots, next(iter(named or roots), None))

    def _of(self, sketch: Term) -> tuple[object, ...]:
        """A row has the one side of its column."""
        (kind, args), sort = parts_of(sketch), self.shapes.of(sketch)
        count = 2 if sort == MATRIX else int(sort in (VECTOR, ROW))
        if kind in ("var", "entry"):
            return tuple((symbol_of(sketch), side) for side in range(count))
        if flipped(sketch):
            return self._of(args[0])[::-1]
        own = [sides for sides in map(self._of, args) if sides]
        if kind == "mul" and own[1:]:
            is_outer = (len(own[0]), sort) == (1, MATRIX)
            self._join(sketch, *(() if is_outer else (own[0][-1], own[1][0])))
            return own[0] + own[1] if is_outer else own[0][:-1] + own[1][1:]
        if kind in _SIZED and (size := args[_SIZED[kind]]) is not ZERO:
            own.append(tuple(declared_sides(size)[: count or 1]))
        own = own or [(object(),) * count]
        for lengths in [sum(own, ())] if kind in _OF_SQUARES else zip(*own, strict=False):
            self._join(sketch, *lengths)
        return own[0][:count]

    def may_be_padded(self, goal: Term, given: Sequence[Term]) -> bool:
        """Whether each counterexample stays one. Each symbol's corner is 0, or its first entry."""
        return any(
            all(self._is_kept(x, filled) for x in subterms(goal, *given))
            and all(self._stays_true(x, given, filled) for x in subterms(*given))
            for filled in ((), self.squares)
        )

    def _has_a_corner(self, sketch: Term, filled: Collection[Term]) -> bool:
        kind, args = parts_of(sketch)
        if kind in ("var", "entry"):
            return symbol_of(sketch) in filled
        if kind == "identity" or (kind == "pow" and args[1].variables and not flipped(sketch)):
            return True
        inner = (self._has_a_corner(x, filled) for x in self.shapes.arrays(args))
        return all(inner) if kind == "mul" else any(inner)

    def _is_kept(self, sketch: Term, filled: Collection[Term]) -> bool:
        """A number keeps its value, and an array keeps it in its first block."""
        kind, args = parts_of(sketch)
        if kind == "in space":
            return args[3] is TRUE
        if not (arrays := self.shapes.arrays(args)):
            return kind in ("var", "identity") or not self.shapes.arrays([sketch])
        if any(x.op == "var" and not is_free(x) for x in arrays) or DUAL in args:
            return False
        cornered = [x for x in arrays if self._has_a_corner(x, filled)]
        first, *rest = arrays[0].args or arrays
        if kind == "det" and arrays[0].op in ("add", "sub") and parts_of(first)[0] == "identity":
            return not self._has_a_corner(rest[0], filled)
        if kind == "eigmax" and arrays[0].op == "mul":  # of a Gram matrix, so it is not negative
            return not cornered and (flipped(first) is rest[0] or flipped(rest[0]) is first)
        return kind in _BLOCKWISE or (kind in _MEASURES and not cornered)

    def _stays_true(self, part: Term, given: Sequence[Term], filled: Collection[Term]) -> bool:
        """Of a part of a condition, which must hold in the corner too."""
        kind, args = parts_of(part)
        if kind in ("pow", "sqrt") and self.shapes.of(part) == MATRIX:
            return bool(flipped(part)) or args[-1] is num(2)
        sides = [x for x in self.shapes.arrays(args) if self.shapes.of(x) == MATRIX]
        if kind not in ("eq", "matrix is") or not sides:
            return True
        name = kind if kind == "eq" else args[0].value
        if name in _OF_THE_NULL and not any(self._has_a_corner(x, filled) for x in sides):
            return True
        terms = [symbol_of(x) for side in sides for x in self.shapes.terms(side)]
        is_linear = all(x in filled or parts_of(x)[0] == "identity" for x in terms)
        relations = (x for x in subterms(*given) if parts_of(x)[0] in ("eq", "matrix is"))
        uses = [x for one in relations for x in parts_of(one)[1] if args[0] in x.variables]
        is_defined = args[0] in filled and uses == [args[0]]
        return (name in _OF_AN_ENTRY and is_linear) or is_defined


def declared_sides(size: Term) -> Sequence[Term]:
    kind, args = parts_of(size)
    return args if kind == "by" else (size, size)
