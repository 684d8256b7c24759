"""What our estimators share: one loop of steps, and an account of how the fit went."""

import inspect
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from wsl_core.core.arrays import Floats
from wsl_core.core.progress import progress_bar, report_step
from wsl_core.core.validation import check_finite_rows, check_numeric_cells, lacks_features
from wsl_core.migrations import estimator_state


class SteppedClassifier(ClassifierMixin, BaseEstimator):
    """A classifier whose `fit` runs its `steps` to the end."""

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(estimator_state(type(self), state))

    def fit(self, X: Any, y: Any) -> Self:
        return self._fit(X, y)

    def _fit(self, X: Any, y: Any, **given: Any) -> Self:
        given = {name: value for name, value in given.items() if value is not None}
        with progress_bar() as progress:
            if "progress" in inspect.signature(self.steps).parameters:
                given["progress"] = progress
            progress(0, "Fitting")
            for number, _ in enumerate(self.steps(X, y, **given), start=1):
                report_step(progress, number)
        return self

    def steps(self, X: Any, y: Any) -> Iterator[Any]:
        """Fit one step at a time. Each follows the protocol of `wsl_core.Step`."""
        raise NotImplementedError

    def __sklearn_is_fitted__(self) -> bool:
        # Some attributes are set before the first step; this one only after the last.
        return hasattr(self, "stop_reason_")

    def _forget_fit(self) -> None:
        """So that an abandoned run cannot pass for a finished one."""
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)

    def _begin_fit(self, X: Any, targets: Any) -> Floats:
        self._forget_fit()
        if targets is None:
            raise ValueError(
                f"{type(self).__name__} requires y to be passed, but the target y is None."
            )
        if lacks_features(X, targets):
            raise ValueError(
                f"{type(self).__name__} needs features, and this data has none. For a crowd's "
                "answers alone, use the resolver, majority vote or Dawid-Skene."
            )
        return self._checked(X, reset=True)

    def _finish_fit(self, stop_reason: str, due: Sequence[Warning]) -> None:
        self.stop_reason_ = stop_reason
        self.warnings_: list[str] = []
        self.warning_categories_: list[type[Warning]] = []
        self._warn(due)

    def _warn(self, due: Sequence[Warning]) -> None:
        self.warnings_ = [*self.warnings_, *map(str, due)]
        self.warning_categories_ = [*self.warning_categories_, *map(type, due)]
        for warning in due:
            warnings.warn(warning, stacklevel=self._frames_to_caller())

    def _new_rows(self, X: Any) -> Floats:
        check_is_fitted(self)
        return self._checked(X, reset=False)

    def _checked(self, X: Any, *, reset: bool) -> Floats:
        try:
            X = validate_data(
                self, X, reset=reset, dtype=np.float64, order="C", ensure_all_finite=False
            )
        except (TypeError, ValueError):
            check_numeric_cells(X)
            raise
        check_finite_rows(X)
        return X

    def _frames_to_caller(self) -> int:
        """The depth of the first frame outside this object, which `fit` and `steps` differ in."""
        frame, depth = inspect.currentframe(), 0
        while frame is not None and frame.f_locals.get("self") is self:
            frame, depth = frame.f_back, depth + 1
        return depth
