"""Shows how a visitor's file was read, and lets them correct each guess."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from wsl_core.core import text
from wsl_core.core.words import capital
from wsl_core.data.dataset import Dataset
from wsl_core.data.files.errors import BadFile, Option, Question, worded
from wsl_core.data.files.guessing.hints import Hints
from wsl_core.data.files.guessing.roles import Roles
from wsl_core.data.files.opening import content_of, read_sheet
from wsl_core.data.files.reader import interpret, read_features_file
from wsl_core.data.files.sheet import Sheet, quoted
from wsl_core.setups.setup import Setup
from wsl_core.ui.controls.how_saved import SAVING_LABELS, in_controls, saving_controls
from wsl_core.ui.controls.widgets import Controls
from wsl_core.ui.shell.kept import last_made
from wsl_core.ui.shell.stored import StoredWork

_PREVIEW_ROWS = 4
_PREVIEW_HEIGHT = 248  # fixed, since a table that grows taller leaves its new rows undrawn
_FEATURES, _LAST_READ = "uploaded features", "own file's last reading"
_LAST_KEPT = "own file's stored columns"
# By the argument of `read_data`, which is also the control's key, except as in _KEYS.
_LABELS = SAVING_LABELS | {
    "labels": "Label columns",
    "task": "They hold",
    "truth": "Truth column",
    "positive": "Positive mark",
    "classes": "Class names",
    "ignore": "Ignore",
    "numbers": "Read as numbers",
    "categories": "Read as categories",
    "text": "Read as free text",
    "group": "Group column",
    "item": "Item column",
    "annotator": "Annotator columns",
    "features": "Features file",
}
_KEYS = {"task": "holds", "positive": "mark", "classes": "class_names", "features": "features_file"}
_CONTROLS = [_KEYS.get(option, option) for option in _LABELS]


def read_own_file(
    controls: Controls, kind: type[Setup], name: str, content: bytes, folder: Mapping[str, Path]
) -> tuple[Dataset, dict[str, Any]]:
    """The data set, and the arguments with which `read_data` gives the same."""
    adviser = in_controls({n: _LABELS[n] for n in _LABELS if kind.has_marks or n != "positive"})
    summary = st.empty()
    title = text.in_markdown(f"How {name} was read: check the columns, or correct them")
    digest = _digest(content)
    record = StoredWork.named(f"{controls.prefix} columns {digest.hex()[:20]}")
    try:
        with st.expander(title, key="how it was read"), _columns_kept(controls, record):
            dataset, arguments = _read(controls, kind, content, digest, folder)
    except Question as question:
        with summary.container():
            _ask(controls, kind, question)
        raise BadFile(question.message.fact) from None
    except BadFile as error:
        raise BadFile(worded(error, adviser)) from None
    finally:
        record.keep("columns")
    notes = [worded(note, adviser) for note in dataset.notes]
    if dataset.task == "full":
        notes.append("The file is fully labelled, so the sidebar's settings hide its labels again.")
    summary.caption(text.in_markdown(" ".join(notes)))
    return dataset, arguments


def forget_columns() -> None:
    """Delete what the browser keeps of how the last file was read."""
    if _LAST_KEPT in st.session_state:
        st.session_state[_LAST_KEPT][0].delete()


@contextmanager
def _columns_kept(controls: Controls, record: StoredWork) -> Iterator[None]:
    """Around the controls: sets them as the browser has them, and stores each change."""
    memory, stored = controls.memory, record.get("columns")
    last, agreed = st.session_state.get(_LAST_KEPT, (None, {}))
    is_new = last is not record or controls.name("labels") not in st.session_state
    is_linked = any(key in memory.linked for key in _CONTROLS)
    if stored is not None and (is_new or stored != agreed):
        controls.move({key: stored.get(key) for key in _CONTROLS})
        agreed = stored
    elif is_new:
        agreed = {}
    try:
        yield
    finally:
        if "header" in memory.shown:  # or else the run was cut short
            shown = agreed | {key: memory.shown[key] for key in _CONTROLS if key in memory.shown}
            if (chosen := {key: value for key, value in shown.items() if value}) != agreed:
                record.put("columns", chosen, yields=is_new and not is_linked)
            st.session_state[_LAST_KEPT] = record, chosen


def _read(
    controls: Controls, kind: type[Setup], content: bytes, digest: bytes, folder: Mapping[str, Path]
) -> tuple[Dataset, dict[str, Any]]:
    def draw(label: str, key: str, choices: Sequence[str] | None, help: str) -> Any:
        if choices is None:
            return controls.text(label, key, help)
        return controls.choice(label, key, choices, None, help)

    def sheet_as(saved: dict[str, Any]) -> Sheet:
        return last_made(
            "own file's sheet", (digest, *saved.values()), lambda: read_sheet(content, **saved)
        )

    _restore_corrections(controls, sheet_as)
    preview, corrections, beside = st.container(), st.container(), st.container()
    saved = saving_controls(draw)
    decimal = saved.pop("decimal")
    sheet = sheet_as(saved)
    st.session_state[_LAST_READ] = saved, list(sheet.columns)
    with beside:
        second_name, second = _features_file(controls, sheet, folder)
    second_digest, features = None, None
    if second is not None:
        second_digest = _digest(second)
        features = last_made(
            "own file's features", second_digest, lambda: read_features_file(second)
        )
    with corrections:
        hints = replace(_hint_controls(controls, kind, sheet, features), decimal=decimal)
    roles = None
    try:
        hints, dataset = last_made(
            "own file's data",
            (digest, *saved.values(), second_digest, hints, controls.prefix),
            lambda: _dataset_for(kind, sheet, hints, features),
        )
        sheet, roles = dataset.sheet, dataset.roles
    finally:  # the cells help most when something is wrong
        preview.dataframe(_preview(sheet, roles), hide_index=True, height=_PREVIEW_HEIGHT)
    return dataset, asdict(hints) | saved | {"features": second_name}


def _restore_corrections(controls: Controls, sheet_as: Callable[[dict[str, Any]], Sheet]) -> None:
    """Between two uploads the controls are not drawn, and Streamlit forgets their values."""
    forgotten = [key for key in _CONTROLS if controls.name(key) not in st.session_state]
    if "labels" in forgotten and _LAST_READ in st.session_state:
        saved, columns = st.session_state[_LAST_READ]
        with suppress(BadFile):
            if set(sheet_as(saved).columns) == set(columns):
                controls.restore(forgotten)


def _digest(content: bytes) -> bytes:
    return hashlib.blake2b(content).digest()


def _dataset_for(
    kind: type[Setup], sheet: Sheet, hints: Hints, features: Sheet | None
) -> tuple[Hints, Dataset]:
    dataset = interpret(sheet, hints, features)
    if dataset.task in kind.tasks.values() or dataset.roles is None:
        return hints, dataset
    name = dataset.roles.labels[0]
    if dataset.task == "partial":
        raise BadFile(
            f"Column {quoted(name)} holds candidates, or classes with gaps. Choose it on the "
            "Partial labels page.",
            Option("name the mark of a positive", "positive"),
        )
    if "" in sheet[name].keys:
        raise BadFile(
            f"Column {quoted(name)} holds marks. Choose it on the Positive and unlabelled page."
        )
    # Here, 1 and 0 can only be two classes.
    hints = replace(hints, labels=dataset.roles.labels, task="full")
    return hints, interpret(sheet, hints, features)


def _ask(controls: Controls, kind: type[Setup], question: Question) -> None:
    """A button for each answer, over the file's first rows."""
    tasks = {task: shown for shown, task in kind.tasks.items()}
    with st.container(horizontal=True):
        for purpose, name, value in question.message.options:
            label = capital(purpose)
            if name == "task":
                value = tasks[value]
            elif name == "labels" and isinstance(value, str):
                label, value = value, [value]
            change = {_KEYS.get(name, name): value}
            st.button(text.in_markdown(label), on_click=controls.change, args=[change])
    sheet = st.session_state["own file's sheet"][1]
    top = sheet.take(np.arange(min(len(sheet), _PREVIEW_ROWS)))
    st.dataframe({name: top.texts(name) for name in top.columns}, hide_index=True)


