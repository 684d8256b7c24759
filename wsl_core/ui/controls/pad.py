"""The pad on which a visitor draws their own data."""

from dataclasses import dataclass
from functools import cached_property

import streamlit as st

from wsl_core.core import text
from wsl_core.data import drawing
from wsl_core.data.dataset import Dataset
from wsl_core.data.drawing import Drawing
from wsl_core.scenes.charts.palette import GREY, LABELLED_POSITIVE, Style, class_styles
from wsl_core.ui.component import show_pad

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

    def keep(is_file: bool) -> None:
        try:
            if not is_file:
                drawn = Drawing.checked(page, st.session_state[pad]["drawn"]["points"])
                st.session_state[slot] = Sketch(drawn, sketch.n_opened)
            elif file := st.session_state[uploader]:
                opened = Drawing.loads(page, file.getvalue())
                st.session_state[slot] = Sketch(opened, sketch.n_opened + 1)
        except ValueError as error:
            st.session_state[f"{slot} error"] = str(error)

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
    show_pad(data, pad, on_stroke=lambda: keep(is_file=False))
    with st.expander("Save or open a drawing"):
        st.download_button(
            "Download the drawing",
            sketch.drawing.dumps,
            "drawing.json",
            "application/json",
            on_click="ignore",
        )
        st.file_uploader(
            "Open a drawing", "json", key=uploader, on_change=keep, args=[True], max_upload_size=1
        )
    if error := st.session_state.pop(f"{slot} error", None):
        st.error(text.in_markdown(error))
    return sketch
