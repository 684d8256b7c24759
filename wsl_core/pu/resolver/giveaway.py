"""Finds a column that tells who was marked, and not who is positive.

A date that is blank unless a row is marked is one. With it the learners pick out the marked rows
exactly, and see no others like them. A column that only predicts the class differs: without it,
the other columns point to no more positives.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.stats import binomtest
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.tree import DecisionTreeClassifier

from wsl_core.core.arrays import Bools, Floats, Ints, Rows, evenly_spaced
from wsl_core.core.learners.committee import Committee
from wsl_core.core.learners.fit_warnings import CHANCE_GAIN
from wsl_core.core.learners.line_up import WIDE
from wsl_core.data.files.headings import says_when_recorded
from wsl_core.pu.held_out.bias import seem_complete
from wsl_core.pu.held_out.evidence import Evidence
from wsl_core.pu.held_out.ranking import Ranking

_FEWEST_ROWS, _MOST_ROWS_OF_A_KIND, _MOST_TRIED = 10, 1500, 3
_LEAVES, _BITS_A_SPLIT = 6, 10
# Shares of the marks' entropy that a column explains by itself.
_NOTABLE, _MUCH, _NEARLY_ALL = 0.03, 0.45, 0.85
_MANY_TIMES, _CONFIDENCE = 2.0, 0.8

# Makes the learners for some of the rows, with some features left out, and perhaps other weights.
CommitteeOf = Callable[..., Committee]


class _Suspect(NamedTuple):
    features: Ints
    chances: Floats  # of each row's having a mark, by those alone
    explained: float  # the share of the marks' entropy that they take away
    is_a_time: bool

    @classmethod
    def of(cls, X: Floats, marked: Bools, features: Ints, name: Any = "") -> "_Suspect":
        chances, blind = _chances(X[:, features], marked), np.full(len(marked), marked.mean())
        explained = 1 - log_loss(marked, chances) / log_loss(marked, blind)
        return cls(features, chances, explained, says_when_recorded(str(name)))


def rank_without_giveaways(
    X: Rows,
    evidence: Evidence,
    names: Sequence[Any],
    committee_of: CommitteeOf,
    known_prior: float | None,
) -> tuple[Ranking, list[Any]]:
    """The ranking, and the names of the features that it leaves out."""
    ranking = Ranking.of(committee_of(slice(None), None), evidence)
    kinds = np.flatnonzero(evidence.marked), np.flatnonzero(~evidence.marked)
    if X.shape[1] > WIDE or min(map(len, kinds)) < _FEWEST_ROWS or not seem_complete(ranking):
        return ranking, []
    most = ranking.by_marks.interval[1]
    if known_prior is not None and known_prior <= most:  # the user says that none are hidden by it
        return ranking, []
    rows = np.concatenate([each[evenly_spaced(len(each), _MOST_ROWS_OF_A_KIND)] for each in kinds])
    sample = X[rows].toarray() if sparse.issparse(X) else X[rows]
    marks = evidence.unanswered().among(rows)
    for suspect in _suspects(sample, marks.marked, names):
        without = Ranking.of(committee_of(rows, suspect.features), marks)
        # Beside columns that all but spell out the marks, even a rough estimate is better.
        is_enough = suspect.explained > _NEARLY_ALL
        fewest = without.estimate.prior if is_enough else without.estimate.interval[0]
        passed_over = _passed_over(suspect, marks.marked, without.scores)
        if without.gain > CHANCE_GAIN and (fewest > _MANY_TIMES * most or passed_over > most):
            left_out = list(dict.fromkeys(names[each] for each in suspect.features))
            return Ranking.of(committee_of(slice(None), suspect.features), evidence), left_out
    return ranking, []


def _suspects(X: Floats, marked: Bools, names: Sequence[Any]) -> Iterator[_Suspect]:
    """What is worth a fit without it: the most telling columns together, and then each time."""
    columns = [_Suspect.of(X, marked, each, names[each[0]]) for each in _columns(X, names)]
    columns.sort(key=lambda column: -column.explained)
    telling = [column.features for column in columns if column.explained > _MUCH]
    fewest = max(1, sum(column.explained > _NEARLY_ALL for column in columns))
    for count in range(fewest, len(telling) + 1)[:_MOST_TRIED]:
        yield _Suspect.of(X, marked, np.concatenate(telling[:count]))
    # Marks that stop at some age or income look the same, but there the class stops too.
    yield from [each for each in columns if each.is_a_time and each.explained > _NOTABLE][
        :_MOST_TRIED
    ]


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


def _passed_over(suspect: _Suspect, marked: Bools, scores: Floats) -> float:
    """A lower limit for the prior, from the rows to which a column gives no chance of a mark.

    If only the older rows were looked at, their unmarked ones are negative. High `scores`, which
    come from the other columns, are then commoner among the newer rows than among those.
    """
    is_bare = suspect.chances[~marked] < marked.mean() / 2
    is_high = scores[~marked] > np.median(scores[marked])
    if not suspect.is_a_time or is_bare.all() or not is_bare.any():
        return 0.0
    bare, seen = (
        binomtest(int(is_high[rows].sum()), int(rows.sum())).proportion_ci(_CONFIDENCE)
        for rows in (is_bare, ~is_bare)
    )
    return float(2 * (bare.low - seen.high) * is_bare.mean())  # half of all positives score high


def _chances(X: Floats, marked: Bools) -> Floats:
    """Of a mark, by a small tree that did not see the row."""
    tree = DecisionTreeClassifier(
        criterion="entropy",
        max_leaf_nodes=_LEAVES,
        min_impurity_decrease=_BITS_A_SPLIT / len(X),
        random_state=0,
    )
    folds = StratifiedKFold(3, shuffle=True, random_state=0)
    chances = cross_val_predict(tree, X, marked, cv=folds, method="predict_proba")[:, 1]
    return chances.clip(0.002, 0.998)
