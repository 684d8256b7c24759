"""Everything that the browser needs to play one run. Only the maths is markup."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsl_core.scenes.charts.palette import INK, Style
from wsl_core.scenes.player.layers import Layer, Moving
from wsl_core.scenes.player.maths import Maths


@dataclass(frozen=True)
class Axis:
    range: tuple[float, float]  # from left to right, or from bottom to top; exponents, if `log`
    title: str = ""
    ticks: Sequence[float] | None = None  # by default, round numbers
    labels: Sequence[str] | None = None  # of the ticks; by default, their values
    log: bool = False  # it must then name its ticks
    whole: bool = False  # of its round numbers
    percent: bool = False
    grid: bool = False
    zero_line: bool = False
    fixed: bool = False  # so that zooming leaves it alone


@dataclass(frozen=True)
class Key:
    """A legend entry, with the value that it has at each frame if there is one."""

    label: str
    glyph: str = ""  # a class's shape, or line, dash, dot, tick, ring, halo, cross or ramp
    colour: str = INK  # for a ramp, its stops with commas between
    values: Sequence[str] = ()


@dataclass(frozen=True)
class Topic:
    """A question that some charts answer, and the name of its tab."""

    name: str
    question: str


@dataclass(frozen=True, eq=False)
class Panel:
    """At each frame, the first two panels that matter stand beside the large one."""

    name: str
    title: str
    help: str
    x: Axis
    y: Axis
    layers: Sequence[Layer]
    keys: Sequence[Key] = ()
    size: str = "half"  # of the column beside the points; tall for all of it; large for the points
    has_one_scale: bool = False  # for both axes
    first_frame: int = 0  # before it, the panel says that it has nothing to show yet
    topic: Topic = Topic("Method", "What is this method doing?")
    matters: tuple[int, int] | None = None  # the first and last frame; by default, once it shows


@dataclass(frozen=True)
class StageMark:
    frame: int
    name: str


@dataclass(frozen=True, eq=False)
class Contents:
    """The rows as their table has them."""

    columns: Sequence[tuple[str, NDArray[Any] | Sequence[str]]]
    n_left_out: int  # columns
    pixels: NDArray[np.uint8] | None = None  # (rows, side²), if the rows are pictures
    side: int = 0


@dataclass(frozen=True, eq=False)
class Rows:
    """What a click on a row shows."""

    names: Sequence[str]
    facts: Sequence[str]
    styles: Moving
    measures: dict[str, Moving]  # NaN where one does not apply
    other_styles: dict[str, Moving] = field(default_factory=dict)  # in other runs, by their name
    contents: Contents | None = None
    run: str = ""  # whose `styles` and `measures` these are, if there are other runs


@dataclass(frozen=True)
class Curve:
    name: str
    role: str  # score, truth or prior
    values: Sequence[float | None]  # one a frame, like the texts
    texts: Sequence[str]


@dataclass(frozen=True)
class Dial:
    """Says that the frames are the values of a setting, and not the steps of a run."""

    name: str  # scenes whose dials have the same name keep the visitor's place
    ticks: Sequence[str]
    curves: Sequence[Curve]
    flagged: Sequence[bool]  # the frames with findings
    n_left: int  # frames whose run has yet to end


@dataclass(frozen=True, eq=False)
class Veil:
    """What shows in a scene's place, until a lesson's question is answered."""

    question: str  # its key
    scene: "Scene"


@dataclass(frozen=True, eq=False)
class Scene:
    view: str  # scenes with the same view show the same points, and so share their zoom
    captions: Sequence[str]
    stages: Sequence[StageMark]
    styles: Sequence[Style]
    rows: Rows
    panels: Sequence[Panel]
    maths: Maths | None = None
    opening: int | None = None  # the frame that shows first, if not the last
    link_note: str = ""  # what a link to this run cannot carry
    link_steps: Sequence[int] = ()  # by frame, where a link opens another scene than this one
    dial: Dial | None = None
    veil: Veil | None = None
