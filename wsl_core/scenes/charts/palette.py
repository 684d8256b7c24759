"""One colour and one shape for each class, by its position among the classes."""

from collections.abc import Sequence
from typing import NamedTuple

from plotly.colors import sample_colorscale

from wsl_core.core.arrays import Floats

# Six of Okabe and Ito's colours. The later ones lie as far from all others as a search could put
# them, under normal vision and three kinds of colour blindness, and show on white and near-black.
CLASS_COLOURS = (
    "#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#C0D078", "#9040F8",
    "#F02058", "#80E048", "#00E0C0", "#8098F8", "#B89840", "#607848", "#A86028", "#E0C0E8",
    "#E8C098", "#8070F8", "#F010C0", "#786898", "#F870D0", "#E06878", "#80B098", "#C000D8",
)  # fmt: skip
SHAPES = ("circle", "square", "triangle", "diamond", "wedge")

# What is not a class is drawn in these. The player swaps INK for the theme's own text colour.
INK = "#31333F"
GREY = "#8C919B"
BAND = "rgba(128, 128, 128, 0.25)"


class Style(NamedTuple):
    name: str
    colour: str
    shape: str


LABELLED_POSITIVE = Style("labelled positive", CLASS_COLOURS[4], "square")


def class_styles(names: tuple[str, ...]) -> list[Style]:
    return [
        Style(name, CLASS_COLOURS[index % len(CLASS_COLOURS)], SHAPES[index % len(SHAPES)])
        for index, name in enumerate(names)
    ]


def along_a_ramp(styles: Sequence[Style], ranks: Floats) -> list[Style]:
    """For ordered classes. The ramp's ends are left out, since they vanish on one of the themes."""
    colours = ramp("Viridis", 0.38 + 0.5 * ranks / ranks.max())
    return [style._replace(colour=colour) for style, colour in zip(styles, colours, strict=True)]


def ramp(scale: str, places: int | Floats) -> list[str]:
    """The colours of one of Plotly's scales: so many, evenly spaced, or at places from 0 to 1."""
    colours = sample_colorscale(scale, places, colortype="tuple")
    return ["#" + bytes(round(255 * part) for part in colour).hex() for colour in colours]
