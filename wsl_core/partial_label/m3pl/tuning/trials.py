"""Held-out predictions of M3PL along its annealing path, which passes every C_max on the way."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from math import ceil
from typing import NamedTuple

import numpy as np

from wsl_core.core.arrays import Bools, Floats, Ints
from wsl_core.core.folds import dealt
from wsl_core.core.kernels import Kernel
from wsl_core.core.steps import LinearModels
from wsl_core.partial_label.m3pl.algorithm import AnnealingStep, LabelStep, Stage, anneal
from wsl_core.partial_label.m3pl.fast.assignment import label_step
from wsl_core.partial_label.m3pl.fast.svm import CrammerSinger
from wsl_core.partial_label.m3pl.quotas import class_quotas
from wsl_core.partial_label.m3pl.ridge import RidgeCosts
from wsl_core.partial_label.m3pl.starts import first_costs

_FOLDS = 5
_MOST_TRAINING_ROWS, _MOST_HELD_OUT_ROWS, _ENOUGH_HELD_OUT_ROWS = 2500, 3000, 900
# A trial only ranks the settings, so it is solved more loosely than a fit.
_GAP_TOLERANCE, _OBJECTIVE_TOLERANCE, _MOST_ROUNDS = 0.01, 3e-3, 8
_RUN_UP = (0.01, 0.04, 0.15, 0.4)  # times the first C


class Fold(NamedTuple):
    training: Ints
    held_out: Ints


def folds(n_rows: int, rng: np.random.RandomState) -> list[Fold]:
    """Five on small data. On large data fewer hold out enough, and each trains on a sample."""
    order = rng.permutation(n_rows)
    size = int(np.clip(n_rows - _MOST_TRAINING_ROWS, ceil(n_rows / _FOLDS), _MOST_HELD_OUT_ROWS))
    blocks = dealt(order, ceil(n_rows / size), groups=np.argsort(order) // size)
    enough = islice(blocks, ceil(_ENOUGH_HELD_OUT_ROWS / size))
    return [Fold(kept[:_MOST_TRAINING_ROWS], held_out) for kept, held_out in enough]


class Trials:
    """One fold under one kernel."""

    def __init__(
        self,
        X: Floats,
        candidates: Bools,
        fold: Fold,
        kernel: Kernel,
        rng: np.random.RandomState,
    ) -> None:
        rows, self._held_out = X[fold.training], X[fold.held_out]
        self._map = kernel.feature_map(rows, rng)
        self._features, self._candidates = self._map.compact(rows), candidates[fold.training]
        self._ridge_costs = RidgeCosts(self._features)
        self._seed = rng.randint(2**31 - 1)

    def path(
        self, start: str, with_quotas: bool, values_of_C: Sequence[float], release: bool = True
    ) -> Iterator[dict[str, Ints]]:
        """For each C, the held-out predictions under each quota policy that this path serves."""
        candidates = self._candidates
        assign = label_step(candidates, class_quotas(candidates)[0] if with_quotas else None)
        costs = first_costs(start, candidates, self._ridge_costs, np.random.RandomState(self._seed))
        labels = assign(costs, candidates.argmax(axis=1))
        svm = CrammerSinger(self._features, candidates.shape[1], self._seed, _GAP_TOLERANCE)
        run_up = [share * values_of_C[0] for share in _RUN_UP]
        for C in values_of_C:
            ends = {
                "fixed" if with_quotas else "none": self._end(labels, svm, assign, [*run_up, C])
            }
            labels, run_up = next(iter(ends.values())).labels, []
            if with_quotas and release:
                ends["released"] = self._end(labels, svm.fork(), label_step(candidates, None), [C])
            weights = np.concatenate([step.weights for step in ends.values()])
            scores = np.split(self._map.scores(self._held_out, weights), len(ends), axis=1)
            yield {policy: each.argmax(axis=1) for policy, each in zip(ends, scores, strict=True)}

    def _end(
        self, labels: Ints, svm: CrammerSinger, assign: LabelStep, values_of_C: list[float]
    ) -> AnnealingStep:
        stages = [Stage(C, assign, quotas_hold=False) for C in values_of_C]
        steps = anneal(
            labels,
            svm,
            lambda tied: self._ridge_costs(np.eye(self._candidates.shape[1])[tied]),
            stages,
            _OBJECTIVE_TOLERANCE,
            _MOST_ROUNDS,
            LinearModels(self._map.scores),
        )
        return deque(steps, maxlen=1)[0]
