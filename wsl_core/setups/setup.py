"""One run, as the values of its page's controls. Pages, sweeps and lessons all describe runs so."""

import inspect
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, ClassVar, Self

import joblib
import pandas as pd
from sklearn.base import BaseEstimator, clone

from wsl_core import registry
from wsl_core.core import settings
from wsl_core.core.settings import COLUMNS, PUBLISHED, Choice, Control, Setting, Slider, Values
from wsl_core.data.catalogue import BUNDLED
from wsl_core.data.dataset import Dataset
from wsl_core.data.recipe import Recipe
from wsl_core.data.shapes import SHAPES
from wsl_core.data.sources import MAX_GENERATED_CLASSES, Source, Synthetic, class_names, n_columns
from wsl_core.data.split import Fold
from wsl_core.runs.method import Method
from wsl_core.runs.playable import MAX_SHOWN_ROWS
from wsl_core.runs.problem import Given, Problem
from wsl_core.runtime.cache import Cache

UPLOAD, DRAWING = "upload", "drawing"  # the sources that only their visitor has
MORE = "More about the data"
# Beside the controls' values: the names of the classes that the page hides itself, if it does.
HIDDEN_CLASSES = "hidden classes"

SEED = Setting("seed", Slider(
    "Seed", (0, 2**31 - 1, 1), 0,
    "Fixes the data, the split, the weak labels and the method's random choices.",
), group=MORE)  # fmt: skip


def is_generated(values: Values) -> bool:
    return values["data"] in SHAPES


def hides_labels(values: Values) -> bool:
    return bool(values[HIDDEN_CLASSES])


def in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value:g}" if isinstance(value, float) else str(value)


def generator_settings(default_classes: int) -> list[Setting]:
    return [
        Setting("classes", Slider(
            "Classes", (2, MAX_GENERATED_CLASSES, 1), default_classes, "How many to generate.",
        ), group=MORE, applies=lambda v: is_generated(v) and v["data"] != "gaussians"),
        Setting("overlap", Slider(
            "Overlap", (0.0, 1.0, 0.05), 0.3,
            "How much the classes mix. At 0.3, the two Gaussians are those of the PU paper.",
        ), group=MORE, applies=is_generated),
        Setting("imbalance", Slider(
            "Imbalance", (1, 20, 1), 1, "How many times as common the first class is as the last.",
        ), group=MORE, applies=is_generated),
    ]  # fmt: skip


