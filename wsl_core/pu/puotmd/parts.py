"""The heavy parts of a fit, which later fits to the same rows can reuse."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from wsl_core.core.arrays import Bools, Floats, ReadOnlyArrays
from wsl_core.core.features import FeatureMap
from wsl_core.core.kernels import Kernel
from wsl_core.pu.puotmd.check import HeldOutPriors, held_out_estimate
from wsl_core.pu.puotmd.cross_fit import CrossFit, cross_fit
from wsl_core.pu.puotmd.graph import neighbour_graph, normalised_laplacian
from wsl_core.pu.puotmd.prior import PriorEstimate, PriorSolvers, TransportSettings, estimate_prior
from wsl_core.pu.puotmd.steps import TransportStep
from wsl_core.pu.scale import median_squared_distance
from wsl_core.runtime.cache import Cache


@dataclass(frozen=True, eq=False)
class Features(ReadOnlyArrays):
    of: FeatureMap
    rows: Floats


class Graph(NamedTuple):
    weights: sparse.csr_array
    laplacian: sparse.csr_array


@dataclass(frozen=True, eq=False)
class Parts:
    """Each part draws from its own generator, so that skipping one does not change the next."""

    X: Floats  # free of units
    labelled: Bools
    seed: int
    cache: Cache  # for one X, y and seed

    def prior_estimate(
        self, settings: TransportSettings, solvers: PriorSolvers
    ) -> Generator[TransportStep, None, PriorEstimate]:
        if (estimate := self.cache.get(PriorEstimate, settings)) is not None:
            yield from estimate.steps
            return estimate
        rows = self.X[~self.labelled], self.X[self.labelled]
        estimate = yield from estimate_prior(*rows, settings, solvers, self.seed)
        return self.cache.put(PriorEstimate, settings, estimate)

    # A fit asks for these two more than once, and its cache may have no room.
    @cached_property
    def cross_fit(self) -> CrossFit:
        return self.cache.once(CrossFit, (), lambda: cross_fit(self.X, self.labelled, self._rng()))

    @cached_property
    def held_out(self) -> HeldOutPriors:
        return self.cache.once(
            HeldOutPriors, (), lambda: held_out_estimate(self.cross_fit, self.labelled)
        )

    def median(self) -> float:
        return self.cache.once(float, "median", lambda: median_squared_distance(self.X))

    def features(self, kernel: Kernel) -> Features:
        def make() -> Features:
            of = kernel.feature_map(self.X, self._rng())
            return Features(of, of(self.X))

        return self.cache.once(Features, kernel, make)

    def graph(self, n_neighbors: int) -> Graph:
        def make() -> Graph:
            weights = neighbour_graph(self.X, n_neighbors)
            graph = Graph(weights, normalised_laplacian(weights))
            for matrix in graph:
                matrix.sum_duplicates()  # or SciPy would sort it in place, on some later use
            return graph

        return self.cache.once(Graph, n_neighbors, make)

    def _rng(self) -> np.random.RandomState:
        return np.random.RandomState(self.seed)
