"""Checks a scalar certificate.

The evidence lists steps [rule, arguments, steps for the goals that the rule leaves]. Goals are
never stored: the kernel derives them from the statement. A step refers only to earlier steps.
"""

from collections.abc import Callable, Iterator
from typing import Any

from ..certificate import Judgement
from ..errors import require
from ..problem import Problem
from . import analysis  # noqa: F401  (it registers its rules)
from .entry import first_goals
from .goal import Goal
from .rules import RULES
from .wire import Table


def replay(
    problem: Problem, evidence: Any
) -> Iterator[tuple[int, Goal, str, list[Any], list[Goal]]]:
    """Check every step, giving its depth, goal, rule, arguments and the goals that it leaves."""
    steps, table = evidence["steps"], Table(evidence["table"])
    pending: list[tuple[int, Goal, int]] = []
    done: set[tuple[Goal, int]] = set()

    def push(depth: int, goals: list[Goal], indices: list[int], before: int) -> None:
        require(len(goals) == len(indices), "a step does not prove the goals that it must")
        require(all(0 <= index < before for index in indices), "a step refers to a later one")
        pending.extend(reversed([(depth, g, i) for g, i in zip(goals, indices, strict=True)]))

    push(0, first_goals(problem, evidence["shows"]), evidence["first"], len(steps))
    while pending:
        depth, goal, index = pending.pop()
        if (goal, index) not in done:
            done.add((goal, index))
            name, data, indices = steps[index]
            arguments = table.read(data)
            left = RULES[name](goal, *arguments)
            push(depth + 1, left, indices, index)
            yield depth, goal, name, arguments, left


def judge(statement: Any, evidence: Any, theory: Callable[..., Any]) -> Judgement:
    problem = Problem.from_json(statement)
    for _ in replay(problem, evidence):
        pass
    return Judgement(evidence["shows"], problem)
