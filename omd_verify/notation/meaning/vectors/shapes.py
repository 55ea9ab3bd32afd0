"""Which symbols of a sketch are vectors: by their declarations, or else by all of their uses."""

from collections.abc import Mapping, Sequence

from ....errors import InputError
from ....kernel.terms import BOOL, RELATIONS, ZERO, Term, subterms, var
from ...names import stem
from ...syntax.items import Item
from ..non_numbers import USUAL_FACTORS
from .marks import EXTREMA, INEQUALITIES, parts_of, symbol_of, written

NUMBER, VECTOR, FUNCTION, SET = "number", "vector", "function", "set"
ROW = "transposed vector"
_FACTOR = "factor"  # a number, unless it is named as a matrix might be
# The sorts of each mark's arguments, and of its value. None is not constrained.
_SIGNATURES: dict[str, tuple[tuple[str | None, ...], str | None]] = {
    "norm": ((VECTOR, NUMBER), NUMBER),
    "dot": ((VECTOR, VECTOR), NUMBER),
    "KL": ((VECTOR, VECTOR), NUMBER),
    "gradient": ((FUNCTION, VECTOR), VECTOR),
    "bregman": ((FUNCTION, VECTOR, VECTOR), NUMBER),
    "coordinate": ((VECTOR, NUMBER), NUMBER),
    "subgradient": ((FUNCTION, VECTOR, VECTOR), None),
    "member": ((VECTOR, SET), None),
    "simplex": ((NUMBER,), SET),
    "in space": ((VECTOR, NUMBER, NUMBER, None), None),
    "vector": ((VECTOR,), None),
    "real": ((NUMBER,), None),
    "function is": ((FUNCTION, None, NUMBER, NUMBER, VECTOR, None), None),
    "attains": ((VECTOR, VECTOR), None),
    "ball": ((VECTOR, NUMBER, NUMBER), SET),
    "centre": ((None, None), VECTOR),
    "those": ((VECTOR, None), SET),
    "softmax": ((VECTOR,), VECTOR),
    "constant": ((NUMBER,), VECTOR),
    "uniform": ((NUMBER,), VECTOR),
    "point": ((NUMBER,), VECTOR),
    "spans": ((SET, NUMBER, NUMBER), None),
    "set is": ((SET, None), None),
}
OF_MAPS = frozenset(
    ("map", "monotone", "strongly monotone", "nonexpansive", "firmly nonexpansive", "contractive")
) | {"cocoercive"}
_T = var("T")


