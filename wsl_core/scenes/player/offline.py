"""A run as one HTML file that plays without a server."""

import base64
import html
import json
import posixpath
import re
from string import Template
from typing import Any

from wsl_core.scenes.player.files import STATIC

_PAGE = Template((STATIC.parent / "offline.html").read_text(encoding="utf-8"))


def replay(
    title: str, facts: str, packed_scene: bytes, places: dict[str, Any] | None = None
) -> bytes:
    """`places` are those of the run's neighbourhood map."""
    return _PAGE.substitute(
        title=html.escape(title),
        facts=html.escape(facts),
        css=(STATIC / "player.css").read_text(encoding="utf-8"),
        imports=json.dumps({"imports": _modules()}),
        places=json.dumps(places),
        scene=_base64(packed_scene),
    ).encode()


def _modules() -> dict[str, str]:
    """A module in a data: URL has no folder, so imports go by names in an import map."""
    modules = {}
    for path in sorted(STATIC.rglob("*.js")):
        name = f"player/{path.relative_to(STATIC).as_posix()}"
        source = _with_mapped_imports(path.read_text(encoding="utf-8"), posixpath.dirname(name))
        modules[name] = f"data:text/javascript;charset=utf-8;base64,{_base64(source.encode())}"
    return modules


def _with_mapped_imports(source: str, folder: str) -> str:
    return re.sub(r'(?<=from ")\.[^"]+', lambda m: posixpath.normpath(f"{folder}/{m[0]}"), source)


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
