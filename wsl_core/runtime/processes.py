"""Runs cells in other processes: on this machine, or on a Dask cluster. They hear no progress."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence

from joblib import Parallel, cpu_count, delayed, parallel_config

from wsl_core.core.progress import Progress, unreported
from wsl_core.runtime.cells import Cell, Finished, Value, attempt, run_cells
from wsl_core.runtime.scheduler import thread_pools

_CONNECT_SECONDS = 10


def run_in_processes(
    work: Callable[[Cell, Progress], Value], cells: Sequence[Cell], workers: int | None
) -> Iterator[Finished[Cell, Value]]:
    """At most one a core. They end when the iterator is closed, or this process is killed."""
    n_jobs = min(workers or cpu_count(), cpu_count())
    if n_jobs == 1:
        yield from run_cells(work, cells, workers=1)
        return
    with parallel_config(
        "loky", inner_max_num_threads=1, initializer=end_with, initargs=(os.getpid(),)
    ):
        pool = Parallel(n_jobs, return_as="generator_unordered", batch_size=1)
    yield from pool(delayed(attempt)(work, cell, unreported) for cell in cells)


def end_with(parent: int) -> None:
    """Call in a worker, so that it does not outlive the process that started it."""

    def watch() -> None:
        while os.getppid() == parent:  # an orphan is given another
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def run_on_cluster(
    work: Callable[[Cell, Progress], Value], cells: Sequence[Cell], address: str
) -> Iterator[Finished[Cell, Value]]:
    """Dask gives the cells of a worker that dies to the others."""
    try:
        from distributed import Client, as_completed
    except ImportError:
        raise ValueError('A cluster needs Dask. Install it with: pip install ".[dask]"') from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ValueError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        futures = client.map(_on_one_thread, [work] * len(cells), list(cells), pure=False)
        cell_of = dict(zip(futures, cells, strict=True))
        for future in as_completed(futures, loop=client.loop):
            try:
                yield future.result()
            except Exception as error:  # the cell killed its workers, or they lack this package
                yield Finished(cell_of[future], None, f"{type(error).__name__}: {error}", 0.0)


def _on_one_thread(work: Callable[[Cell, Progress], Value], cell: Cell) -> Finished[Cell, Value]:
    """As on this machine, since the number of threads changes how sums are rounded."""
    with thread_pools().limit(limits=1):
        return attempt(work, cell, unreported)
