"""Pages that play without a server: a run as one file, and the front of a course."""

import base64
import html
import json
import posixpath
import re
from string import Template
from typing import Any

from wsl_core.scenes.player.files import STATIC

COURSE_MARK = "Disambiguation Lab course"


def replay(
    title: str, facts: str, packed_scene: bytes, places: dict[str, Any] | None = None
) -> bytes:
    """`places` are those of the run's neighbourhood map."""
    return _page(
        "offline.html",
        title=html.escape(title),
        facts=html.escape(facts),
        places=json.dumps(places),
        scene=_base64(packed_scene),
    )


def course_page(lessons: list[dict[str, Any]], credits: str) -> bytes:
    # No text of a lesson's can then end the script that holds it.
    held = json.dumps(lessons, separators=(",", ":")).replace("<", "\\u003c")
    return _page("course.html", lessons=held, mark=COURSE_MARK, credits=html.escape(credits))


def _page(template: str, **fields: str) -> bytes:
    sheets = ["../offline.css", "buttons.css", "player.css", "course/course.css"]
    css = "".join((STATIC / sheet).read_text(encoding="utf-8") for sheet in sheets)
    page = Template((STATIC.parent / template).read_text(encoding="utf-8"))
    return page.substitute(fields, css=css, imports=json.dumps({"imports": _modules()})).encode()


def _modules() -> dict[str, str]:
    """A module in a data: URL has no folder, so imports go by names in an import map."""
    modules = {}
    for path in sorted(set(STATIC.rglob("*.js")) - set(STATIC.glob("page/*"))):
        name = f"player/{path.relative_to(STATIC).as_posix()}"
        source = _with_mapped_imports(path.read_text(encoding="utf-8"), posixpath.dirname(name))
        modules[name] = f"data:text/javascript;charset=utf-8;base64,{_base64(source.encode())}"
    return modules


def _with_mapped_imports(source: str, folder: str) -> str:
    return re.sub(r'(?<=from ")\.[^"]+', lambda m: posixpath.normpath(f"{folder}/{m[0]}"), source)


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
