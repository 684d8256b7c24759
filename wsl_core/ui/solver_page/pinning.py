"""Keeps one run, so that the next can be played beside it."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import streamlit as st

from wsl_core.core import text
from wsl_core.core.words import counted, percent
from wsl_core.runs.pairing import Pair
from wsl_core.scenes.player.packing import pack
from wsl_core.scenes.result import Result
from wsl_core.scenes.side_by_side import side_by_side
from wsl_core.setups.setup import Setup, in_words
from wsl_core.ui.shell.kept import last_made

_LINK_NOTE = "It has the current run, but not the pinned one."


@dataclass(frozen=True)
class Pin:
    setup: Setup
    result: Result

    def packed_beside(self, setup: Setup, result: Result) -> bytes:
        def packed() -> bytes:
            names = self.result.method_name, result.method_name
            names = ("Pinned", "Current") if names[0] == names[1] else names
            scene = side_by_side(self.result, result, names)
            return pack(replace(scene, link_note=f"{_LINK_NOTE} {setup.link_note}"))

        return last_made("both runs", (self.result, result), packed)

    def sentence_beside(self, result: Result) -> str:
        """The result of both runs. Without the truth, it can only say where they differ."""
        runs = self.result.run, result.run
        pair, said = Pair(*runs, *(np.array([run.n_frames - 1]) for run in runs)), []
        if pair.has_same_rows:
            said.append(f"The two runs disagree on {counted(int(pair.n_disagreeing[0]), 'row')}.")
        then, now = (run.training_accuracy for run in runs)
        if then is not None and now is not None:
            said.append(
                f"In truth, {percent(then[-1])} of the pinned run's labels are right, and "
                f"{percent(now[-1])} of the current run's."
            )
        return " ".join(said) or f"The current run: {result.sentence}"

    def is_of(self, setup: Setup) -> bool:
        return setup.key == self.setup.key

    def differences(self, setup: Setup) -> str:
        """In Markdown, of the settings that matter to both runs."""
        then, now = self.setup.in_effect(), setup.in_effect()
        changes = [
            f"{text.in_markdown(setup.label(key))}: **{_shown(then[key])} → {_shown(value)}**"
            for key, value in now.items()
            if then.get(key, value) != value
        ]
        return " · ".join(changes) or "The same settings, on **other data**"


def pin(setup: Setup, result: Result) -> None:
    st.session_state[_slot(setup)] = Pin(setup, result)


def headline(setup: Setup, result: Result) -> str:
    """Of the run, or of both if another is pinned."""
    pin: Pin | None = st.session_state.get(_slot(setup))
    return result.sentence if pin is None or pin.is_of(setup) else pin.sentence_beside(result)


def pin_button(setup: Setup, result: Result) -> Pin | None:
    slot = _slot(setup)
    pin: Pin | None = st.session_state.get(slot)
    st.button(
        "Unpin" if pin else "Pin this run",
        key=f"{slot} button",
        type="primary" if pin else "secondary",
        on_click=st.session_state.update,
        args=[{slot: None if pin else Pin(setup, result)}],
        help="Keep this run, change a setting or the method, and play the two side by side.",
    )
    return pin


def _slot(setup: Setup) -> str:
    return f"{setup.prefix}:pinned"


def _shown(value: Any) -> str:
    return text.in_markdown(in_words(value))
