"""Reads the label columns: the candidates, and the truth."""

import re
from collections import Counter
from collections.abc import Sequence
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from wsl_core.core.arrays import Bools, Ints
from wsl_core.data.files import limits
from wsl_core.data.files.column import Column
from wsl_core.data.files.errors import BadFile, Message, Option
from wsl_core.data.files.sheet import Sheet, listed, quoted
from wsl_core.data.files.spelling import MISSING, NO_LABEL, class_key, commonest, key_for, tidy
from wsl_core.data.files.values.label_lists import Lists, case_matters, split_cells
from wsl_core.data.files.values.marks import read_flags
from wsl_core.data.files.values.ranges import spanned

UNKNOWN = -1
_MANY_TEXTS = 10 * limits.MAX_CLASSES


class Candidates(NamedTuple):
    matrix: Bools  # a row without a label has no candidate
    class_names: tuple[str, ...]
    notes: tuple[str, ...] = ()


def from_lists(column: Column, name: str, split: bool, classes: Sequence[str] = ()) -> Candidates:
    """From one column of lists. Without `split`, of plain labels, of which −1 may be one."""
    texts, codes = column.labels
    if len(texts) > _MANY_TEXTS:  # a sample first, since splitting identifiers takes long
        sample = split_cells(texts[:_MANY_TEXTS], classes) if split else [texts]
        limits.check_classes(len({class_key(n) for names in sample for n in names}), 1, name)
    lists = listed_in(texts, name, classes) if split else [[text] if text else [] for text in texts]
    lists, counts = _from_vectors(lists) or lists, np.bincount(codes)
    if classes:
        lists, notes = _among(classes, lists, counts)
    else:
        lists, notes = _without_blanks(lists), []
    if split and not classes and _minus_one_is_no_label(column, lists):
        lists = [[label for label in labels if class_key(label) != "-1"] for labels in lists]
        option = Option("read it as a class", "task", "full")
        notes.append(Message("Read −1 as no label, as scikit-learn does.", option))
    key = key_for(classes) if classes else tidy if case_matters(lists, counts) else class_key
    spellings: dict[str, Counter[str]] = {}
    for labels, count in zip(lists, counts, strict=True):
        for label in labels:
            spellings.setdefault(key(label), Counter())[label] += count
    limits.check_classes(len(spellings), len(column), name)
    position = {each: index for index, each in enumerate(spellings)}
    matrix = np.zeros((len(lists), len(position)), dtype=bool)
    for row, labels in zip(matrix, lists, strict=True):
        row[[position[key(label)] for label in labels]] = True
    found = list(map(commonest, spellings.values()))
    return _in_order(matrix[codes], found, name)._replace(notes=tuple(notes))


def listed_in(cells: Sequence[str], column: str, classes: Sequence[str]) -> Lists:
    """The candidates in each of a label column's cells, be they a range or a list."""
    return spanned(cells, column, classes) or split_cells(cells, classes)


def _among(classes: Sequence[str], lists: Lists, counts: Ints) -> tuple[Lists, list[str]]:
    """With the classes spelt as they were given, and a note on what else the cells hold."""
    key = key_for(classes)
    given = {key(name): name for name in classes}
    others: Counter[str] = Counter()
    for labels, count in zip(lists, counts.tolist(), strict=True):
        others.update({label: count for label in labels if key(label) not in given})
    note = (
        f"Read as no label, being none of the classes ({others.total():,}): {listed(list(others))}."
    )
    kept = [[given[key(label)] for label in labels if key(label) in given] for labels in lists]
    return kept, [note] if others else []


def from_flags(sheet: Sheet, names: Sequence[str]) -> Candidates:
    """From one yes-or-no column a class."""
    span = f"{names[0]} … {names[-1]}"
    limits.check_classes(len(names), len(sheet), span)
    matrix = np.column_stack([read_flags(sheet, name) for name in names])
    return _in_order(matrix, without_prefix(names), span)


def has_unlabelled_rows(column: Column) -> bool:
    lists = _without_blanks([[text] if text else [] for text in column.labels[0]])
    return not all(lists) or _minus_one_is_no_label(column, lists)


