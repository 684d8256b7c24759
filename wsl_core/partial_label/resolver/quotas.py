"""Soft quotas: nudges each class toward the share of the rows that its listings suggest.

Without them a class that is always listed beside a commoner one loses its rows to it, round by
round. Hard quotas would force rows into a class that is listed often and seldom true.
"""

import numpy as np

from wsl_core.core.arrays import Floats, Ints
from wsl_core.partial_label.resolver.evidence import Evidence

# The price of missing a quota, against that of changing the rows' probabilities.
_FIRMNESS = 6.0
_MOST_ITERATIONS, _TOLERANCE, _TINY = 100, 1e-3, 1e-30
_LEAST_QUOTA, _LEAST_SKILL, _LEEWAY = 0.5, 0.1, 2.0


def toward_quotas(probabilities: Floats, evidence: Evidence, rows: Ints) -> Floats:
    """Unbalanced transport of these rows to the classes. The other rows stay as they are.

    Minimises KL(R ‖ probabilities) + firmness · KL(R's class totals ‖ quotas). A row moves only
    among the classes that it lists, and adds to their quotas as it was first shared.
    """
    import ot  # slow to import, and far slower where it finds PyTorch or JAX installed

    if not len(rows):
        return probabilities
    # On large data this is the memory's peak, so no table is kept longer than it is needed.
    listed = evidence.shares[rows] > 0
    movable = (probabilities[rows] + _TINY) * listed
    row_totals = movable.sum(axis=1)
    movable += _TINY**2
    moved = ot.unbalanced.sinkhorn_unbalanced(
        row_totals,
        (row_totals @ _first_shares(probabilities, evidence, rows)).clip(_LEAST_QUOTA),
        np.zeros(movable.shape),
        reg=1.0,
        reg_m=(float("inf"), _FIRMNESS),
        c=movable,
        numItermax=_MOST_ITERATIONS,
        stopThr=_TOLERANCE,
    )
    moved *= (row_totals / moved.sum(axis=1))[:, None]
    after = probabilities.copy()
    after[rows] = np.where(listed, moved, after[rows])
    return after


def _first_shares(probabilities: Floats, evidence: Evidence, rows: Ints) -> Floats:
    shares = evidence.shares[rows]
    if (voted := (evidence.n_votes[rows] > 0) & ~np.isin(rows, evidence.answered)).any():
        shares[voted] = _plausible(shares[voted], probabilities[rows[voted]])
    return shares


def _plausible(shares: Floats, probabilities: Floats) -> Floats:
    """Each class's share of the votes, unless stray votes clearly account for it.

    Wrong votes would give a rare class many times its size. So the shares are held near what they
    would be without them, if they fall evenly on the other classes.
    """
    right = (shares * probabilities).sum(axis=1).mean()
    stray, given = (1 - right) / (shares.shape[1] - 1), shares.mean(axis=0)
    if right - stray < _LEAST_SKILL:
        return given
    without_stray = ((given - stray) / (right - stray)).clip(_TINY)
    held = given.clip(without_stray / _LEEWAY, without_stray * _LEEWAY)
    return held / held.sum()
