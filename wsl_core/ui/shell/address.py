"""The page's address. It is read when a visitor arrives, and rewritten in place after that.

Nothing writes to `st.query_params`, binds a widget to it, or calls `st.switch_page`. Each of those
adds entries to the browser's history that no visitor made, and Back would stop at them.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import streamlit as st

from wsl_core.ui.component import mount
from wsl_core.ui.shell.undocumented import came_through_history

Query = Mapping[str, list[str]]


@dataclass(frozen=True)
class Visit:
    """One run of the app in a visitor's session."""

    path: str
    run: int
    arrival: int  # the run with which the visitor came to this address
    link: Query | None  # None if they came by a page's tab, which says nothing of its settings


def begin_visit(path: str) -> None:
    last: Visit | None = st.session_state.get("visit")
    run, is_return = last.run + 1 if last else 0, came_through_history()
    if last and last.path == path and not is_return:
        st.session_state["visit"] = Visit(path, run, last.arrival, last.link)
    else:
        link = _query() if is_return else _query() or None
        st.session_state["visit"] = Visit(path, run, run, link)
    st.session_state["address"] = st.container(key="unseen-address")
    with st.session_state["address"]:
        mount("page/shell.js:listen", None, "listeners")


def current_visit() -> Visit:
    """A page that runs without the app around it has one long visit."""
    return st.session_state.get("visit") or Visit("", 0, 0, _query() or None)


def write_address(prefix: str, query: Query) -> None:
    """Replace the parameters that have this prefix. Call it once a run for each prefix."""
    if "address" not in st.session_state:
        return
    visit = current_visit()
    with st.session_state["address"]:
        _tell_browser(f"address of {prefix}", visit.path, query, prefix=f"{prefix}_", run=visit.run)


def go_to(path: str, query: Query) -> None:
    """Leave for another page, as if by a link."""
    _tell_browser("unseen-leaving", path, query, prefix=None, run=current_visit().run)


def _tell_browser(key: str, path: str, query: Query, prefix: str | None, run: int) -> None:
    pairs = [(name, value) for name, values in query.items() for value in values]
    # The run's number makes the data new, so that the script runs every time.
    data = {"path": path, "pairs": pairs, "prefix": prefix, "run": run}
    mount("page/address.js:setAddress", data, key)


def _query() -> Query:
    return {name: st.query_params.get_all(name) for name in st.query_params}
