"""The three ways to state a claim. Each has a `statement`, which a certificate must match."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Protocol, TypeAlias, runtime_checkable

from ..errors import InputError
from ..kernel.binders import substitute
from ..kernel.certificate import Certificate
from ..kernel.problem import Problem
from ..kernel.terms import Term, var


@runtime_checkable
class Certifiable(Protocol):
    """A statement that can look for its own certificate, as a `derive.Lemma` does."""

    @property
    def statement(self) -> Any: ...

    def certificate(self) -> Certificate | None: ...


@dataclass(frozen=True)
class Search:
    """A claim that any callable settles. The kernel's judgement must be about `statement`."""

    statement: Any
    certificate: Callable[[], Certificate | None]


@dataclass(frozen=True)
class Scalar:
    """A relation between reals, which the prover decides. It is read only when needed."""

    formula: str | Problem
    given: Sequence[str] = ()
    where: Mapping[str, str] = field(default_factory=dict)
    printed: Mapping[str, int | str] = field(default_factory=dict)
    hints: Sequence[Any] = ()

    @cached_property
    def statement(self) -> Problem:
        return self.leaving_open(None)

    def leaving_open(self, constant: str | None) -> Problem:
        """The claim with each abbreviation spelt out, and each printed constant but one."""
        from ..notation import read_problem, read_term

        problem = self.formula
        if isinstance(problem, str):
            problem = read_problem(problem, self.given)
        # An abbreviation may use earlier ones and the constants, so those are replaced later.
        for name, text in (*reversed(list(self.where.items())), *self.printed.items()):
            if var(name) not in problem.variables:
                raise InputError(f"`{name}` has a value but does not occur in the claim")
            if name != constant:
                problem = replaced(problem, name, read_term(str(text)))
        return problem


def replaced(problem: Problem, name: str, value: Term) -> Problem:
    goal, *given = (substitute(part, {var(name): value}) for part in (problem.goal, *problem.given))
    return Problem(goal, tuple(given))


Subject: TypeAlias = Scalar | Certifiable
