"""Fits to the same rows share their heavy parts."""

from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from tests.samples import ignoring_fit_warnings, positive_unlabelled
from wsl_core import PUOTMD
from wsl_core.pu.puotmd import parts
from wsl_core.runtime.cache import Cache

X, S, _ = positive_unlabelled(gap=2)
CHANGES = [
    {},
    {"theta": 0.5},
    {"eta": 0.03},
    {"sigma": 0.5},
    {"cost": "printed"},
    {"sinkhorn_max_iter": 2},
    {"standardise": False},
    {"prior": 0.3},
    {"prior": "cross_fitted"},
    {"prior": "cross_fitted", "kernel_width": 3},
    {"kernel": "linear"},
    {"kernel_width": 0.1},
    {"n_neighbors": 3},
]
pytestmark = ignoring_fit_warnings


def outcome(settings, cache):
    model = PUOTMD(**settings, random_state=0)
    kinds = [step.kind for step in model._steps(X, S, cache)]
    return kinds, model.prior_, model.eta_, model.warnings_, model.decision_function(X).tolist()


def test_fits_that_share_their_parts_between_threads_equal_fresh_ones():
    cache = Cache()
    with ThreadPoolExecutor(3) as pool:
        shared = list(pool.map(lambda settings: outcome(settings, cache), CHANGES * 2))
    assert shared == [outcome(settings, Cache(0)) for settings in CHANGES] * 2


@pytest.mark.parametrize("prior", ["checked", "transport", "cross_fitted"])
def test_a_change_to_the_classifier_makes_no_part_again(prior, monkeypatch):
    cache = Cache()
    changed = {"prior": prior, "mu": 0.1, "alpha_labelled": 2, "tau": 1}
    expected = outcome(changed, Cache(0))
    outcome({"prior": prior}, cache)
    for name in ("estimate_prior", "cross_fit", "neighbour_graph"):
        monkeypatch.setattr(parts, name, None)
    monkeypatch.setattr(parts.Kernel, "feature_map", None)
    assert outcome(changed, cache) == expected


def test_an_interrupted_transport_is_not_kept():
    cache = Cache()
    assert len(list(islice(PUOTMD()._steps(X, S, cache), 2))) == 2
    assert outcome({}, cache) == outcome({}, Cache(0))
