"""What we use of Streamlit without its promise. Browser tests run each part."""

import re
from pathlib import Path

import streamlit

from tests.ui.app import ROOT

UI = ROOT / "wsl_core" / "ui"


def files_with(pattern, *suffixes):
    paths = [path for suffix in suffixes for path in UI.rglob(f"*.{suffix}")]
    return {path.name for path in paths if re.search(pattern, path.read_text("utf-8"))}


def test_streamlits_insides_are_used_in_one_place_each():
    assert files_with(r"streamlit\.(runtime|web|proto)|declare_component", "py") == {
        "undocumented.py"
    }
    assert files_with(r"data-testid|\.stApp", "py", "js", "css") == {"page.css"}


def test_nothing_makes_streamlit_write_the_address():
    assert not files_with(r'"query-params"|query_params\[.*\] =|switch_page\(', "py")


def test_streamlit_still_has_every_element_that_we_style():
    scripts = (Path(streamlit.__file__).parent / "static").rglob("*.js")
    known = {
        name for path in scripts for name in re.findall(rb"\bst[A-Z][\w-]+", path.read_bytes())
    }
    styled = re.findall(rb'data-testid="([\w-]+)"', (UI / "shell/assets/page.css").read_bytes())
    assert styled and set(styled) <= known


def test_no_style_makes_the_browser_search_the_player_at_each_change():
    holders = r'(^|body|html|:root|"stApp\w*"\]|"stMain\w*"\]|\.st-key-player)(:not\()?:has\('
    assert not files_with(f"(?m){holders}", "css")
    assert not files_with(r'\[class\*="[^"]*"\] [^{]', "css")
