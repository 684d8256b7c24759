"""The visitor's tables with their labels: the downloads, and prediction on a second file."""

from collections.abc import Callable, Sequence
from typing import Any

import streamlit as st

from wsl_core.core import text, words
from wsl_core.data.files import excel, writing
from wsl_core.data.files.errors import BadFile, worded
from wsl_core.data.files.notes import far_rows_warning, notes_on_second_file
from wsl_core.data.files.opening import read_sheet
from wsl_core.data.files.sheet import Sheet
from wsl_core.data.files.writing import Cells
from wsl_core.export.table_text import csv_file
from wsl_core.runs.labelling import Labelling
from wsl_core.runtime.failures import FAILURES, reason_for
from wsl_core.ui.controls.files import offer_file
from wsl_core.ui.controls.how_saved import SAVING_LABELS, in_controls, saving_controls

_MOST_EXCEL_CELLS = 3_000_000  # the browser waits three minutes for a download to be made


def show_downloads(name: str, sheet: Sheet, cells: Callable[[], Cells]) -> None:
    """`cells` is `sheet` with its labels. Each file is made only when its button is pressed."""
    help = "Every row and column of the table, plus its label, and how far to trust that."
    own = Cells.beside(sheet, {})
    suffix = "tsv" if own.dialect.separator == "\t" else "csv"  # or Excel would not split at tabs
    offer_file(
        f"Download {name} as CSV",
        f"{name}.{suffix}",
        lambda: csv_file(cells(), own.dialect),
        help=f"{help} It keeps the file's separator and decimal mark.",
    )
    obstacle = excel.why_not_excel(own)
    if len(sheet) * len(sheet.columns) > _MOST_EXCEL_CELLS:
        obstacle = f"Past {_MOST_EXCEL_CELLS:,} cells, take CSV, or write Excel with the command."
    offer_file(
        f"Download {name} as Excel",
        f"{name}.xlsx",
        lambda: excel.to_xlsx(cells()),
        help=text.in_markdown(obstacle or help),
        disabled=obstacle is not None,
    )


def show_formula_note(sheet: Sheet) -> None:
    if writing.has_formula_like_text(Cells.beside(sheet, {})):
        st.caption(text.in_markdown(writing.FORMULA_NOTE))


@st.fragment
def show_prediction(labelling: Labelling) -> None:
    file = st.file_uploader(
        "It needs the same feature columns, by name and in any order.", key="second file"
    )
    if file is None:
        return
    with st.expander("Correct how the second file is read"):
        saved = saving_controls(_draw)
    dataset, decimal = labelling.problem.split.dataset, saved.pop("decimal")
    adviser = in_controls(SAVING_LABELS)
    try:
        sheet = read_sheet(file.getvalue(), **saved)
        features = dataset.features_of(sheet, decimal)
        cells = labelling.predicted(sheet, features, details=True)
    except FAILURES as error:
        reason = worded(error, adviser) if isinstance(error, BadFile) else reason_for(error)
        st.error(text.in_markdown(f"{file.name}: {reason}"))
        return
    notes = [worded(note, adviser) for note in notes_on_second_file(dataset, sheet, features)]
    rows = words.counted(len(sheet), "row")
    st.caption(text.in_markdown(" ".join([f"Predicted {rows}.", *notes])))
    if warning := far_rows_warning(dataset, sheet, features):
        st.warning(text.in_markdown(warning))
    with st.container(horizontal=True):
        show_downloads("predictions", sheet, lambda: cells)
    show_formula_note(sheet)


def _draw(label: str, key: str, choices: Sequence[str] | None, help: str) -> Any:
    """Not in the URL, since a link cannot carry the file."""
    shared: dict[str, Any] = {"key": f"second file's {key}", "placeholder": "guess", "help": help}
    if choices is None:
        return st.text_input(label, max_chars=100, **shared)
    return st.selectbox(label, choices, None, **shared)
