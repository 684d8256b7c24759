"""The controls that say what to sweep, and the runs that they ask for."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from itertools import product
from typing import Any

import streamlit as st

from wsl_core.core.progress import Progress
from wsl_core.core.settings import PUBLISHED, Slider
from wsl_core.runs.problem import Scores
from wsl_core.studies.sweep import measured
from wsl_core.ui.controls.setup import Setup
from wsl_core.ui.controls.spans import as_they_run, say_if_held_back, values_to_try
from wsl_core.ui.controls.widgets import Controls
from wsl_core.ui.shell.jobs import kept_for

_NOTHING = "nothing"
_STEPS = Slider("Values on each axis", (2, 15, 1), 7, "They are evenly spaced along the slider.")
_SEEDS = Slider("Seeds", (1, 10, 1), 3, "Each setting runs this often, from the sidebar's seed up.")

Place = tuple[Any, ...]  # a value on each axis


@dataclass(frozen=True)
class Cell:
    """Equal to any other that would give the same result."""

    key: Hashable
    setup: Setup = field(compare=False)

    def work(self, progress: Progress) -> Scores:
        problem = self.setup.data.build()
        return measured(lambda: self.setup.model(problem), problem, self.setup["seed"], progress)


@dataclass(frozen=True)
class Plan:
    base: Setup
    axes: dict[str, list[Any]]  # the values that run
    asking: dict[str, dict[Any, Any]]  # for each of those, the control's value that gives it
    n_seeds: int

    def setup_at(self, place: Place) -> Setup:
        pairs = zip(self.axes, place, strict=True)
        return self.base.changed({key: self.asking[key][value] for key, value in pairs})

    def places(self) -> list[Place]:
        """Without those where one setting leaves the data too little for the other."""
        kept = kept_for(self.base.own)
        return [
            place
            for place in product(*self.axes.values())
            if place == tuple(self.setup_at(place).used(key, kept) for key in self.axes)
        ]

    def column(self, key: str) -> str:
        """In the table of runs, where a measure may have the same name."""
        return f"{self.base.prefix}_{key}"

    def cells(self) -> dict[tuple[Place, int], Cell]:
        """One seed after another, so that the whole picture shows early."""
        cells = {}
        for repeat, place in product(range(self.n_seeds), self.places()):
            setup = self.setup_at(place).with_next_seed(repeat)
            cells[place, setup["seed"]] = Cell(setup.key, setup)
        return cells


def draw_plan(controls: Controls, base: Setup) -> Plan | None:
    """None if there is nothing to vary."""
    shown, method = base.in_effect(), base.method
    keys = [each.key for each in (*method.settings, *base.data_settings) if each.key in shown]
    keys = [k for k in keys if k not in ("seed", PUBLISHED) and len(base.control(k).values) > 1]
    if not keys:
        return None
    help = "Any control that the sidebar shows now. The others stay as they are set there."
    first, second, amounts = st.columns(3, gap="medium")
    with amounts:
        steps, n_seeds = controls.show("steps", _STEPS), controls.show("seeds", _SEEDS)
    names = {key: base.label(key) for key in keys}
    with first:
        x = controls.named_choice("Sweep", "x", names, method.usual_sweep or keys[0], help)
        wanted = {x: values_to_try(controls, x, base.control(x), steps)}
    with second:
        others = {_NOTHING: _NOTHING} | {key: name for key, name in names.items() if key != x}
        y = controls.named_choice("And", "y", others, _NOTHING, "A second one gives a heat map.")
        if y != _NOTHING:
            wanted[y] = values_to_try(controls, y, base.control(y), steps)
    asking = {}
    for column, key, other in zip([first, second], wanted, [y, x], strict=False):
        setups = [base.changed({other: value}) for value in wanted.get(other, [])] or [base]
        asking[key] = as_they_run(setups, key, wanted[key], kept_for(base.own))
        with column:
            say_if_held_back(base, key, wanted[key], asking[key])
    return Plan(base, {key: list(used) for key, used in asking.items()}, asking, n_seeds)
