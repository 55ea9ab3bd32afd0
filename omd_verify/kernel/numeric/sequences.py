"""Checking that explicit sequences meet a condition at every index."""

from ..binders import apply, substitute
from ..errors import Rejected, require
from ..terms import Term, conjuncts, var
from .indices import entries_at
from .interval import Interval
from .point import Entries, Evaluator, Point

_INDEX = var("#index")


def require_for_every_index(condition: Term, point: Point, at: Evaluator) -> None:
    require(_INDEX not in point, "a variable has a reserved name")
    body = apply(condition.args[0], _INDEX)
    starts, ends, formulas = [], [], {}
    for entry, offset in (entries_at(body, _INDEX) or {}).items():
        sequence = point[entry.args[0]]
        if not isinstance(sequence, Entries):
            raise Rejected("a number stands where a sequence should")
        starts.append(sequence.first - offset)
        ends.append(sequence.first + len(sequence.values) - offset)
        formulas[entry] = apply(sequence.rest, entry.args[1])
    require(starts and max(ends) - max(starts) < 10**6, "a condition's indices cannot be followed")
    for index in range(max(starts), max(ends)):
        require(at.holds(condition.args[0].args[0], (index,)), "an entry does not meet a condition")
    later = Interval.between(max(ends), None)
    for relation in conjuncts(substitute(body, formulas)):
        if _INDEX not in relation.variables:
            holds = at.holds(relation)
        else:
            at.range_over(relation.args[0], _INDEX, later, partial=False)
            tie = relation.op in ("le", "ge", "eq") and relation.args[0] is relation.args[1]
            holds = tie or at.surely(relation, _INDEX, later, partial=False)
        require(holds, "later entries may not meet a condition")
