"""Uses the cores in such a way that their number does not change a result.

BLAS's own threads change how its sums are rounded. So it is kept to one, and the threads that it
was allowed go to whole tasks, such as growing a tree.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from functools import lru_cache
from typing import TypeVar

from joblib import cpu_count
from threadpoolctl import ThreadpoolController

Task = TypeVar("Task")
Result = TypeVar("Result")

_cores = ContextVar("cores", default=1)


def keep_to_one_thread() -> AbstractContextManager:
    """From now on, or until the end of a `with`. BLAS's limit is the whole process's."""
    return _thread_pools(len(sys.modules)).limit(limits=1)


@contextmanager
def sharing_cores() -> Iterator[None]:
    """Inside it, `on_cores` has as many threads as BLAS and OpenMP were allowed.

    So whatever limits those, as `OMP_NUM_THREADS` and joblib's workers do, limits this too.
    """
    pools = _thread_pools(len(sys.modules))
    blas = pools.select(user_api="blas")
    # A BLAS built without threads, such as the one that cvxpy loads, says nothing of the limit.
    limits = [p["num_threads"] for p in pools.info() if p.get("threading_layer") != "disabled"]
    token = _cores.set(min([cpu_count(), *limits]))
    # A fit that began while another held BLAS to one thread must not restore that limit later.
    is_held = all(pool["num_threads"] == 1 for pool in blas.info())
    try:
        with nullcontext() if is_held else blas.limit(limits=1):
            yield
    finally:
        _cores.reset(token)


def on_cores(work: Callable[[Task], Result], tasks: Iterable[Task]) -> list[Result]:
    """Like `map`. The tasks are drawn in order by the caller's thread, so they may be random."""
    if _cores.get() == 1:
        return list(map(work, tasks))
    threads = ThreadPoolExecutor(_cores.get())
    try:
        return list(threads.map(work, tasks))
    finally:
        threads.shutdown(cancel_futures=True)  # after Ctrl-C, only what has begun is finished


@lru_cache(maxsize=1)
def _thread_pools(n_modules: int) -> ThreadpoolController:
    """Finding the pools is slow, and only an import can bring a new one."""
    return ThreadpoolController()
