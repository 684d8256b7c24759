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
from wsl_core.data.arrays import as_features, dataset_of_arrays
from wsl_core.data.files.values.features import FeatureColumns
from wsl_core.data.preprocessing import PlainPreprocessor
from wsl_core.data.split import Split
from wsl_core.partial_label.candidates import read_candidates
from wsl_core.partial_label.problem import PartialLabelProblem
from wsl_core.pu.marks import read_marks
from wsl_core.pu.problem import PUProblem
from wsl_core.runs.method import Method, takes
from wsl_core.runs.problem import Given, Problem
from wsl_core.scenes.charts.points_panel import places_of
from wsl_core.scenes.player.offline import replay
from wsl_core.scenes.result import Result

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
    method = registry.method_for(model, kind)
    problem = _problem(kind, method, Given(X, y, fit_arguments), truth)
    return Player(Result.of_model(method, model, problem))


def _problem(kind: registry.Kind, method: Method, given: Given, truth: Any) -> Problem:
    X, as_given = given.X, method.read_labels is not None
    if validation.lacks_features(X, given.y):
        X = np.empty((len(given.y), 0))
        features = pd.DataFrame(X)
    else:
        features = as_features(_narrowed(X) if as_given else X)
    preprocessor = PlainPreprocessor(FeatureColumns.of_frame(features))
    is_plain = features.select_dtypes(["number", "bool"]).shape == features.shape
    if isinstance(X, pd.DataFrame) and not (is_plain and features.notna().all(axis=None)):
        X = rows = preprocessor.fit_transform(features)
    else:
        if not is_plain:
            validation.check_numeric_cells(features)
        validation.check_finite_rows(rows := features.to_numpy(dtype=float))
    X = X if hasattr(X, "shape") else rows

    def split(classes: list[Any], truth: Any, n_labelled: int) -> Split:
        validation.check_same_length(rows, "y", n_labelled)
        dataset = dataset_of_arrays(features, classes, truth)
        return Split(
            dataset,
            preprocessor,
            np.arange(len(rows)),
            rows,
            dataset.true_labels,
            is_standardised=False,
        )

    if kind is PUProblem:
        labelled = (method.read_labels or read_marks)(given.y)
        problem: Problem = PUProblem(split([0, 1], _binary(truth), len(labelled)), labelled)
    else:
        candidates, classes = (method.read_labels or read_candidates)(given.y)
        problem = PartialLabelProblem(split(classes.tolist(), truth, len(candidates)), candidates)
    if as_given:
        return replace(problem, given=given._replace(X=X if X.shape[1] else None))
    return replace(problem, given=given._replace(X=rows, y=problem.y))


def _narrowed(X: Any) -> Any:
    """For the picture alone. Made dense, a wide sparse table might not fit in memory."""
    if not (sparse.issparse(X) and X.shape[-1] > _WIDEST_DRAWN):
        return X
    return TruncatedSVD(_WIDEST_DRAWN, random_state=0).fit_transform(X)


def _binary(truth: Any) -> Any:
    """The truth of marks. A negative may be 0 or −1."""
    if np.ndim(truth) != 1:
        return truth
    known = pd.Series(truth).dropna().unique().tolist()
    if set(known) <= {-1, 1}:
        return pd.Series(truth, dtype=object).replace(-1, 0)
    if others := [each for each in known if each not in (0, 1)]:
        raise ValueError(
            f"With marks, truth is 1 for a positive and 0 for a negative; it has {others[0]!r}."
        )
    return truth


def _kind(model: Any, y: Any) -> registry.Kind:
    """A method may say which problem it solves. If it does not, the labels do."""
    kinds = registry.problems_of(type(model))
    if len(kinds) == 1:
        return kinds[0]
    if hasattr(y, "shape") and y.shape[1:] not in ((), (1,)):
        return PartialLabelProblem
    marks = np.ravel(y) if hasattr(y, "shape") else y
    are_marks = all(np.isscalar(mark) and mark in (-1, 0, 1) for mark in marks)
    return PUProblem if are_marks else PartialLabelProblem
