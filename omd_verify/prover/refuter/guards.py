"""What each partial operation needs in order to be defined."""

from ...kernel.terms import ZERO, Term, make, num, subterms
from .solve import tidy


def guard(node: Term) -> Term | None:
    """A relation that makes the operation defined, and whose failure nearly always does not."""
    if not node.args:
        return None
    first, last = node.args[0], node.args[-1]
    match node.op:
        case "div":
            return make("ne", last, ZERO)
        case "log":
            return make("gt", first, ZERO)
        case "sqrt":
            return make("ge", first, ZERO)
        case "tan":
            return make("ne", make("cos", first), ZERO)
        case "gamma":
            return make("gt", first, ZERO)
        case "factorial" | "binomial":
            return make("gt", first, num(-1))
        case "pow":
            exponent = tidy(last)
            if exponent.op != "num":
                return make("gt", first, ZERO)
            if exponent.value.q == 1:
                return make("ne", first, ZERO) if exponent.value < 0 else None
            return make("ge" if exponent.value > 0 else "gt", first, ZERO)
    return None


def guards(goal: Term) -> list[tuple[Term, Term]]:
    """Each operation outside any sum with its guard, inner ones first."""
    nodes = sorted((node for node in subterms(goal) if not node.loose), key=lambda node: node.depth)
    return [(node, relation) for node in nodes if (relation := guard(node))]
