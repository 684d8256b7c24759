"""Mounts the player and our other scripts in a Streamlit page. This must stay quick to import."""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st
from streamlit.components import v2
from streamlit.delta_generator import DeltaGenerator

from wsl_core.scenes.player.files import STATIC
from wsl_core.ui.shell.frame import PAGE_STYLES
from wsl_core.ui.shell.undocumented import serve_folder

_LOADER = """
let script;
export default async ({ parentElement, data, setStateValue }) => {
  // This runs from a blob, which has no address for a path to be relative to.
  script ??= await import(location.origin + "%s");
  // The time makes every report a change, even one that repeats the last.
  const report = (value) => setStateValue("report", { value, at: Date.now() });
  const leave = await script.%s(parentElement, data, report);
  // Streamlit can also call this between two runs, when the script is still wanted.
  return () => setTimeout(() => parentElement.isConnected || leave?.());
};
"""
# The page's own copy of its styles may arrive after the player, and the charts would then jump.
_OF_THE_PLAYER = (str(PAGE_STYLES), "player.css")
_OF_A_COURSE = (*_OF_THE_PLAYER, "course/course.css")


def mount(
    script: str,
    data: Any,
    key: str,
    on_report: Callable[[Any], None] | None = None,
    styles: tuple[str, ...] = (),
) -> None:
    """Call "file:function" of the player's folder with an element, `data`, and a way to report.

    It is called again for new data or a new theme, and may return what to do once it is removed.
    page.css hides the element of a `key` that starts with "unseen-".
    """

    def hear() -> None:
        if on_report and (report := st.session_state[key]["report"]):
            on_report(report["value"])

    file, function = script.split(":")
    js = _LOADER % (f"{serve_folder(STATIC)}/{file}", function)
    component = v2.component(function, js=js, css=_css(styles), isolate_styles=False)
    component(data=data, key=key, on_report_change=hear)


@cache
def _css(sheets: tuple[str, ...]) -> str | None:
    if not sheets:
        return None
    return "".join((STATIC / name).read_text("utf-8") for name in ("buttons.css", *sheets))


def show_player(packed_scene: bytes) -> None:
    mount("main.js:mount", packed_scene, "player", styles=_OF_THE_PLAYER)


def show_story(story: dict[str, Any]) -> None:
    mount("course/story.js:mountStory", story, "told", styles=_OF_A_COURSE)


def show_worked(example: dict[str, Any], on_edit: Callable[[Any], None]) -> None:
    mount("course/worked.js:mountWorked", example, "worked", on_edit, _OF_A_COURSE)


def show_placeholder() -> DeltaGenerator:
    """A sketch of the player, which page.css hides once the page has the real one."""
    slot = st.container(key="placeholder").empty()
    slot.html(sketch("Getting the run ready…"))
    return slot


def sketch(saying: str) -> str:
    return f'<div class="dl-placeholder" role="status">{saying}</div>'
