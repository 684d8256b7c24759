"""The marks that the player draws on a canvas under a chart's axes.

Each class is drawn by the function of its name in static/layers/. Coordinates are the chart's own.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from numpy.typing import NDArray

from wsl_core.core.arrays import Ints
from wsl_core.scenes.charts.palette import BAND, INK


@dataclass(frozen=True, eq=False)
class Moving:
    """An array for each frame. `index` picks the frame's slice of `values`; −1 hides the layer."""

    values: NDArray[Any]
    index: Ints | None = None  # None: one slice a frame


Track = NDArray[Any] | Moving
Extent = tuple[float, float, float, float]  # left, right, and the y of the first and last row


@dataclass(frozen=True)
class Toggle:
    """A checkbox that shows a layer, and is its legend entry too."""

    label: str
    glyph: str = ""
    on: bool = True


@dataclass(frozen=True, eq=False)
class Layer:
    toggle: Toggle | None = field(default=None, kw_only=True)


@dataclass(frozen=True, eq=False)
class Points(Layer):
    """Rows that can be clicked. `styles` indexes the scene's."""

    x: Track
    y: Track
    styles: Track
    rows: Track
    size: float = 1.0


@dataclass(frozen=True, eq=False)
class Rings(Layer):
    """Around each point, an arc for each style that its row of `members` has."""

    x: Track
    y: Track
    members: Track


@dataclass(frozen=True, eq=False)
class Marks(Layer):
    x: Track
    y: Track
    where: Track
    glyph: Literal["halo", "cross"]


@dataclass(frozen=True, eq=False)
class Segments(Layer):
    """Lines from point `starts[i]` to point `ends[i]`, unless that is −1."""

    x: Track
    y: Track
    starts: Track
    ends: Track
    colour: str
    opacity: float


@dataclass(frozen=True, eq=False)
class Spokes(Layer):
    """Lines from a lit point to the place of each style that its row of `members` has."""

    x: Track
    y: Track
    members: Track
    class_x: Track
    class_y: Track


@dataclass(frozen=True, eq=False)
class Thumbnails(Layer):
    """The square pictures of as many points as have room, framed by their styles."""

    x: Track
    y: Track
    styles: Track
    pixels: Track
    side: int


@dataclass(frozen=True, eq=False)
class Projection(Layer):
    """Lets the panel's points move to the neighbourhood map of `view`, once that arrives."""

    view: str
    map_title: str  # of the x-axis


@dataclass(frozen=True, eq=False)
class Cells(Layer):
    """Which cell of the chart each row is in, or −1, so that the two can light each other.

    Without `columns` a cell is as wide as the chart, and without `lines` as tall.
    """

    columns: Track | None = None
    lines: Track | None = None
    origin: tuple[float, float] = (-0.5, -0.5)
    size: tuple[float, float] = (1, 1)


@dataclass(frozen=True, eq=False)
class Regions(Layer):
    """Where each style scores highest, interpolated from `scores` on a square grid."""

    scores: Track
    side: int
    extent: Extent


@dataclass(frozen=True, eq=False)
class Raster(Layer):
    """A matrix of indices into `colours`. With `rows`, lines are rows and columns are frames."""

    values: Track
    width: int
    extent: Extent
    colours: Sequence[str]
    rows: Track | None = None


@dataclass(frozen=True, eq=False)
class Bars(Layer):
    left: Track
    right: Track
    bottom: Track
    top: Track
    colours: Sequence[str]  # repeated as needed
    notes: Sequence[str] = ()  # what each says under the pointer


@dataclass(frozen=True, eq=False)
class Line(Layer):
    x: Track
    y: Track
    colour: str = INK
    glyph: str = "line"  # or dash or dot, as in its legend key
    width: float = 2.2
    name: str = ""  # with one, it says its value under the pointer
    holds: bool = False  # each value until the next


@dataclass(frozen=True, eq=False)
class Symbols(Layer):
    """One shape at each place. Under the pointer, it says its `name` and its x."""

    x: Track
    y: Track
    shape: str
    radius: float  # in pixels
    name: str


@dataclass(frozen=True, eq=False)
class Labels(Layer):
    """Texts beside places. `sides` says where: −1, 0 or 1 across and up.

    Without `sides`, each shows only under the pointer.
    """

    x: Track
    y: Track
    texts: Sequence[str]
    sides: Sequence[Sequence[float]]
    gap: float = 0  # in pixels


@dataclass(frozen=True, eq=False)
class Levels(Layer):
    """Horizontal lines across the chart."""

    y: Track
    colour: str
    glyph: str
    width: int = 2


@dataclass(frozen=True, eq=False)
class Band(Layer):
    """A stripe from the chart's top to its bottom."""

    ends: Track
    colour: str = BAND


@dataclass(frozen=True, eq=False)
class Homes(Layer):
    """A pale disc for each style."""

    x: Track
    y: Track
    radius: float


@dataclass(frozen=True, eq=False)
class Rule(Layer):
    """A dashed vertical line."""

    x: Track
    label: str


@dataclass(frozen=True, eq=False)
class Cursor(Layer):
    """Where each frame lies on the x-axis. A click on the chart goes to the nearest."""

    x: Track


@dataclass(frozen=True, eq=False)
class Ticks(Layer):
    """Labels for an axis whose unit changes: each of the `places` times `unit`."""

    axis: Literal["x", "y"]
    places: Track
    unit: Track


@dataclass(frozen=True, eq=False)
class Matrix(Layer):
    """A square table of counts, tinted by each column's style and its share of the line."""

    counts: Track


@dataclass(frozen=True, eq=False)
class Flows(Layer):
    """Arrows between one node a style: `now` in full, over `so_far`. Both are square tables."""

    x: Track
    y: Track
    now: Track
    so_far: Track
