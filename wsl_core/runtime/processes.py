"""Runs tasks in other processes: on this machine, or on a Dask cluster. They hear no progress."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from dataclasses import replace
from importlib.metadata import version
from typing import Any

from joblib import Parallel, cpu_count, delayed, parallel_config

from wsl_core.core.progress import Progress, unreported
from wsl_core.core.threads import keep_to_one_thread
from wsl_core.runtime.tasks import Finished, Task, Value, attempt

_CONNECT_SECONDS, _WORKER_SECONDS = 10, 60
_PACKAGES = ("disambiguation-lab", "numpy", "scipy", "scikit-learn")


def run_elsewhere(
    work: Callable[[Task, Progress], Value],
    tasks: Sequence[Task],
    workers: int | None,
    scheduler: str | None,
) -> Iterator[Finished[Task, Value]]:
    """On the cluster, if its `scheduler` is given."""
    if scheduler:
        return run_on_cluster(work, tasks, scheduler)
    return run_in_processes(work, tasks, workers)


def run_in_processes(
    work: Callable[[Task, Progress], Value], tasks: Sequence[Task], workers: int | None
) -> Iterator[Finished[Task, Value]]:
    """At most one a core. They end when the iterator is closed, or this process is killed."""
    n_jobs = min(workers or cpu_count(), cpu_count())
    if n_jobs == 1:
        for task in tasks:
            yield _done(work, task)
        return
    with parallel_config(
        "loky", inner_max_num_threads=1, initializer=_end_with, initargs=(os.getpid(),)
    ):
        pool = Parallel(n_jobs, return_as="generator_unordered", batch_size=1)
    try:
        for place, done in pool(delayed(_numbered)(work, *each) for each in enumerate(tasks)):
            yield replace(done, task=tasks[place])
    except BrokenExecutor:
        raise ValueError(
            "A worker process was killed, perhaps for want of memory. Try fewer workers."
        ) from None


def _end_with(parent: int) -> None:
    """Call in a worker, so that it does not outlive the process that started it."""

    def watch() -> None:
        while os.getppid() == parent:  # an orphan is given another
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def run_on_cluster(
    work: Callable[[Task, Progress], Value], tasks: Sequence[Task], address: str
) -> Iterator[Finished[Task, Value]]:
    """Dask gives the tasks of a worker that dies to the others."""
    try:
        from distributed import Client, KilledWorker, as_completed
    except ImportError:
        raise ValueError('A cluster needs Dask. Install it with: pip install ".[dask]"') from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ValueError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        _check_workers(client, address)
        futures = [client.submit(_numbered, work, *each, pure=False) for each in enumerate(tasks)]
        task_of = dict(zip(futures, tasks, strict=True))
        for future in as_completed(futures, loop=client.loop):
            try:
                yield replace(future.result()[1], task=task_of[future])
            except KilledWorker as error:  # by this task, time and again
                yield Finished(task_of[future], None, f"KilledWorker: {error}")
            except (CancelledError, OSError):
                raise ValueError(f"The Dask scheduler at {address} was lost.") from None
            except Exception as error:  # a method's own faults were caught in the worker
                raise ValueError(f"A Dask worker cannot run the fit: {error!r}") from None


def _check_workers(client: Any, address: str) -> None:
    """Figures that other versions made must not be mixed with ours."""
    try:
        client.wait_for_workers(1, timeout=_WORKER_SECONDS)
    except TimeoutError:
        raise ValueError(
            f"The Dask scheduler at {address} got no worker in {_WORKER_SECONDS} seconds. "
            f"Start one with: dask worker {address}"
        ) from None
    for package in _PACKAGES:
        for worker, found in client.run(version, package, on_error="return").items():
            if found != version(package):
                has = f"{package} {found}" if isinstance(found, str) else f"no {package}"
                raise ValueError(
                    f"The Dask worker {worker} has {has}, and this machine {version(package)}."
                )


def _numbered(
    work: Callable[[Task, Progress], Value], place: int, task: Task
) -> tuple[int, Finished[Any, Value]]:
    """Its place goes back instead of the task, whose copy might not equal it."""
    return place, replace(_done(work, task), task=None)


def _done(work: Callable[[Task, Progress], Value], task: Task) -> Finished[Any, Value]:
    with keep_to_one_thread():
        return attempt(work, task, unreported)
