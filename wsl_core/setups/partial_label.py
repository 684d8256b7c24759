"""The partial-label page, and the controls of its data."""

from dataclasses import replace
from typing import Any, Self

import pandas as pd

from wsl_core.core import validation
from wsl_core.core.settings import Choice, Control, Count, Setting, Slider, Values
from wsl_core.core.words import counted
from wsl_core.data.arrays import dataset_of_arrays
from wsl_core.data.dataset import Dataset
from wsl_core.partial_label.ambiguity import RULES
from wsl_core.partial_label.candidates import read_candidates
from wsl_core.partial_label.making import ANSWERS_ALONE, CROWDS, NO_CROWD, make_partial_labels
from wsl_core.partial_label.problem import PartialLabelProblem
from wsl_core.partial_label.simulated_crowd import Crowd
from wsl_core.runtime.cache import Cache
from wsl_core.setups.setup import (
    HIDDEN_CLASSES,
    MORE,
    SEED,
    Setup,
    generator_settings,
    hides_labels,
    is_generated,
)

_FALSE_CANDIDATES = Slider(
    "False candidates on each, r", (1, 10, 1), 2,
    "How many wrong classes an ambiguous row lists beside its true one.",
)  # fmt: skip


def _most_false_candidates(values: Values) -> int:
    return len(values[HIDDEN_CLASSES]) - 1


def _lists_candidates(values: Values) -> bool:
    return hides_labels(values) and values["crowd"] == NO_CROWD


def _has_crowd(values: Values) -> bool:
    return hides_labels(values) and values["crowd"] != NO_CROWD


_OF_THE_CROWD = (
    Setting("skill", Slider(
        "Skill", (0.3, 1.0, 0.05), Crowd.skill,
        "How often a typical careful annotator is right. Some are better, and some worse.",
    ), applies=_has_crowd),
    Setting("careless", Slider(
        "Careless annotators", (0.0, 0.9, 0.05), Crowd.careless,
        "The share who answer by habit, without looking at the row.",
    ), applies=_has_crowd),
    Setting("shared", Slider(
        "Shared mistakes", (0.0, 0.5, 0.05), Crowd.shared,
        "The share of rows that mislead most annotators in the same way.",
    ), applies=_has_crowd),
    Setting("annotators", Slider(
        "Annotators", (2, 200, 1), Crowd.annotators, "How many there are in all.",
    ), group=MORE, applies=_has_crowd),
    Setting("per_row", Slider(
        "Answers a row", (1, 15, 1), Crowd.per_row, "No annotator answers a row twice.",
    ), group=MORE, applies=_has_crowd),
)  # fmt: skip


class PartialLabelSetup(Setup):
    problem, make = PartialLabelProblem, make_partial_labels
    prefix, page, default_data = "pl", "partial_labels", "spirals"
    title = "Partial labels: which candidate is the true class?"
    tasks, has_marks = {"candidates": "partial", "true classes": "full"}, False
    data_settings = (
        *generator_settings(default_classes=4),
        Setting("rows", Count(
            "Rows", (100, 100_000), 600, "How many rows to generate. 30% are held out for testing.",
        ), group=MORE, applies=is_generated),
        Setting("crowd", Choice(
            "Labelled by a crowd", CROWDS, NO_CROWD,
            "Simulated annotators answer each row, in place of a list of candidates. "
            "With their answers alone, the method sees no features.",
            folded=True,
        ), applies=hides_labels),
        *_OF_THE_CROWD,
        Setting("p", Slider(
            "Share of ambiguous rows, p", (0.0, 1.0, 0.05), 0.7,
            "The other rows list their true class alone.",
        ), applies=_lists_candidates),
        Setting(
            "r", _FALSE_CANDIDATES, applies=_lists_candidates,
            derive=lambda values, _: min(values["r"], _most_false_candidates(values)),
        ),
        Setting("rule", Choice(
            "False candidates are", RULES, "random",
            "random: any wrong classes. partner: each class has one usual companion. "
            "nearest: the wrong classes that lie closest to the row. "
            "confusable: those that the row most resembles, as when a person hesitates.",
            folded=True,
        ), group=MORE, applies=_lists_candidates),
        Setting("epsilon", Slider(
            "Chance of the partner, ε", (0.0, 1.0, 0.05), 0.5,
            "How often an ambiguous row lists its class's partner.",
        ), group=MORE, applies=lambda v: _lists_candidates(v) and v["rule"] == "partner"),
        Setting("missing", Slider(
            "Share without their true class", (0.0, 0.5, 0.05), 0.0,
            "These rows list a wrong class in place of the true one, as real labels sometimes do.",
        ), group=MORE, applies=_lists_candidates),
        Setting("unlabelled", Slider(
            "Share with no label", (0.0, 0.95, 0.05), 0.0,
            "These rows list every class, as when only a few rows were ever looked at.",
        ), group=MORE, applies=_lists_candidates),
        SEED,
    )  # fmt: skip

    @classmethod
    def dataset_of(cls, features: pd.DataFrame, y: Any, truth: Any, read: Any = None) -> Dataset:
        candidates, classes = (read or read_candidates)(y)
        validation.check_same_length(features, "y", len(candidates))
        return replace(dataset_of_arrays(features, classes.tolist(), truth), candidates=candidates)

    @property
    def has_real_labels(self) -> bool:
        return super().has_real_labels or self.values.get("crowd", NO_CROWD) != NO_CROWD

    @property
    def has_features(self) -> bool:
        return super().has_features and not (self.is_weakened and self["crowd"] == ANSWERS_ALONE)

    def caveat(self, key: str) -> str:
        if key != "r" or self["r"] <= (most := _most_false_candidates(self.all_values)):
            return ""
        return f"{most + 1} classes allow only {counted(most, 'false candidate')}, so that is used."

    def used(self, key: str, kept: Cache) -> Any:
        return min(self["r"], _most_false_candidates(self.all_values)) if key == "r" else self[key]

    @property
    def compared_over(self) -> tuple[str, ...]:
        if self["crowd"] != NO_CROWD:
            return "careless", "skill", "shared", "per_row"
        return "p", "r", "epsilon", "missing", "unlabelled"

    def span_to_compare(self, key: str) -> Control:
        if key != "r":
            return self.control(key)
        most = max(2, _most_false_candidates(self.all_values))
        return replace(_FALSE_CANDIDATES, limits=(1, most, 1))

    def at(self, key: str, value: Any) -> Self:
        return self.changed({key: value} | ({"rule": "partner"} if key == "epsilon" else {}))
