"""Recognises several annotators: one row an answer, or one column an annotator."""

import re
from collections import Counter

import numpy as np
import pandas as pd

from wsl_core.core.arrays import Ints, evenly_spaced
from wsl_core.data.files import headings
from wsl_core.data.files.column import Column
from wsl_core.data.files.errors import BadFile, Option
from wsl_core.data.files.guessing.rules import are_rules
from wsl_core.data.files.sheet import Sheet, listed
from wsl_core.data.files.spelling import MISSING
from wsl_core.data.files.values.items import steadiness
from wsl_core.data.files.values.marks import is_yes_or_no

STEADY = 0.95  # of the items; a few may have a slip in one of their rows
_SAMPLE = 1000
_MOST_COLUMNS_TRIED = 20


def guess_key(sheet: Sheet, features: Sheet, item: str | None) -> tuple[str, str]:
    """The column that names the item, in the first file and in the features file."""
    if item is not None and (key := features.lookup(item)):
        return item, key
    keys = [
        name
        for name, column in features.columns.items()
        if not column.is_measured and column.n_values > 0.9 * len(features)
    ]
    items = [item] if item else [name for name in sheet.columns if not sheet[name].is_measured]

    def merit(pair: tuple[str, str]) -> tuple[bool, bool, float, int]:
        shared = np.isin(list(set(sheet[pair[0]].keys)), features[pair[1]].keys)
        is_named_alike = features.lookup(pair[0]) == pair[1]
        return shared.mean() > 0.5 or is_named_alike, is_named_alike, shared.mean(), shared.sum()

    pairs = [(n, key) for n in items[:_MOST_COLUMNS_TRIED] for key in keys[:_MOST_COLUMNS_TRIED]]
    best = max(pairs, key=merit, default=None)
    if best is None or not merit(best)[0]:
        raise BadFile(
            f"No column of the features file names the items. It has: "
            f"{listed(list(features.columns))}.",
            Option("name a column that both files have", "item"),
        )
    return best


def guess_item_and_annotator(
    sheet: Sheet, free: list[str], labels: list[str], item: str | None, annotator: str | None
) -> tuple[str | None, str | None]:
    """Two columns whose values repeat, but hardly ever together."""
    answers = labels or [name for name in free if _names_labels(name)] or free[-1:]
    names = [name for name in free if not sheet[name].is_measured and name not in answers]
    named = [annotator] if annotator else list(filter(headings.says_annotator, names))
    unnamed = [name for name in names if name not in named]
    unnamed = sorted(unnamed, key=lambda name: not _names_item(name))[:_MOST_COLUMNS_TRIED]

    def who_answered(items: Ints, among: list[str]) -> str | None:
        return next(
            (name for name in among if _answers_items(sheet[name], items, name in named)), None
        )

    if item is not None:
        who = annotator or who_answered(sheet[item].labels[1], named + unnamed)
        return item, who or (named[0] if len(named) == 1 else None)
    for name in unnamed:
        if sheet[name].n_values > 0.95 * len(sheet):
            continue
        if not (named or _names_item(name) or _repeats_with_its_measurements(sheet, name, free)):
            continue
        items = sheet[name].labels[1]
        who = who_answered(items, named) or who_answered(items, [n for n in unnamed if n != name])
        rest = [n for n in free if n not in (name, who, *answers)][:_MOST_COLUMNS_TRIED]
        varying = [n for n in rest if steadiness(sheet[n], items) <= STEADY]
        if who in named and _names_item(name):
            # If several measurements all differ from row to row, each row is a thing of its own.
            measured = {n for n in rest if sheet[n].is_measured}
            are_items = len(measured) < 2 or not measured <= set(varying)
        elif who in named:
            are_items = len(varying) <= len(rest) / 2
        else:
            is_disputed = any(steadiness(sheet[n], items) < 1 for n in answers)
            is_likely = _names_item(name) or who is not None
            are_items = (
                is_likely and bool(rest or _names_item(name)) and not varying and is_disputed
            )
        if are_items:
            return name, annotator or who
    return None, annotator


def guess_annotators_columns(sheet: Sheet, names: list[str]) -> tuple[list[str], bool]:
    """Among columns that may hold classes, those that answer one question; and if named so."""
    named = [name for name in names if _names_an_annotator(sheet, name)]
    if len(group := _sharing_values(sheet, named)) > 1:
        return named if len(group) > len(named) / 2 else group, True
    # Numbers on one scale are more often features, unless they have an annotator's gaps.
    names = [
        name
        for name in names
        if not _names_labels(name)
        and (not _holds_common_values(sheet[name]) or sheet[name].is_filled.mean() < 0.7)
        and sheet[name].n_values > 0
    ]
    group = _sharing_values(sheet, names)
    return group if len(group) > 1 and _agree(sheet, group) else [], False


