"""One column's cells. Text is held by Arrow, so a large file costs little more than its bytes."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from wsl_core.core.arrays import Bools, Floats, Ints, evenly_spaced
from wsl_core.data.files import numerals
from wsl_core.data.files.spelling import MISSING, as_text, class_key, tidy

_WHOLE_NUMBER = re.compile(r"[+-]?\d+,0+|[+-]?\d[.,]\d+[eE]\+\d+")
_SAMPLE = 300
_TOO_MANY_TO_FOLD = 5000


@dataclass(frozen=True, eq=False)
class Column:
    """It has `written`, or `typed`, or both."""

    heading: Any  # as in the file: usually text, but a workbook's may be a year or a date
    written: pa.Array | None = None  # the cells as text
    typed: NDArray[Any] | None = None  # the cells as stored, where the format has types
    place: int = -1  # among the columns of its worksheet or text file, from 0

    def __len__(self) -> int:
        return len(self.text if self.typed is None else self.typed)

    def take(self, rows: Ints) -> "Column":
        written = None if self.written is None else self.written.take(rows)
        return replace(
            self, written=written, typed=None if self.typed is None else self.typed[rows]
        )

    @property
    def is_stored_as_numbers(self) -> bool:
        return self.typed is not None and self.typed.dtype.kind in "iuf"

    @cached_property
    def text(self) -> pa.Array:
        if self.typed is None or self.written is not None:
            return self.written
        return text_array([as_text(value) for value in self.typed])

    @cached_property
    def is_filled(self) -> Bools:
        """False where the cell is blank, or says that its value is missing."""
        if self.typed is not None and self.is_stored_as_numbers:
            return ~np.isnan(self.typed)
        keys = pc.utf8_lower(pc.utf8_trim_whitespace(self.text))
        return ~as_numpy(pc.is_in(keys, text_array(sorted(MISSING))))

    @cached_property
    def sample(self) -> list[str]:
        """Filled cells from all over the column, enough to tell what kind they are."""
        some = self.take(evenly_spaced(len(self), 2 * _SAMPLE))
        if some.is_filled.sum() < _SAMPLE / 10:
            some = self
        rows = np.flatnonzero(some.is_filled)
        return [text.strip() for text in some.take(rows[evenly_spaced(len(rows), _SAMPLE)]).texts()]

    def cell(self, row: int) -> str:
        return self.text[row].as_py().strip()

    def texts(self) -> list[str]:
        return self.text.to_pylist()

    @cached_property
    def distinct(self) -> tuple[list[str], Ints]:
        """The different texts, tidied, and which of them each row has."""
        coded = self.text.dictionary_encode()
        return list(map(tidy, coded.dictionary.to_pylist())), as_numpy(coded.indices).astype(int)

    @cached_property
    def labels(self) -> tuple[list[str], Ints]:
        """As `distinct`, but with 1,0 and 1.0e+00 written as the whole numbers that they are."""
        texts, codes = self.distinct
        if all(_WHOLE_NUMBER.fullmatch(text) for text in texts if text):
            texts = [text and as_text(float(text.replace(",", "."))) for text in texts]
        return texts, codes

    @cached_property
    def keys(self) -> list[str]:
        """The class key of each text of `labels`."""
        return [class_key(text) for text in self.labels[0]]

    @property
    def row_keys(self) -> NDArray[np.object_]:
        return np.array(self.keys, dtype=object)[self.labels[1]]

    @cached_property
    def n_values(self) -> int:
        """How many different values it holds. Among thousands, spellings count separately."""
        cells = self.typed if self.is_stored_as_numbers else self.text
        count = len(pc.unique(cells))
        return count if count > _TOO_MANY_TO_FOLD else len(set(self.keys) - MISSING)

    @cached_property
    def numeric_share(self) -> float:
        """The share of the filled cells that are numbers; 1 if none is filled."""
        if self.plain_numbers is not None or not self.sample:
            return 1.0
        return float(np.mean(~np.isnan(self._sampled_numbers)))

    @cached_property
    def is_measured(self) -> bool:
        """Whether it is mostly numbers, and not all whole ones."""
        numbers = self._sampled_numbers if self.plain_numbers is None else self.plain_numbers
        return self.numeric_share > 0.5 and bool((numbers > np.floor(numbers)).any())

    @cached_property
    def plain_numbers(self) -> Floats | None:
        """The numbers, if all are written as a program writes them. NaN where missing."""
        if self.typed is not None and self.is_stored_as_numbers:
            return self.typed.astype(float, copy=False)
        numbers = numerals.cast(self.text)
        if numbers is not None or (
            len(self) > 100 and self.take(np.arange(100)).plain_numbers is None
        ):
            return numbers
        return numerals.cast(pc.if_else(self.is_filled, pc.utf8_trim_whitespace(self.text), None))

    def numbers(self, mark: str) -> Floats:
        """However they are written. NaN where a cell is no number with this decimal mark."""
        if mark == "," and not self.is_stored_as_numbers:
            return Column("", numerals.with_decimal_points(self.text)).numbers(".")
        return numerals.undecorated(self.text) if self.plain_numbers is None else self.plain_numbers

    @cached_property
    def signs(self) -> set[str]:
        """The percent and currency signs that it holds."""
        if self.plain_numbers is not None:
            return set()
        whole = pa.LargeListArray.from_arrays([0, len(self)], self.text)
        text = pc.binary_join(whole, text_array([""])[0])[0].as_py()
        return {sign for sign in f"%{numerals.CURRENCIES}" if sign in text}

    @cached_property
    def _sampled_numbers(self) -> Floats:
        sample = Column("", text_array(self.sample))
        with_commas = sample.numbers(",")
        return np.where(np.isnan(with_commas), sample.numbers("."), with_commas)


def text_array(texts: list[str]) -> pa.Array:
    try:
        return pa.array(texts, pa.large_string())
    except UnicodeEncodeError:  # JSON can hold half of an emoji
        return text_array([text.encode(errors="replace").decode() for text in texts])


def as_numpy(array: pa.Array) -> NDArray[Any]:
    return array.to_numpy(zero_copy_only=False)
