import sys

import numpy as np
import pytest
from scipy import sparse
from scipy.io import savemat

from benchmarks import __main__ as command
from benchmarks import partial_label, protocol, textbook
from tests.samples import ignoring_fit_warnings, partial_labels
from wsl_core import M3PL
from wsl_core.data.catalogue import DATA_DIR_VARIABLE


@pytest.fixture(autouse=True)
def two_small_sets(monkeypatch):
    monkeypatch.setenv(DATA_DIR_VARIABLE, "")
    monkeypatch.setattr(protocol, "PL_REAL", ("lost",))
    monkeypatch.setattr(protocol, "PL_UCI", ("glass",))


def run(capsys, *arguments):
    status = command.main(arguments)
    return status, capsys.readouterr().out.splitlines()


def test_a_set_that_is_absent_is_not_measured_and_the_bundled_ones_are(capsys):
    status, lines = run(capsys, "partial-label")
    assert status == 3 and lines[-1] == "Not measured, wholly or in part: partial-label."
    assert any(line.startswith("| glass |") for line in lines) and "need lost" in lines[-3]


def test_a_missed_goal_counts_though_another_is_not_measured(capsys, monkeypatch):
    monkeypatch.setitem(partial_label.ACCURACY_GOALS, "glass", 0.99)
    status, lines = run(capsys, "partial-label")
    assert status == 1 and lines[-1].startswith("A goal is missed in: partial-label. Not measured")


def test_a_data_folder_lets_every_goal_be_measured(capsys, tmp_path):
    X, candidates, truth = partial_labels(rows=100)
    labels = {"partial_target": candidates, "target": np.eye(3)[truth]}
    saved = {name: sparse.csc_array(each.T, dtype=float) for name, each in labels.items()}
    savemat(tmp_path / "lost.mat", {"data": X, **saved})
    status, lines = run(capsys, "partial-label", "--data-dir", str(tmp_path))
    assert (status, lines[-1]) == (0, "Every goal is measured and met.")


def test_a_benchmark_without_its_package_is_not_measured(capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "pu_toolbox.prior.kernel_mean", None)
    status, lines = run(capsys, "pu-speed")
    assert status == 3 and "needs pu_toolbox" in lines[-3]


@ignoring_fit_warnings
def test_the_speed_baseline_solves_the_same_problem():
    X, candidates, _ = partial_labels()
    ours = M3PL.as_published(0.1, random_state=0).fit(X, candidates).transduction_
    assert np.mean(textbook.m3pl(X, candidates, 0.1)[1] == ours) > 0.9
