"""The home page's links to the methods that the command was given."""

import sys

import streamlit as st

from wsl_core.core import text


def show_requested_methods() -> None:
    # Only a loaded registry can have any, and the home page should not wait for it to load.
    if not getattr(sys.modules.get("wsl_core.registry"), "requested", None):
        return
    from wsl_core.registry import requested
    from wsl_core.setups import SETUPS

    for name, kinds in requested.items():
        for setup in (SETUPS[kind.name] for kind in kinds):
            st.page_link(
                f"pages/{setup.page}.py",
                label=f"**Play {text.in_markdown(name)}: {setup.problem.name} →**",
                query_params={f"{setup.prefix}_method": name},
            )