def answers_alone(sheet: Sheet, free: list[str]) -> list[str]:
    """The annotators' columns, by any names, of a table that has only items and answers."""
    ids = [n for n in free if not sheet[n].is_measured and sheet[n].n_values == len(sheet)]
    ids += [name for name in free if _names_item(name)]
    names = [name for name in free if name not in ids and not headings.says_truth(name)]
    if len(names) < 3 or any(sheet[name].is_measured or _names_labels(name) for name in names):
        return []
    used = [set(sheet[name].keys) - MISSING for name in names]
    holders = Counter(key for keys in used for key in keys)
    shares_values = all(any(holders[key] > 1 for key in keys) for keys in used if keys)
    if not shares_values or not 1 < len(holders) <= len(sheet) / 3:
        return []
    has_gaps = np.mean([sheet[name].is_filled.mean() for name in names]) < 0.7
    return names if has_gaps or (ids and _agree(sheet, names)) else []


def are_annotators(sheet: Sheet, names: list[str]) -> bool:
    """Whether label columns are one an annotator, rather than one a class."""
    if all(map(headings.says_annotator, names)) or are_rules(sheet, names):
        return True
    if np.mean([is_yes_or_no(sheet[name]) or sheet[name].n_values < 2 for name in names]) >= 0.5:
        return False
    return any(sheet[name].numeric_share < 0.5 for name in names) or _agree(sheet, names)


def _names_labels(name: str) -> bool:
    tests = [headings.suggests_labels, headings.suggests_weak_labels, headings.suggests_answers]
    return any(test(name) for test in [*tests, headings.says_truth])


def _names_item(name: str) -> bool:
    return headings.says_item(name) or headings.says_identifier(name)


def _repeats_with_its_measurements(sheet: Sheet, name: str, free: list[str]) -> bool:
    """As an item does, whatever its column is called."""
    measured = next((sheet[n] for n in free if sheet[n].is_measured), None)
    if measured is None or not measured.n_values <= sheet[name].n_values <= len(sheet) / 2:
        return False
    return steadiness(measured, sheet[name].labels[1]) > STEADY


def _names_an_annotator(sheet: Sheet, name: str) -> bool:
    """As rater_a does; or label_1 and vote2, unless they are flags."""
    stem = re.sub(r"[\W_]*\d+$", "", name)
    is_numbered = stem != name and _names_labels(stem) and not is_yes_or_no(sheet[name])
    return headings.says_annotator(name) or is_numbered


def _holds_common_values(column: Column) -> bool:
    return column.numeric_share > 0.5 or is_yes_or_no(column)


def _answers_items(who: Column, items: Ints, is_named: bool) -> bool:
    """Once each; or twice, if several answer an item and the name says that they are people."""
    if not 1 < who.n_values <= len(who) / 2 or items.max() + 1 == len(items):
        return False
    n_pairs = len(np.unique(items * len(who) + who.labels[1]))
    is_a_crowd = is_named and n_pairs > max(0.4 * len(who), 1.5 * (items.max() + 1))
    return is_a_crowd or n_pairs > 0.9 * len(who)


def _sharing_values(sheet: Sheet, names: list[str]) -> list[str]:
    """The columns whose cells mostly hold values that another of them has too."""
    holders = Counter(key for name in names for key in set(sheet[name].keys) - MISSING)
    shares = {
        name: [holders[key] > 1 for key in sheet[name].row_keys[sheet[name].is_filled][:_SAMPLE]]
        for name in names
    }
    return [name for name, shared in shares.items() if shared and np.mean(shared) > 0.6]


def _agree(sheet: Sheet, names: list[str]) -> bool:
    """Whether two answers on one row are alike well beyond chance."""
    rows = evenly_spaced(len(sheet), _SAMPLE)
    cells = pd.DataFrame({name: sheet[name].row_keys[rows] for name in names}).stack()
    cells = cells[~cells.isin(MISSING)].droplevel(1)
    alike, answers = cells.groupby([cells.index, cells]).size(), cells.groupby(level=0).size()
    pairs = (answers * (answers - 1)).sum()
    by_chance = (cells.value_counts(normalize=True) ** 2).sum()
    return bool(pairs and (alike * (alike - 1)).sum() / pairs - by_chance > 0.15 * (1 - by_chance))
