"""Statements and conditions, from text."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from typing import Any

from ..errors import InputError
from ..kernel.binders import abstract, apply
from ..kernel.problem import Problem
from ..kernel.terms import BOOL, FUNCTIONS, VECTOR, Term, conjunction, make, num, subterms, var

_GRAMMAR = r"""
?start: sum | sum (REL sum)+ -> chain | sum "integer" -> integer
?sum: product | sum "+" product -> add | sum "-" product -> sub
?product: signed | product "*" signed -> mul | product "/" signed -> div
?signed: power | "-" signed -> neg | "+" signed
?power: atom | atom ("^" | "**") signed -> pow
?atom: NUMBER -> number | NAME -> name | "(" sum ")"
     | NAME "(" sum ("," sum)* ")" -> call | NAME "[" sum "]" -> entry
REL: /<=|>=|!=|==?|<|>/
NAME: /[A-Za-z][A-Za-z0-9_]*'*/
NUMBER: /(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?/
%ignore /\s+/
"""
_RELATIONS = {"<=": "le", "<": "lt", ">=": "ge", ">": "gt", "=": "eq", "==": "eq", "!=": "ne"}


class _Build:
    def __init__(self) -> None:
        for op in ("add", "sub", "mul", "div", "neg", "pow", "integer"):
            setattr(self, op, lambda args, op=op: make(op, *args))

    def number(self, args: Any) -> Term:
        return num(Fraction(str(args[0])))

    def name(self, args: Any) -> Term:
        return make(str(args[0])) if args[0] in ("e", "pi", "infinity") else var(str(args[0]))

    def entry(self, args: Any) -> Term:
        return apply(var(str(args[0]), VECTOR), args[1])

    def chain(self, args: Any) -> Term:
        links = zip(args[::2], args[1::2], args[2::2], strict=False)
        return conjunction(*(make(_RELATIONS[op], left, right) for left, op, right in links))

    def call(self, args: Any) -> Term:
        name, *rest = args
        name = "log" if name == "ln" else str(name)
        if name == "sum" and len(rest) == 4 and rest[1].op == "var":
            return make("sum", abstract(rest[1], rest[0]), *rest[2:])
        if name in ("min", "max") and len(rest) > 2:
            return make(name, rest[0], self.call([name, *rest[1:]]))
        if len(rest) == (name in FUNCTIONS) + 2 * (name in ("min", "max", "binomial", "polygamma")):
            return make(name, *rest)
        raise InputError(f"no function `{name}` takes {len(rest)} arguments")


@cache
def _parser() -> Any:
    from lark import Lark

    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Build())


def read_term(text: str) -> Term:
    from lark import UnexpectedInput

    try:
        return _parser().parse(text)
    except UnexpectedInput as error:
        raise InputError(f"cannot read this\n  {text}\n  {' ' * error.pos_in_stream}^") from None


def _condition(text: str) -> Term:
    term = _relation(text)
    indices = [part.args[1] for part in subterms(term) if part.op == "apply"]
    for index in [part for part in subterms(*indices) if part.op == "var"]:
        term = make("forall", abstract(index, term))
    return term


def _relation(text: str) -> Term:
    term = read_term(text)
    if term.type != BOOL:
        raise InputError(f"expected a relation\n  {text}\n  ^")
    return term


def read_problem(statement: str, given: Sequence[str] = ()) -> Problem:
    return Problem(_relation(statement), tuple(map(_condition, given)))
