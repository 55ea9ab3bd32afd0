"""What each partial operation needs in order to be defined."""

from ...kernel.errors import Rejected
from ...kernel.problem import Problem
from ...kernel.scalar.entry import Reader, domain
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


def doubtful_guards(problem: Problem) -> list[Term]:
    """The guards outside any sum that the conditions do not plainly imply, inner ones first."""
    nodes = sorted((n for n in subterms(problem.goal) if not n.loose), key=lambda node: node.depth)
    found = list(dict.fromkeys(filter(None, map(guard, nodes))))
    where = domain(problem) if found else None

    def is_plain(relation: Term) -> bool:
        try:
            return where is not None and where.shows(*Reader(where).relation(relation))
        except Rejected:
            return False

    return [relation for relation in found if not is_plain(relation)]
