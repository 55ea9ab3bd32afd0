"""Run an audit on all cores."""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager

from ..errors import InputError
from .findings import Finding, Shown
from .load import Selection
from .model import Audit
from .paper import Claim, Exhibit
from .settle import Settler

Outcome = Finding | Shown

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
    with _settling(jobs, settler, min(workers or _cores(), len(jobs))) as finished:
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


@contextmanager
def _settling(
    jobs: Sequence[Claim | Exhibit], settler: Settler, workers: int
) -> Iterator[Iterator[tuple[int, Outcome]]]:
    if workers == 1 or "fork" not in multiprocessing.get_all_start_methods():
        yield enumerate(map(settler.settle, jobs))
        return
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(
        workers, multiprocessing.get_context("fork"), _start_worker, (jobs, settler)
    )
    try:
        futures = {pool.submit(_work, index): index for index in range(len(jobs))}
        yield ((futures[future], future.result()) for future in as_completed(futures))
    except BrokenProcessPool as error:
        raise InputError("a worker process died; a rerun takes up what is left") from error
    except BaseException:
        # A search can take long to notice that nobody is waiting for it.
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(jobs: Sequence[Claim | Exhibit], settler: Settler) -> None:
    global _settle_by_index
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _settle_by_index = lambda index: settler.settle(jobs[index])  # noqa: E731


def _work(index: int) -> Outcome:
    return _settle_by_index(index)
