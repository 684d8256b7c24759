"""Pictures of the data sets, which choose a set when they are pressed."""

import base64
import io
from collections.abc import Iterable
from functools import cache

import numpy as np
import streamlit as st
from PIL import Image, ImageDraw

from wsl_core.data.catalogue import BUNDLED
from wsl_core.data.shapes import SHAPES
from wsl_core.runs.plane import Plane
from wsl_core.scenes.charts.palette import CLASS_COLOURS
from wsl_core.setups.partial_label import PartialLabelSetup
from wsl_core.setups.setup import Setup
from wsl_core.ui.controls.widgets import Controls

_SIDE, _MOST_DOTS, _DOT_RADIUS = 128, 400, 2.2  # in pixels, at twice the size that is shown


def show_gallery(controls: Controls, kind: type[Setup], chosen: str) -> None:
    popover, classes = f"{kind.prefix}:gallery", kind({}).default("classes")

    def tiles(names: Iterable[str]) -> None:
        for name in names:
            st.button(
                f"![]({_picture(name, classes)}) {name}",
                key=f"{kind.prefix}:picture of {name}",
                type="primary" if name == chosen else "secondary",
                on_click=st.session_state.update,
                args=[{controls.name("data"): name, popover: False}],
            )

    with st.container(horizontal=True, gap="xxsmall", key="gallery-shapes"):
        tiles(SHAPES)
    label = f"{len(BUNDLED)} real sets, by picture"
    real = st.popover(label, width="stretch", key=popover, on_change="rerun")
    # Drawing them means reading them all, so it waits until they are asked for.
    if real.open:
        with real, st.container(horizontal=True, gap="xsmall", key="gallery-real"):
            tiles(BUNDLED)


@cache
def _picture(name: str, classes: int) -> str:
    """The rows in their true classes, placed as the player places them. As a data URL."""
    split = PartialLabelSetup({"data": name, "classes": classes}).data.build().split
    assert split.truth is not None
    shown = np.random.default_rng(0).permutation(len(split.X))[:_MOST_DOTS]
    plane = Plane.of(split, shown)
    low, high = plane.bounds
    places = (plane.points - low) / (high - low) * _SIDE
    image = Image.new("RGBA", (_SIDE, _SIDE))
    pen = ImageDraw.Draw(image)
    for (x, y), label in zip(places.tolist(), split.truth[shown], strict=True):
        pen.circle((x, _SIDE - y), _DOT_RADIUS, CLASS_COLOURS[label % len(CLASS_COLOURS)])
    image.save(file := io.BytesIO(), "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
