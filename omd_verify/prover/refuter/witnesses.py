"""Asking the kernel about a point, and making the point simple."""

import time
from dataclasses import dataclass

from flint import fmpq

from ...kernel.certificate import Certificate, seal
from ...kernel.errors import Rejected
from ...kernel.numeric.point import Point, settle
from ...kernel.numeric.witness import encode_point, examine
from ...kernel.problem import Problem
from ...kernel.terms import Term, num
from ..sampling import approximate
from .numbers import SIMPLE, simpler_than
from .space import Position, Space, height


@dataclass(frozen=True)
class Trial:
    """A point of the domain. `verdict` is None if the claim holds there."""

    problem: Problem
    point: Point
    verdict: str | None
    bits: int

    def certificate(self) -> Certificate:
        evidence = {"point": encode_point(self.point), "bits": self.bits}
        return seal("witness", self.problem.to_json(), str(self.verdict), evidence)


def try_point(problem: Problem, point: Point | None, max_bits: int = 4096) -> Trial | None:
    """None if the point is outside the domain, or too close to call."""
    if point is None:
        return None
    try:
        found, bits = settle(lambda at: examine(problem, point, at), point, max_bits)
    except Rejected:
        return None
    return Trial(problem, point, found.verdict if found else None, bits)


def simplify(trial: Trial, space: Space, position: Position, deadline: float) -> Trial:
    """A simpler point with the same verdict. Later variables follow their bounds at first."""
    for index in [*range(len(position))] * (1 + (len(position) > 1 or height(position) > 4)):
        span = space.span(index, position)
        place = position[index]
        place = place if place in span else min(span.ends, key=lambda end: abs(end - place))
        for x in simpler_than(place):
            if x in span and (x.q == 1 or not span.whole) and time.monotonic() < deadline:
                moved = (*position[:index], x, *position[index + 1 :])
                if better := _same_verdict(trial, space.exact(moved)):
                    trial, position = better, moved
                    break
    for variable in trial.problem.variables:
        value = trial.point[variable]
        if isinstance(value, Term) and (
            space.pinned or value is not _own(space, position, variable)
        ):
            for x in _stand_ins(value):
                if time.monotonic() < deadline and (
                    better := _same_verdict(trial, {**trial.point, variable: num(x)})
                ):
                    trial = better
                    break
    return trial


def _own(space: Space, position: Position, variable: Term) -> Term:
    return num(position[space.variables.index(variable)])


def _stand_ins(value: Term) -> list[fmpq]:
    if value.op == "num":
        return simpler_than(value.value)
    close = approximate(value, 256)
    return SIMPLE if close is None else simpler_than(close)


def _same_verdict(trial: Trial, point: Point | None) -> Trial | None:
    other = try_point(trial.problem, point, max(256, trial.bits))
    return other if other and other.verdict == trial.verdict else None
