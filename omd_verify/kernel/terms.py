"""Simply typed terms over `real` and `bool`.

Terms are interned, so equal terms are the same object, and well typed by construction. Nothing
is simplified here: `x/x` keeps its hole at 0. Bound variables are de Bruijn indices.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import zip_longest
from threading import RLock
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

from flint import fmpq, fmpz

from .errors import Rejected, require
from .operators import OPERATORS

Type: TypeAlias = "str | tuple[Type, Type]"  # a pair is a function type
Exact: TypeAlias = int | Fraction | fmpq | fmpz
REAL: Type = "real"
BOOL: Type = "bool"
VECTOR: Type = (REAL, REAL)  # also a sequence of reals, or of signs

RELATIONS = ("le", "lt", "ge", "gt", "eq", "ne")
_SIGNATURES: dict[str, tuple[tuple[Type, ...], Type]] = {
    **{name: ((REAL,) * entry.arity, REAL) for name, entry in OPERATORS.items()},
    "infinity": ((), REAL),  # it only ends a series
    **dict.fromkeys(("le", "lt", "ge", "gt", "ne"), ((REAL, REAL), BOOL)),
    **dict.fromkeys(("true", "false"), ((), BOOL)),
    "integer": ((REAL,), BOOL),
    "not": ((BOOL,), BOOL),
    "implies": ((BOOL, BOOL), BOOL),
    "if": ((BOOL, REAL, REAL), REAL),
    "sum": ((VECTOR, REAL, REAL), REAL),  # summand, from, to
    "dot": ((REAL, VECTOR, VECTOR), REAL),  # the inner product of the first d coordinates
    "expect": (((VECTOR, REAL), REAL), REAL),  # a function of fair signs, how many signs
}


def _operator(op: str) -> Callable[[Term, Term | Exact], Term]:
    return lambda left, right: make(op, left, as_term(right))


def _reflected(op: str) -> Callable[[Term, Exact], Term]:
    return lambda right, left: make(op, num(left), right)


class Term:
    """`op` applied to `args`.

    `value` is an `fmpq` for `num`, a name for `var` and `const`, an index for `bound`, and for
    `lambda` the name to print its variable with. `loose` lists the types of the indices that
    point outside the term.
    """

    __slots__ = ("__weakref__", "args", "depth", "loose", "op", "type", "value", "variables")
    op: str
    args: tuple[Term, ...]
    value: Any
    type: Type
    loose: tuple[Type | None, ...]
    depth: int
    variables: frozenset[Term]  # the free ones

    __add__, __radd__ = _operator("add"), _reflected("add")
    __sub__, __rsub__ = _operator("sub"), _reflected("sub")
    __mul__, __rmul__ = _operator("mul"), _reflected("mul")
    __truediv__, __rtruediv__ = _operator("div"), _reflected("div")
    __pow__ = _operator("pow")

    def __neg__(self) -> Term:
        return make("neg", self)

    def __reduce__(self) -> tuple[Any, ...]:
        """Unpickling goes through the table, so identity survives a trip to another process."""
        return _intern, (self.op, self.args, self.value, self.type)

    def __repr__(self) -> str:
        label = str(self.op if self.value is None else self.value)
        return f"{self.op}({', '.join(map(repr, self.args))})" if self.args else label


# A weak reference costs more than the term does, so the latest terms are held strongly.
_recent: dict[object, Term] = {}
_older: WeakValueDictionary[object, Term] = WeakValueDictionary()
_table_lock = RLock()
_MOST_RECENT = 1 << 20


def _intern(op: str, args: tuple[Term, ...], value: Any, type_: Type) -> Term:
    label = (value.p, value.q) if op == "num" else value
    key = (op, args) if value is None else (op, args, label, type_)
    if term := _recent.get(key):
        return term
    term, depth, variables = Term(), 0, args[0].variables if args else frozenset()
    loose = (None,) * value + (type_,) if op == "bound" else ()
    for arg in args:
        depth = arg.depth if arg.depth > depth else depth
        if arg.loose:
            loose = _merged(loose, arg.loose) if loose else arg.loose
        if not arg.variables <= variables:
            variables = arg.variables if variables < arg.variables else variables | arg.variables
    if op == "lambda" and loose:
        require(loose[0] in (None, type_[0]), "a bound variable has the wrong type")
        loose = loose[1:]
    term.op, term.args, term.value, term.type, term.loose = op, args, value, type_, loose
    term.depth, term.variables = depth + 1, frozenset((term,)) if op == "var" else variables
    with _table_lock:
        if len(_recent) >= _MOST_RECENT:
            release_terms()
        return _recent.setdefault(key, _older.get(key, term) if _older else term)


def release_terms() -> None:
    """Those that are still in use stay in the table."""
    with _table_lock:
        _older.update(_recent)
        _recent.clear()


@lru_cache(1 << 14)
def _merged(*loose: tuple[Type | None, ...]) -> tuple[Type | None, ...]:
    pairs = list(zip_longest(*loose))
    require(all(a == b or not (a and b) for a, b in pairs), "a variable has two types")
    return tuple(a or b for a, b in pairs)


def num(value: Exact) -> Term:
    exact = fmpq(value.numerator, value.denominator) if isinstance(value, Fraction) else fmpq(value)
    return _intern("num", (), exact, REAL)


def as_term(value: Term | Exact) -> Term:
    return value if isinstance(value, Term) else num(value)


def var(name: str, type_: Type = REAL) -> Term:
    return _intern("var", (), name, type_)


def const(name: str, type_: Type) -> Term:
    """A defined constant. Its meaning comes from the theory that the kernel is handed."""
    return _intern("const", (), name, type_)


def bound(index: int, type_: Type) -> Term:
    require(0 <= index < 1000, "a bound variable's index is out of range")
    return _intern("bound", (), index, type_)


def make(op: str, *args: Term) -> Term:
    """A built-in operator, applied to all of its arguments."""
    if term := _recent.get((op, args)):
        return term
    types = tuple([arg.type for arg in args])
    expected, result = _SIGNATURES.get(op) or _generic_signature(op, types)
    if types != expected:
        raise Rejected(f"`{op}` cannot take arguments of these types")
    return _intern(op, args, None, result)


def needs(term: Term) -> list[Term]:
    """The bounds that the outermost operator sets on its argument."""
    wanted = OPERATORS[term.op].needs if term.op in OPERATORS else ()
    return [make(need.relation, term.args[-1], num(need.bound)) for need in wanted]


def _generic_signature(op: str, types: tuple[Type, ...]) -> tuple[tuple[Type, ...], Type]:
    match op, types:
        case (("and" | "or"), (_, _, *_)):
            return (BOOL,) * len(types), BOOL
        case "eq", (left, _):
            return (left, left), BOOL
        case (("forall" | "exists"), ((element, _),)):
            return ((element, BOOL),), BOOL
        case "choose", ((element, _),):
            return ((element, BOOL),), element
        case "sup", ((element, _), _):  # a set, and a function on it
            return ((element, BOOL), (element, REAL)), REAL
        case "iterate", (_, state, _):  # how often, from what, and step(k, previous)
            return (REAL, state, (REAL, (state, state))), state
    raise Rejected(f"no operator `{op}` takes these arguments")


def raw_lambda(name: str, type_: Type, body: Term) -> Term:
    """Bind index 0 of `body`. Most callers want `binders.abstract`."""
    return _intern("lambda", (body,), name, (type_, body.type))


def raw_application(head: Term, args: tuple[Term, ...]) -> Term:
    """An application that cannot be reduced. Most callers want `binders.apply`."""
    require(args and head.op not in ("lambda", "apply"), "an application is not in normal form")
    result = head.type
    for arg in args:
        if isinstance(result, str) or result[0] != arg.type:
            raise Rejected("a function is applied to an argument of the wrong type")
        result = result[1]
    return _intern("apply", (head, *args), None, result)


def conjunction(*parts: Term) -> Term:
    return make("and", *parts) if len(parts) > 1 else parts[0] if parts else TRUE


def conjuncts(formula: Term) -> list[Term]:
    if formula.op != "and":
        return [formula]
    return [leaf for part in formula.args for leaf in conjuncts(part)]


def subterms(*roots: Term) -> Iterator[Term]:
    """Each distinct subterm once, a parent before its arguments, in a fixed order."""
    seen: set[Term] = set()
    stack = list(reversed(roots))
    while stack:
        term = stack.pop()
        if term not in seen:
            seen.add(term)
            yield term
            stack.extend(reversed(term.args))


ZERO, ONE = num(0), num(1)
TRUE, FALSE, INFINITY = make("true"), make("false"), make("infinity")
