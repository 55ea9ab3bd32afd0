"""Write a theorem's steps in the form that the kernel replays."""

from typing import Any

from ..kernel.codec import encode
from ..kernel.logic.rules import Theorem
from ..kernel.terms import Term


def steps_of(theorem: Theorem) -> dict[Theorem, int]:
    """Every step once, numbered after its premises."""
    order: dict[Theorem, int] = {}
    stack = [theorem]
    while stack:
        if waiting := [premise for premise in stack[-1].premises if premise not in order]:
            stack.extend(waiting)
        else:
            order.setdefault(stack.pop(), len(order))
    return order


def write_section(theorem: Theorem) -> dict[str, Any]:
    nodes: list[Any] = []
    places: dict[Term, int] = {}

    def write(value: Any) -> Any:
        if isinstance(value, tuple | list):
            return [write(part) for part in value]
        if not isinstance(value, Term):
            return value
        if value not in places:
            nodes.append(encode(value, write))
            places[value] = len(nodes) - 1
        return places[value]

    order = steps_of(theorem)
    steps = [[s.rule, [order[p] for p in s.premises], *write(s.arguments)] for s in order]
    return {"terms": nodes, "steps": steps}
