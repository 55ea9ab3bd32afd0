"""Run an audit on all cores."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from typing import TypeVar

from ..errors import InputError
from ..pool import in_parallel
from .findings import Finding, Shown
from .links.faults import reported_once, without_suspects
from .load import Selection
from .model import Audit
from .paper import AuditedClaim, Exhibit
from .settle import Settler

T = TypeVar("T")


def jobs_of(selections: Sequence[Selection]) -> list[AuditedClaim | Exhibit]:
    exhibits = [exhibit for selection in selections for exhibit in selection.exhibits]
    return [*exhibits, *(claim for selection in selections for claim in selection.claims)]


def run(
    selections: Sequence[Selection],
    settler: Settler,
    workers: int | None = None,
    on_progress: Callable[[AuditedClaim | Exhibit, Finding | Shown], None] = lambda *_: None,
) -> Audit:
    jobs = jobs_of(selections)
    if not jobs:
        raise InputError(
            "there are no claims here: mark a display with `% omd:` in a .tex file, "
            "or declare a Paper in a .py file"
        )
    settler.begin()

    def settled(some: Sequence[AuditedClaim | Exhibit]) -> dict[str, Finding | Shown]:
        outcomes: dict[int, Finding | Shown] = {}
        with closing(in_parallel(settler.settle, some, settler.give_up, workers)) as finished:
            for index, outcome in finished:
                outcomes[index] = outcome
                if some is jobs:
                    on_progress(jobs[index], outcome)
        return {job.id: outcomes[index] for index, job in enumerate(some)}

    outcomes = settled(jobs)
    claims, findings = [x for x in jobs if isinstance(x, AuditedClaim)], _only(Finding, outcomes)
    doubtful = [*without_suspects(claims, findings)]
    again = _only(Finding, settled(doubtful)) if doubtful else {}
    reported = reported_once(claims, findings, again)
    return Audit(selections, reported, _only(Shown, outcomes), doubtful)


def _only(kind: type[T], outcomes: Mapping[str, Finding | Shown]) -> dict[str, T]:
    return {id_: outcome for id_, outcome in outcomes.items() if isinstance(outcome, kind)}
