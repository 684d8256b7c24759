"""What every page has around it. This must stay quick to import."""

import warnings
from pathlib import Path

import streamlit as st

ASSETS = Path(__file__).parent / "assets"
PAGE_STYLES = ASSETS / "page.css"


def set_up_page() -> None:
    # An emoji or a Material icon as the tab's icon would be fetched from another host.
    st.set_page_config(page_icon=str(ASSETS / "icon.svg"), layout="wide")
    st.html(PAGE_STYLES)
    # The pages show each fit's warnings, so the server's log need not repeat them.
    warnings.filterwarnings("ignore", category=UserWarning, module=r"wsl_core\.")
