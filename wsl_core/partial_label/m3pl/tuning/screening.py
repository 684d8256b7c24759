"""Ranks kernels by a ridge fit to the candidates, whose leave-one-out scores cost one solve."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wsl_core.core.arrays import Bools, Floats
from wsl_core.core.features import with_constant
from wsl_core.core.kernels import Kernel
from wsl_core.core.ridge import DualRidge, PrimalRidge
from wsl_core.core.round_numbers import nearest_round
from wsl_core.partial_label.candidates import candidate_shares
from wsl_core.partial_label.covering import covering_above_chance, covering_rate

# γ times half the mean distance between rows. At 1, standardised data has about M3PL's default γ.
_SHARPNESSES = {"rbf": (0.25, 1, 4, 16, 64, 256), "laplacian": (0.25, 1, 4, 16, 64)}
_ALWAYS_TRIED = {"rbf": 3, "laplacian": 2}
_GAMMA_LIMITS = (1e-9, 1e9)
_RIDGE = 0.5


class Screened(NamedTuple):
    kernel: Kernel
    score: float
    covering_rate: float


def screen(X: Floats, candidates: Bools, names: Sequence[str]) -> Iterator[Screened]:
    for name in names:
        if name == "linear":
            yield _scored(Kernel(name), _linear_ridge(X), candidates)
        else:
            yield from _screen_widths(X, candidates, name)


def _screen_widths(X: Floats, candidates: Bools, name: str) -> Iterator[Screened]:
    """Ever narrower kernels, for as long as that helps."""
    distances, best = Kernel(name).distances(X, X), -np.inf
    spread = float(distances.mean()) / 2 or 1.0
    gammas = [nearest_round(np.clip(each / spread, *_GAMMA_LIMITS)) for each in _SHARPNESSES[name]]
    for count, gamma in enumerate(dict.fromkeys(gammas), start=1):
        kernel = Kernel(name, gamma)
        screened = _scored(kernel, DualRidge(np.exp(-gamma * distances) + 1, _RIDGE), candidates)
        yield screened
        if count >= _ALWAYS_TRIED[name] and screened.score <= best:
            return
        best = max(best, screened.score)


def _scored(kernel: Kernel, ridge: DualRidge | PrimalRidge, candidates: Bools) -> Screened:
    predicted = ridge.fit(candidate_shares(candidates)).left_out.argmax(axis=1)
    return Screened(
        kernel, covering_above_chance(predicted, candidates), covering_rate(predicted, candidates)
    )


def _linear_ridge(X: Floats) -> DualRidge | PrimalRidge:
    features = with_constant(X)
    if features.shape[1] > len(features):
        return DualRidge(features @ features.T, _RIDGE)
    return PrimalRidge(features, _RIDGE)
