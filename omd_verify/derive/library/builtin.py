"""The kernel's axioms for sums, expectations and integers, as theorems to cite."""

from ...kernel.logic import rules
from ...kernel.terms import REAL, VECTOR, Type, var
from ..known import Known


def _general(axiom: str, **types: Type) -> Known:
    variables = [var(name, type_) for name, type_ in types.items()]
    theorem = rules.axiom(axiom, *variables)
    for variable in reversed(variables):
        theorem = rules.generalise(theorem, variable)
    return Known(theorem)


sum_empty = _general("sum_empty", f=VECTOR, a=REAL, b=REAL)
sum_last = _general("sum_last", f=VECTOR, a=REAL, b=REAL)
expect_none = _general("expect_none", F=(VECTOR, REAL))
expect_last = _general("expect_last", F=(VECTOR, REAL), n=REAL)
integers_closed = _general("integers_closed", a=REAL, b=REAL)
square = _general("square", a=REAL)
