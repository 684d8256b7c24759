"""The one way in which inner loops are compiled."""

import ast
import hashlib
import inspect
import sys
from collections.abc import Callable
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import Any, TypeVar

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile on first call, release the GIL, and keep the machine code for the next start.

    Give a loop its arrays. Making one inside it adds much to the time that compiling takes.
    """
    # Reordering sums lets dot products vectorise. Full fastmath would also assume away infinity.
    options = {"nogil": True, "fastmath": {"reassoc", "contract"}, "error_model": "numpy"}
    options["no_cfunc_wrapper"] = True  # no C code calls a loop, and a wrapper is slow to compile
    try:
        # Machine code holds the loops and constants that it imports, but numba watches only the
        # function's own file. It files the code under this name, which changes with any of them.
        function.__qualname__ += f"_{_fingerprint(function.__module__)}"
        return njit(cache=True, **options)(function)
    except (OSError, RuntimeError):  # there is no source to read, or no writable folder
        return njit(**options)(function)


def can_be_compiled_ahead(loop: Any) -> bool:
    """Whether a compiled function has a folder for its machine code, and none there yet."""
    folder = loop.stats.cache_path
    return folder is not None and not any(Path(folder).glob(f"*.{loop.__qualname__}-*"))


@cache
def _fingerprint(module: str) -> str:
    """Of a module's source, and of all that it imports from its own package at any remove."""
    package, reached = module.partition(".")[0], [module]
    for name in reached:
        own = {each for each in _imports(name) if each.partition(".")[0] == package}
        reached += sorted(each for each in own if each in sys.modules and each not in reached)
    return hashlib.sha256("".join(map(_source, reached)).encode()).hexdigest()[:12]


@cache
def _imports(module: str) -> set[str]:
    """The names that its top level imports. Not all of them are modules."""
    names = set()
    for node in ast.parse(_source(module)).body:
        if isinstance(node, ast.Import):
            names |= {each.name for each in node.names}
        elif isinstance(node, ast.ImportFrom):
            written = "." * node.level + (node.module or "")
            origin = resolve_name(written, sys.modules[module].__package__)
            names |= {origin, *(f"{origin}.{each.name}" for each in node.names)}
    return names


def _source(module: str) -> str:
    return Path(inspect.getfile(sys.modules[module])).read_text("utf-8")
