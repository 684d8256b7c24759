"""Lays out the page By hand: a worked example, its settings, and homework."""

from functools import partial

import streamlit as st

from wsl_core.by_hand import EXAMPLES, Example
from wsl_core.by_hand.example import MOST_ROWS
from wsl_core.by_hand.homework import notebook, sheet
from wsl_core.core import text
from wsl_core.core.settings import Choice
from wsl_core.data.files.errors import worded
from wsl_core.data.files.reader import read_data
from wsl_core.ui.by_hand_page.editing import Edits
from wsl_core.ui.controls.files import offer_file
from wsl_core.ui.controls.widgets import Controls

_CONTROLS = Controls("hand")
_PAPER = Choice("Paper", tuple(EXAMPLES), "M3PL", "For partial labels, or for marks of positives.")


def show_by_hand_page() -> None:
    _CONTROLS.resume()
    with st.sidebar:
        kind = EXAMPLES[_CONTROLS.show("paper", _PAPER)]
        values = {key: _CONTROLS.show(key, control) for key, control in kind.controls.items()}
        _CONTROLS.finish_loading(is_complete=True)
        help = "With columns of numbers, and one of candidates or of marks."
        file = st.file_uploader(
            f"Your own table, of up to {MOST_ROWS} rows", help=help, key=f"table for {kind.paper}"
        )
        _offer_homework(kind)
    edits = Edits((kind.paper, file and file.file_id))
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.subheader(f"{kind.paper} by hand", anchor=False, width="stretch")
        with st.container(horizontal=True, width="content", gap="xsmall", key="tools"):
            edits.offer_undo()
    try:
        example = kind.of(read_data(file.getvalue())) if file else kind.usual()
        shown = edits.applied(example).changed(values).shown()
    except ValueError as error:
        st.error(text.in_markdown(worded(error)))
        return
    if len(example.axes) == 2:
        st.caption("Drag a point, and every number follows. The arrow keys go from step to step.")
    else:
        st.caption("Points can be dragged only if they have exactly two features.")
    edits.show(shown | {"view": kind.paper, "opening": 0, "veil": None})


def _offer_homework(kind: type[Example]) -> None:
    st.header("Homework")
    seed = st.number_input("Sheet number", 0, 2**31 - 1, 1, help="Each number has other points.")
    files = {
        "Sheet": (partial(sheet, kind, seed), f"sheet-{seed}.html"),
        "Its key": (partial(sheet, kind, seed, is_key=True), f"key-{seed}.html"),
        "Notebook": (partial(notebook, kind), "label-step.ipynb"),
    }
    with st.container(horizontal=True, gap="xsmall"):
        for label, (make, name) in files.items():
            offer_file(label, f"{kind.paper}-{name}", make)
