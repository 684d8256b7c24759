"""What the two resolvers share as estimators: the rows that they take, and their learners."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from typing import Any, TypeVar

import numpy as np
from scipy import sparse
from sklearn.base import is_classifier
from sklearn.utils import Tags, check_random_state, get_tags
from sklearn.utils.validation import validate_data

from wsl_core.core.arrays import Ints, Rows
from wsl_core.core.base import SteppedClassifier
from wsl_core.core.learners.committee import Committee, Teaching
from wsl_core.core.learners.line_up import LineUp
from wsl_core.core.threads import sharing_cores

AnyStep = TypeVar("AnyStep")


class Resolver(SteppedClassifier):
    estimator: Any
    random_state: int | np.random.RandomState | None

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = (
            self.estimator is None or get_tags(self.estimator).input_tags.sparse
        )
        return tags

    def _check_estimator(self) -> None:
        given = self.estimator
        is_estimator = hasattr(given, "__sklearn_tags__") and not isinstance(given, type)
        if given is not None and not (is_estimator and is_classifier(given)):
            raise ValueError(
                "estimator must be a scikit-learn classifier, such as LogisticRegression(); "
                f"got {given!r}."
            )

    def _checked(self, X: Any, *, reset: bool) -> Rows:
        if not sparse.issparse(X):
            return super()._checked(X, reset=reset)
        X = validate_data(self, X.tocsr(), reset=reset, accept_sparse="csr", dtype=np.float64)
        # One way to store a row, so that identical rows are seen to be so.
        X = sparse.csr_matrix((X.data, X.indices, X.indptr), X.shape).copy()
        X.sum_duplicates()
        X.eliminate_zeros()
        return X

    def _on_all_cores(self, steps: Iterator[AnyStep]) -> Iterator[AnyStep]:
        """Only while a step is worked out. A user's classifier keeps its own ways with threads."""
        while True:
            with sharing_cores() if self.estimator is None else nullcontext():
                step = next(steps, None)
            if step is None:
                return
            yield step

    def _committee(
        self, teaching: Teaching, line_up: LineUp, left_out: Ints | None = None
    ) -> Committee:
        rng, columns = (
            check_random_state(self.random_state),
            getattr(self, "feature_names_in_", None),
        )
        return Committee(teaching, line_up, rng, self.estimator, columns, left_out)

    def _finish_with(self, committee: Committee, stop_reason: str, due: Sequence[Warning]) -> None:
        self.approximations_, self.groups_ = committee.approximations, committee.groups
        if (n_groups := np.count_nonzero(np.bincount(self.groups_))) < len(self.groups_):
            stop_reason += (
                " Rows that share a group, or lie very close, were held out together: "
                f"{n_groups:,} groups in all."
            )
        self._finish_fit(stop_reason, due)
