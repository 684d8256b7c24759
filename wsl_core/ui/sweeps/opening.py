"""Plays one run of a sweep on its own page, and leaves the sweep as it was."""

from collections.abc import Iterable

import streamlit as st

from wsl_core.setups import Setup
from wsl_core.ui.controls.widgets import Controls
from wsl_core.ui.problems import open_on_its_page

_LEFT = "left the sweep with"


def play(run: Setup, base: Setup, swept: Iterable[str], note: str = "") -> None:
    lent = {key: (run[key], base[key]) for key in (*swept, "seed")}
    setup = base.changed({key: run[key] for key in lent})
    st.session_state[_LEFT] = setup.prefix, lent
    open_on_its_page(setup, note)


def come_back() -> None:
    """The two pages share a sidebar, so what `play` changed in it is put back."""
    if _LEFT not in st.session_state:
        return
    prefix, lent = st.session_state.pop(_LEFT)
    controls = Controls(prefix)
    now = controls.memory.shown
    controls.change({key: own for key, (played, own) in lent.items() if now.get(key) == played})
