"""Saves a page's settings as JSON, and loads them again."""

from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from wsl_core.core import text
from wsl_core.data.files.sheet import listed
from wsl_core.data.saved import dumps_saved, loads_saved
from wsl_core.migrations import SETTINGS_VERSION, page_settings
from wsl_core.ui.controls.files import load_file, offer_file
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
    key = f"{controls.prefix}:settings file"

    def load(content: bytes) -> None:
        controls.load(loads(page, content), is_from_file=True)

    def unload() -> None:
        controls.memory.loading = None  # or its values would go on waiting for their data

    with st.expander("Save or load these settings"):
        offer_file(
            "Download the settings",
            f"{page}.json",
            partial(dumps, page, dict(controls.memory.shown)),
            help="Everything in this sidebar, and your corrections to a file. Not the file itself.",
        )
        error = load_file("Load settings", key, load, unload, type="json", max_upload_size=1)
    if error:
        notices.error(error)
    if refused := controls.finish_loading(is_complete):
        message = f"Not loaded, since this page does not offer their values: {listed(refused)}."
        notices.warning(text.in_markdown(message))
    return bool(error or refused)
