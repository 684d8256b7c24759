"""Where runs and other finished work are remembered."""

from collections.abc import Hashable

import streamlit as st

from wsl_core.runtime.cache import Cache

_SHARED_BYTES = 512 * 2**20
_OWN_BYTES = 128 * 2**20

shared = Cache(_SHARED_BYTES)


def kept_for(own: Hashable) -> Cache:
    """All that is made from a visitor's `own` data stays in their session, and goes with it."""
    if own is None:
        return shared
    subject, kept = st.session_state.get("own finished work", (None, None))
    if subject != own:
        kept = Cache(_OWN_BYTES)
        st.session_state["own finished work"] = own, kept
    return kept
