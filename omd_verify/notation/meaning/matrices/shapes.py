"""Which symbols are matrices, and what each product of matrices and vectors is."""

from collections.abc import Mapping, Sequence

from ....kernel.terms import BOOL, ONE, ZERO, Term, subterms
from ...names import stem
from ...syntax.items import Item
from ..vectors import shapes
from ..vectors.marks import parts_of, symbol_of
from ..vectors.shapes import NUMBER, ROW, VECTOR
from .parsing import INVERSE_TOP, TOP
from .sketch import is_capital

MATRIX = "matrix"
OF_A_MATRIX = ("trace", "det", "eigmax", "eigmin", "opnorm", "frobenius", "least singular")
_SIGNATURES: dict[str, tuple[tuple[str | None, ...], str | None]] = {
    **dict.fromkeys(OF_A_MATRIX, ((MATRIX,), NUMBER)),
    "weighted": ((VECTOR, MATRIX), NUMBER),
    "matrix": ((MATRIX, NUMBER), MATRIX),
    "identity": ((NUMBER,), MATRIX),
    "declared matrix": ((MATRIX,), None),
    "matrix is": ((None, MATRIX, MATRIX), NUMBER),
}
MARKS = tuple(_SIGNATURES)
_PRODUCTS = {
    (MATRIX, MATRIX): MATRIX,
    (MATRIX, VECTOR): VECTOR,
    (ROW, MATRIX): ROW,
    (ROW, VECTOR): NUMBER,
    (VECTOR, ROW): MATRIX,
    (VECTOR, VECTOR): NUMBER,
    **{
        pair: sort
        for sort in (NUMBER, VECTOR, ROW, MATRIX)
        for pair in ((NUMBER, sort), (sort, NUMBER))
    },
}
_TRANSPOSED = {VECTOR: ROW, ROW: VECTOR, MATRIX: MATRIX}


def is_transposing(exponent: Term) -> bool:
    """A `T` may be a power too."""
    return exponent in (TOP, INVERSE_TOP) or parts_of(exponent)[0] == "raised"


def flipped(sketch: Term) -> Term | None:
    """The x of x^T."""
    exponent = sketch.args[1] if sketch.op == "pow" else ZERO
    is_plain = exponent is TOP or (is_transposing(exponent) and exponent.args[-1:] == (ONE,))
    return sketch.args[0] if is_plain else None


