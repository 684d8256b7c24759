"""Picks the values that a setting runs through."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from wsl_core.core.settings import AUTO, Choice, Control, Count
from wsl_core.runtime.cache import Cache
from wsl_core.setups.setup import Setup
from wsl_core.ui.controls.widgets import Controls

# Runs on the most rows are slow, so they are taken only when asked for.
_USUAL_GROWTH = 5


def values_to_try(controls: Controls, key: str, control: Control, at_most: int) -> list[Any]:
    """All of a choice, or else evenly spaced positions between two ends that the visitor sets."""
    values: list[Any] = [value for value in control.values if value != AUTO]
    if isinstance(control, Choice) or len(values) == 1:
        return values
    last = values[-1]
    if isinstance(control, Count):
        last = max(value for value in values if value <= _USUAL_GROWTH * control.default)
    ends = controls.span(
        control.label, key, values, (values[0], last), "The first and last value to try."
    )
    low, high = sorted(map(values.index, ends))
    return [
        values[place] for place in np.unique(np.linspace(low, high, at_most).round().astype(int))
    ]


def as_they_run(setup: Setup, key: str, values: Sequence[Any], kept: Cache) -> dict[Any, Any]:
    """For each value that the setup can really use, the first that asks for it."""
    asking: dict[Any, Any] = {}
    for value in values:
        asking.setdefault(setup.at(key, value).used(key, kept), value)
    return asking
