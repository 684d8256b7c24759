"""Finds the columns that give the class away. As features they would spoil the result."""

from collections import Counter

import numpy as np

from wsl_core.core.arrays import Bools, evenly_spaced
from wsl_core.data.files import headings
from wsl_core.data.files.column import Column
from wsl_core.data.files.numerals import looks_numeric
from wsl_core.data.files.sheet import Sheet
from wsl_core.data.files.spelling import MISSING, class_key, words
from wsl_core.data.files.values.labels import Candidates
from wsl_core.data.files.values.marks import is_yes_or_no, marked

_SAMPLE = 1000
_ENOUGH_ROWS = 20


def truths_of_candidates(sheet: Sheet, free: list[str], candidates: Candidates) -> list[str]:
    """The columns that can serve as the truth, best first."""
    labelled = np.flatnonzero(candidates.matrix.any(axis=1))
    rows = labelled[evenly_spaced(len(labelled), _SAMPLE)]
    classes = np.array([class_key(name) for name in candidates.class_names], dtype=object)
    sets = [set(classes[row]) for row in candidates.matrix[rows]]
    free = [name for name in free if not sheet[name].is_measured]
    return _best_first({n: _fit_to_sets(sheet[n].take(rows), n, sets, set(classes)) for n in free})


def truths_of_marks(sheet: Sheet, free: list[str], labelled: Bools) -> list[str]:
    free = [name for name in free if _is_named(name) and not sheet[name].is_measured]
    return _best_first({name: _fit_to_marks(sheet[name], name, labelled) for name in free})


def is_certain(sheet: Sheet, name: str) -> bool:
    """Whether the name of such a column leaves no doubt. A `label` may be one more opinion."""
    is_by_the_format = bool(sheet.known_features) and headings.says_labels(name)
    return is_by_the_format or headings.says_truth(name) or headings.says_truth_of_one_class(name)


def restatements(sheet: Sheet, free: list[str], candidates: Candidates) -> list[str]:
    """The labels written again in another way, as survey tools do: a list, and a column a class."""
    labelled = np.flatnonzero(candidates.matrix.any(axis=1))
    rows = labelled[evenly_spaced(len(labelled), _SAMPLE)]
    matrix, classes = candidates.matrix[rows], [words(name) for name in candidates.class_names]
    of_rows = [set().union(*(classes[k] for k in np.flatnonzero(row))) for row in matrix]

    def is_a_class(name: str) -> bool:
        named = [k for k, own in enumerate(classes) if own <= words(name)]
        if not named or not is_yes_or_no(sheet[name]):
            return False
        return bool((marked(sheet[name])[rows] == matrix[:, named].T).all(axis=1).any())

    def is_the_list(name: str) -> bool:
        if sheet[name].plain_numbers is not None or matrix.sum() == len(matrix):
            return False
        cells = zip(sheet[name].take(rows).texts(), of_rows, strict=True)
        return bool(np.mean([words(text) == own for text, own in cells]) > 0.95)

    return [n for n in free if not sheet[n].is_measured and (is_a_class(n) or is_the_list(n))]


def named_as_an_answer(sheet: Sheet, name: str) -> bool:
    """Whether a column is no feature even if it cannot be matched with the labels."""
    if headings.says_truth_of_one_class(name) and is_yes_or_no(sheet[name]):
        return True
    is_named = headings.says_truth(name) or headings.says_labels(name)
    is_coordinate = name.lower() == "y" and sheet.lookup("x") is not None
    return is_named and not is_coordinate and not sheet[name].is_measured


def constant_on_labelled(sheet: Sheet, names: list[str], labelled: Bools) -> list[str]:
    """Two-valued columns that no labelled row varies in: the truth, or else a strong feature."""
    if not _ENOUGH_ROWS <= labelled.sum() < len(labelled):
        return []
    suspects = []
    for name in names:
        if not sheet[name].is_measured and sheet[name].n_values <= 2:
            texts, codes = sheet[name].distinct
            value = codes[labelled][0]
            is_telling = 0.05 < np.mean(codes[~labelled] == value) < 0.8
            if len(texts) == 2 and is_telling and (codes[labelled] == value).all():
                suspects.append(name)
    return suspects


def _is_named(name: str) -> bool:
    return headings.suggests_truth(name) or headings.suggests_labels(name)


def _best_first(fits: dict[str, float]) -> list[str]:
    found = [name for name, fit in fits.items() if fit > 0]
    return sorted(found, key=lambda n: (not headings.says_truth(n), not _is_named(n), -fits[n]))


def _fit_to_sets(column: Column, name: str, sets: list[set[str]], classes: set[str]) -> float:
    """Above 0 for a truth; the higher, the more often it is among the row's candidates."""
    keys = [key.strip('["]') for key in column.row_keys]
    rows = [(key, own) for key, own in zip(keys, sets, strict=True) if key not in MISSING]
    counts = Counter(key for key, _ in rows)
    if sum(counts[key] for key in classes) <= len(rows) / 2:
        return 0
    hits = np.mean([key in own for key, own in rows])
    by_chance = np.mean([sum(counts[key] for key in own) for _, own in rows]) / len(rows)
    # Small whole numbers look like class numbers by accident; words do not.
    is_plain = headings.says_truth(name) or headings.says_labels(name)
    is_telling = len(rows) >= _ENOUGH_ROWS and hits - by_chance > 0.7 * (1 - by_chance) > 0.05
    is_common = all(map(looks_numeric, counts)) or is_yes_or_no(column)
    return float(1 + hits) if is_plain or is_telling or not is_common else 0


def _fit_to_marks(column: Column, name: str, labelled: Bools) -> float:
    """Above 0 for a truth; the higher, the more the labelled rows agree in it."""
    counts = Counter(key for key in column.row_keys[labelled] if key not in MISSING)
    agreement = max(counts.values()) / counts.total() if counts else 0
    return 1 + agreement if headings.says_truth(name) or agreement > 0.9 else 0
