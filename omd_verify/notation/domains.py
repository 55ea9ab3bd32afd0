"""What a problem says about its variables."""

from ..kernel.problem import Problem
from ..kernel.terms import REAL, Term
from .names import is_plain
from .writing.printing import to_text


def is_uninterpreted(variable: Term) -> bool:
    """Whether `variable` stands for a term such as `f(x_k)`, whose meaning we do not know."""
    return not is_plain(variable.value)


def uninterpreted(problem: Problem) -> list[Term]:
    """If there are any, a counterexample may be unrealisable, and refutes nothing."""
    return [variable for variable in problem.variables if is_uninterpreted(variable)]


def stray_variables(problem: Problem) -> list[Term]:
    """The variables that a condition names and the statement lacks."""
    return [variable for variable in problem.variables if variable not in problem.goal.variables]


def describe_domains(problem: Problem) -> dict[str, str]:
    """Each variable's name, with its kind and the conditions that name it."""
    return {variable.value: _domain(variable, problem.given) for variable in problem.variables}


def _domain(variable: Term, given: tuple[Term, ...]) -> str:
    conditions = [condition for condition in given if variable in condition.variables]
    whole = [part for part in conditions if part.op == "integer" and part.args[0] is variable]
    kind = "integer" if whole else "real" if variable.type == REAL else "real sequence"
    limits = ", ".join(to_text(part, condition=True) for part in conditions if part not in whole)
    described = f"{kind} with {limits}" if limits else f"any {kind}"
    return f"not interpreted: {described}" if is_uninterpreted(variable) else described
