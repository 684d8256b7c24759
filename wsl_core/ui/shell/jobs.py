"""A visitor's background work."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import streamlit as st

from wsl_core.core.progress import Progress
from wsl_core.runtime.job import Job
from wsl_core.ui.shell.kept import kept_for

_WATCHED_SECONDS = 6.0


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
