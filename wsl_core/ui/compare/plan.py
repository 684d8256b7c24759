"""The controls that say what to compare, and the trials that they ask for."""

from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import streamlit as st

from wsl_core import registry
from wsl_core.core.progress import Progress
from wsl_core.core.settings import Choice, Slider
from wsl_core.data.recipe import Recipe
from wsl_core.runs.problem import Scores
from wsl_core.studies.boundary import Boundary, boundary_of
from wsl_core.studies.results import Cell
from wsl_core.studies.trials import trial
from wsl_core.ui.controls.setup import Setup
from wsl_core.ui.controls.spans import as_they_run, say_if_held_back, values_to_try
from wsl_core.ui.controls.widgets import Controls
from wsl_core.ui.shell.jobs import kept_for

_NOTHING, _TRUE = "nothing", "true"
_GIVEN_PRIOR = Slider("Given prior", (0.0, 1.0, 0.01), 0.5, "What the methods are told.")
_STEPS = Slider("Values", (2, 10, 1), 4, "They are evenly spaced along the slider.")
_REPEATS = Slider("Repeats", (2, 10, 1), 3, "Each has its own seed. A t-test needs several.")
_PRIOR = Choice(
    "The prior is", ("unknown", "given"), "unknown",
    "unknown: each method estimates it; those that cannot take KM2's estimate. "
    "given: the methods that take a prior are told it.",
)  # fmt: skip


class Outcome(NamedTuple):
    scores: Scores
    boundary: Boundary | None


@dataclass(frozen=True)
class Trial:
    data: Recipe
    seed: int
    method: str
    prior: float | str | None
    is_drawn: bool

    def work(self, progress: Progress) -> Outcome:
        problem = self.data.build()
        prior = problem.true_prior if isinstance(self.prior, str) else self.prior
        model, labels, scores = trial(self.method, problem, self.seed, prior, progress)
        return Outcome(scores, boundary_of(model, labels, problem) if self.is_drawn else None)


def draw_plan(controls: Controls, base: Setup) -> dict[Cell, Trial]:
    has_truth = base.own is None or (base.own.truth is not None and base.own.truth.min() >= 0)
    names = registry.contenders(base.problem)
    offered = [name for name in names if has_truth or name not in registry.CEILINGS]
    usual = [name for name in registry.usually_compared(base.problem) if name in offered]
    ceiling = registry.CEILINGS[0]
    help = f"None sees a true label, except {ceiling}: it gets them, as a ceiling."
    methods = controls.several("Methods", f"{base.prefix}_methods", offered, help, usual)
    what, between, steps, repeats = st.columns([3, 3, 2, 2], gap="medium")
    key, prior = _NOTHING, None
    asking: dict[Any, Any] = {0: 0}
    with what:
        if base.is_weakened:
            labels = {each: base.label(each) for each in base.compared_over} | {_NOTHING: _NOTHING}
            help = "The rest stays as in the sidebar."
            key = controls.named_choice("Vary", "vary", labels, base.compared_over[0], help)
        if base.has_marks and controls.show("prior", _PRIOR) == "given":
            prior = _TRUE if has_truth else controls.show("given_prior", _GIVEN_PRIOR)
    if key != _NOTHING:
        with steps:
            n_steps = controls.show("steps", _STEPS)
        with between:
            values = values_to_try(controls, key, base.span_to_compare(key), n_steps)
            asking = as_they_run([base], key, values, kept_for(base.own))
            say_if_held_back(base, key, values, asking)
    with repeats:
        n_repeats = controls.show("repeats", _REPEATS)

    trials, varied = {}, "" if key == _NOTHING else base.symbol(key)
    for repeat, value, method in product(range(n_repeats), asking, methods):
        setup = base.at(key, asking[value]).with_next_seed(repeat)
        cell = Cell(base["data"], "", varied, value, repeat, method)
        trials[cell] = Trial(setup.data, setup["seed"], method, prior, is_drawn=repeat == 0)
    return trials
