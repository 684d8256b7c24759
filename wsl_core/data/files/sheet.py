"""A file's cells, before any of them is given a meaning."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wsl_core.core.arrays import Ints, evenly_spaced
from wsl_core.data.files.column import Column
from wsl_core.data.files.errors import BadFile, Option
from wsl_core.data.files.numerals import proven_marks
from wsl_core.data.files.spelling import as_text, folded, letters, tidy

_MOST_NAMES_LISTED = 12


def listed(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMES_LISTED
    shown = ", ".join(map(quoted, names[:_MOST_NAMES_LISTED]))
    return f"{shown} and {more:,} more" if more > 0 else shown


def quoted(text: str) -> str:
    return repr(text if len(text) <= 60 else f"{text[:60]}…")


@dataclass(frozen=True)
class Export:
    """What a labelling tool's export, or a format, says of the columns. The user's word wins."""

    name: str = ""  # such as "a Mechanical Turk batch"
    questions: Sequence[Sequence[str]] = ()  # the columns of each question that may be the labels
    item: str | None = None
    annotator: str | None = None
    truths: Mapping[str, str] = field(default_factory=dict)  # by the column of their answers
    classes: tuple[str, ...] = ()
    has_rules: bool = False  # each column of a question is then a rule's, which may abstain
    records: Collection[str] = ()  # the tool's own, such as times of work, which are no features


@dataclass(frozen=True, eq=False)
class Sheet:
    columns: dict[str, Column]  # by tidy, distinct names
    row_numbers: Ints  # as a spreadsheet shows them
    notes: tuple[str, ...] = ()
    separator: str | None = None  # of a text file
    # Where the format itself says so.
    known_features: frozenset[str] = frozenset()
    known_categories: frozenset[str] = frozenset()
    known_index: tuple[str, ...] = ()
    leaves_out_zeros: bool = False
    unreadable: Mapping[str, BadFile] = field(default_factory=dict)  # for whoever uses these
    # For columns that come from other rows: the words for their file, and their row numbers.
    origins: Mapping[str, tuple[str, Ints]] = field(default_factory=dict)

    export: Export = Export()
    # Where a tool's cells had to be unpacked, the sheet that the user gets back. Several rows here
    # may then have the number of one row there.
    as_written: "Sheet | None" = None
    # Of a workbook. It is slow, and gives the number formats by row number and column place.
    number_formats: Callable[[], Mapping[tuple[int, int], str]] | None = None

    is_shared_between_runs = True  # so the cache does not count its cells for each

    @classmethod
    def of(cls, columns: Sequence[Column], row_numbers: Ints | None = None) -> "Sheet":
        if not columns or not len(columns[0]):
            raise BadFile("The file holds no rows of data.")
        if row_numbers is None:
            row_numbers = np.arange(1, len(columns[0]) + 1)
        names = distinct_names([as_text(column.heading) for column in columns])
        return cls(dict(zip(names, columns, strict=True)), row_numbers)

    @classmethod
    def from_frame(cls, frame: pd.DataFrame) -> "Sheet":
        return cls.of([Column(name, typed=_stored(series)) for name, series in frame.items()])

    def __len__(self) -> int:
        return len(self.row_numbers)

    def __getitem__(self, name: str) -> Column:
        return self.columns[name]

    @property
    def header(self) -> tuple[str, ...]:
        """As in the file."""
        return tuple(as_text(column.heading) for column in self.columns.values())

    @property
    def usual_decimal(self) -> str | None:
        """The decimal mark that the format suggests."""
        return {None: ".", ",": ".", ";": ","}.get(self.separator)

    @cached_property
    def decimal(self) -> str:
        """The decimal mark that most of the file's numbers have."""
        some = self.take(evenly_spaced(len(self), 50))
        texts = [text for column in list(some.columns.values())[:200] for text in column.texts()]
        counts = Counter([*proven_marks(texts), self.usual_decimal or "."])
        return counts.most_common(1)[0][0]

    def texts(self, name: str) -> NDArray[np.object_]:
        return np.array(self[name].texts(), dtype=object)

    def take(self, rows: Ints) -> "Sheet":
        return replace(
            self,
            columns={name: column.take(rows) for name, column in self.columns.items()},
            row_numbers=self.row_numbers[rows],
            origins={name: (file, numbers[rows]) for name, (file, numbers) in self.origins.items()},
        )

    def unpacked(self, added: Mapping[str, Iterable[Any]], rows: Ints | None = None) -> "Sheet":
        """With these columns for reading, beside its `rows`. Any of the same name is replaced."""
        kept = self if rows is None else self.take(rows)
        new = {
            name: Column(name, typed=np.fromiter(cells, dtype=object, count=len(kept)))
            for name, cells in added.items()
        }
        return replace(kept, columns=kept.columns | new, as_written=self.as_written or self)

    def has(self, *names: str) -> bool:
        return all(name in self.columns for name in names)

    def starting(self, prefix: str) -> list[str]:
        return [name for name in self.columns if name.lower().startswith(prefix.lower())]

    def like(self, *wanted: str) -> list[str]:
        """The columns that it has of these, in that order, however their names were tidied."""
        return [self._by_letters[key] for key in map(letters, wanted) if key in self._by_letters]

    def lookup(self, wanted: str) -> str | None:
        """The column of that name, whatever its case and spacing."""
        return wanted if wanted in self.columns else self._by_folded_name.get(folded(wanted))

    def find(self, wanted: str) -> str:
        if name := self.lookup(wanted):
            return name
        names = list(self.columns)
        close = get_close_matches(wanted, names, n=1)
        hint = f" Did you mean {quoted(close[0])}?" if close else ""
        raise BadFile(f"There is no column {quoted(wanted)}.{hint} There are: {listed(names)}.")

    def place(self, row: int, name: str) -> str:
        """Where the file's owner finds a cell."""
        file, numbers = self.origins.get(name, ("", self.row_numbers))
        return f"Row {numbers[row]}{file}, column {quoted(name)}"

    def fault(self, row: int, name: str, problem: str, *options: Option) -> BadFile:
        return BadFile(f"{self.place(row, name)}: {problem}", *options)

    @cached_property
    def _by_letters(self) -> dict[str, str]:
        return {letters(name): name for name in reversed(self.columns)}

    @cached_property
    def _by_folded_name(self) -> dict[str, str]:
        # A comment sign may or may not be taken as part of a name.
        loosely = {
            alias: name
            for name in self.columns
            for alias in (folded(name).removeprefix("# "), f"# {folded(name)}")
        }
        return loosely | {folded(name): name for name in reversed(self.columns)}


def distinct_names(header: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    for position, text in enumerate(header, start=1):
        name = tidy(text) or f"column {position}"
        while name in names:
            name = f"{name} ({position})"
        names[name] = None
    return list(names)


def _stored(series: pd.Series) -> NDArray[Any]:
    is_plain = isinstance(series.dtype, np.dtype) and series.dtype.kind in "iuf"
    return series.to_numpy() if is_plain else series.to_numpy(dtype=object)
