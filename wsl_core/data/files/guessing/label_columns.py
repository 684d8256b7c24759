"""Guesses which columns hold the labels, and of which kind those are. A close call is asked."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby

import numpy as np

from wsl_core.core.arrays import evenly_spaced
from wsl_core.data.files import headings
from wsl_core.data.files.column import Column
from wsl_core.data.files.errors import BadFile, Option, Question
from wsl_core.data.files.guessing.annotators import guess_annotators_columns
from wsl_core.data.files.guessing.feature_kinds import is_identifier
from wsl_core.data.files.guessing.hints import Hints
from wsl_core.data.files.guessing.truth import truths_of_candidates
from wsl_core.data.files.numerals import looks_numeric
from wsl_core.data.files.sheet import Sheet, listed, quoted
from wsl_core.data.files.spelling import MISSING, class_key
from wsl_core.data.files.values import labels
from wsl_core.data.files.values.dates import holds_dates
from wsl_core.data.files.values.label_lists import split_cells
from wsl_core.data.files.values.marks import is_marks, is_ticked, is_yes_or_no, marked
from wsl_core.data.files.values.ranges import holds_ranges
from wsl_core.data.files.values.vectors import holds_measured_vectors

_SAMPLE = 300
_MOST_ANSWERS = 8
_MOST_CHOICES = 20


def guess_labels(
    sheet: Sheet, free: list[str], task: str | None, positive: str | None, has_items: bool
) -> list[str]:
    """In order of trust: annotators, lists, named marks, a column a class, a name, the place."""
    if not free and sheet.known_features:
        raise BadFile("The file holds features and no labels.")
    usable = [n for n in free if not (holds_dates(sheet[n]) or holds_measured_vectors(sheet[n]))]
    usable = [name for name in usable if not headings.says_truth(name)] or usable
    usable = [name for name in usable if not headings.says_remark(name)] or usable
    usable = [name for name in usable if not _names_rows(name, sheet[name])] or usable
    weak = [name for name in usable if headings.suggests_weak_labels(name)]
    classes = [name for name in usable if may_be_classes(sheet[name])]
    if positive is not None:
        holding = [n for n in classes if class_key(positive) in sheet[n].keys]
        named = [name for name in holding if name in weak] or _best_named(holding)
        return _one_of(
            named or [n for n in holding if is_ticked(sheet[n])] or holding or weak, free
        )
    if task != "pu":
        if group := _annotators_columns(sheet, usable, classes) or _list_column(sheet, usable):
            return group
        if group := _named_class_columns(sheet, usable):
            return group
    if marks := [name for name in weak if is_marks(sheet[name])]:
        return _one_of(marks, free)
    if task != "pu" and (group := _class_columns(sheet, usable)):
        return group
    # A word such as "marks" proves little if the values are neither lists nor marks.
    named = _best_named(classes) or [name for name in classes if name in weak]
    if has_items and not any(map(headings.says_labels, named)):
        named = [name for name in classes if headings.suggests_answers(name)] or named
    ticked = [name for name in classes if is_ticked(sheet[name])] if task != "full" else []
    if named:
        is_plain = headings.says_labels(named[0]) or named[0] in ticked
        return _one_of(named if is_plain else [*named, *ticked], free)
    if sheet.export.name:  # a survey's last question is no likelier than its first
        varied = [name for name in classes if sheet[name].n_values > 1 or name in ticked]
        return _one_of([n for n in varied if sheet[n].n_values <= _MOST_CHOICES] or varied, free)
    last = usable[-1:] if usable and usable[-1] in classes else []
    found = _unnamed(sheet, classes, last, ticked, task)
    return _one_of(classes if has_items and not found else found, free)


def guess_task(sheet: Sheet, names: list[str], hints: Hints, has_annotators: bool) -> str:
    column = sheet[names[0]]
    if len(names) > 1:
        return "partial"
    if hints.positive is not None or (is_marks(column) and not (has_annotators or hints.classes)):
        return "pu"
    texts = [text for text in column.labels[0][: 10 * _SAMPLE] if text]
    is_list = labels.listed_in(texts, names[0], hints.classes) != [[text] for text in texts]
    if hints.classes:
        is_whole = set(column.keys) <= set(map(class_key, hints.classes))
        return "full" if is_whole and not is_list else "partial"
    return "partial" if is_list or labels.has_unlabelled_rows(column) else "full"


def _one_of(names: list[str], free: list[str]) -> list[str]:
    names = [name for name in free if name in names]
    if not names:
        fact = f"No column looks like the labels, of: {listed(free) or 'none'}."
        raise BadFile(fact, Option("name it", "labels"))
    if len(names) > 1:
        raise which_question([[name] for name in names])
    return names


def which_question(questions: Sequence[Sequence[str]]) -> Question:
    """Each has one column, or one for each of its choices."""
    shown = [names[0] if len(names) == 1 else f"{names[0]} … {names[-1]}" for names in questions]
    options = [
        Option(f"use {quoted(text)}", "labels", names[0] if len(names) == 1 else list(names))
        for text, names in zip(shown, questions, strict=True)
    ]
    return Question(f"Which column holds the labels: {listed(shown)}?", *options[:_MOST_ANSWERS])


def _best_named(names: list[str]) -> list[str]:
    """All that have the most telling kind of name."""
    tests: list[Callable[[str], bool]] = [
        lambda name: headings.says_labels(name) and len(name) > 1,  # y may be a coordinate
        headings.says_labels,
        headings.suggests_labels,
    ]
    return next((found for test in tests if (found := list(filter(test, names)))), [])


def _unnamed(
    sheet: Sheet, classes: list[str], last: list[str], ticked: list[str], task: str | None
) -> list[str]:
    """By custom the labels come last. But marks are known by their values, wherever they stand."""
    if last and not any(sheet.header):
        return last
    flags = [name for name in classes if is_yes_or_no(sheet[name]) and sheet[name].n_values]
    rivals = [name for name in last if name not in flags and task != "pu"]
    if ticked:
        return ticked + rivals
    if rivals and (task == "full" or sheet[rivals[0]].numeric_share < 0.5):
        return rivals
    return flags + rivals or last


def _names_rows(name: str, column: Column) -> bool:
    """A `class_id` holds labels, but a `customer_id` does not."""
    stem = re.sub(r"(?i)[\W_]*id$", "", name)
    may_be_labels = headings.suggests_labels(stem) or headings.suggests_weak_labels(stem)
    return is_identifier(name, column) and column.n_values > 20 and not may_be_labels


def may_be_classes(column: Column) -> bool:
    """Under a name that says so, most classes may be rare."""
    name = str(column.heading)
    share = 0.75 if headings.says_labels(name) and len(name) > 1 else 1 / 3
    return not column.is_measured and column.n_values <= max(20, share * len(column))


def _rivals(sheet: Sheet, names: list[str], group: list[str]) -> list[str]:
    """Those of `names` that may be classes, but cannot be the truth of the labels in `group`."""
    names = [name for name in names if name not in group and may_be_classes(sheet[name])]
    if not names:
        return []
    some = sheet.take(evenly_spaced(len(sheet), 1000))
    try:
        if len(group) > 1:
            candidates = labels.from_flags(some, group)
        else:
            candidates = labels.from_lists(some[group[0]], group[0], split=True)
    except BadFile:
        return names
    truths = truths_of_candidates(some, names, candidates)
    return [name for name in names if name not in truths]


def _annotators_columns(sheet: Sheet, usable: list[str], classes: list[str]) -> list[str]:
    group, is_named = guess_annotators_columns(sheet, classes)
    others = [name for name in usable if name not in group]
    rivals = [name for name in others if headings.suggests_weak_labels(name)]
    rivals += [name for name in others if name in classes and headings.suggests_labels(name)]
    if is_named:  # beside a label column with other values, they are features, such as scores
        answers = {key for name in group for key in sheet[name].keys} | MISSING
        rivals = [name for name in rivals if not set(sheet[name].keys) <= answers]
    elif group:
        rivals += [n for n in others if n in classes and n == usable[-1]]
        rivals += [n for n in others if is_ticked(sheet[n]) or _holds_lists(sheet[n], False)]
        rivals += [name for name in group if is_ticked(sheet[name])][len(group) // 2 :]
    return [] if rivals else group


def _list_column(sheet: Sheet, usable: list[str]) -> list[str]:
    """Any text may have commas, so a column of those needs its name, or no rival, to be chosen."""
    weak = [name for name in usable if headings.suggests_weak_labels(name)]
    named = weak + [name for name in usable if headings.suggests_labels(name)]
    lists = [name for name in usable if _holds_lists(sheet[name], name in named)]
    if found := [name for name in lists if name in weak] or _best_named(lists):
        return _one_of(found, usable)
    if found := [name for name in lists if re.search(r"[|;\[{]", "".join(sheet[name].sample))]:
        plain = [n for n in named if headings.says_labels(n) and len(n) > 1]
        plain += [name for name in weak if is_marks(sheet[name])]
        return _one_of(found + _rivals(sheet, plain, found[-1:]), usable)
    found = [name for name in lists if not _rivals(sheet, named, [name])]
    return _one_of(found, usable) if found else []


def _holds_lists(column: Column, is_named: bool) -> bool:
    if column.plain_numbers is not None:
        return False
    cells = column.sample
    if is_named and holds_ranges(cells):
        return True
    if not re.search(r"[|;,\[{(/#]| or ", "".join(cells)):
        return False
    if column.numeric_share > 0.9:
        # 1,2 is two classes only under the name for it or beside 1,2,3, and with few such numbers.
        is_named = is_named or any(re.fullmatch(r"\d+(,\d\d?){2,}", cell) for cell in cells)
        if not is_named or len(set(re.findall(r"\d+", " ".join(cells)))) > max(10, len(cells) / 5):
            return False
        cells = column.labels[0]
    lists = [[class_key(label) for label in names] for names in split_cells(cells)]
    classes = {label for names in lists for label in names}
    # Prose and addresses have commas too, but their pieces do not keep coming back.
    recurring = is_named or len(classes) <= max(3, sum(map(len, lists)) / 5)
    return recurring and any(len(names) > 1 for names in lists)


def _prefixed_flags(sheet: Sheet, names: list[str]) -> dict[str, list[str]]:
    groups: dict[str, list[str]] = {}
    for name in names:
        prefix = re.match(r"(.+?) ?(/|\[| - |__)|([^_:.= ]+)[_:.= ]", name.lower())
        stem = prefix and (prefix[1] or prefix[3])
        if stem and not headings.suggests_truth(stem) and is_yes_or_no(sheet[name]):
            groups.setdefault(stem, []).append(name)
    return {stem: group for stem, group in groups.items() if len(group) > 1}


def _named_class_columns(sheet: Sheet, usable: list[str]) -> list[str]:
    """Columns such as label_cat; or tree/ash, where a survey tool also wrote the list `tree`."""
    groups = _prefixed_flags(sheet, usable)
    for stem, group in groups.items():
        if headings.suggests_class_columns(stem):
            return group
    lists = {sheet.lookup(stem): group for stem, group in groups.items()}
    questions = [name for name in usable if name in lists]
    named = [n for n in usable if headings.says_labels(n) or headings.suggests_weak_labels(n)]
    if not questions or _rivals(sheet, [n for n in named if n not in lists], lists[questions[0]]):
        return []
    return lists[_one_of(questions, usable)[0]]


def _class_columns(sheet: Sheet, usable: list[str]) -> list[str]:
    """Yes-or-no columns, named alike or side by side, of which nearly every row has a yes.

    Features can be such columns too, so nothing else may have a better claim to be the labels.
    """
    is_flag = {name: is_yes_or_no(sheet[name]) for name in usable}
    runs = [list(run) for flag, run in groupby(usable, is_flag.__getitem__) if flag]
    for group in [*list(_prefixed_flags(sheet, usable).values())[::-1], *runs[::-1]]:
        inside = set(group)
        others = [name for name in usable if name not in inside]
        if len(group) < 2 or any(map(headings.suggests_labels, group)):
            continue
        if len(group) == len(sheet.columns):
            continue
        rivals = [n for n in others if headings.suggests_labels(n) or n == usable[-1]]
        # word_1 and word_2 are features, even if the labels are 1 and 2.
        if all(map(looks_numeric, labels.without_prefix(group))):
            rivals = [name for name in rivals if may_be_classes(sheet[name])]
        else:
            rivals = _rivals(sheet, rivals, group)
        says_yes = np.array([marked(sheet[name]) for name in group])
        # Where no is written out, a row of blanks has not been labelled.
        is_filled = np.array([sheet[name].is_filled for name in group])
        counts = is_filled.any(axis=0) | (is_filled == says_yes).all()
        if not rivals and says_yes[:, counts].any(axis=0).mean() > 0.9:
            return group
    return []
