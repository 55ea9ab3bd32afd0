"""Deciding a claim: the refuter and the prover take turns, and the kernel has the last word."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ..kernel.certificate import Certificate, seal
from ..kernel.errors import Rejected
from ..kernel.problem import Problem
from ..kernel.terms import FALSE, subterms
from ..notation import read_problem, uninterpreted
from .deadline import deadline_after, seconds_to, share, within
from .prove import Attempt, prove
from .refuter.search import Effort, Refuter
from .result import UNREALISABLE, Result

# The seconds that the prover gets after each round of the refuter, about what the next one costs.
_ONE_VARIABLE, _SEVERAL, _SUMS = (0.02, 0.5, math.inf), (0.15, 1.5, math.inf), (0.7, 3.0, math.inf)
_CHECKING = 0.08  # the share of the time that is kept for the kernel


def check(statement: str, given: Sequence[str] | str = (), timeout: float = 10) -> Result:
    """Prove or refute `statement` wherever all of `given` hold. Raises InputError on bad input."""
    return decide(read_problem(statement, [given] if isinstance(given, str) else given), timeout)


def decide(problem: Problem, timeout: float = 10) -> Result:
    deadline = deadline_after(timeout)
    contest = _Contest(problem, deadline)
    result = within(deadline, contest.run)
    if result is None:
        return contest.undecided()
    if result.point is not None and result.certificate and uninterpreted(problem):
        reason = result.reason if result.undefined else UNREALISABLE
        return replace(result, verdict="undecided", certificate=None, reason=reason)
    return result


def proof_of(problem: Problem, deadline: float) -> dict[str, Any] | None:
    """A proof in the form that other certificates embed."""
    result = decide(problem, seconds_to(deadline))
    return proof_in(result.certificate) if result.certificate and result else None


def proof_in(certificate: Certificate) -> dict[str, Any]:
    return {"kind": certificate["kind"], "evidence": certificate["evidence"]}


def refuter_for(problem: Problem, deadline: float) -> Any:
    if has_sums(problem):
        from .sums.refute import SumRefuter

        return SumRefuter(problem, deadline)
    return Refuter(problem, deadline)


def has_sums(problem: Problem) -> bool:
    return any(part.op in ("sum", "apply") for part in subterms(problem.goal, *problem.given))


class _Contest:
    def __init__(self, problem: Problem, deadline: float) -> None:
        self.problem, self.deadline = problem, deadline
        self.refuter: Any = None
        self.prover: Callable[[Problem, float], Attempt] = prove
        self.attempt: Attempt | None = None
        self.exhausted = False
        self.proved_if_inhabited = False

    def run(self) -> Result | None:
        turns = _ONE_VARIABLE if len(self.problem.variables) < 2 else _SEVERAL
        if has_sums(self.problem):
            from .sums.prove import SumProver

            self.prover, turns = SumProver(self.problem).prove, _SUMS
        self.refuter = refuter_for(self.problem, self.deadline)
        last_chance = share(self.deadline, 1 - _CHECKING)
        for effort, seconds in zip(Effort, turns, strict=True):
            prover_waits = effort and (self.attempt is None or self.attempt.more_time_could_help)
            self.refuter.deadline = share(self.deadline, 0.4 if prover_waits else 0.9)
            trial = within(self.deadline, lambda: self.refuter.run(effort))  # noqa: B023
            if trial:
                return Result.from_certificate(trial.certificate())
            if self.attempt is None or self.attempt.more_time_could_help:
                limit = min(time.monotonic() + seconds, last_chance)
                limit = limit if effort is Effort.SCOUR else min(limit, share(self.deadline, 0.25))
                self.attempt = self.prover(self.problem, limit)
                if (result := self._judged(self.attempt.certificate)) is not None:
                    return self._unless_vacuous(result)
        self.exhausted = self.attempt is not None and not self.attempt.more_time_could_help
        return None

    def _judged(self, certificate: Certificate | None) -> Result | None:
        try:
            return None if certificate is None else Result.from_certificate(certificate)
        except Rejected:
            return None

    def _unless_vacuous(self, result: Result) -> Result | None:
        if result.verdict != "proved" or not self.problem.given:
            return result
        self.proved_if_inhabited = True
        self.refuter.deadline = self.deadline
        for effort in Effort:
            if self.refuter.point_of_domain(effort) is not None:
                return result
            if effort is Effort.SEARCH and (empty := self._emptiness()) is not None:
                return empty
        return None

    def _emptiness(self) -> Result | None:
        """A proof that the conditions imply `false` serves for any goal."""
        found = self.prover(Problem(FALSE, self.problem.given), share(self.deadline, 0.5))
        if found.certificate is None:
            return None
        kind, evidence = found.certificate["kind"], found.certificate["evidence"]
        return self._judged(seal(kind, self.problem.to_json(), "ill-posed", evidence))

    def undecided(self) -> Result:
        if self.proved_if_inhabited:
            reason = "it holds wherever the conditions do, but no such point was found"
            left = "that the conditions can be met"
            return Result(self.problem, "undecided", reason=reason, left=left)
        return Result(
            self.problem,
            "undecided",
            point=self.refuter and self.refuter.tightest(),
            reason="neither a proof nor a counterexample was found",
            left=self.attempt.left if self.attempt else "",
            more_time_could_help=not self.exhausted,
        )
