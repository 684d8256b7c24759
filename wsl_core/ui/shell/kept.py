"""Where runs and other finished work are remembered."""

from collections.abc import Callable, Hashable
from typing import TypeVar

import streamlit as st

from wsl_core.runtime.cache import Cache

Value = TypeVar("Value")

_SHARED_BYTES = 512 * 2**20
_OWN_BYTES = 128 * 2**20

shared = Cache(_SHARED_BYTES)


def kept_for(own: Hashable) -> Cache:
    """All that is made from a visitor's `own` data stays in their session, and goes with it."""
    return shared if own is None else last_made("own finished work", own, lambda: Cache(_OWN_BYTES))


def last_made(slot: str, subject: object, make: Callable[[], Value]) -> Value:
    """Kept in this visitor's session, for as long as the slot is asked for the same subject."""
    if slot not in st.session_state or st.session_state[slot][0] != subject:
        st.session_state[slot] = subject, make()
    return st.session_state[slot][1]
