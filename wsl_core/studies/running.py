"""Runs a study's trials for a program: on every core or on a cluster, and from where it stopped."""

import os
import warnings
from collections.abc import Callable, Iterator
from functools import cache
from importlib.metadata import version
from pathlib import Path

import joblib
from tqdm import tqdm

from wsl_core.core.fit_warnings import FitWarning
from wsl_core.core.progress import Progress
from wsl_core.data.dataset import Dataset
from wsl_core.runs.own_method import digest_of_source
from wsl_core.runtime.processes import run_elsewhere
from wsl_core.runtime.tasks import Finished
from wsl_core.studies.experiments.records import Entry, Record
from wsl_core.studies.experiments.results_file import ResultsFile
from wsl_core.studies.plan import Plan
from wsl_core.studies.study import Study
from wsl_core.studies.trial import Measured, Trial

Folder = str | os.PathLike[str]


def run(
    plan: Plan, jobs: int | None, scheduler: str | None, results: Folder | None, progress: bool
) -> Study:
    trials = plan.trials
    for fit in {fit.data: fit for fit in plan.fits}.values():
        fit.trial.setup.posed()  # a fault of the data is not each method's
    kept = None if results is None else _Kept(Path(results), plan)
    finished = list(kept.finished()) if kept else []
    done = {each.task for each in finished}
    left = [trial for trial in trials if trial not in done]
    with tqdm(total=len(trials), initial=len(done), unit="fit", disable=not progress) as bar:
        for each in run_elsewhere(_quietly, left, jobs, scheduler):
            finished.append(each)
            if kept:
                kept.add(each)
            bar.update()
    study = plan.study(finished)
    for (method, reason), count in study.scores.groupby(["method", "failure"]).size().items():
        warnings.warn(f"{method} failed in {count} of its fits: {reason}", stacklevel=3)
    return study


def _quietly(trial: Trial, progress: Progress) -> Measured:
    """Hundreds of fits would repeat the same warnings, and other processes' are lost anyway."""
    with warnings.catch_warnings(action="ignore", category=FitWarning):
        return trial.run(progress)


class _Kept:
    """A results file, whose lines each count only for the very fit that wrote them."""

    def __init__(self, folder: Path, plan: Plan) -> None:
        settings = {"experiment": "study", "release": version("disambiguation-lab")}
        self._file = ResultsFile(folder, settings, dict.fromkeys(plan.data, ""))
        of_data = {name: _digest_of(setup.own) for name, setup in plan.data.items()}
        of_source = cache(digest_of_source)  # for this run only: a method may be edited after it
        self._entries = {
            trial: Entry(data, _digest(trial, of_data[data], of_source), "", 0, repeat, method)
            for method, data, _, repeat, trial in plan.fits
        }

    def finished(self) -> Iterator[Finished[Trial, Measured]]:
        scores = {each.entry: each.scores for each in self._file.records() if not each.failure}
        for trial, entry in self._entries.items():
            if entry in scores:
                yield Finished(trial, Measured(scores[entry], None), None)

    def add(self, done: Finished[Trial, Measured]) -> None:
        scores = done.value.scores if done.value else {}
        self._file.add(Record(self._entries[done.task], scores, done.failure))


def _digest_of(data: Dataset | None) -> str:
    return "" if data is None else joblib.hash([data.X, data.y, data.true_labels, data.groups])


def _digest(trial: Trial, of_data: str, of_source: Callable[[type], str]) -> str:
    """With the estimator's own source, so that a method that was edited is fitted again."""
    setup = trial.setup
    settings = setup.in_effect(), setup.fold, joblib.hash([setup.estimator, setup.given])
    source = of_source(setup.method.estimator)
    return joblib.hash(repr([of_data, source, settings, trial.prior, trial.holds_out]))[:12]
