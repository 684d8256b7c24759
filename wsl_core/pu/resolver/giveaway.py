"""Finds a column that tells who was marked, and not who is positive.

A date that is blank unless a row is marked is one. With it the learners pick out the marked rows
exactly, and see no others like them. A column that only predicts the class differs: without it,
the other columns point to no more positives.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.tree import DecisionTreeClassifier

from wsl_core.core.arrays import Bools, Floats, Ints
from wsl_core.core.features import evenly_spaced
from wsl_core.core.learners.committee import Committee
from wsl_core.core.learners.fit_warnings import CHANCE_GAIN
from wsl_core.core.learners.learner import Rows
from wsl_core.core.learners.line_up import WIDE
from wsl_core.pu.held_out.bias import seem_complete
from wsl_core.pu.held_out.evidence import Evidence
from wsl_core.pu.held_out.ranking import Ranking

_FEWEST_ROWS, _MOST_ROWS_OF_A_KIND, _MOST_TRIED, _LEAVES = 10, 1500, 3, 6
# Shares of the marks' entropy that a column explains by itself.
_NOTABLE, _NEARLY_ALL = 0.05, 0.85
_MANY_TIMES = 2.0

# Makes the learners for some of the rows, with some features left out.
CommitteeOf = Callable[[Ints | slice, Ints | None], Committee]


def rank_without_giveaways(
    X: Rows, evidence: Evidence, names: Sequence[Any], committee_of: CommitteeOf
) -> tuple[Ranking, list[Any]]:
    """The ranking, and the names of the features that it leaves out."""
    ranking = Ranking.of(committee_of(slice(None), None), evidence)
    kinds = np.flatnonzero(evidence.marked), np.flatnonzero(~evidence.marked)
    if X.shape[1] > WIDE or min(map(len, kinds)) < _FEWEST_ROWS or not seem_complete(ranking):
        return ranking, []
    rows = np.concatenate([each[evenly_spaced(len(each), _MOST_ROWS_OF_A_KIND)] for each in kinds])
    sample = X[rows].toarray() if sparse.issparse(X) else X[rows]
    marks = evidence.unanswered().among(rows)
    for features, is_enough in _suspects(sample, marks.marked, names):
        without = Ranking.of(committee_of(rows, features), marks)
        # Beside a column that all but spells out the marks, even a rough estimate is better.
        fewest = without.estimate.prior if is_enough else without.estimate.interval[0]
        if without.gain > CHANCE_GAIN and fewest > _MANY_TIMES * ranking.by_marks.interval[1]:
            left_out = list(dict.fromkeys(names[each] for each in features))
            return Ranking.of(committee_of(slice(None), features), evidence), left_out
    return ranking, []


def _suspects(X: Floats, marked: Bools, names: Sequence[Any]) -> Iterator[tuple[Ints, bool]]:
    """Features to try without, and whether they alone are enough to tell the marks."""
    columns = _columns(X, names)
    explained = np.array([_explained(X[:, column], marked) for column in columns])
    if len(enough := np.flatnonzero(explained > _NEARLY_ALL)):
        yield np.concatenate([columns[each] for each in enough]), True
        return
    for each in np.argsort(-explained)[:_MOST_TRIED]:
        if explained[each] > _NOTABLE:
            yield columns[each], False


def _columns(X: Floats, names: Sequence[Any]) -> list[Ints]:
    """The features of each column: those of one name, or a run of 0/1 features for its values."""
    is_flag = ((X.min(axis=0) == X) | (X.max(axis=0) == X)).all(axis=0)
    is_on = X.min(axis=0) < X
    starts = [0]
    for j in range(1, X.shape[1]):
        run = slice(starts[-1], j + 1)
        is_one_hot = is_flag[run].all() and is_on[:, run].sum(axis=1).max() <= 1
        if not (is_one_hot or names[j] == names[j - 1]):
            starts.append(j)
    return np.split(np.arange(X.shape[1]), starts[1:])


def _explained(X: Floats, marked: Bools) -> float:
    """The share of the marks' entropy that a small tree on these features takes away."""
    tree = DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=_LEAVES, random_state=0)
    folds = StratifiedKFold(2, shuffle=True, random_state=0)
    chances = cross_val_predict(tree, X, marked, cv=folds, method="predict_proba")[:, 1]
    blind = np.full(len(marked), marked.mean())
    return float(1 - log_loss(marked, chances.clip(0.002, 0.998)) / log_loss(marked, blind))