class Shapes(shapes.Shapes):
    """Matrices are found first: until then, what stands in a norm may be one."""

    def __init__(self, sketches: Sequence[Term], places: Mapping[Term, Item]) -> None:
        parts = list(subterms(*sketches))
        self.has_matrices = any(parts_of(x)[0] in MARKS or is_transposing(x) for x in parts)
        self.whole_numbers = {x.args[0] for x in parts if x.op == "integer"}
        self._is_early, self._whole = False, sketches
        super().__init__(sketches, places)
        self.matrices = {
            x for x, sort in self.sorts.items() if sort == MATRIX and isinstance(x, Term)
        }

    def arrays(self, sketches: Sequence[Term]) -> list[Term]:
        return [x for x in sketches if self.of(x) in _TRANSPOSED]

    def terms(self, sketch: Term) -> list[Term]:
        """The matrices of which it is a combination."""
        kind, args = parts_of(sketch)
        is_multiple = kind == "mul" and NUMBER in map(self.of, args)
        if is_multiple or kind in ("add", "sub", "neg", "div", "sum", "matrix"):
            return [x for arg in self.arrays(args) for x in self.terms(arg)]
        return [sketch] * (sketch is not ZERO)

    def _note_transposes(self, parts: Sequence[Term]) -> None:
        """Where T is only ever raised, a small Latin letter before it is a vector."""
        super()._note_transposes(parts)
        raised = [x for x in parts if x.op == "pow" and parts_of(x.args[1])[0] == "raised"]
        letters = {x.args[1].args[1] for x in raised}
        if all(parts_of(x)[0] == "raised" for x in parts if not letters.isdisjoint(x.args)):
            for base in (symbol_of(x.args[0]) for x in raised):
                if base.op == "var" and len(stem(base.value)) == 1 and not is_capital(base.value):
                    self.sorts.setdefault(base, VECTOR)
        if self.has_matrices:
            self._is_early = True
            self._spread(self._whole)
            self._is_early = False
            self._found.clear()

    def _sort(self, sketch: Term, wanted: str | None) -> str | None:
        kind, args = parts_of(sketch)
        if kind in _SIGNATURES:
            for arg, sort in zip(args, _SIGNATURES[kind][0], strict=True):
                self._infer(arg, sort) if sort else None
            return _SIGNATURES[kind][1]
        if not self.has_matrices:
            return super()._sort(sketch, wanted)
        if wanted == ROW and kind in ("var", "entry"):
            raise self.error(sketch, r"a row is written with a transpose, as x^\top")
        if kind in ("norm", "dot"):
            arrays = args[:1] if kind == "norm" else args
            if MATRIX in map(self.of, arrays):
                for array in arrays:
                    self._infer(array, MATRIX)
                return NUMBER
            if self._is_early:
                return NUMBER
        if kind == "call" and {wanted, self.of(args[1])} & {MATRIX, ROW}:
            raise self.error(sketch, "a function of a matrix, or to a matrix, is not read")
        if kind == "pow" and is_transposing(args[1]):
            return self._transposed(args[0], args[1], wanted)
        if kind in ("pow", "sqrt") and MATRIX in (wanted, self.of(args[0])):
            for exponent in args[1:]:
                self._infer(exponent, NUMBER)
            return self._infer(args[0], MATRIX)
        return super()._sort(sketch, wanted)

    def _transposed(self, base: Term, exponent: Term, wanted: str | None) -> str | None:
        is_letter, sort = exponent.op == "apply", self.of(base)
        if is_letter and sort == NUMBER:
            return self._infer(exponent.args[1], NUMBER)
        if is_letter:  # it is settled, and is a number only if it is one elsewhere
            self.sorts.setdefault(exponent.args[1], NUMBER)
        if sort is None and wanted in _TRANSPOSED:
            sort = self._infer(base, _TRANSPOSED[wanted])
        if sort is None and not self._is_early and not _has_capitals(base) and not is_letter:
            sort = self._infer(base, VECTOR)
        if sort is not None and sort not in _TRANSPOSED:
            raise self.error(base, f"a {sort} has no transpose")
        return sort and _TRANSPOSED[sort]

    def _product(self, left: Term, right: Term, wanted: str | None) -> str | None:
        sorts = self.of(left), self.of(right)
        if not self.has_matrices or (
            MATRIX not in (*sorts, wanted) and ROW not in (*sorts, wanted)
        ):
            is_open = self.has_matrices and None in sorts and (self._is_early or wanted == NUMBER)
            is_open &= any(is_transposing(x) for x in subterms(left, right) if x.type != BOOL)
            return None if is_open and self._is_early else super()._product(left, right, wanted)
        if None not in sorts:
            if sorts not in _PRODUCTS:
                reason = f"a {sorts[0]} cannot stand before a {sorts[1]}: add brackets"
                raise self.error(left * right, reason)
            return _PRODUCTS[sorts]  # type: ignore[index]
        if ZERO in (left, right):
            return None
        wanted = NUMBER if wanted == "factor" else wanted
        options = [
            pair
            for pair, sort in _PRODUCTS.items()
            if wanted in (None, sort) and pair != (VECTOR, VECTOR)
            if all(
                self._may_be(x, known, s, other)
                for x, known, s, other in zip(
                    (left, right), sorts, pair, (right, left), strict=True
                )
            )
        ]
        if len(options) != 1:
            return None
        self._infer(left, options[0][0]), self._infer(right, options[0][1])
        return _PRODUCTS[options[0]]

    def _may_be(self, factor: Term, known: str | None, sort: str, other: Term) -> bool:
        """A matrix has a capital letter or a transpose, and a capital times I is a number."""
        if known:
            return known == sort
        parts = list(subterms(factor))
        has_transposes = any(map(is_transposing, parts))
        if sort == MATRIX:
            is_name = symbol_of(factor).op == "var"
            is_weight = parts_of(other)[0] == "identity" and (is_name or not has_transposes)
            return (_has_capitals(factor) or has_transposes) and not is_weight
        return sort != ROW or has_transposes


def _has_capitals(sketch: Term) -> bool:
    """Other than in an index."""
    kind, args = parts_of(sketch)
    if sketch.op == "var":
        return is_capital(sketch.value)
    inner = args[:1] if kind in ("entry", "pow") else args[1:2] if kind == "sum" else args
    return kind == "identity" or any(map(_has_capitals, inner))
