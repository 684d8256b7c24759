"""An audit's interval as its answers come in, as a chart of the player."""

from collections.abc import Sequence

import numpy as np

from wsl_core.scenes.charts import axes
from wsl_core.scenes.charts.palette import CLASS_COLOURS, GREY
from wsl_core.scenes.player.layers import Levels, Line
from wsl_core.scenes.player.scene import Axis, Key, Panel


def audit_panel(
    trace: Sequence[tuple[int, tuple[float, tuple[float, float]]]], claim: float | None, true: float
) -> Panel:
    counts, shares, lows, highs = np.array([[n, share, *ends] for n, (share, ends) in trace[1:]]).T
    lines = [("the audit", shares, "line"), ("at least", lows, "dot"), ("at most", highs, "dot")]
    levels = [Key("the truth", "line", CLASS_COLOURS[2]), Key("the model's claim", "dash", GREY)]
    shown = [(key, at) for key, at in zip(levels, (true, claim), strict=True) if at is not None]
    return Panel(
        "audit",
        "What the checked rows say",
        "The rows are drawn at random, and the truth answers in place of a person.",
        Axis((0, counts[-1]), "rows checked", whole=True),
        axes.shares(),
        [
            *(Line(counts, y, glyph=glyph, name=name, holds=True) for name, y, glyph in lines),
            *(Levels(np.array([at]), key.colour, key.glyph, 1) for key, at in shown),
        ],
        [Key("the audit", "line"), Key("its 90% interval", "dot"), *(key for key, _ in shown)],
    )
