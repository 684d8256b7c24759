"""Brings a run's neighbourhood map to its player, without holding up the page."""

from typing import Any

import streamlit as st

from wsl_core.runs.run import Run
from wsl_core.runtime.cache import Cache
from wsl_core.runtime.scheduler import in_the_background
from wsl_core.scenes.charts.neighbourhoods import places_of
from wsl_core.scenes.charts.panels import view_of
from wsl_core.ui.component import carry_map
from wsl_core.ui.shell.polling import look_again

# By a digest of the rows, so only a visitor who has the same rows can find one.
_maps = Cache(16 * 2**20)
_WORK = "map being made"


def map_so_far(run: Run) -> dict[str, Any] | None:
    return _maps.get(dict, view_of(run.plane))


@st.fragment
def show_map(run: Run) -> None:
    """The work starts when a browser asks, and so not for data that a visitor only passes by."""
    if not run.plane.has_map:
        return
    view = view_of(run.plane)
    subject, work = st.session_state.get(_WORK, (None, None))
    has_failed = subject == view and work.done() and work.exception() is not None
    if has_failed:
        st.caption("No neighbourhood map could be made of these rows.")
    if places := map_so_far(run):
        carry_map(places)

    def start() -> None:
        if subject == view and not work.done():
            return
        if work is not None:
            work.cancel()
        making = in_the_background(lambda: _maps.once(dict, view, lambda: places_of(run) or {}))
        st.session_state[_WORK] = view, making

    look_again("map", has_failed or places is not None, start)
