"""Runs a study's trials for a program: on every core or on a cluster, and from where it stopped."""

import os
import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

import joblib
from tqdm import tqdm

from wsl_core.core.fit_warnings import FitWarning
from wsl_core.core.progress import Progress
from wsl_core.data.dataset import Dataset
from wsl_core.runs.own_method import digest_of_source
from wsl_core.runs.problem import Scores
from wsl_core.runtime.processes import run_elsewhere
from wsl_core.runtime.tasks import Finished, Task
from wsl_core.studies.experiments.records import Entry, Record
from wsl_core.studies.experiments.results_file import STUDY, ResultsFile
from wsl_core.studies.plan import Plan
from wsl_core.studies.study import Study, failures
from wsl_core.studies.trial import Measured, Trial

Folder = str | os.PathLike[str]


def run(
    plan: Plan, jobs: int | None, scheduler: str | None, results: Folder | None, progress: bool
) -> Study:
    for fit in {fit.data: fit for fit in plan.fits}.values():
        fit.trial.setup.posed()  # a fault of the data is not each method's
    file, entries = None, dict.fromkeys(plan.trials)
    if results is not None:
        settings = {"experiment": STUDY, "release": version("disambiguation-lab")}
        file = ResultsFile(Path(results), settings, dict.fromkeys(plan.data, ""))
        entries |= _entries(plan)
    kept, others = resumed(_quietly, entries, file, jobs, scheduler)
    bar = tqdm(others, total=len(entries), initial=len(kept), unit="fit", disable=not progress)
    scored = [*kept, *bar]
    study = plan.study(Finished(e.task, Measured(e.value or {}, None), e.failure) for e in scored)
    for failure in failures(study.scores):
        warnings.warn(failure, stacklevel=3)
    return study


def resumed(
    work: Callable[[Task, Progress], Scores],
    entries: Mapping[Task, Any],
    file: ResultsFile | None,
    jobs: int | None,
    scheduler: str | None,
) -> tuple[list[Finished[Task, Scores]], Iterator[Finished[Task, Scores]]]:
    """The tasks whose entries `file` has already, and the others, each saved as it ends."""
    kept = file.scores() if file else {}

    def others() -> Iterator[Finished[Task, Scores]]:
        left = [task for task, entry in entries.items() if entry not in kept]
        for done in run_elsewhere(work, left, jobs, scheduler):
            if file:
                file.add(Record(entries[done.task], done.value or {}, done.failure))
            yield done

    return [Finished(t, kept[e], None) for t, e in entries.items() if e in kept], others()


def _quietly(trial: Trial, progress: Progress) -> Scores:
    """Hundreds of fits would repeat the same warnings, and other processes' are lost anyway."""
    with warnings.catch_warnings(action="ignore", category=FitWarning):
        return trial.run(progress).scores


def _entries(plan: Plan) -> dict[Trial, Entry]:
    """A line of the results file counts only for the very fit that wrote it."""
    of_data = {name: _digest_of(setup.own) for name, setup in plan.data.items()}
    of_source = cache(digest_of_source)  # for this run only: a method may be edited after it
    return {
        trial: Entry(data, _digest(trial, of_data[data], of_source), "", 0, repeat, method)
        for method, data, _, repeat, trial in plan.fits
    }


def _digest_of(data: Dataset | None) -> str:
    return "" if data is None else joblib.hash([data.X, data.y, data.true_labels, data.groups])


def _digest(trial: Trial, of_data: str, of_source: Callable[[type], str]) -> str:
    """With the estimator's own source, so that a method that was edited is fitted again."""
    setup = trial.setup
    settings = setup.in_effect(), setup.fold, joblib.hash([setup.estimator, setup.given])
    source = of_source(setup.method.estimator)
    return joblib.hash(repr([of_data, source, settings, trial.prior, trial.holds_out]))[:12]
