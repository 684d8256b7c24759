"""What the charts show must be what a plain fit gives."""

from operator import attrgetter

import numpy as np
import pytest
from sklearn.base import clone
from sklearn.metrics import confusion_matrix

from tests.samples import ignoring_fit_warnings
from wsl_core import M3PL, PUOTMD, make_partial_labels, make_positive_unlabelled, registry
from wsl_core.runs import metrics, playable, recorder

pytestmark = ignoring_fit_warnings
BLOBS = make_partial_labels("blobs", classes=3, overlap=0.6, imbalance=4, rows=200)
MOONS = make_positive_unlabelled(
    "moons", overlap=0.6, positive="B", prior=0.4, labelled=50, unlabelled=200
)


def record(problem, model, *progress):
    watcher = registry.method_for(model, type(problem)).watcher
    return recorder.record(problem, model, watcher, *progress)


@pytest.mark.parametrize("kernel", ["linear", "rbf", "laplacian"])
def test_a_partial_label_run_ends_as_the_fit_does(kernel):
    split, model = BLOBS.split, M3PL(kernel=kernel, random_state=0)
    run = record(BLOBS, clone(model))
    model.fit(split.X, BLOBS.candidates)
    assert run.test_accuracy[-1] == model.score(split.X_test, split.test_truth)
    assert run.training_accuracy[-1] == np.mean(model.transduction_ == split.truth)
    quotas_hold = [True, *(step.quotas_hold for step in run.details.steps)]
    assert run.training_accuracy[quotas_hold].max() <= run.details.accuracy_cap < 1
    np.testing.assert_array_equal(
        run.confusion[-1], confusion_matrix(split.truth, model.transduction_)
    )
    field = run.score_field
    np.testing.assert_allclose(
        field.scores[field.model_of_frame[-1]], model.decision_function(field.grid.nodes), atol=1e-5
    )
    scores = model.decision_function(split.X)
    margins = [
        row[y] - np.delete(row, y).max() for row, y in zip(scores, model.transduction_, strict=True)
    ]
    np.testing.assert_allclose(run.margins.of_shown_rows[-1], margins, atol=1e-5)


def test_flows_and_histograms_account_for_every_row():
    run = record(BLOBS, M3PL(quotas="released", random_state=0))
    assigned = run.assigned_counts
    net_flow = run.moves.sum(axis=1) - run.moves.sum(axis=2)
    np.testing.assert_array_equal(net_flow[1:], np.diff(assigned, axis=0))
    assert net_flow.any()
    np.testing.assert_array_equal(run.moves.sum(axis=(1, 2))[1:], run.n_changed[run.n_changed > 0])
    np.testing.assert_array_equal(metrics.changed_rows(run.labels).sum(axis=1), run.n_changed)
    histograms = run.margins.histograms
    assert (histograms.total.sum(axis=1) == len(BLOBS.candidates)).all()
    np.testing.assert_allclose(
        histograms.right.sum(axis=1) / len(BLOBS.candidates), run.training_accuracy
    )
    assert (np.diff(run.details.relative_objective[1:]) <= 1e-12).all()


def test_a_projection_has_no_regions():
    run = record(make_partial_labels("glass"), M3PL(random_state=0))
    assert run.plane.is_projection and run.score_field is None


@pytest.mark.parametrize("prior", ["checked", "transport", "cross_fitted", 0.25])
def test_a_pu_run_ends_as_the_fit_does_and_has_both_estimates(prior):
    split, marks = MOONS.split, MOONS.labelled
    run, model = record(MOONS, PUOTMD(prior)), PUOTMD(prior).fit(split.X, marks)
    assert run.model.prior_ == model.prior_
    assert run.details.coupling.priors[-1] == PUOTMD().fit(split.X, marks).transport_prior_
    assert run.details.held_out.prior == PUOTMD().fit(split.X, marks).held_out_prior_
    np.testing.assert_array_equal(run.labels[-1], model.transduction_)
    assert run.test_accuracy[-1] == np.mean(model.predict(split.X_test) == split.test_truth)
    assert run.details.terms[-1].sum() == pytest.approx(model.objective_)
    field = run.score_field
    winners = field.scores[field.model_of_frame[-1]].argmax(axis=1)
    np.testing.assert_array_equal(winners, model.predict(field.grid.nodes))
    assert (field.model_of_frame[: run.details.prior_frame + 1] == -1).all()