class Shapes:
    """`sorts` is by variable. What a function takes and gives is under (function, role)."""

    def __init__(self, sketches: Sequence[Term], places: Mapping[Term, Item]) -> None:
        self.sorts: dict[object, str] = {}
        self.places, self.declared = places, set[object]()
        self._found: dict[tuple[Term, str | None, int], str | None] = {}
        parts = list(subterms(*sketches))
        for symbol in (part for part in parts if part.op == "var"):
            if {"bold", "vec"} & set(symbol.value.split("_")[1:]) and stem(symbol.value).islower():
                self.sorts[symbol] = VECTOR
        # Declarations come first, so that a product of declared vectors is seen to be one.
        declarations = [p for p in parts if p.type == BOOL and p.op == "apply"]
        self._spread(declarations)
        self.declared = {symbol for symbol, sort in self.sorts.items() if sort == VECTOR}
        self._note_transposes(parts)
        self._spread([part for part in parts if parts_of(part)[0] in ("norm", "dot", "gradient")])
        self._spread(sketches)
        while self._guess(parts):
            self._spread(sketches)
        for symbol in (part for part in parts if part.op == "var"):
            self._refuse_a_matrix(symbol, parts)

    def _note_transposes(self, parts: Sequence[Term]) -> None:
        """Where T is only ever raised, `a^T x` is an inner product."""
        uses = [part for part in parts if _T in part.args]
        if all(part.op == "pow" and part.args[0] is not _T for part in uses):
            for base in (symbol_of(part.args[0]) for part in uses):
                if base.op == "var" and len(stem(base.value)) == 1:
                    self.sorts.setdefault(base, VECTOR)

    def error(self, sketch: Term, reason: str) -> InputError:
        place = next((self.places[p] for p in subterms(sketch) if p in self.places), None)
        return place.unsupported(reason) if place else InputError(reason)

    def of(self, sketch: Term) -> str | None:
        return self._infer(sketch, None)

    def _spread(self, sketches: Sequence[Term]) -> None:
        known = -1
        while known < len(self.sorts):
            known = len(self.sorts)
            for sketch in sketches:
                self._infer(sketch, None)

    def _guess(self, parts: Sequence[Term]) -> bool:
        """Settle one open symbol by custom."""
        for part in parts:
            kind, args = parts_of(part)
            if (
                kind == "call"
                and self.of(args[1]) is None
                and (symbol_of(args[0]), "takes") not in self.sorts
            ):
                self.sorts[symbol_of(args[0]), "takes"] = VECTOR
                return True
        for part in parts:
            if part.op == "var" and part not in self.sorts and stem(part.value) in USUAL_FACTORS:
                self.sorts[part] = NUMBER
                return True
        for part in parts:
            if part.op in RELATIONS and part.args[0].type != BOOL and not self.of(part.args[0]):
                size = len(self.sorts)
                for side in part.args:  # `A = I - B` may be about matrices
                    self._infer(side, _FACTOR if self._may_be_matrices(part) else NUMBER)
                if len(self.sorts) > size:
                    return True
        return False

    def _may_be_matrices(self, relation: Term) -> bool:
        """Unlike `L = 2`."""
        capitals = [{x for x in side.variables if _is_capital(x)} for side in relation.args]
        return relation.op == "eq" and all(capitals)

    def _refuse_a_matrix(self, symbol: Term, parts: Sequence[Term]) -> None:
        sort, name = self.sorts.get(symbol), written(symbol)
        is_doubtful = _is_capital(symbol) or stem(name) in ("f", "phi", "varphi", "psi")
        if sort is None or (sort == VECTOR and is_doubtful and symbol not in self.declared):
            uses = [part for part in parts if symbol_of(part) is symbol and part in self.places]
            shown = self.places[uses[0]].written() if uses else name
            usual = "matrix" if shown[0] in "ABHMPQUVW" else "vector"
            fix = f"Add the condition `{shown} is a {usual}` or `{shown} is a number`"
            raise self.error((uses or [symbol])[0], f"cannot tell what `{shown}` is. {fix}")

    def _settle(self, key: object, wanted: str | None) -> str | None:
        if wanted == _FACTOR:
            symbol = key[0] if isinstance(key, tuple) else key
            wanted = None if isinstance(symbol, Term) and _is_capital(symbol) else NUMBER
        if wanted:
            self.sorts.setdefault(key, wanted)
        return self.sorts.get(key)

    def _infer(self, sketch: Term, wanted: str | None) -> str | None:
        if sketch is ZERO:  # also the vector
            return None
        key = sketch, wanted, len(self.sorts)  # sorts are only ever added
        if key not in self._found:
            self._found[key] = self._sort(sketch, wanted)
        found = self._found[key]
        if found and wanted and found != wanted.replace(_FACTOR, NUMBER):
            wanted = wanted.replace(_FACTOR, NUMBER)
            raise self.error(sketch, f"this is a {found} elsewhere, and stands as a {wanted} here")
        return found

    def _sort(self, sketch: Term, wanted: str | None) -> str | None:
        kind, args = parts_of(sketch)
        if sketch.op == "var":
            return self._settle(sketch, wanted)
        if kind in _SIGNATURES:
            for arg, sort in zip(args, _SIGNATURES[kind][0], strict=True):
                self._infer(arg, sort)
            if kind in ("gradient", "bregman", "subgradient", "function is"):
                self._note_function(args[0], args[1].value if kind == "function is" else "")
            return _SIGNATURES[kind][1]
        match kind, args:
            case "entry", (family, index):
                self._infer(index, NUMBER)
                return self._settle(family, wanted)
            case "call", (function, argument):
                self._infer(function, FUNCTION)
                takes = symbol_of(function), "takes"
                self._settle(takes, self._infer(argument, self.sorts.get(takes)))
                return self._settle((symbol_of(function), "gives"), wanted)
            case "sum" | "total", (index, body, *limits):
                for part in (index, *limits):
                    self._infer(part, None if part.type == BOOL else NUMBER)
                return self._infer(body, wanted)
            case (("argmin" | "argmax" | "min" | "max" | "sup" | "inf"), (x, body, guard)):
                self._infer(guard, None)
                self._infer(body, NUMBER)
                return NUMBER if kind in EXTREMA else self._infer(x, wanted)
            case (("add" | "sub" | "neg" | "eq" | "ne"), _):
                is_relation = sketch.type == BOOL
                known = wanted or next(filter(None, map(self.of, args)), None)
                found = [self._infer(arg, known) for arg in args]
                return None if is_relation else next(filter(None, found), None)
            case _ if kind in INEQUALITIES:
                by_coordinate = ZERO in args and any(symbol_of(x) in self.declared for x in args)
                for arg in args:
                    self._infer(arg, None if by_coordinate else NUMBER)
                return None
            case "of two", (x, floor) if floor is ZERO and VECTOR in (wanted, self.of(x)):
                return self._infer(x, VECTOR)  # the positive part of each coordinate
            case "mul", (left, right):
                return self._product(left, right, wanted)
            case "div", (top, bottom):
                self._infer(bottom, NUMBER)
                return self._infer(top, wanted)
            case "pow", (base, exponent):
                self._infer(exponent, NUMBER)
                if exponent is _T and self.of(base) == VECTOR:
                    return ROW
                return self._infer(base, _FACTOR if wanted == _FACTOR else wanted and NUMBER)
        for arg in args:
            self._infer(arg, None if arg.type == BOOL else NUMBER)
        return None if sketch.type == BOOL else NUMBER

    def _note_function(self, function: Term, name: str) -> None:
        """Both a function and a map can be Lipschitz."""
        if function.op == "add":
            for part in function.args:
                self._note_function(part, name)
        gives = VECTOR if name in OF_MAPS else None if name == "lipschitz" else NUMBER
        for role, sort in (("takes", VECTOR), ("gives", gives)):
            found = self._settle((symbol_of(function), role), sort)
            if sort and found != sort:
                raise self.error(function, f"this {role} a {found} elsewhere, and a {sort} here")

    def _product(self, left: Term, right: Term, wanted: str | None) -> str | None:
        sorts = self.of(left), self.of(right)
        if sorts[0] == ROW and sorts[1] != NUMBER:
            return self._infer(right, VECTOR) and NUMBER
        if ROW in sorts:
            return self._infer(right if sorts[0] == ROW else left, NUMBER) and ROW
        if sorts == (VECTOR, VECTOR):
            return NUMBER
        if VECTOR in sorts:
            other = right if sorts[0] == VECTOR else left
            is_inner = wanted in (NUMBER, _FACTOR)
            self._infer(other, VECTOR if is_inner else _FACTOR if wanted else None)
            return VECTOR if self.of(other) == NUMBER or other is ZERO else None
        if wanted == VECTOR and NUMBER in sorts:
            return self._infer(right if sorts[0] == NUMBER else left, VECTOR)
        if wanted in (NUMBER, _FACTOR):
            sorts = self._infer(left, wanted), self._infer(right, wanted)
        return NUMBER if None not in sorts or ZERO in (left, right) else None


def _is_capital(symbol: Term) -> bool:
    return stem(symbol.value)[:1].isupper()
