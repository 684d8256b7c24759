"""Gives what earlier releases stored the meaning that it had: pickles, settings and results.

Names are spelt out here, not imported, since a stored file does not follow a renaming.
"""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# A package's entry covers its modules too.
_MOVED = {
    "wsl_core.baselines.partial_label": "wsl_core.partial_label.baselines",
    "wsl_core.baselines.pu": "wsl_core.pu.baselines",
    "wsl_core.features": "wsl_core.core.features",
    "wsl_core.partial_label.estimator": "wsl_core.partial_label.m3pl.estimator",
    "wsl_core.partial_label.kernel": "wsl_core.core.kernels",
    "wsl_core.partial_label.search": "wsl_core.partial_label.m3pl.tuning.search",
    "wsl_core.pu.estimator": "wsl_core.pu.puotmd.estimator",
    "wsl_core.pu.search": "wsl_core.pu.puotmd.tuning.search",
}
# By class: the attributes that it has gained, with the values that keep an older pickle's meaning.
_GAINED = {
    "IPAL": {"unit_rows": False, "unit_rows_": False},
    "M3PL": {"standardise": False},
    "PUOTMD": {"standardise": False},
}

SETTINGS_VERSION = 2
# By page: the method whose defaults were its paper's in version 1, and which a file need not name.
_FIRST_METHODS = {"partial_labels": "M3PL", "positive_unlabelled": "PUOTMD"}

# By the revision that gave a method's name another meaning: what the earlier one is now called.
_RENAMED = {
    2: {"IPAL": "IPAL unscaled"},
    3: {name: f"{name} as published" for name in ("M3PL", "M3PL kernel", "PUOTMD")},
}
RESULTS_REVISION = max(_RENAMED)


class MovedModules:
    """A finder for `sys.meta_path`. An old name imports the very module that replaced it."""

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        for old, new in _MOVED.items():
            if name == old or name.startswith(f"{old}."):
                loader: Any = self
                return ModuleSpec(name, loader, origin=new + name.removeprefix(old))
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ is not None and module.__spec__.origin is not None
        sys.modules[module.__name__] = import_module(module.__spec__.origin)


def estimator_state(kind: type, state: dict[str, Any]) -> dict[str, Any]:
    """The attributes of an estimator that is being unpickled."""
    for each in kind.__mro__:
        state = _GAINED.get(each.__name__, {}) | state
    # At first, a search did not tell its winner the columns' names.
    if "best_estimator_" in state and "feature_names_in_" in state:
        state["best_estimator_"].feature_names_in_ = state["feature_names_in_"]
    return state


def page_settings(page: str, version: int, settings: dict[str, Any]) -> dict[str, Any]:
    first = _FIRST_METHODS[page]
    if version == 1 and settings.get("method", first) == first:
        return {"method": first, "published": True} | settings
    return settings


def results_line(line: dict[str, Any]) -> dict[str, Any]:
    method, scores = line["method"], dict(line["scores"])
    for revision, names in _RENAMED.items():
        if line.get("revision", 1) < revision:
            method = names.get(method, method)
    if line["family"] == "prior given":  # which was once stored as though it were an estimate
        for name in ("prior", "true_prior", "prior_error"):
            scores.pop(name, None)
    return line | {"method": method, "scores": scores}