def _preview(sheet: Sheet, roles: Roles | None) -> pd.DataFrame:
    top = sheet.take(np.arange(min(len(sheet), _PREVIEW_ROWS)))
    rows = [[name, roles.of(name) if roles else "", *top.texts(name)] for name in top.columns]
    if roles:
        # With hundreds of features, the columns that need a look must not be at the bottom.
        rows.sort(key=lambda row: (row[0] not in roles.labels, row[0] in roles.features))
    numbers = [f"row {number}" for number in top.row_numbers]
    table = pd.DataFrame(rows, columns=["column", "role", *numbers])
    return table if roles else table.drop(columns="role")


def _hint_controls(
    controls: Controls, kind: type[Setup], sheet: Sheet, features: Sheet | None
) -> Hints:
    own = list(sheet.columns)
    both = list(sheet.columns | (features.columns if features else {}))
    places = iter([*st.columns(4 if kind.has_marks else 3), *st.columns(4), *st.columns(4)])

    def several(option: str, names: list[str], help: str) -> tuple[str, ...]:
        with next(places):
            return controls.several(_LABELS[option], option, names, help)

    def one(option: str, choices: list[str], help: str) -> Any:
        with next(places):
            return controls.choice(_LABELS[option], _KEYS.get(option, option), choices, None, help)

    labels = several("labels", own, "One column; or one 0/1 column for each class.")
    help = "True classes are hidden again, as those of a bundled set are."
    task = kind.tasks.get(one("task", list(kind.tasks), help))
    help = "Used only for scoring. One is guessed only if its name leaves no doubt."
    truth, positive = one("truth", both, help), None
    if kind.has_marks:
        with next(places):
            help = "The value that marks a labelled positive. Every other is unlabelled."
            positive = controls.text(_LABELS["positive"], _KEYS["positive"], help)
    hints = Hints(
        labels=labels,
        task=task,
        positive=positive,
        truth=truth,
        ignore=several("ignore", both, "These columns are not features."),
        numbers=several("numbers", both, "Numeric features, even if they look like identifiers."),
        categories=several("categories", both, "Features with one category for each value."),
        text=several("text", both, "Sentences to learn from, by their words and letters."),
        group=one("group", both, "Such as the customer. Its rows are held out together."),
        item=one("item", own, "Says which thing a row is about. Its rows count as one."),
        annotator=several("annotator", own, "Says who answered; or one column for each annotator."),
    )
    with next(places):
        help = "All of them. Any sign may then stand between two, and any other value is no label."
        return replace(hints, classes=controls.names(_LABELS["classes"], _KEYS["classes"], help))


def _features_file(
    controls: Controls, sheet: Sheet, folder: Mapping[str, Path]
) -> tuple[str | None, bytes | None]:
    """Its name and content. An upload is kept for as long as the first file has these columns."""
    columns = _digest(repr(sorted(sheet.columns)).encode()).hex()[:16]
    key, help = f"{controls.prefix}:features of {columns}", "One row of features for each item."

    def keep() -> None:
        file = st.session_state[key]
        st.session_state[_FEATURES] = file and (columns, file.name, file.getvalue())

    upload = st.file_uploader(_LABELS["features"], key=key, on_change=keep, help=help)
    chosen = None
    if folder:
        label = "Or features from the data folder"
        chosen = controls.choice(label, _KEYS["features"], list(folder), None, help)
    kept = st.session_state.get(_FEATURES)
    if kept and kept[0] == columns:
        if upload is None:  # the widget forgot it, while it was not drawn
            label = text.in_markdown(f"Stop using {kept[1]}")
            st.button(label, on_click=st.session_state.pop, args=[_FEATURES])
        return kept[1], kept[2]
    return (folder[chosen].name, content_of(folder[chosen])) if chosen else (None, None)
