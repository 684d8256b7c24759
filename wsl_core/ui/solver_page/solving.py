"""Does a page's heavy work: once, in turn with other visitors, and with progress."""

import time
from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from wsl_core.core.progress import Progress
from wsl_core.runtime.cache import Cache
from wsl_core.runtime.scheduler import on_a_core
from wsl_core.scenes.result import Result
from wsl_core.setups.setup import Setup
from wsl_core.ui.shell.kept import kept_for

_REPORT_SECONDS = 0.5  # the browser goes over the whole page at each report

Value = TypeVar("Value")


def progress_bar() -> DeltaGenerator:
    return st.container(key="progress").empty()


def solved(setup: Setup, bar: DeltaGenerator) -> Result:
    return worked_out(Result, setup.key, partial(Result.of, setup), setup, bar)


def worked_out(
    kind: type[Value],
    key: Hashable,
    work: Callable[[Progress, Cache], Value],
    setup: Setup,
    bar: DeltaGenerator,
) -> Value:
    """The remembered value of `work`, which is given what is known about the setup's data."""
    # st.cache_data cannot serve here: it would record every move of the progress bar.
    cache = kept_for(setup.own).about(setup.data)
    if (value := cache.get(kind, key)) is not None:
        return value
    with on_a_core(_reporter(bar), setup.is_large) as progress:
        # Another visitor may have done it meanwhile, which is why the cache is asked again.
        return cache.once(kind, key, lambda: work(progress, cache))


def _reporter(bar: DeltaGenerator) -> Progress:
    """Streamlit stops a superseded run at its next call, which makes this the off switch too."""
    since = time.monotonic()  # the first report waits too, so a quick run shows no bar

    def report(share: float, doing: str) -> None:
        nonlocal since
        if time.monotonic() >= since + _REPORT_SECONDS:
            bar.progress(min(share, 1.0), doing)
            since = time.monotonic()

    return report
