"""The tactics, in the order in which they are tried, each with the least depth that it needs."""

from collections.abc import Callable
from typing import TypeAlias

from ...kernel.scalar.goal import Goal
from ..plans import Plans
from . import (
    bounds,
    boxes,
    factors,
    hypotheses,
    integers,
    monotone,
    pieces,
    rough,
    sides,
    slack,
    splits,
    substitutions,
    sums,
    symmetry,
)

Tactic: TypeAlias = Callable[[Goal], Plans]

TACTICS: list[tuple[float, Tactic]] = [
    (0, slack.equalities),
    (0, hypotheses.drop_idle),
    (0, factors.signed_as_written),
    (0, boxes.at_a_glance),
    (0.2, factors.other_relations),
    (0.3, boxes.short_subdivision),
    (2.5, boxes.long_subdivision),
    (5, boxes.longest_subdivision),
    (0.3, monotone.at_once),
    (0, rough.open_ends),
    (0.1, symmetry.halve),
    (0.1, rough.corners),
    (0.1, integers.round_up),
    (0.2, hypotheses.subtract),
    (0.1, rough.powers),
    (0.1, integers.relax),
    (0.1, substitutions.homogeneous),
    (0.3, sides.logs_as_written),
    (0.1, factors.signed),
    (0.3, slack.inequalities),
    (0.5, hypotheses.contrapose),
    (0.5, substitutions.fewer_variables),
    (0.5, integers.step),
    (0.5, monotone.from_an_end),
    (0.3, sides.logs),
    (0.5, monotone.from_the_bottom),
    (0.7, sides.squares),
    (0.3, substitutions.open_angles),
    (0.5, substitutions.rational_circle),
    (0.7, sums.by_kind),
    (0.7, sums.complete_square),
    (0.7, splits.at_equality),
    (0.7, monotone.by_unit_steps),
    (1, pieces.collar),
    (1, pieces.trim),
    (1.2, monotone.between_ends),
    (1.2, splits.at_turning_points),
    (1.5, sides.exponentials),
    (1, splits.by_order),
    (2, substitutions.simpler_functions),
    (2, bounds.tangents),
    (2.5, sums.drop_terms),
    (3, monotone.at_stationary_points),
    (3, pieces.halve),
]
