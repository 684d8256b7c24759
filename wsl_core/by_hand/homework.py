"""Homework for one student: a sheet to work by hand, its key, and a notebook."""

import json
import re
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt

from wsl_core.by_hand.example import Example
from wsl_core.by_hand.slides import written

_TEMPLATES = Environment(
    loader=PackageLoader("wsl_core.by_hand"), autoescape=True, undefined=StrictUndefined
)
_SOLUTION = re.compile(r"(?ms)^( *)# Your code starts here\.\n.*?# Your code ends here\.")


@lru_cache(maxsize=2)  # a sheet and its key share the search
def example_for(kind: type[Example], seed: int) -> Example:
    """The first that this seed draws on which a calculator cannot be misled by a tie."""
    rng = np.random.default_rng(seed)
    while True:
        example = kind.drawn(rng)
        if len(np.unique(example.X, axis=0)) == len(example.X) and example.is_worth_setting:
            return example


def sheet(kind: type[Example], seed: int, is_key: bool = False) -> str:
    """One page of HTML to print."""
    example = example_for(kind, seed)  # type: ignore[arg-type]  # a class is hashable
    slides = {slide.name: slide for slide in example.slides}
    return _TEMPLATES.get_template("sheet.html").render(
        paper=kind.paper,
        seed=seed,
        is_key=is_key,
        points=[list(map(written, point)) for point in example.X],
        weak=example.weak_in_words,
        exercises=[(task, slides[name]) for name, task in example.exercises.items()],
    )


def notebook(kind: type[Example], is_solved: bool = False) -> str:
    """Of templates/PAPER.md, in which each block of Python is a cell."""
    source = (Path(__file__).parent / "templates" / f"{kind.paper}.md").read_text(encoding="utf-8")
    if not is_solved:
        source = _SOLUTION.sub(r"\1raise NotImplementedError  # put your code here", source)
    lines = source.splitlines()
    cells: list[dict[str, Any]] = []
    for token in MarkdownIt().parse(source):
        cell: dict[str, Any] = {"id": f"cell-{len(cells)}", "metadata": {}}
        if token.type == "fence":
            cell |= {"cell_type": "code", "outputs": [], "execution_count": None}
            cells.append(cell | {"source": token.content.rstrip()})
        elif token.level == 0 and token.map:
            text = "\n".join(lines[slice(*token.map)])
            cells.append(cell | {"cell_type": "markdown", "source": text})
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    whole = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}, "cells": cells}
    return json.dumps(whole, indent=1, ensure_ascii=False) + "\n"
