"""Plays a recorded run of each problem. This must stay quick to import."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

from wsl_core.ui.component import mount

_ASSETS = Path(__file__).parent / "assets"


class Trailer(NamedTuple):
    page: str
    prefix: str
    values: dict[str, Any]  # of the page's controls, chosen so that the run unfolds gradually

    @property
    def file(self) -> Path:
        """Written by `python -m tools.recordings`."""
        return _ASSETS / f"{self.page}.json"

    def play(self) -> None:
        run = json.loads(self.file.read_bytes())
        mount("page/trailer.js:mountTrailer", run, self.page, styles=("page/trailer.css",))

    def link(self, label: str) -> None:
        """To the start of the same run."""
        query = {f"{self.prefix}_{key}": str(value) for key, value in self.values.items()}
        st.page_link(f"pages/{self.page}.py", label=label, query_params=query | {"step": "0"})


PARTIAL_LABELS = Trailer("partial_labels", "pl", {
    "published": 1, "p": 1.0, "overlap": 0.1, "gamma": "3", "c_max": "10", "seed": 3,
})  # fmt: skip
POSITIVE_UNLABELLED = Trailer("positive_unlabelled", "pu", {
    "data": "moons", "overlap": 0.15, "labelled": 30, "prior": "given", "kernel_width": "0.1",
    "sigma": "0.7", "seed": 13,
})  # fmt: skip
TRAILERS = PARTIAL_LABELS, POSITIVE_UNLABELLED
