"""Brings a run's neighbourhood map to its player, without holding up the page."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import streamlit as st

from wsl_core.core.threads import keep_to_one_thread
from wsl_core.runs.run import Run
from wsl_core.scenes.charts.points_panel import places_of, view_of
from wsl_core.ui.component import mount
from wsl_core.ui.shell.kept import shared
from wsl_core.ui.shell.polling import look_again

# By a digest of the rows, so only a visitor who has the same rows can find one.
_maps = shared.about("maps")
# A map cannot give way, so maps have a line of their own, and no run waits behind one.
_maker = ThreadPoolExecutor(1)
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
        mount("maps.js:offerMap", places, "unseen-map")

    def start() -> None:
        if subject == view and not work.done():
            return
        if work is not None:
            work.cancel()
        st.session_state[_WORK] = view, _maker.submit(_make_map, run)

    look_again("map", has_failed or places is not None, start)


def _make_map(run: Run) -> None:
    keep_to_one_thread()
    _maps.once(dict, view_of(run.plane), lambda: places_of(run) or {})
