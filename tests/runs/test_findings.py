"""Each finding on a run built to have its fault, and none on healthy runs."""

from dataclasses import replace

import pytest

from tests.samples import ignoring_fit_warnings
from tests.ui.app import SETUPS
from wsl_core.runs.recorder import record
from wsl_core.scenes.result import Result
from wsl_core.studies.checking import remedies_to_try

pytestmark = ignoring_fit_warnings

PAPER = {"published": True}
FAULTS = [
    ("pl", "stuck", {"gamma": "100", "c_start": "100", "c_max": "100", "rows": 100} | PAPER),
    ("pl", "forced", {"data": "ecoli"} | PAPER),
    ("pl", "forced", {"data": "blobs", "imbalance": 10} | PAPER),
    ("pl", "collapse", {"data": "vehicle", "quotas": "none", "c_max": "0.01"}),
    ("pl", "too-fast", {"gamma": "30", "c_start": "100", "c_max": "10"}),
    ("pl", "small-C", {"c_max": "0.001"}),
    ("pl", "stiff", {"data": "rings", "gamma": "0.001", "c_max": "10"} | PAPER),
    ("pl", "large-C", {"data": "blobs", "overlap": 0.7, "gamma": "10", "c_max": "100", "seed": 1}),
    ("pl", "inseparable", {"data": "blobs", "rule": "partner", "epsilon": 1.0, "p": 1.0, "r": 1}),
    ("pl", "inseparable", {"data": "gaussians", "p": 1.0}),
    ("pl", "round-limit", {"max_iter": 1}),
    ("pu", "uniform", {"eta": "1"}),
    ("pu", "one-hot", {"eta": "0.0001", "true_prior": 0.9}),
    ("pu", "sinkhorn", {"sinkhorn_max_iter": 2}),
    ("pu", "extreme-prior", {"eta": "1"}),
    ("pu", "extreme-prior", {"sigma": "0.01"}),
    ("pu", "hangs-on-sigma", {"published": True, "data": "diabetes"}),
    ("pu", "disagreement", {"sigma": "0.01"}),
    ("pu", "few-positives", {"labelled": 10}),
    ("pu", "memorised",
     {"prior": "transport", "kernel_width": "0.001", "alpha_unlabelled": "1000", "overlap": 0.7}),
    ("pu", "one-class",
     {"kernel_width": "100", "alpha_labelled": "1000", "alpha_unlabelled": "0.001"}),
    ("pu", "round-limit", {"prior": "transport", "max_iter": 1, "overlap": 0.7}),
]  # fmt: skip
HEALTHY = [
    *(("pl", {"data": name}) for name in ("spirals", "blobs", "moons", "rings", "dermatology")),
    ("pl", {"data": "gaussians", "rows": 300, "unlabelled": 0.7}),
    ("pl", {"data": "dermatology", "unlabelled": 0.8}),
    ("pl", {"data": "ecoli"}),
    *(("pu", {"data": name}) for name in ("gaussians", "blobs", "moons")),
    ("pu", {"data": "house-votes", "prior": "cross-fitted", "labelled": 50}),
]


def by_name(setup):
    result = Result.of(setup)
    return {finding.name: finding for finding in result.findings}, result


@pytest.mark.parametrize(("page", "name", "values"), FAULTS, ids=str)
def test_a_fault_is_found_without_the_truth_and_its_remedy_removes_it(page, name, values):
    setup = SETUPS[page](values)
    found, result = by_name(setup)
    assert name in found
    assert found[name].panel in [panel.name for panel in result.scene.panels]

    problem = result.run.problem
    blind = replace(problem.split, truth=None, X_test=None, test_truth=None)
    blind_run = record(replace(problem, split=blind), setup.model(problem), setup.method.watcher)
    assert setup.method.findings(blind_run) == result.findings

    changes = remedies_to_try(setup, found[name])[0].changes
    assert all(setup.control(key).allows(value) for key, value in changes.items())
    assert name not in by_name(setup.changed(changes))[0]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("page", "values"), HEALTHY, ids=str)
def test_a_healthy_run_has_no_finding(page, values, seed):
    assert by_name(SETUPS[page](values | {"seed": seed}))[0] == {}
