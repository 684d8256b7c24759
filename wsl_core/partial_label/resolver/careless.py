"""Finds the answers that say nothing of their item, or the opposite of what is true.

It needs no beliefs about the rows, which those very answers would have spoilt. Each annotator is
compared with the others, less the agreement that their habits would give by chance.
"""

import numpy as np
from scipy import sparse

from wsl_core.core.arrays import Bools, Floats, Ints

# In standard errors: agreement that is more than luck, and opposition that is.
_AGREES, _OPPOSES = 2.0, -3.0
# Nobody is judged unless copying the others would have scored this many.
_ENOUGH_TO_JUDGE = 4.5
_ANNOTATORS_A_TURN = 40
_FEWEST_ROWS, _SHARE_AT_THE_FLOOR = 30, 0.1


def are_trusted(rows: Ints, annotators: Ints, labels: Ints, n_classes: int) -> Bools:
    """For each answer, whether its annotator may be taken at their word.

    Most of those whose answers depend on the item are taken to be better than chance.
    """
    if not len(rows):
        return np.ones(0, dtype=bool)
    given = np.eye(n_classes)[labels]
    habits = sums(annotators, given) / np.bincount(annotators)[:, None]
    unusual = given - habits[annotators]
    signs = np.ones(len(habits))
    # A few at a time, since a single contrary annotator makes all their fellows seem contrary too.
    at_a_time = 1 + len(signs) // _ANNOTATORS_A_TURN
    for _ in signs:
        agreement, most = _agreement(rows, annotators, labels, signs[annotators, None] * unusual)
        worst = np.argsort(signs * agreement, kind="stable")[:at_a_time]
        if not len(contrary := worst[(signs * agreement)[worst] <= _OPPOSES]):
            break
        signs[contrary] *= -1
    is_telling = np.abs(agreement) > _AGREES
    if signs[is_telling].sum() < 0:
        agreement = -agreement
    trusted = (agreement > _AGREES) | ((most < _ENOUGH_TO_JUDGE) & (agreement > _OPPOSES))
    varies = habits.max(axis=1) < 1
    if not trusted[varies].any():  # where nobody agrees, nothing shows who is at fault
        trusted |= varies
    return trusted[annotators]


def without_constant_votes(counts: Floats) -> Floats:
    """Takes off the votes that a class gets on every row, where nobody knows who gave them."""
    voted = counts[counts.any(axis=1)]
    if len(voted) < _FEWEST_ROWS:
        return counts
    floor = voted.min(axis=0)
    # Among many stray votes, the least is a rare number and no floor.
    is_floor = (voted == floor).mean(axis=0) >= _SHARE_AT_THE_FLOOR
    return (counts - floor * is_floor).clip(0)


def sums(groups: Ints, values: Floats) -> Floats:
    """Adds up the lines of `values` by their group."""
    shape = groups.max() + 1, len(groups)
    return (
        sparse.csr_matrix((np.ones(len(groups)), (groups, np.arange(len(groups)))), shape) @ values
    )


def _agreement(rows: Ints, annotators: Ints, labels: Ints, said: Floats) -> tuple[Floats, Floats]:
    """Each annotator's agreement with the others, and the most possible, in standard errors."""
    others = np.asfortranarray(sums(rows, said)[rows] - said)  # for quick sums over classes
    agreed = others[np.arange(len(rows)), labels]
    error = np.sqrt(np.bincount(annotators, (others**2).mean(axis=1))) + 1e-9
    return np.bincount(annotators, agreed) / error, np.bincount(
        annotators, others.max(axis=1)
    ) / error
