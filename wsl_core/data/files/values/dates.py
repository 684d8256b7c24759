"""Dates and times, as the number of days since 1 January 1970. pandas and dateutil parse them."""

import re
import warnings
from datetime import date, datetime, timedelta
from functools import lru_cache
from itertools import islice

import numpy as np
import pandas as pd
from dateutil import parser
from pandas.tseries.api import guess_datetime_format

from wsl_core.core.arrays import Floats, evenly_spaced
from wsl_core.data.files.column import Column

_TRIED, _MOST_SLIPS = 40, 0.1
_LONGEST = 60
# What a text leaves open is taken from these, and so differs between its two readings.
_DEFAULTS = datetime(1904, 1, 1), datetime(1908, 3, 1)


def holds_dates(column: Column) -> bool:
    """Apart from a few slips."""
    if column.plain_numbers is not None or not column.sample:
        return False
    texts = [column.sample[place] for place in evenly_spaced(len(column.sample), _TRIED)]
    slips = (text for text in texts if _moment(text, day_first=True) is None)
    return not any(islice(slips, int(_MOST_SLIPS * (len(texts) - 1)), None))


def proven_day_first(column: Column) -> bool | None:
    """Whether 03/04 is in April. None if no date shows it; True if no date is written so."""
    starts = [m for text in column.distinct[0] if (m := re.match(r"(\d\d?)(\W)(\d\d?)\W", text))]
    if not starts or any(int(start[1]) > 12 for start in starts):
        return True
    if any(int(start[3]) > 12 for start in starts):
        return False
    return True if starts[0][2] == "." else None


def day_comes_first(column: Column) -> bool:
    """If no date shows it, by the reading that puts the dates closer together."""
    if (proven := proven_day_first(column)) is not None:
        return proven
    some = column.take(evenly_spaced(len(column), 1000))
    spans = [pd.Series(read_days(some, day_first)).std() for day_first in (True, False)]
    return not spans[1] < spans[0]


def middle_year(column: Column, day_first: bool) -> int:
    """A year of two digits is taken to lie within 50 of this one.

    It keeps the column's years as close together as they can be, and about now or in the past.
    """
    moments = {text: moment for text in column.sample if (moment := _moment(text, day_first))}
    if whole := [each.year for text, each in moments.items() if str(each.year) in text]:
        return int(np.median(whole))
    years = np.unique([each.year % 100 for each in moments.values()])
    gaps = np.diff(years, append=years[0] + 100)
    latest, opposite = date.today().year + 10, years[gaps.argmax()] + gaps.max() // 2
    middle = int(latest - (latest - opposite - 50) % 100)
    return middle if middle + 50 - gaps.max() // 2 <= latest else latest - 50


def read_days(column: Column, day_first: bool, middle: int | None = None) -> Floats:
    """NaN for what is no date. A column that is stored as numbers holds days already."""
    if column.is_stored_as_numbers and column.plain_numbers is not None:
        return column.plain_numbers
    texts, codes = column.distinct
    moments = _in_one_format(texts, day_first)
    for place in np.flatnonzero(np.isnat(moments)):
        if moment := _moment(texts[place], day_first):
            if middle and str(moment.year) not in texts[place]:
                moment += pd.DateOffset(years=100 * round((middle - moment.year) / 100))
            moments[place] = moment
    return ((moments - np.datetime64("1970")) / np.timedelta64(1, "D"))[codes]


def _in_one_format(texts: list[str], day_first: bool) -> np.ndarray:
    """Quickly, those that are written as the first is, if its year is whole."""
    first = next((text for text in texts[:_TRIED] if _moment(text, day_first)), "")
    with warnings.catch_warnings(action="ignore"):  # on an order that is not the one asked for
        form = guess_datetime_format(first, dayfirst=day_first and not first[:4].isdecimal())
    if form is None or "%Y" not in form:
        return np.full(len(texts), "NaT", "datetime64[us]")
    moments = pd.to_datetime(texts, format=form, utc=True, errors="coerce")
    return moments.tz_localize(None).to_numpy("datetime64[us]", copy=True)


@lru_cache(maxsize=4096)
def _moment(text: str, day_first: bool) -> datetime | None:
    """In UTC, if the text gives at least a month and a year. A list of numbers is no date."""
    if len(text) > _LONGEST or not re.search(r"\d\d", text) or re.fullmatch(r"[\d,;| ]+", text):
        return None
    if re.fullmatch(r"[^\W\d]+\W+\d\d", text):  # as Excel shows a month, and not the 19th of one
        text = f"1 {text}"
    options = {"dayfirst": day_first and not text[:4].isdecimal(), "tzinfos": _offset}
    try:
        one, other = (parser.parse(text, default=each, **options) for each in _DEFAULTS)
        moment = one.replace(tzinfo=None) - (one.utcoffset() or timedelta())
    except (ValueError, ArithmeticError):
        return None
    is_whole = (one.year, one.month) == (other.year, other.month) and one.year >= 1000
    return moment if is_whole and f"{one.year % 100:02}" in text else None


def _offset(zone: str | None, seconds: int | None) -> int:
    """A zone that is only named, such as PST, is taken for UTC."""
    return seconds or 0
