"""Opens a run of a sweep or a lesson on its problem's page."""

import streamlit as st

from wsl_core.core.links import as_texts
from wsl_core.setups.setup import Setup
from wsl_core.ui.shell.address import go_to


def open_on_its_page(setup: Setup, note: str = "") -> None:
    """Leave for the problem's page, with its controls set to this run."""
    st.session_state["note on arrival"] = setup.key, note
    changed = {
        f"{setup.prefix}_{key}": as_texts(value)
        for key, value in setup.values.items()
        if key in ("data", "method", *setup.settings)
        and value != setup.default(key)
        and as_texts(value) != [""]
    }
    go_to(setup.page, changed)
