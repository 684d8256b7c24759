"""Columns that say yes or no: the marks of labelled positives, and a class's own column."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from wsl_core.core.arrays import Bools
from wsl_core.data.files.column import Column
from wsl_core.data.files.errors import BadFile, Option
from wsl_core.data.files.sheet import Sheet, listed, quoted
from wsl_core.data.files.spelling import MISSING, class_key, commonest
from wsl_core.data.files.values.label_lists import case_matters, split_cells

# Each way of saying yes, with the no that goes with it.
_OPPOSITES = {"1": "0", "+1": "-1", "true": "false", "t": "f", "yes": "no", "y": "n"}
_OPPOSITES |= {"positive": "negative", "pos": "neg", "wahr": "falsch", "ja": "nein"}
_OPPOSITES |= {"vrai": "faux", "oui": "non", "sí": "no", "verdadero": "falso"}
_OPPOSITES |= {"checked": "unchecked"}
_YES = {*_OPPOSITES, "x", "p", "labelled", "labeled"}
_NO = {*_OPPOSITES.values(), *MISSING, "u", "unlabelled", "unlabeled", "unknown"}
_NO -= {"negative", "neg"}  # a column that knows its negatives is fully labelled
_YES_OR_NO = _YES | _NO


class ReadMarks(NamedTuple):
    labelled: Bools
    class_names: tuple[str, str]  # for negative and positive, in the file's own words


def is_yes_or_no(column: Column) -> bool:
    """Apart from a slip or two, which reading the column will then point out."""
    return _has_few_values(column) and _outside(column, _YES_OR_NO).mean() < 0.02


def is_ticked(column: Column) -> bool:
    """Whether some rows hold one and the same word, and the others are blank."""
    if not _has_few_values(column) or column.n_values != 1 or column.is_filled.all():
        return False
    [value] = set(column.keys) - MISSING
    return value in _YES or not (value in _NO or column.numeric_share)


def is_marks(column: Column) -> bool:
    """Whether the column is yes or no, or holds one value and blanks, apart from a few slips."""
    if not _has_few_values(column):
        return False
    lists = split_cells(column.labels[0])
    if any(len(names) > 1 for names in lists) or case_matters(lists, np.bincount(column.labels[1])):
        return False
    keys = set(column.keys)
    if not any(keys) or {"-1", "0", "1"} <= keys:
        return False
    slips = _outside(column, _YES_OR_NO)
    # A rare third number is more likely a class than a rare third word is.
    tolerated = 0.02 if all(key.isdecimal() for key in keys) else 0.1
    few_slips = slips.mean() < tolerated or slips.sum() == 1 < len(slips) / 10
    # Rows without a label do not make marks of 0, 1, 2 and so on.
    if "" in keys and slips.sum() > max(1, 0.1 * column.is_filled.sum()):
        few_slips = False
    # Beside M or S, an F or an N is no "no".
    return few_slips or (len(keys - _NO) == 1 and not keys & {"0", "-1", "f", "n"})


def marked(column: Column, positive: str | None = None) -> Bools:
    """The rows that say yes, whatever the others say."""
    if positive is not None:
        return ~_outside(column, {class_key(positive)})
    others = set(column.keys) - _NO
    return ~_outside(column, others if len(others) == 1 else _YES)


def read_marks(sheet: Sheet, name: str, positive: str | None) -> ReadMarks:
    texts, codes = sheet[name].labels
    labelled = marked(sheet[name], positive)
    if positive is None:
        options = Option("name the mark", "positive"), Option("read classes", "task", "full")
        _check_others_say_no(sheet, name, labelled, "a mark such as 1/0 or yes/no.", *options)
    if labelled.all() or not labelled.any():
        lacking = "unlabelled row" if labelled.any() else "labelled positive"
        raise BadFile(f"Column {quoted(name)} marks no {lacking}. It holds: {listed(texts)}.")
    yes = commonest(Counter(texts[code] for code in codes[labelled].tolist()))
    others = Counter(texts[code] for code in codes[~labelled].tolist())
    return ReadMarks(labelled, (_opposite(yes, others), yes))


def read_flags(sheet: Sheet, name: str) -> Bools:
    flags = marked(sheet[name])
    _check_others_say_no(sheet, name, flags, "1 or 0, as in a column for one class it must be.")
    return flags


def _check_others_say_no(
    sheet: Sheet, name: str, says_yes: Bools, expected: str, *options: Option
) -> None:
    slips = _outside(sheet[name], _NO) & ~says_yes
    if slips.any():
        row = int(slips.argmax())
        texts, codes = sheet[name].labels
        raise sheet.fault(row, name, f"{quoted(texts[codes[row]])} is not {expected}", *options)


def _has_few_values(column: Column) -> bool:
    return not column.is_measured and column.n_values <= 30


def _outside(column: Column, keys: set[str]) -> Bools:
    """The rows whose value is none of `keys`."""
    return np.array([key not in keys for key in column.keys])[column.labels[1]]


def _opposite(yes: str, others: Counter[str]) -> str:
    """The file's own word for negative, if it has one."""
    no = _OPPOSITES.get(class_key(yes))
    if no is None:
        return f"not {yes}"
    used = Counter(
        {text: n for text, n in others.items() if class_key(text) in _OPPOSITES.values()}
    )
    if used:
        return commonest(used)
    return no.upper() if yes.isupper() else no.title() if yes.istitle() else no