def _in_order(matrix: Bools, classes: list[str], name: str) -> Candidates:
    """An order that neither the spelling nor the order of rows or columns can change."""
    order = sorted(
        np.flatnonzero(matrix.any(axis=0)), key=lambda p: (_natural(classes[p]), classes[p])
    )
    if len(order) < 2:
        count = "only one class" if order else "no class"
        raise BadFile(f"Column {quoted(name)} names {count}; at least two are needed.")
    return Candidates(matrix[:, order], tuple(classes[p] for p in order))


def _minus_one_is_no_label(column: Column, lists: Lists) -> bool:
    """It is a class if it is listed beside others, or stands on a scale such as −1, 0, 1."""
    rows = [{class_key(label) for label in labels} for labels in lists]
    others = set().union(*rows) - {"-1"}
    if {"-1"} not in rows or len(others) < 2 or any("-1" in row for row in rows if len(row) > 1):
        return False
    if others == {"0", "1"}:
        return bool(np.mean(column.row_keys == "-1") > 0.5)
    return not any(key.startswith("-") for key in others)


def _from_vectors(lists: Lists) -> Lists | None:
    """[1, 0, 1] stands for the classes 0 and 2."""
    keys = [[class_key(label) for label in labels] for labels in lists]
    filled = [row for row in keys if row]
    is_binary = all(set(row) <= {"0", "1"} and len(row) == len(filled[0]) > 2 for row in filled)
    return (
        [[str(p) for p, key in enumerate(row) if key == "1"] for row in keys] if is_binary else None
    )


def _without_blanks(lists: Lists) -> Lists:
    """NA on its own is no label, unless it is also listed beside others, as a class would be."""
    in_lists = {class_key(label) for labels in lists if len(labels) > 1 for label in labels}
    blanks = NO_LABEL - in_lists
    if not any(label == "+" for labels in lists for label in labels):
        blanks |= {"-"} - in_lists
    return [[label for label in labels if class_key(label) not in blanks] for labels in lists]


def without_prefix(names: Sequence[str]) -> list[str]:
    """label_cat and label_dog stand for cat and dog. "red fox" and "red deer" stay whole."""
    if all(choices := [re.search(r"(?i)\Wchoice=(.+)\W$", name) for name in names]):
        return [choice[1] for choice in choices if choice]
    shared = commonprefix([name.lower() for name in names])  # noqa: RUF071, as these are no paths
    prefix = re.match(r".*([_:.=/] ?|\[| - )|(is|label|class|candidate) ", shared)
    short = [name[prefix.end() if prefix else 0 :] for name in names]
    if prefix and prefix[0].endswith("["):
        short = [name.removesuffix("]") for name in short]
    short = [re.sub(r"^(.+)\.(on|\1)$", r"\1", name) for name in short]  # Mechanical Turk's
    return short if all(short) else list(names)


def read_truth(sheet: Sheet, name: str, class_names: Sequence[str]) -> tuple[Ints, tuple[str, ...]]:
    """Each row's true class, or UNKNOWN; and the further classes that only the truth names."""
    texts, codes = sheet[name].labels
    key = key_for(class_names)
    names = {key(known): known for known in class_names}
    # A one-item list is how an array file writes a class whose name it knows.
    texts = [
        items[0] if len(items) == 1 and key(text) not in names else text
        for text, items in zip(texts, split_cells(texts), strict=True)
    ]
    for text in texts:
        if class_key(text) not in MISSING:
            names.setdefault(key(text), text)
    limits.check_classes(len(names), 1, name)
    position = {each: index for index, each in enumerate(names)}
    truth = np.array([position.get(key(text), UNKNOWN) for text in texts])[codes]
    return truth, tuple(names.values())[len(class_names) :]


def read_binary_truth(sheet: Sheet, name: str, labelled: Bools) -> Ints:
    """1 for the class that most labelled rows have, 0 for any other, or UNKNOWN."""
    truth, _ = read_truth(sheet, name, ())
    of_labelled = truth[labelled & (truth != UNKNOWN)]
    if len(of_labelled):
        is_positive = truth == np.bincount(of_labelled).argmax()
    else:
        is_positive = read_flags(sheet, name)
    return np.where(truth == UNKNOWN, np.where(labelled, 1, UNKNOWN), is_positive)


def _natural(name: str) -> list[tuple[int, str]]:
    """Sorts class 2 before class 10."""
    return [
        (len(part), part) if part.isdecimal() else (10**6, part)
        for part in re.split(r"(\d+)", class_key(name))
    ]
