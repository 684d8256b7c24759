"""What a visitor has done to a worked example: the points moved, and the first labels chosen."""

from collections.abc import Hashable
from typing import Any

import streamlit as st

from wsl_core.by_hand import Example
from wsl_core.ui.component import show_worked
from wsl_core.ui.shell.kept import last_made


class Edits:
    """They last for as long as the `subject` is the same."""

    def __init__(self, subject: Hashable) -> None:
        self.made: list[dict[str, Any]] = last_made("edits by hand", subject, list)

    def applied(self, example: Example) -> Example:
        for edit in self.made:
            if "label" in edit:
                example = example.wishing(edit["point"], edit["label"])
            else:
                example = example.moved(edit["point"], edit["x"], edit["y"])
        return example

    def offer_undo(self) -> None:
        if self.made:
            st.button("Undo", on_click=self.made.__delitem__, args=[-1])
            st.button("Start again", on_click=self.made.clear)

    def show(self, shown: dict[str, Any]) -> None:
        show_worked(shown, self.made.append)
