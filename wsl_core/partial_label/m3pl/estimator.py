"""The scikit-learn estimator over M3PL's loop."""

from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from functools import partial
from itertools import islice
from typing import Any, Self

import numpy as np
from sklearn.utils import check_random_state

from wsl_core.core import validation
from wsl_core.core.arrays import Bools, Floats, Ints
from wsl_core.core.kernels import KERNELS, Kernel
from wsl_core.core.landmarks import FOR_FEATURES
from wsl_core.core.standardising import Standardisation, StandardisedFeatures
from wsl_core.core.steps import LinearModels
from wsl_core.partial_label.classifier import CandidateClassifier
from wsl_core.partial_label.m3pl import fit_warnings
from wsl_core.partial_label.m3pl.algorithm import (
    AnnealingStep,
    LabelStep,
    ModelStep,
    Stage,
    anneal,
    schedule,
)
from wsl_core.partial_label.m3pl.fast.assignment import label_step
from wsl_core.partial_label.m3pl.fast.svm import CrammerSinger
from wsl_core.partial_label.m3pl.quotas import class_quotas
from wsl_core.partial_label.m3pl.ridge import RidgeCosts
from wsl_core.partial_label.m3pl.starts import STARTS, first_costs

QUOTA_POLICIES = ("fixed", "released", "none")
DEFAULT_C_MAX = {"linear": 0.1, "rbf": 1.0, "laplacian": 1.0}
_LARGEST_SINGLE_C = 100  # which magnifies the rounding of single precision
_MAX_STAGES = 10_000


