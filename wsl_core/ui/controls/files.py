"""Files that a page offers, and files that it reads once, as they arrive."""

import mimetypes
from collections.abc import Callable
from typing import Any

import streamlit as st

from wsl_core.core import text
from wsl_core.data.files.errors import worded


def offer_file(label: str, name: str, make: Callable[[], str | bytes], **options: Any) -> None:
    """The file is made only when its button is pressed, and that reruns nothing."""
    st.download_button(
        label, make, name, mimetypes.guess_type(name)[0], on_click="ignore", **options
    )


def load_file(
    label: str,
    key: str,
    load: Callable[[bytes], Any],
    unload: Callable[[], Any] | None = None,
    **options: Any,
) -> str | None:
    """Returns what `load` found wrong with a file that has just arrived, in Markdown."""

    def try_to_load() -> None:
        try:
            if (file := st.session_state[key]) is not None:
                load(file.getvalue())
            elif unload:
                unload()
        except ValueError as error:
            st.session_state[f"{key} error"] = text.in_markdown(f"{file.name}: {worded(error)}")

    st.file_uploader(label, key=key, on_change=try_to_load, **options)
    return st.session_state.pop(f"{key} error", None)
