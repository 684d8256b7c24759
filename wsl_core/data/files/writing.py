"""Gives the user's cells back as they were. A spreadsheet shows their text, and never runs it."""

import csv
import io
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from wsl_core.data.files.column import Column, as_numpy, text_array
from wsl_core.data.files.numerals import looks_numeric
from wsl_core.data.files.sheet import Sheet
from wsl_core.data.files.spelling import as_text, folded

RESULT_COLUMNS = ("assigned_label", "margin")
DETAIL_COLUMNS = ("confidence", "most_likely_label", "review_rank", "probability")
FORMULA_NOTE = (
    "Some text starts with =, +, - or @, which a spreadsheet would run as a formula. In CSV it "
    "gets a leading apostrophe; in Excel it is stored as text, unchanged."
)
_BATCH_CELLS = 2**18
_PLAIN_NUMBER = r"^-?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?$"


class Dialect(NamedTuple):
    separator: str = ","
    decimal: str = "."

    @classmethod
    def of(cls, sheet: Sheet) -> "Dialect":
        """The file's own, as far as a spreadsheet can open it."""
        return cls(sheet.separator if sheet.separator not in (None, " ") else ",", sheet.decimal)


class Cells(NamedTuple):
    """A table to write. A column is one of the user's, or texts, or an array of our numbers."""

    header: Sequence[Any]
    columns: Sequence[Any]
    dialect: Dialect = Dialect()  # of the file that the user's columns come from
    source: Sheet | None = None

    @classmethod
    def beside(cls, sheet: Sheet, added: Mapping[str, Any]) -> "Cells":
        """The user's own columns keep their names; ours take a number if they must."""
        if sheet.as_written is not None:
            firsts = np.unique(sheet.row_numbers, return_index=True)[1]
            added = {name: np.asarray(values)[firsts] for name, values in added.items()}
            sheet = sheet.as_written
        taken = {folded(name) for name in sheet.columns}
        header = [column.heading for column in sheet.columns.values()]
        for name in added:
            numbered = (f"{name}_{n}" for n in range(2, len(taken) + 3))
            header.append(next(each for each in [name, *numbered] if each not in taken))
        return cls(header, [*sheet.columns.values(), *added.values()], Dialect.of(sheet), sheet)

    def rows(self) -> Iterator[Sequence[str]]:
        yield self.header
        yield from zip(*(text_of(column, ".").to_pylist() for column in self.columns), strict=True)


def csv_chunks(cells: Cells, dialect: Dialect | None = None) -> Iterator[bytes]:
    """UTF-8; by default with commas, and decimal points in our own numbers."""
    separator, decimal = dialect or Dialect()
    yield _lines([text_array([as_text(name)]) for name in cells.header], separator)
    columns = [text_of(column, decimal) for column in cells.columns]
    step = max(100, _BATCH_CELLS // len(columns))
    for start in range(0, len(columns[0]), step):
        yield _lines([column[start : start + step] for column in columns], separator)


def has_formula_like_text(cells: Cells) -> bool:
    return any(_is_formula_like(text).any() for _, text in texts_with_headings(cells))


def texts_with_headings(cells: Cells) -> Iterator[tuple[str, pa.Array]]:
    """The header, and each column that is not just numbers."""
    header = list(map(as_text, cells.header))
    yield "the header", text_array(header)
    for heading, column in zip(header, cells.columns, strict=True):
        is_numeric = isinstance(column, Column) and column.plain_numbers is not None
        if len(column) and not (is_numeric or holds_numbers(column)):
            yield heading, text_of(column, ".")


def holds_numbers(column: Any) -> bool:
    if isinstance(column, Column):
        return column.is_stored_as_numbers
    return isinstance(column, np.ndarray) and column.dtype.kind == "f"


def text_of(column: Any, decimal: str) -> pa.Array:
    if isinstance(column, Column):
        return column.text
    if not holds_numbers(column):
        return text_array(list(map(as_text, column)))
    texts = ["" if math.isnan(number) else f"{number + 0:.6g}" for number in column.tolist()]
    return pc.replace_substring(text_array(texts), ".", decimal)


def _lines(columns: list[pa.Array], separator: str) -> bytes:
    rows = zip(*(_defused(column).to_numpy(False) for column in columns), strict=True)
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue().encode()


def _defused(text: pa.Array) -> pa.Array:
    """A leading apostrophe keeps a spreadsheet from taking the cell for a formula."""
    is_formula = _is_formula_like(text)
    if not is_formula.any():
        return text
    return pc.if_else(is_formula, pc.utf8_replace_slice(text, 0, 0, "'"), text)


def _is_formula_like(text: pa.Array) -> Any:
    found = as_numpy(pc.match_substring_regex(text, r"(?s)^[\s\pZ\x0b\x1c-\x1f\x85]*[=+\-@]."))
    rows = np.flatnonzero(found)
    found[rows] = ~as_numpy(pc.match_substring_regex(text.take(rows), _PLAIN_NUMBER))
    rows = np.flatnonzero(found)
    found[rows] = [not looks_numeric(cell) for cell in text.take(rows).to_pylist()]
    return found
