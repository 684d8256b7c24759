"""A visitor's background work."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import streamlit as st

from wsl_core.core.progress import Progress
from wsl_core.runtime.cache import Cache
from wsl_core.runtime.job import Job

_WATCHED_SECONDS = 6.0
_SHARED_BYTES = 192 * 2**20
_OWN_BYTES = 48 * 2**20

_shared = Cache(_SHARED_BYTES)


def kept_for(own: Hashable) -> Cache:
    """Where finished work waits. That on a visitor's `own` data stays in their session."""
    if own is None:
        return _shared
    subject, kept = st.session_state.get("own finished work", (None, None))
    if subject != own:
        kept = Cache(_OWN_BYTES)
        st.session_state["own finished work"] = own, kept
    return kept


def job_for(
    slot: str,
    work: Callable[[Any, Progress], Any],
    tasks: Sequence[Hashable],
    own: Hashable,
    patience: float = _WATCHED_SECONDS,
    **options: Any,
) -> Job:
    """Not started. It stops soon after the last look at it; see `look_again`."""
    job = st.session_state.get(slot)
    if job is None or job.tasks != tuple(dict.fromkeys(tasks)):
        drop_job(slot)
        job = st.session_state[slot] = Job(work, tasks, kept_for(own), patience, **options)
    return job


def drop_job(slot: str) -> None:
    if (job := st.session_state.pop(slot, None)) is not None:
        job.stop()
