"""The choice of data: generated, bundled, from the data folder, uploaded or drawn."""

import os
from pathlib import Path

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from wsl_core.data.catalogue import BUNDLED, DATA_DIR_VARIABLE
from wsl_core.data.dataset import Dataset
from wsl_core.data.files.formats import SUFFIXES
from wsl_core.data.files.opening import content_of
from wsl_core.data.shapes import SHAPES
from wsl_core.export.scripts import Reading
from wsl_core.setups.setup import DRAWING, UPLOAD, Setup
from wsl_core.ui.controls.gallery import show_gallery
from wsl_core.ui.controls.own_file import read_own_file
from wsl_core.ui.controls.pad import draw_pad
from wsl_core.ui.controls.widgets import Controls

_IN_FOLDER = "file: "


class SourcePicker:
    """Draws the choice, and reads a file or a drawing if that is chosen."""

    def __init__(self, controls: Controls, kind: type[Setup], about_file: DeltaGenerator) -> None:
        self._controls, self._kind, self._about_file = controls, kind, about_file
        self.own: Dataset | None = None
        self.problem: str | None = None
        self.reading: Reading | None = None
        self._folder = _folder_files()
        help = "Five shapes in two dimensions, your own drawing, and real UCI sets."
        options = [*SHAPES, DRAWING, *BUNDLED, *self._folder, UPLOAD]
        self._name: str = controls.choice("Data set", "data", options, kind.default_data, help)
        show_gallery(controls, kind, self._name)
        if self._name in BUNDLED:
            entry = BUNDLED[self._name]
            st.caption(f"{entry.about}. From the UCI repository: {entry.credit}.")
        if self._name == DRAWING:
            self._take_drawing()
            return
        file = st.file_uploader(
            "Or your own file",
            key=f"{controls.prefix}:uploader",
            on_change=self._keep_upload,
            help="A table with a column of candidates, of marks, of annotators' answers "
            "or of true classes. No other visitor sees it.",
        )
        if file is not None and UPLOAD not in st.session_state:
            # A file that comes first thing after a restart finds no callback yet.
            self._keep_upload()
            st.rerun()
        if self._name == UPLOAD and UPLOAD not in st.session_state:
            about_file.info(
                "Upload a file in the sidebar, even if it is still listed there. A link cannot "
                "carry one. If you have worked on it in this browser, your answers come back."
            )
        elif self._name not in (*SHAPES, *BUNDLED):
            self.own = self._own_file()

    def _take_drawing(self) -> None:
        sketch = draw_pad(self._kind.page)
        st.caption("A link cannot carry a drawing. Without yours, it shows our example.")
        try:
            self.own = sketch.dataset
            self.reading = Reading("", sketch.drawing.reading, sketch.drawing.as_csv())
        except ValueError as error:
            self.problem = str(error)

    def _own_file(self) -> Dataset | None:
        if self._name == UPLOAD:
            name, file = st.session_state[UPLOAD]
        else:
            name, file = self._folder[self._name].name, self._folder[self._name]
        try:
            # Read on every run, so that a file that changed under its name is seen anew.
            content = content_of(file)
            with self._about_file:
                dataset, arguments = read_own_file(
                    self._controls, self._kind, name, content, self._folder
                )
        except ValueError as error:
            self.problem = f"{name}: {error}"
            return None
        self.reading = Reading(name, arguments)
        return dataset

    def _keep_upload(self) -> None:
        """Kept apart from the widget, which forgets its file when the visitor changes page."""
        controls = self._controls
        if (file := st.session_state[f"{controls.prefix}:uploader"]) is None:
            st.session_state.pop(UPLOAD, None)
            return
        st.session_state[UPLOAD] = (file.name, file.getvalue())
        if self._name != UPLOAD:
            # A busy browser may yet send the data set that it showed, and that set's method.
            controls.renew("data", UPLOAD)
            if method := controls.memory.shown.get("method"):
                controls.renew("method", method)


def _folder_files() -> dict[str, Path]:
    """A visitor picks from this list, and so can never name a path."""
    folder = os.environ.get(DATA_DIR_VARIABLE)
    paths = sorted(Path(folder).glob("*")) if folder else []
    return {
        _IN_FOLDER + path.name: path
        for path in paths
        if path.suffix[1:].lower() in SUFFIXES and path.is_file() and path.name[0] not in ".~"
    }
