"""Run an audit on all cores."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, suppress

from ..errors import InputError
from .findings import Finding, Shown
from .load import Selection
from .model import Audit
from .paper import Claim, Exhibit
from .settle import Settler

Outcome = Finding | Shown
_Settled = Generator[tuple[int, Outcome], None, None]

# A job holds functions, which cannot be sent to a worker. So workers inherit it by forking.
_settle_by_index: Callable[[int], Outcome]


def jobs_of(selections: Sequence[Selection]) -> list[Claim | Exhibit]:
    """Exhibits come first, because they take longest."""
    exhibits = [exhibit for selection in selections for exhibit in selection.exhibits]
    return [*exhibits, *(claim for selection in selections for claim in selection.claims)]


def run(
    selections: Sequence[Selection],
    settler: Settler,
    workers: int | None = None,
    on_progress: Callable[[str], None] = lambda id_: None,
) -> Audit:
    jobs = jobs_of(selections)
    if not jobs:
        raise InputError(
            "there are no claims here: mark a display with `% omd:` in a .tex file, "
            "or declare a Paper in a .py file"
        )
    outcomes: dict[int, Outcome] = {}
    with closing(_settled(jobs, settler, workers or _cores())) as finished:
        for index, outcome in finished:
            outcomes[index] = outcome
            on_progress(jobs[index].id)
    ordered = [(job.id, outcomes[index]) for index, job in enumerate(jobs)]
    return Audit(
        selections,
        {id_: outcome for id_, outcome in ordered if isinstance(outcome, Finding)},
        {id_: outcome for id_, outcome in ordered if isinstance(outcome, Shown)},
    )


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _settled(jobs: Sequence[Claim | Exhibit], settler: Settler, workers: int) -> _Settled:
    if workers == 1 or "fork" not in multiprocessing.get_all_start_methods():
        yield from enumerate(map(settler.settle, jobs))
        return
    waiting = dict.fromkeys(range(len(jobs)))
    while waiting:
        with suppress(BrokenProcessPool):
            yield from _in_pool(jobs, settler, waiting, min(workers, len(waiting)))
        # If a worker died, it was on one of the first jobs left. Each is tried alone.
        for index in list(waiting)[:workers]:
            del waiting[index]
            try:
                yield from _in_pool(jobs, settler, {index: None}, 1)
            except BrokenProcessPool:
                yield index, settler.give_up(jobs[index], "the process that worked on it died")


def _in_pool(
    jobs: Sequence[Claim | Exhibit], settler: Settler, waiting: dict[int, None], workers: int
) -> _Settled:
    """Takes each job off `waiting` as it ends."""
    others = set(multiprocessing.active_children())
    fork = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(workers, fork, _start_worker, (jobs, settler)) as pool:
        try:
            futures = {pool.submit(_work, index): index for index in waiting}
            for future in as_completed(futures):
                yield futures[future], future.result()
                del waiting[futures[future]]
        except BaseException:
            # A search can take long to notice that nobody is waiting for it.
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _start_worker(jobs: Sequence[Claim | Exhibit], settler: Settler) -> None:
    global _settle_by_index
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _settle_by_index = lambda index: settler.settle(jobs[index])  # noqa: E731


def _work(index: int) -> Outcome:
    return _settle_by_index(index)
