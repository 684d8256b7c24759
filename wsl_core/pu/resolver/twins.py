"""A row with the very features of a known positive is likely one too.

The learners cannot tell, since they hold identical rows out together.
"""

from dataclasses import dataclass
from hashlib import blake2b

import numpy as np
from scipy import sparse
from scipy.special import logit

from wsl_core.core.arrays import Floats, Rows
from wsl_core.core.learners.repeats import Repeats
from wsl_core.core.steps import Scorer
from wsl_core.pu.held_out.evidence import Evidence

# The belief before the data, and the number of rows that it counts as.
_USUAL_CHANCE, _USUAL_ROWS = 0.9, 10
_HIGHEST_CHANCE = 0.95


@dataclass(frozen=True, eq=False)
class WithTwins:
    """A scorer that gives the twins of known positives at least the score `floor`."""

    scorer: Scorer
    positives: frozenset[bytes]
    floor: float

    @classmethod
    def fit(
        cls, scorer: Scorer, X: Rows, evidence: Evidence, unmarked_share: float
    ) -> "WithTwins | None":
        """None if no marked row is repeated.

        Twins that are all positive are marked as often as any positives; fewer marks mean fewer.
        """
        group, marked = Repeats.of(X).group, evidence.marked
        has_marked_twin = np.bincount(group, marked)[group] > marked
        if not has_marked_twin.any():
            return None
        seen = np.count_nonzero(marked & has_marked_twin) / (1 - unmarked_share)
        chance = (seen + _USUAL_CHANCE * _USUAL_ROWS) / (has_marked_twin.sum() + _USUAL_ROWS)
        chance = min(chance, _HIGHEST_CHANCE)
        # A crowd of identical rows has no one class. `Repeats` gives each a group of its own.
        keys = np.array(_keys(X), dtype=object)
        _, same, sizes = np.unique(keys, return_inverse=True, return_counts=True)
        is_copy = sizes[same] == np.bincount(group)[group]
        floor = logit(chance) + np.log(unmarked_share)
        return cls(scorer, frozenset(keys[evidence.positive & is_copy]), float(floor))

    def __call__(self, X: Rows) -> Floats:
        return self.lifted(X, self.scorer(X))

    def lifted(self, X: Rows, scores: Floats) -> Floats:
        is_twin = [key in self.positives for key in _keys(X)]
        return np.where(is_twin, scores.clip(self.floor), scores)


def _keys(X: Rows) -> list[bytes]:
    """The same for a row whether it is dense or sparse."""
    X = sparse.csr_matrix(X, dtype=float)
    columns, rows = X.indices.astype(np.int64), map(slice, X.indptr[:-1], X.indptr[1:])
    return [
        blake2b(columns[row].tobytes() + X.data[row].tobytes(), digest_size=16).digest()
        for row in rows
    ]