@dataclass(frozen=True, eq=False)
class Setup:
    """A subclass for each problem says what its page is called, and how its data is made."""

    values: Values  # a missing one has its default
    own: Dataset | None = None  # the visitor's file or drawing, if "data" names one
    answers: tuple[tuple[int, int], ...] = ()  # the visitor's: a row's position, and its label
    # The rest is for programs, since no control can say it.
    chosen: Method | None = None  # in place of the one that "method" names
    estimator: Any = None  # unfitted, in place of the method and its controls
    given: Mapping[str, Any] = field(default_factory=dict)  # arguments that go over either
    fold: Fold | None = None  # is held out, in place of a random share
    inputs: Given | None = None  # of the fit, as a program gave them to `play`

    problem: ClassVar[type[Problem]]
    prefix: ClassVar[str]  # of its URL parameters
    page: ClassVar[str]
    title: ClassVar[str]
    default_data: ClassVar[str]
    make: ClassVar[Callable[..., Problem]]
    data_settings: ClassVar[tuple[Setting, ...]]  # the arguments of `make`
    # What a file's label column may hold: in the page's words, and as `read_data`'s task.
    tasks: ClassVar[Mapping[str, str]]
    has_marks: ClassVar[bool]  # and so a prior

    @classmethod
    def dataset_of(cls, features: pd.DataFrame, y: Any, truth: Any, read: Any = None) -> Dataset:
        """From a program's weak labels. `read` is a method's own reader of them, if it has one."""
        raise NotImplementedError

    def __getitem__(self, key: str) -> Any:
        return self.values[key] if key in self.values else self.default(key)

    def default(self, key: str) -> Any:
        if key == "data":
            return self.default_data
        if key == "method" and (self.chosen or self.estimator is not None):
            return self.method.name
        if key == "method":  # the resolver suits real labels best
            usual = registry.resolver if self.has_real_labels else registry.published
            return usual(self.problem).name
        return self.control(key).default if key in self.settings else None

    @property
    def has_real_labels(self) -> bool:
        """Or ones that are made to be like them."""
        return self["data"] not in (*SHAPES, *BUNDLED, DRAWING)

    @cached_property
    def method(self) -> Method:
        if self.estimator is not None:
            return registry.method_for(self.estimator, self.problem)
        return self.chosen or registry.methods(self.problem)[self["method"]]

    @cached_property
    def settings(self) -> dict[str, Setting]:
        return {each.key: each for each in (*self.data_settings, *self.method.settings)}

    def control(self, key: str) -> Control:
        if key != "method":
            control: Any = self.settings[key].control
            if self.values.get(PUBLISHED) and key in self.method.in_the_paper:
                return replace(control, default=self.method.in_the_paper[key])
            return control
        names = tuple(registry.methods(self.problem))
        help = "Ours, the field's others, and any of your own that the command was given."
        return Choice("Method", names, self.default(key), help, folded=True)

    def caveat(self, key: str) -> str:
        """What the sidebar says under a control whose value cannot be used as it stands."""
        return ""

    def used(self, key: str, kept: Cache) -> Any:
        """A control's value, or the lower one that runs where the data cannot give so much."""
        return self[key]

    def label(self, key: str) -> str:
        if key in self.settings:
            return self.control(key).label
        return "Data set" if key == "data" else key.capitalize()

    def symbol(self, key: str) -> str:
        """The shortest name of a control."""
        name, _, symbol = self.label(key).rpartition(", ")
        return symbol if name else symbol[0].lower() + symbol[1:]

    def changed(self, values: Values) -> Self:
        """Answers are for particular rows, so they go when a setting of the data changes."""
        of_data = ["data", *(setting.key for setting in self.data_settings)]
        has_same_rows = all(values[key] == self[key] for key in of_data if key in values)
        answers = self.answers if has_same_rows or not self.is_weakened else ()
        return replace(self, values={**self.values, **values}, answers=answers)

    @property
    def source(self) -> Source | None:
        """None while a file is missing or cannot be used."""
        if self.own is not None:
            return self.own
        if self["data"] not in SHAPES:
            return self["data"] if self["data"] in BUNDLED else None
        classes = 2 if self["data"] == "gaussians" else self["classes"]
        return Synthetic(self["data"], classes, self["overlap"], self["imbalance"])

    @property
    def is_weakened(self) -> bool:
        """Whether the page hides the labels itself, rather than being given weak ones."""
        return self.source is not None and (self.own is None or self.own.task == "full")

    @property
    def is_large(self) -> bool:
        """As far as can be told before the problem is made."""
        sizes = [self.in_effect().get(key, 0) for key in ("rows", "unlabelled")]
        return max(*sizes, 0 if self.own is None else len(self.own.features)) > MAX_SHOWN_ROWS

    @property
    def link_note(self) -> str:
        what = {UPLOAD: "your file", DRAWING: "your drawing"}.get(self["data"])
        what = " or ".join(filter(None, [what, "your answers" if self.answers else None]))
        return f"It has the settings and the step, but not {what}: send that too." if what else ""

    @cached_property
    def all_values(self) -> Values:
        """What a setting may depend on."""
        source = self.source
        return {key: self[key] for key in ("data", *self.settings)} | {
            COLUMNS: 0 if source is None else n_columns(source),
            HIDDEN_CLASSES: class_names(source) if source and self.is_weakened else (),
        }

    def in_effect(self) -> dict[str, Any]:
        """The values of the controls that matter to this run."""
        chosen = {"data": self["data"], "method": self["method"]}
        return chosen | settings.in_effect(self.settings.values(), self.all_values)

    def departures(self) -> list[str]:
        """From the defaults, in words."""
        changed = {k: value for k, value in self.in_effect().items() if value != self.default(k)}
        return [f"{self.label(key)}: {in_words(value)}" for key, value in changed.items()]

    @cached_property
    def data(self) -> Recipe:
        arguments = settings.arguments(self.data_settings, self.all_values)
        if self.fold is not None:
            arguments["fold"] = self.fold
        return Recipe(type(self).make, self.own or self["data"], tuple(arguments.items()))

    @cached_property
    def key(self) -> Hashable:
        """Runs with equal keys give the same result."""
        chosen = settings.in_effect(self.method.settings, self.all_values)
        key: tuple[Any, ...] = self.data, self["method"], self.answers, *chosen.items()
        if self.estimator is not None or self.chosen or self.given:
            given = joblib.hash([self.estimator, sorted(self.given.items())])
            key += self.method.estimator, given
        return key

    @property
    def has_truth(self) -> bool:
        return self.own is None or self.own.knows_every_truth

    @property
    def has_features(self) -> bool:
        return self.own is None or self.own.features.shape[1] > 0

    @property
    def kernel(self) -> str | None:
        """What the method's control of that name comes to on this data."""
        chosen = [each for each in self.method.settings if each.key == "kernel"]
        return settings.arguments(chosen, self.all_values).get("kernel")

    def posed(self, cache: Cache | None = None) -> Problem:
        """The rows and their weak labels, with the answers in the form that the method takes.

        `cache` is one about this setup's data.
        """
        problem = (cache or Cache()).once(Problem, (), self.data.build)
        if self.inputs is not None:
            return replace(problem, given=self.inputs)
        if not self.answers:
            return problem
        return problem.answered(dict(self.answers), in_the_labels=not self.method.takes_answers)

    def arguments(self, problem: Problem) -> dict[str, Any]:
        return self.method.arguments(self.values, problem, self["seed"]) | dict(self.given)

    def model(self, problem: Problem) -> Any:
        """The estimator, unfitted."""
        if self.estimator is None:
            return self.method.maker(self.values)(**self.arguments(problem))
        model = clone(self.estimator, safe=False)
        is_unseeded = getattr(model, "random_state", 0) is None
        changes = ({"random_state": self["seed"]} if is_unseeded else {}) | dict(self.given)
        if isinstance(model, BaseEstimator):
            return model.set_params(**changes)
        if not self.given:
            if is_unseeded:
                model.random_state = self["seed"]
            return model
        names = inspect.signature(type(model)).parameters
        arguments = {name: value for name, value in vars(model).items() if name in names} | changes
        if lost := [name for name in names if name not in arguments]:
            raise ValueError(f"To change a setting, keep each as an attribute, as self.{lost[0]}.")
        return type(model)(**arguments)

    def values_for(self, arguments: Mapping[str, Any]) -> dict[str, Any]:
        """The positions of the controls that come nearest to the estimator's arguments."""
        return settings.values_for(self.method.settings, arguments)

    def with_next_seed(self, count: int) -> Self:
        return self.changed({"seed": (self["seed"] + count) % 2**31})

    @property
    def compared_over(self) -> tuple[str, ...]:
        """The keys of the settings of the data that a comparison can vary."""
        raise NotImplementedError

    def span_to_compare(self, key: str) -> Control:
        """A control, held to the values at which there is something to learn."""
        return self.control(key)

    def at(self, key: str, value: Any) -> Self:
        """With a setting of the data at this value, and any other that it needs to apply."""
        return self.changed({key: value})
