"""The player without a server: in a notebook, or as one HTML file."""

import html
import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.base import clone
from sklearn.decomposition import TruncatedSVD
from sklearn.pipeline import Pipeline

from wsl_core import registry
from wsl_core.core import validation
from wsl_core.core.steps import fitting_of, has_steps
from wsl_core.core.words import counted
from wsl_core.data.arrays import as_features
from wsl_core.runs.method import takes
from wsl_core.runs.problem import Given
from wsl_core.scenes.charts.points_panel import places_of
from wsl_core.scenes.player.offline import replay
from wsl_core.scenes.result import Result
from wsl_core.setups import SETUPS, PartialLabelSetup, PUSetup, Setup

_WIDEST_DRAWN = 50


@dataclass(frozen=True, eq=False, repr=False)
class Player:
    """A recorded run. As the last line of a notebook's cell, it shows itself."""

    _result: Result

    @property
    def estimator(self) -> Any:
        """The fitted copy of the estimator."""
        return self._result.run.model

    def save(self, path: str | os.PathLike[str]) -> None:
        """As one HTML file, which plays offline."""
        Path(path).write_bytes(self._page())

    def _repr_html_(self) -> str:
        # A frame keeps its styles and keys apart from the notebook's, and from another player's.
        return (
            f'<iframe title="{html.escape(repr(self))}" style="width: 100%; height: 720px; '
            f'border: 0" srcdoc="{html.escape(self._page().decode())}"></iframe>'
        )

    def __repr__(self) -> str:
        run = self._result.run
        steps, rows = counted(run.n_frames, "step"), counted(len(run.problem.X), "row")
        return f"<Player: {self._result.method_name}, {steps} on {rows}>"

    def _page(self) -> bytes:
        result = self._result
        title = f"{result.method_name}: {result.run.problem.name}"
        return replay(title, " · ".join(result.facts), result.packed_scene, places_of(result.run))


def play(estimator: Any, X: Any, y: Any, truth: Any = None, **fit_arguments: Any) -> Player:
    """Fit a copy of `estimator`, and record its steps for the player.

    `y` is candidate sets in any form that `M3PL` takes, or marks of 0 and 1; a resolver takes all
    that its `fit` does. `truth`, one class a row, is only used to score the run. Numbers reach the
    estimator as they are. A DataFrame with text or gaps is prepared as `read_data` prepares a
    file, and a Pipeline plays its last step. `fit_arguments`, such as `answers`, go to its fit.
    """
    if isinstance(estimator, type):
        raise TypeError(f"Give an estimator, not its class: {estimator.__name__}().")
    model = clone(estimator, safe=False)
    while isinstance(model, Pipeline):
        X, model = (model[:-1].fit_transform(X, y) if len(model) > 1 else X), model[-1]
    if not (has_steps(model) or hasattr(model, "fit")):
        raise TypeError(f"Give an estimator first: {type(model).__name__} has no `fit` or `steps`.")
    if refused := [name for name in fit_arguments if not takes(fitting_of(model), name)]:
        raise TypeError(f"{type(model).__name__} is fitted with no argument `{refused[0]}`.")
    if y is None:
        raise ValueError("y is None. Give the weak labels: candidate sets, or marks of 0 and 1.")
    kind = _kind(model, y)
    read_labels = registry.method_for(model, kind.problem).read_labels
    features, is_plain = _features(X if read_labels is None else _narrowed(X), y)
    dataset = replace(kind.dataset_of(features, y, truth, read_labels), is_scaled=not is_plain)
    if not (read_labels and is_plain and hasattr(X, "shape")):
        X = dataset.X
    inputs = Given(X if X.shape[1] else None, y, fit_arguments)
    setup = kind({"data": "arrays", "seed": None}, dataset, estimator=model, inputs=inputs)
    return Player(Result.of(setup))


def _features(X: Any, y: Any) -> tuple[pd.DataFrame, bool]:
    """The table, and whether it holds only numbers, which need no preparing."""
    if validation.lacks_features(X, y):
        return pd.DataFrame(np.empty((len(y), 0))), True
    features = as_features(X)
    is_numeric = features.select_dtypes(["number", "bool"]).shape == features.shape
    if isinstance(X, pd.DataFrame) and not (is_numeric and features.notna().all(axis=None)):
        return features, False
    if not is_numeric:
        validation.check_numeric_cells(features)
    validation.check_finite_rows(features.to_numpy(dtype=float))
    return features, True


def _narrowed(X: Any) -> Any:
    """For the picture alone. Made dense, a wide sparse table might not fit in memory."""
    if not (sparse.issparse(X) and X.shape[-1] > _WIDEST_DRAWN):
        return X
    return TruncatedSVD(_WIDEST_DRAWN, random_state=0).fit_transform(X)


def _kind(model: Any, y: Any) -> type[Setup]:
    """A method may say which problem it solves. If it does not, the labels do."""
    kinds = registry.problems_of(type(model))
    if len(kinds) == 1:
        return SETUPS[kinds[0].name]
    if hasattr(y, "shape") and y.shape[1:] not in ((), (1,)):
        return PartialLabelSetup
    marks = np.ravel(y) if hasattr(y, "shape") else y
    are_marks = all(np.isscalar(mark) and mark in (-1, 0, 1) for mark in marks)
    return PUSetup if are_marks else PartialLabelSetup
