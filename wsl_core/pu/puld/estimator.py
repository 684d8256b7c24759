"""PULD as an estimator that chooses the settings which it is not given."""

from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial

import numpy as np

from wsl_core.core import validation
from wsl_core.core.arrays import Bools, Floats
from wsl_core.core.features import LinearFeatures
from wsl_core.core.steps import Step
from wsl_core.core.words import counted
from wsl_core.pu.baselines.base import GivenPrior
from wsl_core.pu.baselines.search import Model, Setting, choose, estimated_error, grid, linear_space
from wsl_core.pu.puld.algorithm import FAST, MOST_ROUNDS, disambiguate
from wsl_core.pu.puotmd.graph import neighbour_graph, normalised_laplacian

_TRIED = {"mu": (1.0, 10.0, 100.0), "gamma": (0.01, 0.1), "lam": (1e-4, 0.01)}


@dataclass(eq=False, repr=False)
class PULD(GivenPrior):
    """Positive and unlabelled learning by label disambiguation, with a linear model.

    It takes turns: an SVM is fitted to the labels, the unlabelled rows that suit it best become
    positive, and the labels are smoothed over a graph of neighbours, to guide the next round.

    Departures: the graph's Gaussians are as wide as its median edge. A setting that is None is
    that of the least estimated error in three folds, where the paper has validation rows.

    Parameters
    ----------
    prior : the share of positives among the unlabelled rows. None takes KM2's estimate.
    mu, gamma, lam : the weights of the hinge, of the roughness, and of the labels' distance from
        their smoothed copy.
    n_neighbors : of each row, in the graph.
    solver : "fast", or "cvxpy" for up to 500 rows.
    random_state : seeds the first labels and the folds.
    """

    prior: float | None = None
    _: KW_ONLY
    mu: float | None = None
    gamma: float | None = None
    lam: float | None = None
    n_neighbors: int = 10
    solver: str = "fast"
    random_state: int | np.random.RandomState | None = None

    def _check_settings(self) -> None:
        super()._check_settings()
        for name in _TRIED:
            validation.check_positive(name, getattr(self, name), optional=True)
        validation.check_count("n_neighbors", self.n_neighbors)
        validation.check_choice("solver", self.solver, validation.SOLVERS)

    def _steps(self, X: Floats, labelled: Bools, rng: np.random.RandomState) -> Iterator[Step]:
        validation.check_solver_fits(self.solver, len(X))
        self.prior_ = self._prior(X, labelled, rng)
        setting, solvers, linear = self._setting(X, labelled, rng), FAST, LinearFeatures()
        if self.solver == "cvxpy":
            from wsl_core.pu.puld.reference import CVXPY

            solvers = CVXPY
        laplacian = normalised_laplacian(neighbour_graph(X, self.n_neighbors))
        given = linear(X), labelled, laplacian, self.prior_, setting, solvers, rng
        for step in disambiguate(*given, self._scorers(linear)):
            caption = {
                "model": "An SVM is fitted to the labels.",
                "labels": f"The rows that suit it best become positive: "
                f"{counted(step.n_changed, 'label')} changed.",
                "smoothing": "Each row's label is blended with its neighbours'.",
            }[step.kind]
            self._model = Model(linear, step.weights, setting)
            told = step.kind, step.round, caption
            yield Step(step.labels, *told, step.scores, step.objective / 2, step.scorer)

    def _why_it_stopped(self, last: Step) -> str:
        if last.stage == MOST_ROUNDS:
            return f"It ran all of its {MOST_ROUNDS} rounds."
        return f"No label changed in round {last.stage}."

    def _setting(self, X: Floats, labelled: Bools, rng: np.random.RandomState) -> Setting:
        given = self.get_params()
        settings = grid(**{n: [given[n]] if given[n] else tried for n, tried in _TRIED.items()})
        if len(settings) == 1:
            return settings[0]

        def solve(features: Floats, marks: Bools, settings: Sequence[Setting]) -> Floats:
            graph = normalised_laplacian(neighbour_graph(features, self.n_neighbors))
            runs = (
                disambiguate(features, marks, graph, self.prior_, each, FAST, rng, lambda _: np.abs)
                for each in settings
            )
            return np.array([list(run)[-1].weights for run in runs])

        error = partial(estimated_error, prior=self.prior_)
        return choose(X, labelled, linear_space(), settings, solve, error, rng).params
