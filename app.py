"""Disambiguation Lab. Start it with `streamlit run app.py`, or `disambig`."""

import streamlit as st

from wsl_core.ui.component import sketch
from wsl_core.ui.shell.address import begin_visit
from wsl_core.ui.shell.frame import set_up_page
from wsl_core.ui.shell.warm_up import is_warming_up, wait_until_warm, warming_up


def main() -> None:
    set_up_page()
    pages = [
        st.Page("pages/home.py", title="Disambiguation Lab", default=True),
        st.Page("pages/lessons.py", title="Lessons"),
        st.Page("pages/by_hand.py", title="By hand"),
        st.Page("pages/partial_labels.py", title="Partial labels"),
        st.Page("pages/positive_unlabelled.py", title="Positive and unlabelled"),
        st.Page("pages/sweeps.py", title="Sweeps"),
        st.Page("pages/compare.py", title="Compare"),
    ]
    page = st.navigation(pages, position="top")
    begin_visit(page.url_path)
    if page.url_path:
        _wait_for_the_solvers()
    page.run()


def _wait_for_the_solvers() -> None:
    slot = st.empty()  # on every run, or all below it would move, and be built again
    if is_warming_up():
        slot.html(sketch("Loading the solvers…"))
        wait_until_warm()
        slot.empty()


# As a plain script beside pages/, this file would be skipped by a first visit to a deep link.
app = st.App(main, lifespan=warming_up)
