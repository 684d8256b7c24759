"""What the charts need to know of the Sinkhorn iterations, without keeping their matrices."""

from dataclasses import dataclass

import numpy as np
from scipy.cluster.hierarchy import leaves_list, linkage

from wsl_core.core.arrays import Bools, Floats, Ints, evenly_spaced
from wsl_core.core.progress import Progress
from wsl_core.pu.puotmd.steps import TransportStep

_EVERY_ITERATION_UP_TO = 10
_THINNING, _THINNING_IF_LARGE = 1.3, 3
_LARGEST_KEPT = 3
_MAX_BLOCKS = 160


@dataclass(frozen=True, eq=False)
class CouplingHistory:
    """Arrays have one entry for each iteration that is kept."""

    eta: float
    sigma: float
    iterations: Ints
    marginal_errors: Floats
    shares: Floats  # each unlabelled row's three largest coefficients
    targets: Ints  # the labelled positives that they go to
    blocks: Floats  # the ordered matrix, in multiples of an even share, averaged if it is large
    n_positives: int
    lines: Ints  # how far down that matrix each unlabelled row is; −1 if it was not sampled

    @classmethod
    def of(
        cls, steps: list[TransportStep], positives: Floats, progress: Progress
    ) -> "CouplingHistory":
        problem = steps[-1]._problem
        kept = [steps[n - 1] for n in _kept_iterations(len(steps), problem.sample is not None)]
        if problem.sample is not None:
            positives = positives[problem.sample.columns]
        rows, columns = _revealing_order(_coefficients(kept[-1]), positives, problem.sigma)
        largest, blocks = [], []
        for step in kept:
            progress(0.4, "Summarising the coupling")
            largest.append(problem.largest(step._log_scaling, _LARGEST_KEPT))
            ordered = len(columns) * _coefficients(step)[np.ix_(rows, columns)]
            blocks.append(_block_means(_block_means(ordered).T).T)
        shares, targets = map(np.array, zip(*largest, strict=True))
        lines = np.full(shares.shape[1], -1)
        drawn = rows if problem.sample is None else problem.sample.rows[rows]
        lines[drawn] = np.arange(len(rows)) * len(lines) // len(rows)
        return cls(
            eta=problem.eta,
            sigma=problem.sigma,
            iterations=np.array([step.iteration for step in kept]),
            marginal_errors=np.array([step.marginal_error for step in kept]),
            shares=shares,
            targets=targets,
            blocks=np.array(blocks),
            n_positives=len(columns),
            lines=lines,
        )

    @property
    def peaks(self) -> Floats:
        return self.shares[:, :, 0]

    @property
    def candidates(self) -> Bools:
        return self.peaks >= self.sigma

    @property
    def priors(self) -> Floats:
        return self.candidates.mean(axis=1)

    @property
    def lowest_threshold(self) -> float:
        """No largest coefficient is below an even share."""
        return min(1 / self.n_positives, self.sigma)

    def priors_over_sigma(self) -> tuple[Floats, Floats]:
        """Thresholds, σ among them, and the prior that each would give at each iteration."""
        sigmas = np.sort(np.append(np.geomspace(self.lowest_threshold * 0.999, 1, 120), self.sigma))
        below = np.array([np.searchsorted(np.sort(peaks), sigmas) for peaks in self.peaks])
        return sigmas, 1 - below / self.peaks.shape[1]


def _coefficients(step: TransportStep) -> Floats:
    return step._problem.coefficients(step._log_scaling)


def _kept_iterations(total: int, is_large: bool) -> list[int]:
    """Late iterations change little, so ever fewer of them are shown."""
    kept = [1]
    while (last := kept[-1]) < total:
        if is_large:
            kept.append(min(total, last * _THINNING_IF_LARGE))
        else:
            following = last + 1 if last < _EVERY_ITERATION_UP_TO else int(last * _THINNING)
            kept.append(min(total, following))
    return kept


def _revealing_order(coefficients: Floats, positives: Floats, sigma: float) -> tuple[Ints, Ints]:
    """Near positives side by side; candidates first, each row under its main target."""
    columns = leaves_list(linkage(positives, "ward")) if len(positives) > 1 else np.array([0])
    main_target = coefficients[:, columns].argmax(axis=1)
    return np.lexsort([main_target, coefficients.max(axis=1) < sigma]), columns


def _block_means(matrix: Floats) -> Floats:
    edges = evenly_spaced(len(matrix) + 1, _MAX_BLOCKS + 1)
    return np.add.reduceat(matrix, edges[:-1]) / np.diff(edges)[:, None]
