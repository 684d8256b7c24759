"""The partial-label page, and the controls of its data."""

from dataclasses import replace
from typing import Any, Self

from wsl_core.core.settings import Choice, Control, Count, Setting, Slider, Values
from wsl_core.core.words import counted
from wsl_core.partial_label.ambiguity import RULES
from wsl_core.partial_label.making import make_partial_labels
from wsl_core.partial_label.problem import PartialLabelProblem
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


class PartialLabelSetup(Setup):
    problem, make = PartialLabelProblem, make_partial_labels
    prefix, page, default_data = "pl", "partial_labels", "spirals"
    title = "Partial labels: which candidate is the true class?"
    compared_over = ("p", "r", "epsilon", "missing", "unlabelled")
    tasks, has_marks = {"candidates": "partial", "true classes": "full"}, False
    data_settings = (
        *generator_settings(default_classes=4),
        Setting("rows", Count(
            "Rows", (100, 100_000), 600, "How many rows to generate. 30% are held out for testing.",
        ), group=MORE, applies=is_generated),
        Setting("p", Slider(
            "Share of ambiguous rows, p", (0.0, 1.0, 0.05), 0.7,
            "The other rows list their true class alone.",
        ), applies=hides_labels),
        Setting(
            "r", _FALSE_CANDIDATES, applies=hides_labels,
            derive=lambda values, _: min(values["r"], _most_false_candidates(values)),
        ),
        Setting("rule", Choice(
            "False candidates are", RULES, "random",
            "random: any wrong classes. partner: each class has one usual companion. "
            "nearest: the wrong classes that lie closest to the row. "
            "confusable: those that the row most resembles, as when a person hesitates.",
            folded=True,
        ), group=MORE, applies=hides_labels),
        Setting("epsilon", Slider(
            "Chance of the partner, ε", (0.0, 1.0, 0.05), 0.5,
            "How often an ambiguous row lists its class's partner.",
        ), group=MORE, applies=lambda v: hides_labels(v) and v["rule"] == "partner"),
        Setting("missing", Slider(
            "Share without their true class", (0.0, 0.5, 0.05), 0.0,
            "These rows list a wrong class in place of the true one, as real labels sometimes do.",
        ), group=MORE, applies=hides_labels),
        Setting("unlabelled", Slider(
            "Share with no label", (0.0, 0.95, 0.05), 0.0,
            "These rows list every class, as when only a few rows were ever looked at.",
        ), group=MORE, applies=hides_labels),
        SEED,
    )  # fmt: skip

    def caveat(self, key: str) -> str:
        if key != "r" or self["r"] <= (most := _most_false_candidates(self.all_values)):
            return ""
        return f"{most + 1} classes allow only {counted(most, 'false candidate')}, so that is used."

    def used(self, key: str, kept: Cache) -> Any:
        return min(self["r"], _most_false_candidates(self.all_values)) if key == "r" else self[key]

    def span_to_compare(self, key: str) -> Control:
        if key != "r":
            return self.control(key)
        most = max(2, _most_false_candidates(self.all_values))
        return replace(_FALSE_CANDIDATES, limits=(1, most, 1))

    def at(self, key: str, value: Any) -> Self:
        return self.changed({key: value} | ({"rule": "partner"} if key == "epsilon" else {}))
