"""Gets the solvers ready while the server starts and the browser loads. Quick to import."""

import gc
import os
import pkgutil
import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from importlib import import_module

_COMPILING = "wsl_core.partial_label.m3pl.fast.compiling:compiling"
_PAGE = "wsl_core.ui.solver_page.page"

_busy = threading.Lock()


@asynccontextmanager
async def warming_up(app: object) -> AsyncIterator[None]:
    """The server's lifespan."""
    # The scheduler gives each run one thread, and idle ones would spin while the server starts.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _busy.acquire()
    threading.Thread(target=_warm_up, daemon=True).start()
    yield


def is_warming_up() -> bool:
    return _busy.locked()


def wait_until_warm() -> None:
    """Call before importing a solver. Two threads in one import may find a module half made."""
    with _busy:
        pass


def _warm_up() -> None:
    try:
        with _without_collecting(), pkgutil.resolve_name(_COMPILING)():
            import_module(_PAGE)
    finally:
        _busy.release()


@contextmanager
def _without_collecting() -> Iterator[None]:
    # Modules are never garbage, so the collector need not look through them, now or later.
    # This saves a fifth of the wait for the first run.
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
