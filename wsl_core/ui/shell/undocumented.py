"""What we use of Streamlit's Python that its documentation does not promise.

The names of its page's elements are in assets/page.css. A new Streamlit may change any of these.
"""

from pathlib import Path

import streamlit as st
from streamlit.components import v1
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.scriptrunner_utils.script_run_context import ThreadState


def came_through_history() -> bool:
    """Whether Back or Forward began this run."""
    context = get_script_run_ctx()
    return context is not None and context.is_history_navigation


def is_fragment_alone() -> bool:
    """Whether this run is of a fragment, and not of the whole page."""
    context = get_script_run_ctx()
    return context is not None and bool(context.fragment_ids_this_run)


def repeat_fragment(seconds: float | None) -> None:
    """Set or clear `run_every` from inside a fragment. Streamlit lets only a whole run do so."""
    context, message = get_script_run_ctx(), ForwardMsg()
    if context is None or (fragment := ThreadState.get().fragment_id) is None:
        return
    if seconds is None:
        message.stop_auto_rerun.fragment_ids.append(fragment)
    else:
        message.auto_rerun.fragment_id, message.auto_rerun.interval = fragment, seconds
    context.enqueue(message)


def serve_folder(folder: Path) -> str:
    """Its address. Streamlit serves a declared component's folder, so nothing needs a CDN."""
    declared = v1.declare_component("player", path=folder)
    parts = st.get_option("server.baseUrlPath").strip("/"), "component", declared.name
    return "/" + "/".join(filter(None, parts))


def run_command(*arguments: str) -> None:
    """Streamlit's own command, in this process."""
    from streamlit.web.cli import main

    main(arguments, prog_name="streamlit")
