"""The rows that a kernel compares others with: all of them, or by Nyström's method a sample."""

from dataclasses import dataclass

import numpy as np

from wsl_core.core.arrays import Ints

_KERNEL_VALUES = 20_000_000


@dataclass
class Landmarks:
    most_exact: int  # up to so many rows, all are landmarks
    fewest: int
    most: int
    step: int  # their number is a multiple of this

    def is_exact(self, n_rows: int) -> bool:
        return n_rows <= self.most_exact

    def among(self, n_rows: int, rng: np.random.RandomState) -> Ints:
        if self.is_exact(n_rows):
            return np.arange(n_rows)
        return rng.choice(n_rows, self._count(n_rows), replace=False)

    def approximations(self, n_rows: int) -> list[str]:
        """What a fit owes its user in `approximations_`."""
        if self.is_exact(n_rows):
            return []
        return [
            f"With over {self.most_exact:,} rows to learn from, kernels are approximated from "
            f"{self._count(n_rows):,} random rows, by Nyström's method."
        ]

    def _count(self, n_rows: int) -> int:
        """Fewer on larger data, since every row keeps a value for each."""
        affordable = self.step * round(_KERNEL_VALUES / n_rows / self.step)
        return int(np.clip(affordable, self.fewest, self.most))


FOR_FEATURES = Landmarks(most_exact=2500, fewest=1000, most=2000, step=100)
# A ridge is exact for longer, as it needs no explicit features. But a resolver holds several.
FOR_RIDGES = Landmarks(most_exact=5000, fewest=100, most=1500, step=10)
