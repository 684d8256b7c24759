"""Below the player: the rows and their answers, the downloads, and a second file."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from wsl_core.export.beats import as_beat
from wsl_core.export.scripts import Reading
from wsl_core.runs.playable import MAX_SHOWN_ROWS
from wsl_core.scenes.result import Result
from wsl_core.setups.setup import Setup
from wsl_core.ui.component import mount
from wsl_core.ui.controls.files import offer_file
from wsl_core.ui.solver_page.own_tables import show_downloads, show_formula_note, show_prediction
from wsl_core.ui.solver_page.review import Review, show_answers_so_far, show_question

_MARGIN_HELP = (
    "The assigned label's score minus the runner-up's. Near zero is a close call. Below zero, the "
    "model prefers the runner-up, and a quota, the prior or a given label overruled it."
)


def show_takeaway(
    setup: Setup, result: Result, script: Callable[[], str], reading: Reading | None
) -> None:
    order = "likeliest positives" if result.run.problem.seeks_positives else "least certain"
    st.subheader(f"Rows, {order} first", anchor=False)
    _rows(setup, result)
    show_answers_so_far(setup, result)
    sheet = result.labelling.problem.split.dataset.as_given
    with st.container(horizontal=True):
        show_downloads("labels", sheet, partial(result.labelling.labelled_input, details=True))
        offer_file(
            "Download a script of this run",
            "repeat_run.py",
            script,
            help="A few lines of Python that give exactly this result.",
        )
        with st.popover("Copy as a beat"):
            st.caption("Paste it into a lesson's file. Put any file that it names beside that.")
            st.code(as_beat(setup, reading), language=None)
    show_formula_note(sheet)
    if setup.has_features:
        st.subheader("Predict a second file", anchor=False)
        show_prediction(result.labelling)


@st.fragment
def _rows(setup: Setup, result: Result) -> None:
    cut = ""
    if len(result.rows) > MAX_SHOWN_ROWS:
        cut = f" These are the first {MAX_SHOWN_ROWS:,}; the downloads have all."
    st.caption(f"Tick a row to mark it in the player, and to answer it.{cut}")
    # One table serves every run, since the browser is slow to build another.
    key, run = "rows", result.packed_scene[:16].hex()
    if st.session_state.get("run in the table") != run:
        st.session_state.update({"run in the table": run, key: {"selection": {"rows": []}}})
    margin = st.column_config.NumberColumn(format="%.3g", help=_MARGIN_HELP)
    table = result.rows.head(MAX_SHOWN_ROWS)
    if (changed := Review.of(setup).changed_rows(setup, result)) is not None:
        table = table.assign(**{"moved by your answers": table.index.isin(changed)})
    formats = {
        name: st.column_config.NumberColumn(format="%.2f")
        for name in table.select_dtypes(float)
        if name != "review rank"
    }
    event = st.dataframe(
        table,
        height=290,
        hide_index=True,
        column_config=formats | {"margin": margin},
        placeholder="",
        key=key,
        on_select="rerun",
        selection_mode="single-row",
    )
    picked = event["selection"]["rows"]
    place = int(result.run.place_of_row[result.rows.index[picked[0]]]) if picked else -1
    mount("host.js:markRow", {"row": None if place < 0 else place, "of": run}, "unseen-marker")
    if picked and place < 0:
        st.caption("That row is not in the sample that the player draws.")
    show_question(setup, result, int(table.index[picked[0]]) if picked else None)
