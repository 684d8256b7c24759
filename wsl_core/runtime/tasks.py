"""Runs independent tasks of work side by side, and hands over each as it finishes."""

import threading
import time
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import nullcontext
from dataclasses import dataclass
from itertools import islice
from typing import Generic, TypeVar

from joblib import cpu_count

from wsl_core.core.progress import Progress
from wsl_core.runtime.failures import FAILURES, reason_for
from wsl_core.runtime.scheduler import Usage, on_a_core, with_room_for_a_large_task

Task = TypeVar("Task", bound=Hashable)
Value = TypeVar("Value")


@dataclass(frozen=True)
class Finished(Generic[Task, Value]):
    task: Task
    value: Value | None
    failure: str | None  # why there is no value
    seconds: float


def run_tasks(
    work: Callable[[Task, Progress], Value],
    tasks: Iterable[Task],
    *,
    workers: int | None = None,
    should_stop: Callable[[], bool] = lambda: False,
    is_large: bool = False,
) -> Iterator[Finished[Task, Value]]:
    """Call `work(task, progress)` for each task, on at most one worker a core.

    Threads take turns with all other work in this process. Once `should_stop`, or
    the iterator is closed, no task starts and those in flight end at their next `progress`.
    If the data `is_large`, each task first waits for room among the large runs.
    """
    n_jobs = min(workers or cpu_count(), cpu_count())
    closed, usage = threading.Event(), Usage()

    def check(share: float = 0, doing: str = "") -> None:
        if closed.is_set() or should_stop():
            raise _Stopped

    def in_thread(task: Task) -> Finished[Task, Value] | None:
        try:
            check()
            room = with_room_for_a_large_task(check) if is_large else nullcontext()
            with room, on_a_core(check, usage) as progress:
                check()
                return attempt(work, task, progress)
        except _Stopped:
            return None

    with ThreadPoolExecutor(n_jobs) as pool:
        left = iter(tasks)
        running = {pool.submit(in_thread, task) for task in islice(left, n_jobs)}
        try:
            while running:
                ended, running = wait(running, return_when=FIRST_COMPLETED)
                results = [result for each in ended if (result := each.result())]
                running |= {pool.submit(in_thread, task) for task in islice(left, len(results))}
                yield from results
        finally:
            closed.set()


class _Stopped(BaseException):
    """Not an Exception, so that no task mistakes it for a failure of its own."""


def attempt(
    work: Callable[[Task, Progress], Value], task: Task, progress: Progress
) -> Finished[Task, Value]:
    start, value, failure = time.perf_counter(), None, None
    try:
        value = work(task, progress)
    except FAILURES as error:
        failure = reason_for(error)
    return Finished(task, value, failure, time.perf_counter() - start)
