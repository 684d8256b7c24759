"""The pad on which a visitor draws their own data."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import streamlit as st

from wsl_core.data import drawing
from wsl_core.data.dataset import Dataset
from wsl_core.data.drawing import Drawing
from wsl_core.scenes.charts.palette import GREY, LABELLED_POSITIVE, Style, class_styles
from wsl_core.ui.component import mount
from wsl_core.ui.controls.files import load_file, offer_file

_MARK_STYLES = (LABELLED_POSITIVE, Style("unlabelled", GREY, "diamond"))


@dataclass(frozen=True)
class Sketch:
    drawing: Drawing
    n_opened: int = 0  # the pad takes the server's points only when this changes

    @cached_property
    def dataset(self) -> Dataset:
        """Always the same object, by which its runs are remembered."""
        return self.drawing.dataset()


def draw_pad(page: str) -> Sketch:
    slot, pad, uploader = (f"{page}:{name}" for name in ("drawing", "pad", "drawing file"))
    if slot not in st.session_state:
        st.session_state[slot] = Sketch(Drawing.starter(page))
    sketch: Sketch = st.session_state[slot]

    def keep_stroke(points: Any) -> None:
        st.session_state[slot] = Sketch(Drawing.checked(page, points), sketch.n_opened)

    def keep_file(content: bytes) -> None:
        st.session_state[slot] = Sketch(Drawing.loads(page, content), sketch.n_opened + 1)

    has_marks = sketch.drawing.has_marks
    styles = _MARK_STYLES if has_marks else class_styles(tuple(drawing.CLASSES))
    data = {
        "points": sketch.drawing.points,
        "opened": sketch.n_opened,
        "labels": [drawing.LABELLED, drawing.UNLABELLED] if has_marks else list(drawing.CLASSES),
        "styles": [style._asdict() for style in styles],
        "sets": not has_marks,
        "most": drawing.MAX_POINTS,
    }
    mount("page/pad.js:mountPad", data, pad, keep_stroke, ("page/pad.css",))
    with st.expander("Save or open a drawing"):
        offer_file("Download the drawing", "drawing.json", sketch.drawing.dumps)
        if error := load_file(
            "Open a drawing", uploader, keep_file, type="json", max_upload_size=1
        ):
            st.error(error)
    return sketch
