"""Keeps BLAS and OpenMP to one thread, since their number changes how sums are rounded."""

import sys
from contextlib import AbstractContextManager
from functools import lru_cache

from threadpoolctl import ThreadpoolController


def keep_to_one_thread() -> AbstractContextManager:
    """From now on, or until the end of a `with`. BLAS's limit is the whole process's."""
    return _thread_pools(len(sys.modules)).limit(limits=1)


@lru_cache(maxsize=1)
def _thread_pools(n_modules: int) -> ThreadpoolController:
    """Finding the pools is slow, and only an import can bring a new one."""
    return ThreadpoolController()
