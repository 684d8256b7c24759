"""Does a page's heavy work: once, in turn with other visitors, and with progress."""

import time
from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from wsl_core.core.progress import Progress
from wsl_core.runs.playable import MAX_SHOWN_ROWS
from wsl_core.runs.problem import Problem
from wsl_core.runtime.cache import Cache
from wsl_core.runtime.failures import FAILURES
from wsl_core.runtime.helpers import for_at_most, from_a_helper
from wsl_core.runtime.scheduler import is_crowded, on_a_core, with_room_for_a_large_run
from wsl_core.scenes.result import Result
from wsl_core.setups.setup import Setup

_SHARED_BYTES = 384 * 2**20
_OWN_BYTES = 128 * 2**20
_REPORT_SECONDS = 0.4  # the browser goes over the whole page at each report
_REPEAT_SECONDS = 2.0  # or a crowd would keep the server busy with being told to wait
_QUICK_SECONDS = 1.0
_SOON_SECONDS = 2.0  # of work, while the controls and the address wait
_LATEST = "latest result"

Value = TypeVar("Value")

_shared = Cache(_SHARED_BYTES)


def progress_bar() -> DeltaGenerator:
    return st.container(key="progress").empty()


def solved(setup: Setup, bar: DeltaGenerator) -> Result:
    # Also kept here, since it may be too large for the cache, or be pushed out by other visitors.
    latest = st.session_state.get(_LATEST, (None, None))
    if latest[0] != (key := setup.key):
        result = worked_out(Result, key, lambda _, *rest: Result.of(setup, *rest), setup, bar)
        latest = st.session_state[_LATEST] = key, result
    return latest[1]


def solved_if_soon(setup: Setup, bar: DeltaGenerator) -> Result | None:
    """For a run much like the last. None if that was slow, or if this one is, or fails."""
    cache, (_, last) = cache_for(setup), st.session_state.get(_LATEST, (None, None))
    if (ready := cache.get(Result, setup.key)) is not None:
        return ready
    if last is None or last.seconds > _QUICK_SECONDS or setup.is_large:
        return None
    try:
        with on_a_core(_reporter(bar)) as progress:
            return cache.once(Result, setup.key, lambda: _quick_result(setup, progress, cache))
    except FAILURES:
        return None


def _quick_result(setup: Setup, progress: Progress, cache: Cache) -> Result:
    # A helper has neither the visitor's data nor a user's own method.
    is_built_in = setup.own is None and setup.method.estimator.__module__.startswith("wsl_core.")
    if is_built_in and is_crowded() and (result := from_a_helper(partial(Result.of, setup))):
        return result
    return result_here(setup, for_at_most(_SOON_SECONDS, progress), cache)


def result_here(setup: Setup, progress: Progress, cache: Cache) -> Result:
    """Call on a core, with the cache about the setup's data."""
    return Result.of(setup, progress, cache)


def worked_out(
    kind: type[Value],
    key: Hashable,
    work: Callable[[Problem, Progress, Cache], Value],
    setup: Setup,
    bar: DeltaGenerator,
) -> Value:
    """The remembered value of `work`, which is given the problem, and what is known about it."""
    # st.cache_data cannot serve here: it would record every move of the progress bar.
    cache, progress = cache_for(setup), _reporter(bar)
    if (value := cache.get(kind, key)) is not None:
        return value
    # Another visitor may do it meanwhile, which is why the cache is asked again.
    with on_a_core(progress) as in_turn:
        problem = cache.once(Problem, (), setup.data.build)
        if not is_large(problem):
            return cache.once(kind, key, lambda: work(problem, in_turn, cache))
    with with_room_for_a_large_run(progress), on_a_core(progress) as in_turn:
        return cache.once(kind, key, lambda: work(problem, in_turn, cache))


def is_large(problem: Problem) -> bool:
    return len(problem.X) > MAX_SHOWN_ROWS


def cache_for(setup: Setup) -> Cache:
    return cache_of_runs(setup).about(setup.data)


def cache_of_runs(setup: Setup) -> Cache:
    if setup.own is None:
        return _shared
    # A visitor's file, and all made from it, stays theirs.
    return st.session_state.setdefault("own results", Cache(_OWN_BYTES))


def _reporter(bar: DeltaGenerator) -> Progress:
    """Streamlit stops a superseded run at its next call, which makes this the off switch too."""
    since = time.monotonic()  # the first report waits too, so a quick run shows no bar
    last: tuple[float, str] | None = None

    def report(share: float, doing: str) -> None:
        nonlocal since, last
        pause = _REPEAT_SECONDS if (share, doing) == last else _REPORT_SECONDS
        if time.monotonic() >= since + pause:
            bar.progress(min(share, 1.0), doing)
            since, last = time.monotonic(), (share, doing)

    return report
