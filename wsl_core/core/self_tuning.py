"""The frame of an estimator that searches for settings, then fits a plain solver with them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from numpy.typing import NDArray

from wsl_core.core.arrays import Floats
from wsl_core.core.base import SteppedClassifier
from wsl_core.core.fit_warnings import AtChanceWarning
from wsl_core.core.progress import Progress, unreported

_LUCKY_ERRORS = 2.5


class Winner(NamedTuple):
    """The end of a search."""

    params: dict[str, Any]  # arguments of the plain solver
    results: dict[str, Any]  # columns, with one entry for each setting that was tried
    place: int  # its place in them
    reason: str  # a sentence or two on why it won
    warnings: Sequence[Warning] = ()


def at_chance(lead: float, standard_error: float, does: str) -> list[Warning]:
    """The best of many tries leads chance a little by luck alone."""
    if lead > _LUCKY_ERRORS * standard_error:
        return []
    message = (
        f"No setting {does} clearly better than chance, so the choice says nothing, and the labels "
        "may be guesses. The features may not bear on the classes, or the rows be too few."
    )
    return [AtChanceWarning(message)]


def as_columns(params: list[dict[str, Any]]) -> dict[str, Any]:
    """The settings as scikit-learn's searches list them. One that does not apply is None."""
    names = dict.fromkeys(name for each in params for name in each)
    return {"params": params} | {f"param_{n}": [each.get(n) for each in params] for n in names}


class SelfTuning(SteppedClassifier):
    """Ends as one plain fit, so the dashboard can play it and a script can repeat it."""

    def steps(self, X: Any, y: Any, *, progress: Progress = unreported) -> Iterator[Any]:
        """Search, then give the steps of the winner's fit to all rows."""
        X = self._begin_fit(X, y)
        winner = self.choose(X, y, progress)
        self.best_params_, self.cv_results_, self.best_index_, self.choice_reason_ = winner[:4]
        self.best_score_ = float(self.cv_results_["mean_test_score"][self.best_index_])
        self.best_estimator_ = self._solver(winner.params)
        steps = self._winners_steps(X, y)
        if hasattr(self, "feature_names_in_"):  # it was given the checked array
            self.best_estimator_.feature_names_in_ = self.feature_names_in_
        self._adopt_attributes()
        return self._follow(steps, winner.warnings)

    def decision_function(self, X: Any) -> Floats:
        X = self._for_winner(X)
        return self.best_estimator_.decision_function(X)

    def predict(self, X: Any) -> NDArray[Any]:
        X = self._for_winner(X)
        return self.best_estimator_.predict(X)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The plain solver's own score, which needs no truth."""
        X = self._for_winner(X)
        return self.best_estimator_.score(X, y, sample_weight)

    def choose(self, X: Floats, y: Any, progress: Progress) -> Winner:
        """Check the settings and `y`, and search."""
        raise NotImplementedError

    def _solver(self, params: dict[str, Any]) -> Any:
        """The plain solver, unfitted."""
        raise NotImplementedError

    def _winners_steps(self, X: Floats, y: Any) -> Iterator[Any]:
        return self.best_estimator_.steps(X, y)

    def _follow(self, steps: Iterator[Any], due: Sequence[Warning]) -> Iterator[Any]:
        yield from steps
        self._adopt_attributes()
        self._warn(due)

    def _for_winner(self, X: Any) -> Any:
        """Checked here, so that an error names this class. The winner needs any columns' names."""
        checked = self._new_rows(X)
        return X if hasattr(self, "feature_names_in_") else checked

    def _adopt_attributes(self) -> None:
        for name, value in vars(self.best_estimator_).items():
            if name.endswith("_"):
                setattr(self, name, value)