@dataclass(eq=False, repr=False)
class M3PL(CandidateClassifier):
    """Maximum margin partial label learning (Yu and Zhang, Machine Learning, 2017).

    Minimises, over the model and one label y_i from each row's candidates,

        ½ Σ_p (‖w_p‖² + b_p²) + C Σ_i max(0, 1 − f_{y_i}(x_i) + max_{r ≠ y_i} f_r(x_i))

    with a quota of rows for each class, while C grows to `C_max`. Unlike the paper's formula, and
    like the solver that the paper uses, this penalises the bias.

    The defaults of `start`, `quotas` and `standardise` go beyond the paper, since they get more
    labels right. `M3PL.as_published()` is the paper's algorithm.

    Parameters
    ----------
    C_max : the final weight of the loss. None is 0.1 with the linear kernel, and otherwise 1.
    kernel : "linear"; "rbf", exp(−γ‖x − x′‖²); or "laplacian", exp(−γ‖x − x′‖₁).
    gamma : the kernel's γ. None is 1 / the number of features.
    C_start : where annealing starts. None is 1e-5 C_max; C_max or more means no annealing.
    growth : Δ. Each stage multiplies C by 1 + Δ.
    tol : δ. A stage ends when a round lowers the objective by less than this share.
    max_iter : the most rounds of the alternation in one stage.
    start : "averaged" labels, from a ridge fit to the candidates, or "random", as published.
    quotas : "released" after annealing; "fixed", as published; or "none".
    proportions : known class shares for the quotas, by class or in the order of `classes_`.
    standardise : whether to standardise features that are not yet centred and near unit scale.
    solver : "fast", or "cvxpy" for up to 500 rows.
    random_state : seeds the first labels, the SVM's row order and the kernel's landmarks.

    Attributes
    ----------
    classes_ : the q classes. For a plain 0/1 matrix, 0 to q − 1.
    transduction_ : the class given to each training row.
    coef_, intercept_ : of shapes (q, d) and (q,), for the linear kernel, in the units of X.
    quotas_ : the rows owed to each class, or None without quotas.
    objective_ : the final objective.
    n_iter_ : rounds of the alternation, over all stages.
    approximations_ : a sentence on each short cut that the size of the data called for.
    stop_reason_ : a sentence on why the fit stopped.
    warnings_, warning_categories_ : the text and the class of each warning that the fit gave.
    """

    C_max: float | None = None
    _: KW_ONLY
    kernel: str = "linear"
    gamma: float | None = None
    C_start: float | None = None
    growth: float = 0.5
    tol: float = 1e-4
    max_iter: int = 50
    start: str = "averaged"
    quotas: str = "released"
    proportions: Any = None
    standardise: bool = True
    solver: str = "fast"
    random_state: int | np.random.RandomState | None = None

    @classmethod
    def as_published(cls, C_max: float | None = None, **settings: Any) -> Self:
        """The paper's algorithm: random first labels, fixed quotas, and the features as given."""
        published: dict[str, Any] = {"start": "random", "quotas": "fixed", "standardise": False}
        return cls(C_max, **published | settings)

    def steps(self, X: Any, y: Any) -> Iterator[AnnealingStep]:
        """Fit one step at a time: a model step, a label step, and so on.

        `y` holds the candidates: a 0/1 matrix, one set of labels a row, or plain labels.
        The input is checked, and `classes_` and `quotas_` are set, before this returns. The
        estimator is fitted once the steps run out.
        """
        self._check_settings()
        X, candidates = self._training_rows(X, y)
        validation.check_solver_fits(self.solver, len(X))
        self.approximations_ = (
            [] if self.kernel == "linear" else FOR_FEATURES.approximations(len(X))
        )
        standardised = self._standardisation(X)
        found = fit_warnings.about_data(standardised(X), candidates, self.classes_)
        self.quotas_: Ints | None = None
        if self.quotas != "none":
            self.quotas_, adjusted = class_quotas(candidates, self._class_proportions())
            # Quotas that we estimate and then release are no concern of the user's.
            if adjusted and (self.quotas == "fixed" or self.proportions is not None):
                found.append(fit_warnings.about_adjusted_quotas(self.quotas_))
        return self._run(X, standardised, candidates, self._schedule(), found)

    def _run(
        self,
        X: Floats,
        standardised: Standardisation,
        candidates: Bools,
        values_of_C: list[float],
        found: list[Warning],
    ) -> Iterator[AnnealingStep]:
        rng = check_random_state(self.random_state)
        self._kernel = Kernel.of(self.kernel, self.gamma, X)
        self._feature_map = StandardisedFeatures(
            standardised, self._kernel.feature_map(standardised(X), rng)
        )
        found += fit_warnings.about_kernel(standardised(X), self._kernel, self.standardise)
        is_hard_margin = self.kernel == "linear" and values_of_C[-1] > _LARGEST_SINGLE_C
        needs_doubles = self.solver == "cvxpy" or is_hard_margin
        features = self._feature_map(X) if needs_doubles else self._feature_map.compact(X)

        assign = self._label_step(candidates, self.quotas_)
        stages = [Stage(C, assign, self.quotas_ is not None) for C in values_of_C]
        if self.quotas == "released":
            stages.append(Stage(values_of_C[-1], self._label_step(candidates, None), False))
        ridge_costs = RidgeCosts(features)
        one_hot = np.eye(len(self.classes_))
        first = self._first_labels(candidates, ridge_costs, rng)
        outcome = yield from anneal(
            first,
            self._model_step(features, rng),
            lambda labels: ridge_costs(one_hot[labels]),
            stages,
            self.tol,
            self.max_iter,
            LinearModels(self._feature_map.scores, self._kernel.length * standardised.spread.min()),
        )

        self._weights = outcome.last.weights
        if self.kernel == "linear":
            self.coef_, self.intercept_ = standardised.in_own_units(
                self._weights[:, :-1], self._weights[:, -1]
            )
        self.transduction_ = self.classes_[outcome.last.labels]
        self.objective_ = outcome.last.objective
        self.n_iter_ = outcome.rounds
        if self.start == "random":
            found += fit_warnings.about_random_start(first, outcome.last.labels, candidates)
        self._limits_reached = outcome.stages_cut_short, outcome.inexact_model_steps
        self._finish_fit(
            fit_warnings.stop_reason(outcome, self.tol, self.max_iter),
            found + fit_warnings.about_limits(outcome, self.max_iter),
        )

    def _standardisation(self, X: Floats) -> Standardisation:
        return Standardisation.of(X) if self.standardise else Standardisation.none(X)

    def _first_labels(
        self, candidates: Bools, ridge_costs: RidgeCosts, rng: np.random.RandomState
    ) -> Ints:
        costs = first_costs(self.start, candidates, ridge_costs, rng)
        return self._label_step(candidates, self.quotas_)(costs, candidates.argmax(axis=1))

    def _model_step(self, features: Floats, rng: np.random.RandomState) -> ModelStep:
        if self.solver == "cvxpy":
            from wsl_core.partial_label.m3pl import reference

            return partial(reference.fit_svm, features, len(self.classes_))
        return CrammerSinger(features, len(self.classes_), seed=rng.randint(2**31 - 1))

    def _label_step(self, candidates: Bools, quotas: Ints | None) -> LabelStep:
        if self.solver == "cvxpy":
            from wsl_core.partial_label.m3pl import reference

            return partial(reference.assign_labels, candidates, quotas)
        return label_step(candidates, quotas)

    def _class_scores(self, X: Any) -> Floats:
        X = self._new_rows(X)
        return self._feature_map.scores(X, self._weights)

    def _schedule(self) -> list[float]:
        C_max = float(self.C_max or DEFAULT_C_MAX[self.kernel])
        values = schedule(float(self.C_start or 1e-5 * C_max), C_max, float(self.growth))
        values_of_C = list(islice(values, _MAX_STAGES))
        if values_of_C[-1] < C_max:
            raise ValueError(
                f"Annealing would take over {_MAX_STAGES:,} stages. Raise growth or C_start."
            )
        return values_of_C

    def _class_proportions(self) -> Floats | None:
        given, classes = self.proportions, self.classes_.tolist()
        if given is None:
            return None
        if isinstance(given, Mapping) or hasattr(given, "to_dict"):
            given = dict(given)
            if set(given) != set(classes):
                raise ValueError(f"proportions must name exactly the classes {classes}.")
            given = [given[name] for name in classes]
        if np.shape(given) != (len(classes),):
            raise ValueError(f"proportions needs one share for each of {len(classes)} classes.")
        for share in given:
            validation.check_between("Each of the proportions", share, 0)
        validation.check_positive("The sum of the proportions", sum(given))
        return np.asarray(given, dtype=float)

    def _check_settings(self) -> None:
        validation.check_choice("kernel", self.kernel, KERNELS)
        validation.check_choice("start", self.start, STARTS)
        validation.check_choice("quotas", self.quotas, QUOTA_POLICIES)
        validation.check_choice("solver", self.solver, validation.SOLVERS)
        for name in ("C_max", "C_start", "gamma"):
            validation.check_positive(name, getattr(self, name), optional=True)
        validation.check_positive("growth", self.growth)
        validation.check_between("tol", self.tol, 0)
        validation.check_count("max_iter", self.max_iter)
        if self.quotas == "none" and self.proportions is not None:
            raise ValueError("proportions set the quotas, so they cannot go with quotas='none'.")
