"""An experiment's finished trials, as they are stored and as a table."""

from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from wsl_core.runs.problem import Scores
from wsl_core.studies.measures import MEASURES
from wsl_core.studies.study import Study

# What the trials in one t-test have in common.
CASE = ["data", "family", "varied", "value"]


class Entry(NamedTuple):
    data: str
    family: str  # what stays fixed, such as "r = 1"
    varied: str  # "" if nothing is
    value: float
    repeat: int
    method: str


class Record(NamedTuple):
    entry: Entry
    scores: Scores
    failure: str | None = None


def as_table(records: Iterable[Record]) -> pd.DataFrame:
    """A row for each trial. A measure that was not taken is NaN."""
    rows = [each.entry._asdict() | each.scores | {"failure": each.failure} for each in records]
    table = pd.DataFrame(rows, columns=[*Entry._fields, *MEASURES, "failure"])
    return table.astype(dict.fromkeys(MEASURES, float))


def as_study(table: pd.DataFrame) -> Study:
    """Of one family, whose varied setting is then its axis, or of several."""
    columns = {"family": "family", "value": "value"}
    if table["family"].nunique() == 1:
        columns = {"value": varied} if (varied := table["varied"].iloc[0]) else {}
    axes = {name: sorted(table[column].unique().tolist()) for column, name in columns.items()}
    # The setting "prior" must not take the place of the measure.
    axes = {f"true {name}" if name in MEASURES else name: values for name, values in axes.items()}
    return Study(table.rename(columns=dict(zip(columns, axes, strict=True))), axes, list(axes))
