"""Keeps users' text as text, in charts and in Markdown."""

import html
import re
import textwrap


def shortened(name: str, at_most: int) -> str:
    """A long name loses its middle, since ends tell names apart."""
    if len(name) > at_most:
        return f"{name[: at_most // 2]}…{name[-(at_most // 2 - 1) :]}"
    return name


def wrapped(name: str) -> str:
    return textwrap.fill(name, 12, max_lines=3, placeholder="…")


def in_plotly(name: str, at_most: int) -> str:
    """Plotly reads labels as HTML."""
    return html.escape(shortened(name, at_most), quote=False)


def in_markdown(text: str) -> str:
    # Streamlit finds links, emoji and arrows after undoing the escapes; a word joiner hides them.
    text = re.sub(r"(?<=:)(?=\S)|(?<=www)(?=\.)|(?<=\w)(?=@)|(?<=[-<>])(?=[->=])", "\u2060", text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))


def file_stem(title: str) -> str:
    return "-".join(re.findall(r"\w+", title.lower()))
