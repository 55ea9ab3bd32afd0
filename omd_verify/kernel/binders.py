"""Abstraction, application and substitution. None of them can capture a variable."""

from collections.abc import Callable, Mapping, Sequence

from .errors import require
from .terms import Term, Type, bound, make, raw_application, raw_lambda


def rebuild(term: Term, args: Sequence[Term]) -> Term:
    """`term` with other arguments, reduced if that makes a redex."""
    if tuple(args) == term.args:
        return term
    if term.op == "lambda":
        return close(term.value, term.type[0], args[0])
    return apply(*args) if term.op == "apply" else make(term.op, *args)


def close(name: str, domain: Type, body: Term) -> Term:
    """Bind index 0 of `body`. A lambda with no name to print is also eta-reduced."""
    if not name and body.op == "apply" and body.args[-1] is bound(0, domain):
        front = body.args[:-1]
        if not any(part.loose and part.loose[0] for part in front):
            return shift(apply(*front), -1)
    return raw_lambda(name, domain, body)


def _transform(term: Term, visit: Callable[[Term, int], Term | None]) -> Term:
    """Rebuild `term`, taking `visit(subterm, binders above it)` wherever that is not None."""
    done: dict[tuple[Term, int], Term] = {}

    def walk(node: Term, level: int) -> Term:
        result = visit(node, level) or done.get((node, level))
        if result is None:
            below = level + (node.op == "lambda")
            result = done[node, level] = rebuild(node, [walk(arg, below) for arg in node.args])
        return result

    return walk(term, 0)


def shift(term: Term, by: int) -> Term:
    """`term` moved under `by` more binders; when `by` is negative, it must not use them."""

    def visit(node: Term, level: int) -> Term | None:
        if len(node.loose) <= level:
            return node
        return bound(node.value + by, node.type) if node.op == "bound" else None

    return _transform(term, visit) if by and term.loose else term


def apply(function: Term, *args: Term) -> Term:
    """`function(*args)`, beta-reduced."""
    while args and function.op == "lambda":
        function, args = _instantiate(function, args[0]), args[1:]
    if not args:
        return function
    if function.op == "apply":
        return raw_application(function.args[0], function.args[1:] + args)
    return raw_application(function, args)


def _instantiate(function: Term, argument: Term) -> Term:
    require(function.type[0] == argument.type, "an argument has the wrong type")

    def visit(node: Term, level: int) -> Term | None:
        if len(node.loose) <= level:
            return node
        if node.op != "bound":
            return None
        return shift(argument, level) if node.value == level else bound(node.value - 1, node.type)

    return _transform(function.args[0], visit)


def abstract(variable: Term, body: Term, name: str | None = None) -> Term:
    """The function that sends `variable` to `body`. It prints with `name`, or the variable's."""
    require(variable.op == "var" and not body.loose, "only a free variable can be bound")

    def visit(node: Term, level: int) -> Term | None:
        if node is variable:
            return bound(level, node.type)
        return None if variable in node.variables else node

    name = variable.value if name is None else name
    return close(name, variable.type, _transform(body, visit))


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replace subterms, usually variables, all at once."""
    for old, new in values.items():
        fits = old.type == new.type and not old.loose and not new.loose
        require(fits, "a substitution must keep types, and cannot touch bound variables")
    return _transform(term, lambda node, _: values.get(node))
