"""Names of spaces, such as `l3/2`, `S1`, `group(2, 1)` and `l1 + 0.5*l2`."""

import re
from fractions import Fraction
from numbers import Integral
from typing import Any, NoReturn, TypeAlias

from ..errors import InputError
from ..kernel.errors import Rejected
from ..kernel.worstcase.norms import MAX_DIM, Shape, read_norm, shape_text
from .families import space_of
from .space import Space

Dimension: TypeAlias = int | str | tuple[int, int]
_NUMBER = r"-?(?:\d+/\d+|\d*\.\d+|\d+)"
_EXPONENT = rf"infinity|infty|inf|oo|∞|{_NUMBER}"
_ALIASES = {
    "trace": ["schatten", "1"],
    "nuclear": ["schatten", "1"],
    "frobenius": ["schatten", "2"],
    "spectral": ["schatten", "inf"],
    "operator": ["schatten", "inf"],
    "elastic": ["sum", ["lp", "1"], ["lp", "2"], "1"],
    "max": ["max"],
}
_FORMS = (
    "l1, l2, l3/2, linf, S1, Sinf, group(2, 1), max, hull([1, 0], [1, 1]), "
    "sum(A, B), infconv(A, B), dual(A) or 2*A"
)


def read_number(value: object, name: str) -> Fraction:
    """A float is read as the decimal that it prints as."""
    try:
        if re.search(r"[eE][-+]?\d{4}", str(value)):
            raise ValueError
        return Fraction(str(value).replace(" ", ""))
    except (ValueError, ZeroDivisionError):
        raise InputError(f"{name} must be a number such as 2, 1.5 or 3/2, not `{value}`") from None


def read_dimension(dim: Dimension) -> Shape:
    parts = dim if isinstance(dim, tuple | list) else re.split("[xX×]", str(dim))
    sizes = [int(p) if isinstance(p, Integral) or str(p).strip().isdecimal() else 0 for p in parts]
    if len(sizes) not in (1, 2) or min(sizes) < 1:
        raise InputError(f"the dimension must be a positive integer or ROWSxCOLUMNS, not `{dim}`")
    rows, columns = (*sizes, 1)[:2]
    if rows * columns > MAX_DIM:
        raise InputError(f"the dimension {dim} is past the limit of {MAX_DIM}")
    return rows, columns


class _Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.rest = re.sub(r"[\s_{}$\\^]", "", text.lower().replace("ℓ", "l").replace("\\ell", "l"))

    def fail(self) -> NoReturn:
        raise InputError(f"cannot read the space `{self.text}`; write one like {_FORMS}")

    def accept(self, pattern: str) -> str:
        found = re.match(pattern, self.rest)
        self.rest = self.rest[found.end() :] if found else self.rest
        return found[0] if found else ""

    def expect(self, pattern: str) -> str:
        return self.accept(pattern) or self.fail()

    def number(self) -> str:
        return str(read_number(self.expect(_NUMBER), "an entry of a space"))

    def exponent(self) -> str:
        return self.number() if re.match(_NUMBER, self.rest) else self.expect(_EXPONENT) and "inf"

    def closing_exponent(self) -> str:
        exponent = self.exponent() if self.accept(",") else "1"
        self.expect(r"\)")
        return exponent

    def point(self) -> list[str]:
        entries = [self.number()]
        while self.accept(","):
            entries.append(self.number())
        self.expect("]")
        return entries

    def sum(self) -> Any:
        total = self.norm()
        while self.accept(r"\+"):
            total = ["sum", total, self.norm(), "1"]
        return total

    def norm(self) -> Any:
        if re.match(_NUMBER, self.rest):
            factor = self.number()
            self.accept(r"\*")
            return ["scaled", factor, self.norm()]
        if alias := self.accept("|".join(_ALIASES)):
            self.accept("-?(net|norm)")
            return _ALIASES[alias]
        opening = self.expect(r"(group|hull|sum|infconv|dual|)\(|schatten|s|l")
        if opening == "group(":
            inner = self.exponent()
            if not self.rest.startswith(","):
                self.fail()
            return ["group", inner, self.closing_exponent()]
        if opening == "hull(":
            points = []
            while self.accept(r",?\["):
                points.append(self.point())
            return ["hull", points, self.closing_exponent()]
        if opening in ("sum(", "infconv("):
            first, _, second = self.sum(), self.expect(","), self.sum()
            return [opening[:-1], first, second, self.closing_exponent()]
        if opening in ("dual(", "("):
            inside, _ = self.sum(), self.expect(r"\)")
            return inside if opening == "(" else ["dual", inside]
        return ["lp" if opening == "l" else "schatten", self.exponent()]


def norm_json(space: object) -> Any:
    """The certificate's form of a space, a norm or a name: each prints as a name."""
    reader = _Reader(str(space))
    if reader.rest.count("(") + reader.rest.count("+") + reader.rest.count("*") > 40:
        raise InputError("a space may combine at most 40 norms")
    data = reader.sum()
    return reader.fail() if reader.rest else data


def read_space(space: str | Space, dim: Dimension | None) -> Space:
    if isinstance(space, Space):
        if dim is not None and read_dimension(dim) != space.shape:
            raise InputError(f"{space} has dimension {shape_text(space.shape)}, not {dim}")
        return space
    data = norm_json(space)
    if dim is None:
        raise InputError(f"the space {space} needs a dimension")
    if re.search("schatten|group|max", str(data)) and str(dim).strip().isdecimal():
        raise InputError(f"{space} is a norm on matrices: give the dimension as ROWSxCOLUMNS")
    try:
        return space_of(read_norm(data, read_dimension(dim)))
    except Rejected as error:
        raise InputError(f"the space `{space}` in dimension {dim}: {error}") from None


def read_pair(W: str | Space, X: str | Space, dim: Dimension | None) -> tuple[Space, Space]:
    if dim is None:
        dim = next((space.shape for space in (W, X) if isinstance(space, Space)), None)
    return read_space(W, dim), read_space(X, dim)
