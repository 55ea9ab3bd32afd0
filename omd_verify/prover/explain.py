"""A scalar certificate as a proof in words."""

from ..kernel.certificate import Certificate
from ..kernel.problem import Problem
from ..kernel.scalar.judge import replay
from .wording import describe


def explain(certificate: Certificate) -> list[str]:
    problem = Problem.from_json(certificate["statement"])
    return [
        f"{describe(goal)}: {name}"
        for _, goal, name, _, _ in replay(problem, certificate["evidence"])
    ] or ["Evident."]
