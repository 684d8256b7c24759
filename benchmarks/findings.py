"""The findings as a classifier of bad runs, and the remedies against the truth.

The thresholds were set on one half of the sets. The goals are judged on the other.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from benchmarks.sets import Sets
from benchmarks.table import header, row
from wsl_core import registry
from wsl_core.core.progress import unreported
from wsl_core.data.catalogue import BUNDLED
from wsl_core.data.dataset import Dataset
from wsl_core.data.shapes import SHAPES
from wsl_core.data.sources import load_bundled
from wsl_core.runtime.cache import Cache
from wsl_core.setups.partial_label import PartialLabelSetup
from wsl_core.setups.pu import PUSetup
from wsl_core.setups.setup import UPLOAD, Setup
from wsl_core.studies.checking import Checker, Examined
from wsl_core.studies.second_opinion import Opinion
from wsl_core.studies.trial import Trial

SETS = (*SHAPES, *BUNDLED)
HALVES = {"setting": SETS[0::2], "reporting": SETS[1::2]}
BAD, GOOD, HARM = 0.10, 0.02, 0.01
LEAST_CAUGHT, MOST_FALSE_ALARMS, LEAST_HARMLESS = 0.9, 0.1, 0.9
_ROWS = 600
_KINDS_A_SET, _SPOILT_A_CASE = 2, 2

Values = dict[str, Any]
_WEAK_LABELS: dict[type[Setup], list[Values]] = {
    PartialLabelSetup: [
        {"rule": "random"}, {"rule": "partner", "r": 1, "epsilon": 0.7}, {"rule": "nearest"},
        {"rule": "confusable", "r": 1}, {"missing": 0.2, "r": 1}, {"unlabelled": 0.7, "r": 1},
    ],
    PUSetup: [
        {}, {"true_prior": 0.2}, {"labelled": 20}, {"true_prior": 0.7}, {"bias": 0.5},
        {"sampling": "one population", "noticed": 0.4, "rows": 600},
    ],
}  # fmt: skip
_SPOILT: dict[type[Setup], list[Values]] = {
    PartialLabelSetup: [
        {"c_max": "0.001"}, {"kernel": "rbf", "gamma": "30"}, {"quotas": "none"},
        {"kernel": "rbf", "gamma": "0.0001"}, {"c_start": "100"}, {"max_iter": 1},
        {"kernel": "rbf", "c_max": "100"},
    ],
    PUSetup: [
        {"eta": "1"}, {"sigma": "0.02"}, {"eta": "0.001"}, {"sinkhorn_max_iter": 2},
        {"kernel_width": "0.003", "alpha_unlabelled": "100"}, {"cost": "printed"},
        {"prior": "given", "given_prior": 0.9}, {"kernel": "linear"}, {"max_iter": 1},
    ],
}  # fmt: skip
_OTHER_METHODS: dict[type[Setup], list[str]] = {
    PartialLabelSetup: ["PL-KNN", "IPAL", "Naive forest"],
    PUSetup: ["PUOTMDCV", "EN", "Naive PU forest"],
}


class Checked(NamedTuple):
    examined: Examined
    gains: list[float]  # in test accuracy, of each remedy that the page would offer


class Case(NamedTuple):
    """Runs on the same rows and weak labels."""

    data: str
    opinion: Opinion
    best: float  # the test accuracy of the best method, at its defaults
    runs: list[Checked]


def run(sets: Sets) -> bool:
    return report(list(measured()))


def measured() -> Iterator[Case]:
    for turn in range(_KINDS_A_SET):
        for place, data in enumerate(SETS):
            for kind in _WEAK_LABELS:
                # Both halves go through the kinds and the spoilt settings in the same order.
                yield _case(kind, data, _KINDS_A_SET * (place // 2) + turn)


def report(cases: list[Case]) -> bool:
    header(
        "half", "runs", "10 points below the best: raise a finding",
        "within 2 points: raise a finding", "remedies offered: at most a point worse",
    )  # fmt: skip
    shares = {}
    for half, names in HALVES.items():
        runs = [(case, each) for case in cases if case.data in names for each in case.runs]
        gaps = np.array([case.best - accuracy(each.examined) for case, each in runs]).round(9)
        raised = np.array([bool(each.examined.findings(case.opinion)) for case, each in runs])
        changes = np.array([gain for _, each in runs for gain in each.gains])
        outcomes = [raised[gaps >= BAD], raised[gaps <= GOOD], changes.round(9) >= -HARM]
        row(half, str(len(runs)), *(f"{o.sum()} of {len(o)} ({o.mean():.0%})" for o in outcomes))
        shares[half] = [each.mean() for each in outcomes]
    caught, alarms, harmless = shares["reporting"]
    return caught >= LEAST_CAUGHT and alarms <= MOST_FALSE_ALARMS and harmless >= LEAST_HARMLESS


def accuracy(examined: Examined) -> float:
    return examined.against_the_truth["test_accuracy"]


def _case(kind: type[Setup], data: str, number: int) -> Case:
    checker, weak_labels = Checker(Cache(), unreported), _WEAK_LABELS[kind]
    base = _setup(kind, data).changed(weak_labels[number % len(weak_labels)] | {"seed": number})
    spoilt, others = _SPOILT[kind], _OTHER_METHODS[kind]
    at_defaults: list[Values] = [{}, {"method": others[number % len(others)]}]
    spoiling = [spoilt[(_SPOILT_A_CASE * number + i) % len(spoilt)] for i in range(_SPOILT_A_CASE)]
    runs = [_checked(checker, base.changed(values)) for values in at_defaults + spoiling]
    opinion = checker.opinion(base)
    assert opinion is not None
    resolver = Trial(base.changed({"method": registry.resolver(kind.problem).name}))
    rivals = [accuracy(each.examined) for each in runs[: len(at_defaults)]]
    best = max(resolver.run(unreported).scores["test_accuracy"], *rivals)
    return Case(data, opinion, best, runs)


def _setup(kind: type[Setup], data: str) -> Setup:
    """Partial labels are made from all of a table's rows, so it is sampled first."""
    if data in SHAPES or kind.has_marks:
        return kind({"data": data})
    whole = load_bundled(data)
    frame = whole.features.assign(label=whole.truth)
    sample = frame.sample(min(_ROWS, len(frame)), random_state=0).reset_index(drop=True)
    names = tuple(name for name in whole.class_names if name in set(sample["label"]))
    values = {"data": UPLOAD, "method": registry.published(kind.problem).name}
    return kind(values, Dataset.fully_labelled(sample, names))


def _checked(checker: Checker, setup: Setup) -> Checked:
    before, gains = checker.examined(setup), []
    for finding in before.listed(checker.opinion(setup)):
        if tried := checker.working_remedy(setup, finding):
            after = checker.examined(setup.changed(tried.remedy.changes))
            gains.append(accuracy(after) - accuracy(before))
    return Checked(before, gains)
