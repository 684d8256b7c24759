"""Runs a page without a browser."""

import json
import zlib
from pathlib import Path

from streamlit.components.v2.component_manager import BidiComponentManager
from streamlit.testing.v1 import AppTest

from wsl_core import setups
from wsl_core.ui.controls import settings_file
from wsl_core.ui.controls.positions import Memory

SETUPS = {kind.prefix: kind for kind in setups.SETUPS.values()}
ROOT = Path(__file__).parents[2]
PAGES = {"pl": "partial_labels", "pu": "positive_unlabelled"}

# Each AppTest would search every installed package for components. Ours are not found that way.
BidiComponentManager.discover_and_register_components = lambda *_, **__: None


def opened(page, state=(), **settings):
    return page_at(
        PAGES[page], state, **{f"{page}_{key}": value for key, value in settings.items()}
    )


def loading(page, content):
    return opened(
        page,
        {
            f"{page}:memory": Memory(
                loading=settings_file.loads(PAGES[page], content), is_from_file=True
            )
        },
    )


def page_at(name, state=(), **parameters):
    app = AppTest.from_file(ROOT / "pages" / f"{name}.py", default_timeout=120)
    for key, value in parameters.items():
        app.query_params[key] = value if isinstance(value, list) else str(value)
    for key, value in dict(state).items():
        app.session_state[key] = value
    app.run()
    assert not app.exception
    return app


def scene_of(app):
    player = next(each.proto for each in app.get("bidi_component") if each.proto.bytes)
    body = zlib.decompress(player.bytes[16:])
    return json.loads(body[4 : 4 + int.from_bytes(body[:4], "little")])


def watch(app, slot):
    """Do as a browser does, which keeps asking until the page's background work has ended."""
    job = app.session_state[slot]
    while not job.is_complete:
        job.start()
        job.wait(1)
        job.finished()
    app.run()
    assert not app.exception
    return app


def run_of(app):
    (slot,) = [key for prefix in PAGES if (key := f"{prefix}:last good run") in app.session_state]
    return app.session_state[slot].result.run


def widgets_of(app):
    kinds = [
        "slider",
        "select_slider",
        "selectbox",
        "multiselect",
        "radio",
        "number_input",
        "text_input",
        "toggle",
    ]
    return [widget for kind in kinds for widget in getattr(app, kind)]


def text_of(elements):
    """As a reader sees it, without Markdown's escapes."""
    return " ".join(element.value for element in elements).replace("\\", "").replace("\u2060", "")
