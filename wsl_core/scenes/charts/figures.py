"""The static part of the player's charts: axes, and the lines that never move."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsl_core.core.words import number
from wsl_core.scenes.charts.palette import INK
from wsl_core.scenes.player.scene import Figure

MOST_NAMES = 24  # that fit along an axis
BAND = "rgba(128, 128, 128, 0.25)"
_DASHES = {"line": "solid", "dash": "dash", "dot": "dot"}

Axis = dict[str, Any]
Trace = dict[str, Any]


def trace(kind: str, **attributes: Any) -> Trace:
    return {"type": kind, **attributes}


def figure(x: Axis, y: Axis, traces: Sequence[Any] = (), **layout: Any) -> Figure:
    axes = {"xaxis": x, "yaxis": {"showgrid": True} | y}
    return Figure(list(traces), axes | {"margin": 8} | layout)


def titled(text: str, **axis: Any) -> Axis:
    return {"title": text, **axis}


def steps_axis(last: int, first: int = 0) -> Axis:
    return titled("step", range=[first - 0.5, last + 0.5], whole=True)


def share_axis(low: float = 0.0) -> Axis:
    return {"range": [low - 0.02, 1.03], "percent": True}


def log_axis(low: float, high: float) -> Axis:
    first, last = np.log10([low, high])
    decades = last - first
    exponents = np.arange(np.floor(first), last + 1, max(1, np.ceil(decades / 5)))
    multiples = (1, 2, 5) if decades < 1.5 else (1, 3) if decades < 2.6 else (1,)
    ticks = np.outer(10**exponents, multiples).ravel().tolist()
    padding = 0.03 * max(decades, 1)
    return {
        "type": "log",
        "range": [first - padding, last + padding],
        "tickvals": ticks,
        "ticktext": [number(tick, 4) for tick in ticks],
    }


def named_axis(names: Sequence[str], *, downward: bool = False) -> Axis:
    limits, stride = [-0.5, len(names) - 0.5], -(-len(names) // MOST_NAMES)
    return {
        "range": limits[::-1] if downward else limits,
        "tickvals": list(range(0, len(names), stride)),
        "ticktext": list(names[::stride]),
        "showgrid": False,
        "fixedrange": True,
        **({"ticksize": 9} if len(names) > 12 else {}),
    }


def outwards(x: NDArray[Any], y: NDArray[Any]) -> list[list[float]]:
    """On which side to write the name of each place on the unit circle."""
    return np.column_stack([np.sign(x) * (abs(x) > 0.2), np.sign(y) * (abs(y) > 0.6)]).tolist()


def line(
    name: str, x: NDArray[Any], y: NDArray[Any], colour: str = INK, glyph: str = "line"
) -> Trace:
    """A series that holds each value until the next step. `glyph` is its legend key's."""
    stroke = {"color": colour, "dash": _DASHES[glyph], "width": 2.2, "holds": True}
    look = {"line": stroke} if len(x) > 1 else {"marker": {"color": colour}}
    return trace("scatter", x=x.tolist(), y=y.tolist(), hover=f"{name}: {{y}} at {{x}}", **look)


def level(y: float, colour: str, glyph: str, width: float = 1.8) -> dict[str, Any]:
    """A horizontal line across the chart, as a layout shape."""
    style = {"color": colour, "dash": _DASHES[glyph], "width": width}
    return {"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": y, "y1": y, "line": style}


def band(low: float, high: float) -> dict[str, Any]:
    """A grey stripe from the chart's top to its bottom, as a layout shape."""
    ends = {"x0": low, "x1": high, "yref": "paper", "y0": 0, "y1": 1}
    return {"type": "rect", **ends, "fillcolor": BAND}
