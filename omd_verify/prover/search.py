"""Iterative deepening over the plans that the tactics offer.

Depth is counted in the plans' costs and never by the clock, so a goal always gets the same proof.
"""

from collections.abc import Iterator
from math import inf, log2

from ..kernel.errors import Rejected
from ..kernel.scalar.clock import check_time
from ..kernel.scalar.goal import Goal
from .plans import Plan, Plans
from .probes import plausible
from .shapes import size
from .tactics import TACTICS, Tactic

_FIRST_DEPTH, _MAX_DEPTH = 2.5, 24
_DETOUR = 2  # the extra cost of looking past a final plan
_MAX_NESTING = 80
_MAX_GOALS = 30_000  # bounds the memory


class _Options:
    """One tactic's plans for one goal, each worked out only when it is first wanted."""

    def __init__(self, tactic: Tactic, goal: Goal) -> None:
        self._goal = goal
        self._source: Plans = tactic(goal)
        self._plans: list[Plan] = []

    def __iter__(self) -> Iterator[Plan]:
        yield from self._plans
        try:
            for plan in self._source:
                if plan:
                    largest = max([size(goal.expr) for goal in plan.goals()], default=0)
                    growth = log2((largest + 20) / (size(self._goal.expr) + 20))
                    self._plans.append(
                        plan.priced(
                            plan.cost + (0 if plan.final else max(growth, 0) / 2), plan.final
                        )
                    )
                    yield self._plans[-1]
        except (
            Rejected,
            RecursionError,
        ):  # the tactic built an expression that is too large, or has no value
            return


class Search:
    def __init__(self) -> None:
        self.proofs: dict[Goal, Plan] = {}
        self.stuck: Goal | None = None
        self._needs: dict[Goal, float] = {}  # no depth below this will do
        self._options: dict[Goal, dict[int, _Options]] = {}
        self._open: set[Goal] = set()

    def prove(self, goals: list[Goal], limit: float | None = None) -> bool:
        """False when there is nothing more to try. Raises `OutOfTime`."""
        self.stuck = next((goal for goal in goals if not plausible(goal)), None)
        if self.stuck:
            return False
        for goal in goals:
            self.stuck, depth = goal, min(_FIRST_DEPTH, limit or inf)
            while (needed := self._solve(goal, depth)) is not None:
                depth = max(depth + 0.7, needed)
                if depth > (limit or _MAX_DEPTH) or len(self._options) > _MAX_GOALS:
                    return False
        return True

    def _solve(self, goal: Goal, depth: float) -> float | None:
        """None if the goal is proved, and otherwise the least depth that is worth trying."""
        if goal in self.proofs:
            return None
        if goal in self._open or len(self._open) > _MAX_NESTING:
            return max(depth, 0) + _DETOUR  # not for ever: another path may reach it afresh
        if depth < self._needs.get(goal, 0):
            return self._needs[goal]
        check_time()
        self._open.add(goal)
        needed = self._try_tactics(goal, depth)
        self._open.remove(goal)
        if needed is not None:
            self._needs[goal] = needed
        return needed

    def _try_tactics(self, goal: Goal, depth: float) -> float | None:
        needed, toll = inf, 0.0
        options = self._options.setdefault(goal, {})
        for index, (least, tactic) in enumerate(TACTICS):
            if depth < least + toll:
                needed = min(needed, least + toll)
                continue
            if index not in options:
                options[index] = _Options(tactic, goal)
            for plan in options[index]:
                cost = plan.cost + toll
                short = self._follow(plan, depth - cost)
                if short is None:
                    self.proofs[goal] = plan
                    del self._options[goal]
                    return None
                needed = min(needed, short + cost + 1e-9)
                if plan.final and short < inf:
                    toll = _DETOUR
                    if depth < toll:
                        return min(needed, toll)
        return needed

    def _follow(self, plan: Plan, depth: float) -> float | None:
        goals = [goal for goal in plan.goals() if goal not in self.proofs]
        known = max([self._needs.get(goal, 0) for goal in goals], default=-inf)
        if known > depth:
            return known
        for goal in goals:
            if (needed := self._solve(goal, depth)) is not None:
                return needed
        return None
