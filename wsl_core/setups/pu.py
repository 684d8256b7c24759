"""The positive-unlabelled page, and the controls of its data."""

from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd

from wsl_core.core import validation
from wsl_core.core.settings import Choice, Control, Count, Setting, Slider, Values
from wsl_core.data.arrays import dataset_of_arrays
from wsl_core.data.dataset import Dataset
from wsl_core.data.sources import class_names
from wsl_core.pu.making import make_positive_unlabelled, usual_positive
from wsl_core.pu.marks import read_marks
from wsl_core.pu.problem import PUProblem
from wsl_core.runtime.cache import Cache
from wsl_core.setups.setup import (
    MORE,
    SEED,
    Setup,
    generator_settings,
    hides_labels,
    is_generated,
)

_TRUE_PRIOR = Slider(
    "True prior", (0.0, 1.0, 0.05), 0.5,
    "The share of positives hidden among the unlabelled rows. The method is not told.",
)  # fmt: skip
_POSITIVE = Choice("Positive class", (), "", "All other classes count as negative.", folded=True)


def _has_two_samples(values: Values) -> bool:
    return hides_labels(values) and values["sampling"] == "two samples"


def _has_one_population(values: Values) -> bool:
    return hides_labels(values) and not _has_two_samples(values)


class PUSetup(Setup):
    problem, make = PUProblem, make_positive_unlabelled
    prefix, page, default_data = "pu", "positive_unlabelled", "gaussians"
    title = "Positive and unlabelled: which rows are hidden positives?"
    compared_over = ("true_prior", "labelled", "noticed")
    tasks, has_marks = {"marks": "pu", "true classes": "full"}, True
    data_settings = (
        *generator_settings(default_classes=2),
        Setting("sampling", Choice(
            "The rows are", ("two samples", "one population"), "two samples",
            "two samples: labelled and unlabelled rows are drawn apart, as in the papers. "
            "one population: the class is as rare as in the data, and some of it was noticed. "
            "To make a generated class rare, raise the imbalance and take the last class.",
            folded=True, meanings={"two samples": None}, otherwise="one population",
        ), "noticed", MORE, hides_labels),
        Setting("true_prior", _TRUE_PRIOR, "prior", applies=_has_two_samples),
        Setting("labelled", Count(
            "Labelled positives", (5, 5000), 100, "A small data set gives as many as it can spare.",
        ), applies=_has_two_samples),
        Setting("noticed", Slider(
            "Share of the positives labelled", (0.05, 0.95, 0.05), 0.3,
            "The others hide among the unlabelled rows.",
        ), applies=_has_one_population),
        Setting("rows", Count(
            "Rows", (100, 100_000), 3000, "The most training rows. A small data set gives fewer.",
        ), group=MORE, applies=_has_one_population),
        Setting("unlabelled", Count(
            "Unlabelled rows", (50, 100_000), 400,
            "A small data set gives as many as it can at the true prior.",
        ), group=MORE, applies=_has_two_samples),
        Setting("bias", Slider(
            "Bias of the labelling", (0.0, 1.0, 0.1), 0.0,
            "At 0 any positive is as likely to be labelled, as most methods assume. "
            "At 1 the labelled ones all come from one end of their class.",
        ), group=MORE, applies=hides_labels),
        Setting("positive", _POSITIVE, group=MORE, applies=hides_labels),
        SEED,
    )  # fmt: skip

    @classmethod
    def dataset_of(cls, features: pd.DataFrame, y: Any, truth: Any, read: Any = None) -> Dataset:
        marks = (read or read_marks)(y)
        validation.check_same_length(features, "y", len(marks))
        return replace(dataset_of_arrays(features, [0, 1], _binary(truth)), marks=marks)

    def control(self, key: str) -> Control:
        if key == "positive" and (source := self.source) is not None:
            return replace(_POSITIVE, values=class_names(source), default=usual_positive(source))
        return super().control(key)

    def at(self, key: str, value: Any) -> Self:
        sampling = {"noticed": "one population"} | dict.fromkeys(
            ("true_prior", "labelled"), "two samples"
        )
        return self.changed({key: value, "sampling": sampling.get(key, self["sampling"])})

    def used(self, key: str, kept: Cache) -> Any:
        if key not in ("labelled", "unlabelled", "rows") or is_generated(self.all_values):
            return self[key]
        return kept.about(self.data).once(dict, "sizes", self._sizes).get(key, self[key])

    def _sizes(self) -> dict[str, int]:
        try:
            marks = self.data.build().labelled
        except ValueError:  # the run itself will say why
            return {}
        return {"labelled": int(marks.sum()), "unlabelled": int((~marks).sum()), "rows": len(marks)}

    def span_to_compare(self, key: str) -> Control:
        if key == "true_prior":
            return replace(_TRUE_PRIOR, limits=(0.05, 0.95, 0.05))
        return self.control(key)


def _binary(truth: Any) -> Any:
    """The truth of marks. A negative may be 0 or −1."""
    if np.ndim(truth) != 1:
        return truth
    known = pd.Series(truth).dropna().unique().tolist()
    if set(known) <= {-1, 1}:
        return pd.Series(truth, dtype=object).replace(-1, 0)
    if others := [each for each in known if each not in (0, 1)]:
        raise ValueError(
            f"With marks, truth is 1 for a positive and 0 for a negative; it has {others[0]!r}."
        )
    return truth
