"""Gives what earlier releases stored the meaning that it had: pickles, settings and results.

Names are spelt out here, not imported, since a stored file does not follow a renaming.
"""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from pkgutil import resolve_name
from types import ModuleType, SimpleNamespace
from typing import Any

# A package's entry covers its modules too.
_MOVED = {
    "wsl_core.baselines.partial_label": "wsl_core.partial_label.baselines",
    "wsl_core.baselines.pu": "wsl_core.pu.baselines",
    "wsl_core.core.learners.kernels": __name__,
    "wsl_core.features": "wsl_core.core.features",
    "wsl_core.partial_label.estimator": "wsl_core.partial_label.m3pl.estimator",
    "wsl_core.partial_label.kernel": "wsl_core.core.kernels",
    "wsl_core.partial_label.search": "wsl_core.partial_label.m3pl.tuning.search",
    "wsl_core.pu.estimator": "wsl_core.pu.puotmd.estimator",
    "wsl_core.pu.search": "wsl_core.pu.puotmd.tuning.search",
}
# By class: the attributes that it has gained, with the values that keep an older pickle's meaning.
_GAINED: dict[str, dict[str, Any]] = {
    "FeatureColumns": {"middle_years": {}, "currencies": {}, "percentages": None},
    "IPAL": {"unit_rows": False, "unit_rows_": False},
    "M3PL": {"standardise": False},
    "PUOTMD": {"standardise": False},
}
_KERNEL = "wsl_core.core.kernels:Kernel"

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


class DistanceKernel(SimpleNamespace):
    """The resolvers' learners once had this kernel and the next, of their own."""

    def __call__(self, A: Any, B: Any) -> Any:
        name = {"squared": "rbf", "cityblock": "laplacian"}[self.distance]
        return resolve_name(_KERNEL)(name, self.gamma, self.stretch).matrix(A, B)


class LinearKernel(SimpleNamespace):
    def __call__(self, A: Any, B: Any) -> Any:
        return resolve_name(_KERNEL)("linear", 1 / self.size).matrix(A, B)


def expect_column_transformers() -> None:
    """A preprocessor once held one, with two classes that may since have gone."""
    from sklearn.compose import _column_transformer

    vars(_column_transformer).setdefault("_RemainderColsList", SimpleNamespace)
    vars(import_module("wsl_core.data.tails")).setdefault("TailTamer", SimpleNamespace)


def preprocessor_state(state: dict[str, Any]) -> dict[str, Any]:
    """Only attributes are read, since the methods are those of another scikit-learn."""
    if "encoder_" not in state:
        return state
    fitted = {
        name: step
        for name, step, columns in state["encoder_"].transformers_
        if name != "remainder" and columns
    }
    steps = {
        name: [s for _, s in fitted[name].steps]
        for name in ("numbers", "categories")
        if name in fitted
    }
    texts = [step for name, step in fitted.items() if name.startswith("text")]
    for text in texts:
        counters = vars(text).pop("counters_")
        text.terms_ = {each.analyzer: (each.vocabulary_, each._tfidf.idf_) for each in counters}
    return {
        "columns": state["columns"],
        "tails_": steps["numbers"][0].tails_ if "numbers" in steps else [],
        "places_": _places(steps["categories"][0]) if "categories" in steps else [],
        "texts_": texts,
        "mean_": [mean for _, scaler in steps.values() for mean in scaler.mean_],
        "scale_": [scale for _, scaler in steps.values() for scale in scaler.scale_],
    }


def _places(one_hot: Any) -> list[dict[str, int]]:
    pooled = one_hot._default_to_infrequent_mappings
    return [
        {
            value if isinstance(value, str) else "": j if places is None else int(places[j])
            for j, value in enumerate(values)
        }
        for values, places in zip(one_hot.categories_, pooled, strict=True)
    ]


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
