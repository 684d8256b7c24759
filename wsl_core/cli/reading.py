"""Reads the command's files, and words the reader's advice as the command's options."""

import shlex
from argparse import Namespace
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from inspect import signature
from pathlib import Path

import pandas as pd

from wsl_core.cli.messages import progress_shown, say
from wsl_core.data.answers_file import read_answers
from wsl_core.data.dataset import Dataset
from wsl_core.data.files.errors import Adviser, Option, Question, worded
from wsl_core.data.files.notes import far_rows_warning, notes_on_second_file
from wsl_core.data.files.opening import read_sheet
from wsl_core.data.files.reader import read_data
from wsl_core.data.files.sheet import Sheet, listed
from wsl_core.runs.problem import Problem

_OPTIONS = list(signature(read_data).parameters)[1:]  # all but the file
_SAVING = ("sheet", "header", "encoding", "separator", "decimal")
_HELP = "`disambig label --help` lists the options that correct how a file is read."


def read_first(arguments: Namespace) -> Dataset:
    flags = {name: f"--{name}" for name in _OPTIONS}
    with naming(arguments.file, flags), progress_shown() as progress:
        progress(0, "Reading")
        dataset = read_data(arguments.file, **{name: getattr(arguments, name) for name in flags})
    say(*(worded(note, _in_flags(flags)) for note in dataset.notes))
    if len(dataset.features.columns):
        say(f"Features: {listed(list(dataset.features))}.")
    return dataset


def read_second(arguments: Namespace, dataset: Dataset) -> tuple[Sheet, pd.DataFrame]:
    """The file to predict, and its features."""
    file, flags = arguments.predict, {name: f"--predict-{name}" for name in _SAVING}
    saved = {name: getattr(arguments, f"predict_{name}") for name in _SAVING}
    saved["encoding"] = saved["encoding"] or arguments.encoding
    decimal = saved.pop("decimal")
    with naming(file, flags):
        sheet = read_sheet(file, **saved)
        features = dataset.features_of(sheet, decimal)
    notes = notes_on_second_file(dataset, sheet, features)
    say(*(f"{file}: {worded(note, _in_flags(flags))}" for note in notes))
    if warning := far_rows_warning(dataset, sheet, features):
        say(f"Warning: {file}: {warning}")
    return sheet, features


def read_answers_file(file: Path, problem: Problem) -> dict[int, int]:
    with naming(file, {}):
        return read_answers(file, problem.split, problem.seeks_positives)


@contextmanager
def naming(file: Path, flags: Mapping[str, str]) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        more = f"\n{_HELP}" if flags and not isinstance(error, Question) else ""
        said = worded(error, _in_flags(flags), between="\n  ")
        raise ValueError(f"{file}: {said}{more}") from error


def _in_flags(flags: Mapping[str, str]) -> Adviser:
    def advice(option: Option) -> str | None:
        if (flag := flags.get(option.name)) is None:
            return None
        if option.value is None:
            return f"To {option.purpose}, use {flag}."
        values = option.value if isinstance(option.value, list) else [str(option.value)]
        if not any("," in value for value in values):
            values = [",".join(values)]
        # Only after an equals sign can a value start with a minus.
        given = [f"{flag}{'=' if v.startswith('-') else ' '}{shlex.quote(v)}" for v in values]
        return f"To {option.purpose}, add: {' '.join(given)}"

    return advice
