"""The kernel's axioms for sums, expectations and integers, as theorems to cite."""

from ...kernel.logic import rules
from ...kernel.terms import REAL, VECTOR, Type, var
from ..known import Known


def general(axiom: str, **types: Type) -> Known:
    """An axiom schema for all terms of the given types."""
    variables = [var(name, type_) for name, type_ in types.items()]
    theorem = rules.axiom(axiom, *variables)
    for variable in reversed(variables):
        theorem = rules.generalise(theorem, variable)
    return Known(theorem)


sum_empty = general("sum_empty", f=VECTOR, a=REAL, b=REAL)
sum_last = general("sum_last", f=VECTOR, a=REAL, b=REAL)
expect_none = general("expect_none", F=(VECTOR, REAL))
expect_last = general("expect_last", F=(VECTOR, REAL), n=REAL)
integers_closed = general("integers_closed", a=REAL, b=REAL)
square = general("square", a=REAL)
rounding = general("rounding", a=REAL)
iterate_none = general("iterate_none", start=REAL, step=(REAL, VECTOR))
iterate_last = general("iterate_last", start=REAL, step=(REAL, VECTOR), n=REAL)
