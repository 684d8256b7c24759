"""Weakly supervised solvers that can be watched step by step.

The names in `__all__` are the public interface. The submodules are internal.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from wsl_core.migrations import MovedModules

if TYPE_CHECKING:
    from wsl_core.core.steps import Step
    from wsl_core.data.files.reader import read_data
    from wsl_core.partial_label.m3pl.estimator import M3PL
    from wsl_core.partial_label.m3pl.tuning.search import M3PLCV
    from wsl_core.partial_label.making import make_partial_labels
    from wsl_core.partial_label.resolver.estimator import PartialLabelResolver
    from wsl_core.pu.making import make_positive_unlabelled
    from wsl_core.pu.puotmd.estimator import PUOTMD
    from wsl_core.pu.puotmd.tuning.search import PUOTMDCV
    from wsl_core.pu.resolver.estimator import PUResolver
    from wsl_core.scenes.notebook import play
    from wsl_core.studies.public import compare, sweep

__all__ = [
    "M3PL",
    "M3PLCV",
    "PUOTMD",
    "PUOTMDCV",
    "PUResolver",
    "PartialLabelResolver",
    "Step",
    "compare",
    "make_partial_labels",
    "make_positive_unlabelled",
    "play",
    "read_data",
    "sweep",
]

_HOMES = {
    "M3PL": "wsl_core.partial_label.m3pl.estimator",
    "M3PLCV": "wsl_core.partial_label.m3pl.tuning.search",
    "PUOTMD": "wsl_core.pu.puotmd.estimator",
    "PUOTMDCV": "wsl_core.pu.puotmd.tuning.search",
    "PUResolver": "wsl_core.pu.resolver.estimator",
    "PartialLabelResolver": "wsl_core.partial_label.resolver.estimator",
    "Step": "wsl_core.core.steps",
    "compare": "wsl_core.studies.public",
    "sweep": "wsl_core.studies.public",
    "make_partial_labels": "wsl_core.partial_label.making",
    "make_positive_unlabelled": "wsl_core.pu.making",
    "play": "wsl_core.scenes.notebook",
    "read_data": "wsl_core.data.files.reader",
}

# First in line, or a moved package's modules would be loaded a second time under their old names.
sys.meta_path.insert(0, MovedModules())


def __getattr__(name: str) -> Any:
    # On first use, so that the command and the home page do not wait for scikit-learn and numba.
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
