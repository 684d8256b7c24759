"""Which values of a setting are played, and in what order they are solved."""

from typing import Any

import numpy as np

from wsl_core.core.settings import AUTO, Control, Count, LogSlider, Slider
from wsl_core.setups.setup import Setup

_MOST_VALUES = 29
_SEEDS = 12
_USUAL_GROWTH = 5  # of a count, since runs on the most rows are slow


def is_playable(control: Control) -> bool:
    return isinstance(control, Slider | LogSlider | Count)


def values_to_play(setup: Setup, key: str) -> list[Any]:
    """Evenly spaced along the control, and with its present value."""
    control, now = setup.control(key), setup[key]
    if key == "seed":
        first = now - now % _SEEDS
        return [seed for seed in range(first, first + _SEEDS) if control.allows(seed)]
    values: list[Any] = [value for value in control.values if value != AUTO]
    if isinstance(control, Count):
        values = [value for value in values if value <= _USUAL_GROWTH * control.default]
    places = np.linspace(0, len(values) - 1, _MOST_VALUES).round().astype(int)
    return sorted({values[place] for place in places} | {now} - {AUTO}, key=float)


def coarse_to_fine(n_values: int, first: int) -> list[int]:
    """Each next place is the one farthest from all before it."""
    places, order = np.arange(n_values), [first]
    while len(order) < n_values:
        order.append(int(np.abs(places[:, None] - order).min(axis=1).argmax()))
    return order
