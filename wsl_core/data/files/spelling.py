"""One cell's text: when two spellings mean the same, and how people write a gap."""

import datetime
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pandas as pd

MISSING = {"", "?", "-", "–", "—", ".", "na", "n/a", "n.a.", "nan", "null", "none", "<na>"}
MISSING |= {"missing", "#n/a", "#div/0!", "#value!", "#num!", "#ref!", "#name?", "#null!", "\\n"}
NO_LABEL = (MISSING - {"none", "missing", "-"}) | {"unlabelled", "unlabeled"}

_INVISIBLE = dict.fromkeys(map(ord, "\0\ufeff\u200b\u2060"))
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def tidy(text: str) -> str:
    """Without stray or invisible spaces, and with accents composed."""
    if text.isascii() and text.isalnum():
        return text
    return " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())


def folded(text: str) -> str:
    """What two spellings of one name have in common."""
    return _narrow(tidy(text)).casefold()


def letters(text: str) -> str:
    """What worker_id, WorkerId and "Worker ID" have in common."""
    return re.sub(r"[\W_]", "", text.casefold())


def class_key(name: str) -> str:
    """Equal for two spellings of one class: Cat and cat, cat and "cat.", or 1 and 1.0."""
    if name.isascii() and name.isalnum():  # as nearly all are, in a table of counts
        return name.lower()
    return re.sub(r"(?<=[^\W\d])\.$|(?<=\d)(\.0+)+$", "", folded(name).replace("−", "-"))


def key_for(class_names: Iterable[str]) -> Callable[[str], str]:
    """What tells these classes apart: their `class_key`, unless two differ only as AA and Aa do."""
    keys = [class_key(name) for name in class_names]
    return class_key if len(set(keys)) == len(keys) else tidy


def commonest(spellings: Counter[str]) -> str:
    """A whole number loses the decimals that a spreadsheet gave it."""
    return re.sub(r"^(-?\d+)\.0+$", r"\1", spellings.most_common(1)[0][0])


def words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.casefold()))


def as_text(value: Any) -> str:
    """A typed cell as it would stand in a CSV file."""
    if isinstance(value, str):
        return value
    if isinstance(value, float | np.floating):
        return str(value).removesuffix(".0") if value == value else ""
    if value is None or value is pd.NA or value is pd.NaT:
        return ""
    if isinstance(value, list | tuple | np.ndarray | dict):
        return json.dumps(value, ensure_ascii=False, default=_for_json)
    if isinstance(value, set | frozenset):
        return as_text(sorted(value, key=str))
    if isinstance(value, bytes):
        return value.decode("utf-8", "replace")
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return str(value)


def _narrow(text: str) -> str:
    """With ASCII for the full-width forms that East Asian keyboards type."""
    return text if text.isascii() else text.translate(_FULL_WIDTH)


def _for_json(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.ndarray | np.number) else as_text(value)
