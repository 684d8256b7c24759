"""The rows that the browser asks about, for a review or an audit, and the answers on offer."""

import re
import string
from collections.abc import Sequence
from typing import Any

from wsl_core.audit.sheet import telling_columns
from wsl_core.core.text import shortened
from wsl_core.core.words import capital
from wsl_core.data.answers_file import ANOTHER_CLASS, CANNOT_TELL, OTHER_ANSWERS
from wsl_core.data.files.numerals import looks_numeric
from wsl_core.runs.problem import Problem
from wsl_core.runs.run import Run
from wsl_core.scenes.charts.contents import pictures_of
from wsl_core.ui.component import mount
from wsl_core.ui.shell.stored import StoredWork

_MOST_COLUMNS, _MOST_CELLS, _LONGEST_NAME = 200, 6000, 40
_LONG_DECIMALS = re.compile(r"(?<=\.\d{4})\d+")
_KEYS = "123456789" + string.ascii_lowercase
_PLAIN_MARKS = {"true", "t", "yes", "y", "x", "p", "pos", "positive"}


def ask(
    run: Run,
    rows: Sequence[int],
    record: StoredWork,
    topic: str,
    size: int | None = None,
    picked: int | None = None,
    why: str = "",
) -> None:
    """The browser gets enough `rows` to go on without the server. Only an audit has a `size`."""
    problem = run.problem
    words = dict(enumerate(class_words(problem)))
    keys = dict(enumerate(_keys(problem)))
    if problem.seeks_positives:
        words = {1: words[1], 0: words[0]}
    if size:
        others = [CANNOT_TELL] if problem.seeks_positives else [ANOTHER_CLASS, CANNOT_TELL]
        words |= {label: capital(OTHER_ANSWERS[label]) for label in others}
        keys |= {ANOTHER_CLASS: "-", CANNOT_TELL: "?"}
    questions = {
        "record": record.name,
        "topic": topic,
        "keeper": "audit" if size else "page",
        "cards": _cards(run, rows),
        "choices": [{"label": n, "words": words[n], "key": keys.get(n, "")} for n in words],
        "size": size,
        "picked": picked,
        "why": why,
    }
    key = f"questions-{'audit' if size else 'review'}"
    mount("page/asking.js:ask", questions, key, styles=("page/asking.css",))


def class_words(problem: Problem) -> list[str]:
    """What each class's button says. A bare 0 or 1 would say nothing."""
    names = problem.split.class_names
    if not problem.seeks_positives:
        return [f"Class {name}" if looks_numeric(name) else name for name in names]
    if names[1].lower() in _PLAIN_MARKS or set(names) <= {"0", "1", "-1", "+1", "not 1.0", "1.0"}:
        return ["No, negative", "Yes, positive"]
    return [f"No, {names[0]}", f"Yes, {names[1]}"]


def _keys(problem: Problem) -> Sequence[str]:
    if problem.seeks_positives:
        return "ny"
    own = [name.lower() for name in problem.split.class_names]
    are_keys = len(set(own)) == len(own) and set(own) <= {"0", *_KEYS}
    return own if are_keys else _KEYS


def _cards(run: Run, rows: Sequence[int]) -> list[dict[str, Any]]:
    split, pictures = run.problem.split, pictures_of(run)
    names = telling_columns(split)[:_MOST_COLUMNS]
    rows = list(rows[: _MOST_CELLS // max(len(names), 40)])
    sheet = split.dataset.sheet.take(split.rows[rows])
    columns = {name: sheet.texts(name).tolist() for name in names}
    if split.dataset.roles is None:  # generated numbers have sixteen digits
        columns = {n: [_LONG_DECIMALS.sub("", cell) for cell in columns[n]] for n in names}
    # A crowd's file has many rows for an item, and the number of the first would say nothing.
    item = split.dataset.roles.item if split.dataset.roles else None
    subjects = [f"row {number}" for number in sheet.row_numbers]
    if item in columns:
        subjects = [f"item {shortened(name, _LONGEST_NAME)}" for name in columns[item]]
    title = "Is {} positive?" if run.problem.seeks_positives else "What is {}?"
    cards = []
    for n, row in enumerate(rows):
        cells, picture = [(name, texts[n]) for name, texts in columns.items()], None
        if pictures and (place := run.place_of_row[row]) >= 0:
            picture = pictures[0][place].tolist()
            cells = [cell for cell in cells if not cell[0].lower().startswith(("pixel", "px"))]
        truth = None if split.truth is None or split.truth[row] < 0 else int(split.truth[row])
        if truth is not None and truth >= len(split.class_names):
            truth = ANOTHER_CLASS
        card = {"row": row, "title": title.format(subjects[n]), "cells": cells}
        cards.append(card | {"picture": picture, "truth": truth})
    return cards
