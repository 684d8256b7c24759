"""Processes that take short work off a crowded server, whose threads all share Python's lock."""

import os
import signal
import threading
import time
import warnings
from collections.abc import Callable
from typing import TypeVar

from joblib import cpu_count
from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

from wsl_core.core.progress import Progress, unreported
from wsl_core.runtime.failures import FAILURES
from wsl_core.runtime.processes import end_with
from wsl_core.runtime.scheduler import thread_pools

Value = TypeVar("Value")

_MOST_HELPERS = 4  # more would only wait for the server to draw the pages
_IDLE_SECONDS = 600  # then a helper ends, and gives its memory back
_MOST_SECONDS = 3.0  # of work, since a helper shows no progress and cannot be stopped

_pools: list[ProcessPoolExecutor] = []  # at most one
_lock = threading.Lock()


def from_a_helper(work: Callable[[Progress], Value]) -> Value | None:
    """None if the work fails, proves long, or its helper dies. It can then be done here."""
    with _lock:
        if not _pools:
            size, own = min(cpu_count(), _MOST_HELPERS), [os.getpid()]
            _pools.append(
                ProcessPoolExecutor(size, timeout=_IDLE_SECONDS, initializer=_serve, initargs=own)
            )
        pool = _pools[0]
    try:
        return pool.submit(_briefly, work, _MOST_SECONDS).result()
    except BrokenProcessPool:
        with _lock:
            if pool in _pools:
                _pools.clear()
    except FAILURES:
        pass
    return None


def for_at_most(seconds: float, progress: Progress) -> Progress:
    """Raises TimeoutError once this thread has worked that long. Waiting does not count."""
    deadline = time.thread_time() + seconds

    def unless_long(share: float, doing: str) -> None:
        if time.thread_time() > deadline:
            raise TimeoutError
        progress(share, doing)

    return unless_long


def _serve(server: int) -> None:
    # Ctrl-C reaches the helpers too, and each would print a traceback.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with(server)


def _briefly(work: Callable[[Progress], Value], seconds: float) -> Value:
    # A fit keeps its own warnings, for the page to show.
    with thread_pools().limit(limits=1), warnings.catch_warnings(action="ignore"):
        return work(for_at_most(seconds, unreported))
