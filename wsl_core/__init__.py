"""Weakly supervised solvers that can be watched step by step.

The names in `__init__.pyi` are the public interface. The submodules are internal.
"""

import ast
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from wsl_core.migrations import MovedModules

_HOMES = {
    alias.name: str(line.module)
    for line in ast.parse(Path(__file__).with_suffix(".pyi").read_text("utf-8")).body
    if isinstance(line, ast.ImportFrom)
    for alias in line.names
}
__all__ = sorted(_HOMES)

# First in line, or a moved package's modules would be loaded a second time under their old names.
sys.meta_path.insert(0, MovedModules())


def __getattr__(name: str) -> Any:
    # On first use, so that the command and the home page do not wait for scikit-learn and numba.
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
