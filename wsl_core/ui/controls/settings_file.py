"""Saves a page's settings as JSON, and loads them again."""

from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from wsl_core.core import text
from wsl_core.data.files.sheet import listed
from wsl_core.data.saved import dumps_saved, loads_saved
from wsl_core.migrations import SETTINGS_VERSION, page_settings
from wsl_core.ui.controls.widgets import Controls

FORMAT = "disambiguation-lab-settings"


def dumps(page: str, settings: dict[str, Any]) -> str:
    return dumps_saved(FORMAT, SETTINGS_VERSION, page, {"settings": settings})


def loads(page: str, content: bytes) -> dict[str, Any]:
    saved = loads_saved(content, "settings", FORMAT, SETTINGS_VERSION, page)
    if not isinstance(settings := saved.get("settings"), dict):
        raise ValueError("This is not a settings file of Disambiguation Lab.")
    return page_settings(page, saved["version"], settings)


def settings_file_controls(
    controls: Controls, page: str, is_complete: bool, notices: DeltaGenerator
) -> bool:
    """Call after all other controls. Returns whether it left a notice, which shows only once."""
    memory, key = controls.memory, f"{controls.prefix}:settings file"

    def begin_loading() -> None:
        file = st.session_state[key]
        try:
            if file is None:
                memory.loading = None
            else:
                controls.load(loads(page, file.getvalue()), is_from_file=True)
        except ValueError as error:
            st.session_state[f"{key} error"] = str(error)

    with st.expander("Save or load these settings"):
        st.download_button(
            "Download the settings",
            dumps(page, memory.shown),
            f"{page}.json",
            "application/json",
            on_click="ignore",
            help="Everything in this sidebar, and your corrections to a file. Not the file itself.",
        )
        st.file_uploader(
            "Load settings", "json", key=key, on_change=begin_loading, max_upload_size=1
        )

    if error := st.session_state.pop(f"{key} error", None):
        notices.error(text.in_markdown(error))
    if refused := controls.finish_loading(is_complete):
        message = f"Not loaded, since this page does not offer their values: {listed(refused)}."
        notices.warning(text.in_markdown(message))
    return bool(error or refused)
