"""Writes the settings' tables of docs/links.md. Run this module after a change to a setting."""

from collections.abc import Iterable
from pathlib import Path

from wsl_core import registry
from wsl_core.core.settings import AUTO, Choice, Control, Count, LogSlider, Setting, Slider, Switch
from wsl_core.setups import SETUPS

PAGE = Path(__file__).parents[1] / "docs" / "links.md"
MARKER = "<!-- `python -m tools.link_tables` writes the rest of this page. -->\n"


def tables() -> str:
    lines = []
    for kind in SETUPS.values():
        methods = registry.methods(kind.problem)
        lines += ["", f"## /{kind.page}", ""]
        lines += [f"`{kind.prefix}_method` is one of: {', '.join(methods)}."]
        lines += _table("The data", kind.prefix, kind.data_settings)
        for name, method in methods.items():
            if method.settings:
                lines += _table(name, kind.prefix, method.settings)
    return "\n".join(lines) + "\n"


def _table(title: str, prefix: str, settings: Iterable[Setting]) -> list[str]:
    rows = [
        f"| `{prefix}_{each.key}` | {each.control.label} | {_values(each.control)} "
        f"| {each.control.default or _default_if_blank(each.control)} |"
        for each in settings
    ]
    heading = ["| parameter | control | values | default |", "| --- | --- | --- | --- |"]
    return ["", f"### {title}", "", *heading, *rows]


def _default_if_blank(control: Control) -> str:
    return "depends on the data" if control.default == "" else "0"


def _values(control: Control) -> str:
    if isinstance(control, Choice):
        return ", ".join(control.values) or "depend on the data"
    if isinstance(control, Switch):
        return "0, 1"
    if isinstance(control, Slider):
        return f"{control.limits[0]} to {control.limits[1]}"
    if isinstance(control, Count):
        return f"{control.values[0]} to {control.values[-1]} ‡"
    if isinstance(control, LogSlider):
        numbers = [value for value in control.values if value != AUTO]
        span = f"{numbers[0]} to {numbers[-1]} †"
        return f"auto, {span}" if AUTO in control.values else span
    return "a word"


if __name__ == "__main__":
    written = PAGE.read_text(encoding="utf-8").partition(MARKER)[0]
    PAGE.write_text(written + MARKER + tables(), encoding="utf-8")