def test_the_coupling_summaries():
    run = record(MOONS, PUOTMD())
    *_, last = (
        step for step in PUOTMD().steps(MOONS.split.X, MOONS.labelled) if step.kind == "transport"
    )
    assert run.details.coupling.iterations[[0, -1]].tolist() == [1, last.iteration]
    starts, ends = run.details.links(run.place_of_row)
    linked = 200 * last.coupling.max(axis=1) >= run.details.coupling.sigma
    np.testing.assert_array_equal(ends[-1] >= 0, linked)
    assert MOONS.labelled[ends[-1][linked]].all() and not MOONS.labelled[starts].any()
    sigmas, priors = run.details.coupling.priors_over_sigma()
    refit = PUOTMD(eta=run.details.coupling.eta, sigma=sigmas[90]).fit(
        MOONS.split.X, MOONS.labelled
    )
    assert priors[-1, 90] == pytest.approx(refit.prior_)
    # The order shows the structure: going down the candidates, the brightest cell moves right.
    brightest = run.details.coupling.blocks[-1].argmax(axis=1)[: int(160 * linked.mean())]
    assert np.corrcoef(brightest, np.arange(len(brightest)))[0, 1] > 0.95


@pytest.mark.parametrize(
    ("problem", "model"),
    [
        (BLOBS, M3PL(random_state=0)),
        (MOONS, PUOTMD()),
    ],
)
def test_progress_can_stop_a_run(problem, model):
    def stop_soon(share, doing):
        if share > 0:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        record(problem, model, stop_soon)
    assert not hasattr(model, "stop_reason_")


def test_the_history_replays_every_step_from_its_changes():
    run = record(BLOBS, M3PL(random_state=0))
    labels = np.array([step.labels for step in M3PL(random_state=0).steps(BLOBS.X, BLOBS.y)])
    np.testing.assert_array_equal(run.labels[1:], labels)
    np.testing.assert_array_equal(run.times_changed, (np.diff(labels, axis=0) != 0).sum(axis=0))
    assert sum(len(change.rows) for change in run.history.changes) == run.n_changed.sum()


@pytest.mark.parametrize(
    ("problem", "model", "figures"),
    [
        (
            BLOBS, M3PL(random_state=0),
            ["confusion", "moves", "assigned_counts", "margins.units"],
        ),
        (MOONS, PUOTMD(), ["details.terms", "details.n_positive"]),
    ],
)  # fmt: skip
def test_a_sample_is_drawn_but_the_figures_count_all_rows(problem, model, figures, monkeypatch):
    whole = record(problem, clone(model))
    monkeypatch.setattr(playable, "MAX_SHOWN_ROWS", 60)
    sampled = record(problem, clone(model))
    assert sampled.is_sampled and not whole.is_sampled and len(sampled.shown) == 60
    for name in [*figures, "times_changed"]:
        np.testing.assert_array_equal(attrgetter(name)(sampled), attrgetter(name)(whole))
    np.testing.assert_equal(sampled.measures, whole.measures)
    np.testing.assert_array_equal(sampled.margins.histograms.wrong, whole.margins.histograms.wrong)
    np.testing.assert_array_equal(sampled.labels, whole.labels[:, sampled.shown])
    np.testing.assert_array_equal(sampled.plane.points, whole.plane.points[sampled.shown])
    if problem is MOONS:
        np.testing.assert_array_equal(
            sampled.details.peaks(), whole.details.peaks()[:, sampled.shown]
        )
        (starts, ends), (all_starts, all_ends) = (
            sampled.details.links(sampled.place_of_row),
            whole.details.links(whole.place_of_row),
        )
        target = dict(zip(all_starts, all_ends[-1], strict=True))
        links = [sampled.shown[[a, b]] for a, b in zip(starts, ends[-1], strict=True) if b >= 0]
        assert links and all(target[a] == b for a, b in links)
    else:
        np.testing.assert_array_equal(
            sampled.margins.of_shown_rows, whole.margins.of_shown_rows[:, sampled.shown]
        )
