"""Findings on an M3PL run."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import clone
from sklearn.neighbors import NearestNeighbors

from wsl_core.core.arrays import Floats, Ints
from wsl_core.core.fit_warnings import RoundLimitWarning
from wsl_core.core.margins import class_margins
from wsl_core.core.progress import Progress, unreported
from wsl_core.core.round_numbers import nearest_round
from wsl_core.core.steps import fit
from wsl_core.core.words import counted
from wsl_core.partial_label.covering import covering_rate
from wsl_core.partial_label.m3pl.estimator import DEFAULT_C_MAX, M3PL
from wsl_core.partial_label.m3pl.fit_warnings import SameCandidatesWarning, SVMLimitWarning
from wsl_core.runs.finding import Finding, Remedy
from wsl_core.runs.run import Run
from wsl_core.runs.unseen import held_out

_FEWEST_ROWS = 10  # of which a share means anything
_CLEAR_GAP, _MOST_FORCED = 0.1, 0.06
_COLLAPSED = 0.1
_TOGETHER, _TOGETHER_NEARBY = 0.97, 0.88
_FEW_STAGES, _OBJECTIVE_GAIN = 12, 0.05
_FULL_MARGIN, _FEWEST_AT_FULL_MARGIN = 0.9, 0.1
_LARGE_C, _COVERING_GAIN = 30, 0.02
_MOST_ROWS_TO_REFIT = 2000
_AVERAGED_START = Remedy("Start from averaged candidates", {"start": "averaged"})
_CURVED = Remedy("Use the RBF kernel", {"kernel": "rbf", "C_max": None})
_USUAL_MODEL = Remedy("Reset γ and C_max", {"gamma": None, "C_max": None})
ALTERNATIVES = (
    Remedy("Use no quotas, from the averaged start", {"quotas": "none", "start": "averaged"}),
    Remedy(
        "Use the laplacian kernel without quotas",
        {"kernel": "laplacian", "C_max": 3, "quotas": "none", "start": "averaged"},
    ),
)


def findings(run: Run, progress: Progress = unreported) -> list[Finding]:
    exam = _Exam(run, run.model, lambda *_: progress(1, "Looking for faults"))
    checks = [
        exam.inseparable_classes, exam.no_label_moved, exam.annealing_too_fast, exam.C_too_small,
        exam.C_too_large, exam.collapsed_class, exam.forced_rows, exam.iteration_limit,
    ]  # fmt: skip
    return [finding for check in checks for finding in check()]


@dataclass(frozen=True, eq=False)
class _Exam:
    run: Run
    model: M3PL
    progress: Progress

    @cached_property
    def scores(self) -> Floats:
        return self.model._class_scores(self.run.problem.X)

    @cached_property
    def sample(self) -> Ints:
        order = np.random.default_rng(0).permutation(len(self.run.problem.X))
        return np.sort(order[:_MOST_ROWS_TO_REFIT])

    @property
    def C(self) -> float:
        return self.run.details.steps[-1].C

    @property
    def n_ambiguous(self) -> int:
        return int(np.sum(self.run.problem.candidates.sum(axis=1) > 1))

    def inseparable_classes(self) -> Iterator[Finding]:
        if pair := self._together_under_a_label() or self._together_in_a_region():
            names, (a, b, words) = self.run.problem.split.class_names, pair
            yield Finding(
                "inseparable",
                "Two classes are nearly always listed together",
                f"They are “{names[a]}” and “{names[b]}”. {words} The candidates cannot tell which "
                "of the two is true, and no setting can.",
                "points",
                "Find some rows that list one of the two alone, or merge the two classes.",
                data_remedy=Remedy("Leave 30% of the rows unambiguous", {"p": 0.7}),
                replaces=SameCandidatesWarning,
            )

    def no_label_moved(self) -> Iterator[Finding]:
        is_blind_start = self.model.start == "random" and self.n_ambiguous >= _FEWEST_ROWS
        if is_blind_start and not self.run.n_changed.any():
            yield Finding(
                "stuck",
                "No label ever moved",
                f"All {self.n_ambiguous:,} ambiguous rows still have the label that they drew at "
                "random. The first model was flexible enough to memorise them.",
                "raster",
                "Lower γ or the first C, so that the first model is too stiff to learn noise.",
                (
                    Remedy("Reset γ and the first C", {"gamma": None, "C_start": None}),
                    _AVERAGED_START,
                ),
            )

    def annealing_too_fast(self) -> Iterator[Finding]:
        """A short schedule is often harmless, so it is set against the usual one."""
        n_stages, problem = len(self.model._schedule()), self.run.problem
        if n_stages > _FEW_STAGES or self.n_ambiguous < _FEWEST_ROWS:
            return
        remedy = Remedy("Anneal at the usual pace", {"C_start": None, "growth": M3PL().growth})
        rows = self.sample

        def objective(**changes: object) -> float:
            model = clone(self.model).set_params(solver="fast", **changes)
            X, y = problem.X[rows], problem.candidates[rows]
            fit(model, X, y, self.progress)
            return model.objective_

        is_whole = len(rows) == len(problem.X)
        gain = 1 - objective(**remedy.changes) / (
            self.model.objective_ if is_whole else objective()
        )
        if gain > _OBJECTIVE_GAIN:
            yield Finding(
                "too-fast",
                "Annealing is too fast",
                f"C reached its end in {counted(n_stages, 'stage')}, and wrong labels "
                f"froze on the way. The usual schedule ends at an objective {gain:.0%} lower"
                + ("." if is_whole else f", on a sample of {len(rows):,} rows."),
                "annealing",
                "Lower the first C, or its growth.",
                (remedy,),
                is_mild=True,
            )

    def C_too_small(self) -> Iterator[Finding]:
        labels = self.run.history.last
        margins = class_margins(self.scores.copy())[np.arange(len(labels)), labels]
        if (share := np.mean(margins >= _FULL_MARGIN)) >= _FEWEST_AT_FULL_MARGIN:
            return
        evidence = (
            f"Only {share:.0%} of the rows come near the margin of 1 that the SVM aims for, and "
            f"the median margin is {np.median(margins):.2g}. "
        )
        usual = DEFAULT_C_MAX[self.model.kernel]
        if 10 * usual > self.C:
            larger = nearest_round(max(10 * self.C, usual))
            remedy = Remedy(f"Raise C_max to {larger:g}", {"C_max": larger})
            evidence += "The penalty on the weights outweighs the labels."
            advice = "Play C_max, to see where the held-out score peaks."
            yield Finding(
                "small-C", "C is too small", evidence, "margins", advice, (remedy,), is_mild=True
            )
        else:
            remedy = _CURVED
            if self.model.kernel != "linear":
                sharper = nearest_round(10 * self.model._kernel.gamma)
                remedy = Remedy(f"Raise γ to {sharper:g}", {"gamma": sharper})
            evidence += "C is ample, so the boundary cannot bend as the classes need."
            advice = "Try another kernel, or features that tell the classes apart."
            remedies = remedy, _USUAL_MODEL
            yield Finding("stiff", "The model is too stiff", evidence, "margins", advice, remedies)

    def C_too_large(self) -> Iterator[Finding]:
        """Only rows that a model has not seen can show this."""
        usual, problem = DEFAULT_C_MAX[self.model.kernel], self.run.problem
        if _LARGE_C * usual > self.C or len(problem.X) < 5 * _FEWEST_ROWS:
            return
        values = [usual / 10, usual, 10 * usual, self.C]
        rates = np.array([self._held_out_covering(C) for C in values])
        if rates.max() - rates[-1] > _COVERING_GAIN:
            best = nearest_round(values[rates.argmax()])
            fitted = covering_rate(self.scores.argmax(axis=1), problem.candidates)
            yield Finding(
                "large-C",
                "C is too large",
                f"The prediction is a candidate for {fitted:.0%} of the training rows, but for "
                f"{rates[-1]:.0%} of rows held out from them. C = {best:g} does better on those.",
                "margins",
                "Play C_max, to see where the held-out score peaks.",
                (Remedy(f"Lower C_max to {best:g}", {"C_max": best}),),
            )

    def collapsed_class(self) -> Iterator[Finding]:
        candidates, names = self.run.problem.candidates, self.run.problem.split.class_names
        n_listed = candidates.sum(axis=1)
        expected, n_sure = (1 / n_listed) @ candidates, candidates[n_listed == 1].sum(axis=0)
        # False candidates make a rare class look common. Rows with one candidate do not.
        is_common = n_sure >= _FEWEST_ROWS if n_sure.any() else expected >= 3 * _FEWEST_ROWS
        if n_sure.any():
            expected = np.minimum(expected, len(candidates) * n_sure / n_sure.sum())
        predicted = np.bincount(self.scores.argmax(axis=1), minlength=len(names))
        kept = np.where(is_common, predicted / np.maximum(expected, 1), 1)
        if kept[label := kept.argmin()] < _COLLAPSED:
            larger = nearest_round(10 * self.C)
            yield Finding(
                "collapse",
                "A class has collapsed",
                f"The model predicts “{names[label]}” for {predicted[label]:,} training rows, "
                f"where the candidates suggest about {expected[label]:,.0f}.",
                "quotas" if self.model.quotas != "fixed" else "points",
                "Find more rows that list this class alone, or features that set it apart.",
                (
                    Remedy("Hold the class quotas", {"quotas": "fixed"}),
                    Remedy(_CURVED.label, {"kernel": "rbf"}),
                    Remedy(f"Raise C_max to {larger:g}", {"C_max": larger}),
                    _USUAL_MODEL,
                ),
            )

    def forced_rows(self) -> Iterator[Finding]:
        if self.model.quotas != "fixed":
            return
        labels, candidates = self.run.history.last, self.run.problem.candidates
        own = self.scores[np.arange(len(labels)), labels]
        gaps = np.where(candidates, self.scores, -np.inf).max(axis=1) - own
        n_forced = int(np.sum(gaps > _CLEAR_GAP))
        if n_forced >= max(_FEWEST_ROWS, _MOST_FORCED * len(labels)):
            yield Finding(
                "forced",
                "The quotas force rows against a clear score",
                f"{n_forced:,} rows ({n_forced / len(labels):.0%}) have a label that scores at "
                f"least {_CLEAR_GAP} below another of their candidates, because that class is "
                "full. False candidates make the quotas more even than the classes are.",
                "quotas",
                "If you know the classes' true shares, give them as the quotas.",
                (
                    Remedy("Release the quotas after annealing", {"quotas": "released"}),
                    ALTERNATIVES[0],
                ),
            )

    def iteration_limit(self) -> Iterator[Finding]:
        cut_short, inexact = self.model._limits_reached
        if cut_short:
            more = 50 if self.model.max_iter < 50 else 100
            yield Finding(
                "round-limit",
                "The limit on rounds was reached",
                f"Labels were still moving after round {self.model.max_iter} in {cut_short} of "
                f"the {self.run.details.steps[-1].stage + 1} stages.",
                "changes",
                "Allow more rounds, or lower the growth of C so that each stage has less to do.",
                (
                    Remedy(f"Allow {more} rounds", {"max_iter": more}),
                    Remedy(
                        "End stages sooner", {"tol": nearest_round(10 * self.model.tol or 1e-4)}
                    ),
                ),
                replaces=RoundLimitWarning,
                is_mild=True,
            )
        if inexact:
            lower = nearest_round(self.C / 10)
            yield Finding(
                "svm-limit",
                "The SVM's iteration limit was reached",
                f"{inexact} of {self.model.n_iter_} model steps stopped short of their optimum.",
                "relative-objective",
                "A smaller C_max is quicker to solve.",
                (Remedy(f"Lower C_max to {lower:g}", {"C_max": lower}),),
                replaces=SVMLimitWarning,
                is_mild=True,
            )

    def _together_under_a_label(self) -> tuple[int, int, str] | None:
        labels, candidates = self.run.history.last, self.run.problem.candidates
        if not (lists_all := candidates.all(axis=1)).all():  # such a row ties no two together
            labels, candidates = labels[~lists_all], candidates[~lists_all]
        sizes = np.bincount(labels, minlength=self.run.n_classes)
        listed = np.array([candidates[labels == label].sum(axis=0) for label in range(len(sizes))])
        a, b, share = _largest_pair(listed, sizes[:, None])
        words = f"Of the {sizes[a]:,} rows labelled as the first, {share:.0%} also list the second."
        return (a, b, words) if share >= _TOGETHER else None

    def _together_in_a_region(self) -> tuple[int, int, str] | None:
        """For when the solver has split such rows between the two."""
        problem = self.run.problem
        # A row that lists every class ties no two of them together.
        rows = self.sample[~problem.candidates[self.sample].all(axis=1)]
        X, candidates = problem.X[rows], problem.candidates[rows].astype(np.float32)
        if len(candidates) < 3 * _FEWEST_ROWS:
            return None
        nearest = NearestNeighbors(n_neighbors=1).fit(X).kneighbors(return_distance=False)[:, 0]
        shared = candidates * candidates[nearest]
        a, b, share = _largest_pair(shared.T @ shared, candidates.T @ candidates)
        words = f"Where a row lists both, so does its nearest neighbour {share:.0%} of the time."
        return (a, b, words) if share >= _TOGETHER_NEARBY else None

    def _held_out_covering(self, C_max: float) -> float:
        """On the folds on which the page tries a remedy, so that the two agree."""
        model = clone(self.model).set_params(C_max=C_max, solver="fast")
        seed = model.random_state if isinstance(model.random_state, int) else 0
        unseen = held_out(lambda: clone(model), self.run.problem, seed, self.progress)
        return unseen.scores["covering_rate"]


def _largest_pair(counts: NDArray[Any], totals: NDArray[Any]) -> tuple[int, int, float]:
    """The two classes with the largest share, among those with rows enough to have one."""
    shares = counts / np.where(totals < 3 * _FEWEST_ROWS, np.inf, totals)
    np.fill_diagonal(shares, 0)
    a, b = np.unravel_index(shares.argmax(), shares.shape)
    return int(a), int(b), float(shares[a, b])
