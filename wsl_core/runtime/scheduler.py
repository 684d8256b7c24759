"""A server's work takes turns on its cores, so a long run delays a short one little."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from joblib import cpu_count

from wsl_core.core.progress import Progress
from wsl_core.core.threads import keep_to_one_thread
from wsl_core.runtime.queue import Queue, Usage

_SLICE_SECONDS = 0.5

_cores = Queue(cpu_count(), overdue=4 * _SLICE_SECONDS)
_large_runs = Queue(2)  # each may need a gigabyte or two
_large_jobs = Queue(1)  # which leaves one of those places for a visitor who is waiting


@contextmanager
def on_a_core(
    progress: Progress, is_large: bool = False, job: Usage | None = None
) -> Iterator[Progress]:
    """Gives a `progress` that also lets others have the core, when they have waited for long.

    Large work first waits for room. Background work gives the usage of its whole `job`.
    """
    share = 0.0

    def wait_for_room() -> None:
        progress(0, "Waiting for other visitors' large runs")

    def wait_for_a_core() -> None:
        progress(share, "Waiting for other visitors' runs")

    with ExitStack() as places:
        if is_large and job:
            places.enter_context(_large_jobs.turn(wait_for_room))
        if is_large:
            places.enter_context(_large_runs.turn(wait_for_room))
        give_way = places.enter_context(_cores.turn(wait_for_a_core, job))
        keep_to_one_thread()  # for good, since other work may still need the limit after this
        due = time.thread_time() + _SLICE_SECONDS

        def report(done: float, doing: str) -> None:
            nonlocal share, due
            share = done
            progress(done, doing)
            if time.thread_time() >= due:
                give_way()
                due = time.thread_time() + _SLICE_SECONDS

        yield report
