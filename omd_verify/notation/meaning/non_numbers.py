"""The reading about reals takes each letter for a number. Another use may show that it is none.

In `x \\cdot y \\le \\|x\\|`, the norm is only a name to that reading, and tells it nothing of x.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from ...kernel.claim import Claim
from ...kernel.terms import REAL, VECTOR, Term
from ..syntax.expressions import expression
from ..syntax.source import FormulaError
from ..syntax.spelling import spell
from ..syntax.tree import Node, nodes

USUAL_FACTORS = frozenset(
    (*"abct", "alpha", "beta", "gamma", "delta", "epsilon", "eta", "lambda", "mu", "rho", "tau")
)
_SPELT = ("norm", "dot", "inner", "KL", "Pi")
_ORDERS = ("prec", "preceq", "succ", "succeq")
_IDENTITIES = ("I", *(f"I_{size}" for size in "dkmnpN23"))
_REALS = ("real", "in an interval", "number")


def vectors_in(trees: Sequence[Node]) -> dict[str, Node]:
    """By where they stand, for a claim whose sorts cannot be worked out."""
    parts = list(nodes(*trees))
    rows = [row for node in parts if node.kind in ("norm", "inner") for row in node.parts]
    rows += [row for x in parts if x.bracket and x.name.family in _SPELT for row in x.bracket.parts]
    for row in (x.parts for x in parts if x.kind == "row"):
        for nabla, bracket in zip(row, row[2:], strict=False):
            rows += bracket.parts if nabla.first.text == "∇" and bracket.kind == "bracket" else []
    found = [x for row in rows for x in _terms(row)]
    indexed = {x.name.family for x in parts if x.name and spell(x.name.subscript) in ("i", "j")}
    found += [x for _, *xs in dotted(trees) if {x.name.full for x in xs} <= indexed for x in xs]
    return _undeclared([*found, *(x for x in _transposed(parts) if not _is_capital(x))], parts)


def _undeclared(found: Iterable[Node], parts: Sequence[Node]) -> dict[str, Node]:
    declared = (x.parts[0].symbol for x in parts if x.kind == "declaration" and x.text in _REALS)
    reals = {x.name.full for x in declared if x}
    return {x.name.full: x for x in found if x.name.full not in reals}


def dotted(trees: Sequence[Node]) -> Iterator[tuple[Node, Node, Node]]:
    """Each two symbols with a dot between them, after what stands before them."""
    for row in (x for x in nodes(*trees) if x.kind == "row"):
        parts = [row, *row.parts]
        for before, a, dot, b in (parts[k : k + 4] for k in range(len(parts) - 3)):
            if a.kind == b.kind == "symbol" and dot.first.written() in (r"\cdot", "·", "⋅"):
                yield before, a, b


def matrices_in(trees: Sequence[Node]) -> set[str]:
    """The capitals before a vector, in a semidefinite order, transposed, or beside the identity."""
    vectors, parts = vectors_in(trees).keys(), list(nodes(*trees))
    rows = (row for x in parts if x.kind in ("norm", "inner") for row in x.parts)
    pairs = (pair for row in rows for pair in zip(row.parts, row.parts[1:], strict=False))
    found = [a for a, b in pairs if a.kind == b.kind == "symbol" and b.name.full in vectors]
    for side in (side for x in parts if x.first.text in _ORDERS for side in x.sides):
        with suppress(FormulaError):
            found += _terms(expression(side))
    return {*_undeclared(filter(_is_capital, [*found, *_in_equations(trees)]), parts)}


def _in_equations(trees: Sequence[Node]) -> Iterator[Node]:
    """What is transposed there, or stands with a term I. An inequality is between numbers."""
    parts = list(nodes(*trees))
    compared = {*nodes(*(x for x in parts if x.kind == "link" and x.text != "eq"))}
    yield from (x for x in _transposed(parts) if x not in compared)
    if any(x.name and x.name.full in _IDENTITIES for x in compared):
        return
    for equation in (x for x in parts if (x.kind, x.text) == ("link", "eq")):
        sums = (x for x in nodes(equation) if any(y.first.kind in ("+", "-") for y in x.parts[1:]))
        # In `U U^{-1} = I` or `I A = A` a capital comes twice, which it would not in `V = I R`.
        capitals = [x for x in nodes(equation) if x.kind == "symbol" and _is_capital(x)]
        is_repeated = len({x.name.full for x in capitals}) < len(capitals)
        terms = capitals if is_repeated else (y for x in sums for y in _terms(x))
        has_a_first = any(x.name.full == "I_1" for x in capitals)  # I_1 + I_2 are two terms
        if _undeclared(terms, parts).keys() & _IDENTITIES and not has_a_first:
            symbols = (x for x in nodes(equation) if x.kind == "symbol")
            yield from (x for x in symbols if x.name.full not in _IDENTITIES)


def _transposed(parts: Sequence[Node]) -> Iterator[Node]:
    """Where T is only an exponent: the x of `x^T y` and the A of `A^T`, but not `(1 - p)^T D`."""
    bases, count = [], sum(x.kind == "symbol" and x.name.full == "T" for x in parts)
    for row in (x.parts for x in parts if x.kind == "row"):
        for place, (base, sign, power) in enumerate(zip(row, row[1:], row[2:], strict=False)):
            if sign.text == "^" and spell(power.items).strip("{}") == "T":
                is_followed = any(x.kind != "sign" for x in row[place + 3 : place + 4])
                is_a_number = any(x.kind == "number" for x in nodes(base))
                own = [x for x in _terms(base) if x.name.full != "e" and not is_a_number]
                bases += [x for x in own if is_followed or _is_capital(x)]
                count -= 1
    yield from bases if not count else ()


def _is_capital(symbol: Node) -> bool:
    return symbol.name.full[0].isupper()


def _terms(node: Node) -> Iterator[Node]:
    """The symbols that a vector is a combination of: of each product, its likeliest factor."""
    if node.kind == "symbol":
        yield node
    elif node.kind in ("bracket", "sum") or (node.kind, node.text) == ("operation", "div"):
        yield from (x for part in node.parts[:1] for x in _terms(part))
    elif node.kind == "row":
        products: list[list[Node]] = [[]]
        for before, part in zip([node, *node.parts], node.parts, strict=False):
            if part.kind == "sign" and part.text in "+-":
                products.append([])
            elif not (before.kind == "sign" and before.text in ("/", "^")):
                products[-1].append(part)
        for factors in ([*filter(None, ([*_terms(x)] for x in some))] for some in products):
            likely = [xs for xs in factors if any(x.first.text not in USUAL_FACTORS for x in xs)]
            yield from (likely or factors)[-1] if factors else ()


def misread(scalar: Claim, names: Collection[str]) -> list[Term]:
    """Its variables that have one of these names, or are another entry of the same sequence."""
    families = {_family(name) for name in names if _family(name) != name}

    def is_named(x: Term) -> bool:
        if x.type != REAL:
            return x.value.removesuffix("_seq") in families
        return x.value in names or (x.value != _family(x.value) in families)

    return [x for x in scalar.variables if is_named(x)]


def _family(name: str) -> str:
    """The x of x_t or x_{t+1}. A coordinate, as in x_{t,i}, belongs to none."""
    family, _, index = name.partition("_{") if "_{" in name else name.rpartition("_")
    is_index = "{" in name or len(index) == 1 or index.isdigit() or index == "tau"
    return family if family and is_index and "," not in index else name


def as_numbers(scalar: Claim, typed: Claim) -> Claim | None:
    """Without the conditions in which a letter is no number. None if the statement has one."""
    names = {x.value for x in typed.variables if x.type != REAL}
    names |= {f"{x.value.removesuffix('_seq')}_t" for x in typed.variables if _has_entries(x)}
    wrong = {*misread(scalar, names)}
    if not wrong.isdisjoint(scalar.goal.variables):
        return None
    kept = tuple(x for x in scalar.given if wrong.isdisjoint(x.variables))
    doubts = (*scalar.doubts, "a condition on vectors is left out")
    return replace(scalar, given=kept, doubts=doubts) if wrong else scalar


def _has_entries(x: Term) -> bool:
    return x.type not in (REAL, VECTOR) and x.type[0] == REAL
