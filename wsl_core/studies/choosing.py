"""Chooses the settings of a method that has no search of its own, one setting at a time."""

from functools import partial
from typing import Any

import numpy as np

from wsl_core.core.progress import Progress
from wsl_core.core.self_tuning import Winner, as_columns, at_chance
from wsl_core.core.settings import Choice, Setting, Values, in_effect, numbers_of, spread
from wsl_core.runs.method import Method
from wsl_core.runs.problem import Problem
from wsl_core.runs.unseen import held_out
from wsl_core.runtime.failures import FAILURES
from wsl_core.setups import Setup
from wsl_core.studies.measures import MEASURES

_VALUES_TRIED = 5


def tunable(method: Method) -> list[Setting]:
    """A prior is a fact about the data, and no score without the truth can choose it."""
    return [s for s in method.settings if len(s.control.values) > 1 and s.name != "prior"]


def choose(setup: Setup, problem: Problem, progress: Progress) -> Winner:
    """The winner's `params` are values of the controls. Of equals, the one in place stays."""
    method, values = setup.method, setup.all_values

    def score(candidate: Values) -> tuple[str, float]:
        make = partial(setup.changed(candidate).model, problem)
        return held_out(
            make, problem, setup["seed"], lambda *_: progress(share, doing)
        ).scores.popitem()

    share, doing, settings = 0.0, "Scoring the present settings", tunable(method)
    measure, first = score(values)
    tried, scores = [in_effect(method.settings, values)], [first]
    for place, setting in enumerate(settings):
        best = {**values, **tried[int(np.argmax(scores))]}
        share, doing = place / len(settings), f"Trying values of {setting.control.label}"
        for value in _spread(setting):
            if (candidate := in_effect(method.settings, best | {setting.key: value})) in tried:
                continue
            try:
                scores.append(score(best | candidate)[1])
            except FAILURES:  # a control that was made from a default may reach too far
                continue
            tried.append(candidate)
    winner = int(np.argmax(scores))
    reason = (
        f"One setting was varied at a time. Of {len(tried)} tries, this had the best "
        f"{MEASURES[measure]} on held-out rows: {scores[winner]:.3f}, against {first:.3f} before."
    )
    ranks = 1 + np.argsort(np.argsort(-np.array(scores), kind="stable"))
    results = as_columns(tried) | {"mean_test_score": np.array(scores), "rank_test_score": ranks}
    chance, error = problem.held_out_score_by_chance()
    doubts = at_chance(scores[winner] - chance, error, "scores on held-out rows")
    return Winner(tried[winner], results, winner, reason, doubts)


def _spread(setting: Setting) -> list[Any]:
    if isinstance(setting.control, Choice):
        return list(setting.control.values)
    return spread(numbers_of(setting.control), _VALUES_TRIED)
