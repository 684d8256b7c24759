from types import SimpleNamespace

import numpy as np
import pytest

from tests.samples import ignoring_fit_warnings
from wsl_core import M3PL, make_partial_labels, play
from wsl_core.runs.recorder import record
from wsl_core.runs.wheel import Wheel, class_places
from wsl_core.scenes.side_by_side import side_by_side

PROBLEM = make_partial_labels("blobs", classes=4, r=2)
CANDIDATES = PROBLEM.candidates
FIRST = CANDIDATES.argmax(axis=1)
ON_FIRST = np.eye(4)[FIRST]


class Scripted:
    def __init__(self, *steps, order=(0, 1, 2, 3)):
        self.given, self.order = steps, list(order)

    def steps(self, X, y):
        self.classes_ = PROBLEM.classes[self.order]
        yield from (SimpleNamespace(labels=FIRST, **step) for step in self.given)


def places_at_each_step(model):
    wheel = record(PROBLEM, model).wheel
    return [wheel.places[place] for place in wheel.of_frame], wheel.class_places


def test_a_row_starts_between_its_candidates_and_never_leans_to_another_class():
    tempting = np.where(CANDIDATES, 10 * ON_FIRST - 5, 100)
    (start, end, rest), classes = places_at_each_step(Scripted({}, {"scores": tempting}, {}))
    between = [classes[listed].mean(axis=0) for listed in CANDIDATES]
    assert np.allclose(start, between, atol=1e-3)
    assert np.allclose(end, classes[FIRST], atol=1e-3) and np.array_equal(end, rest)


def test_votes_count_as_shares_and_a_row_without_any_stays():
    votes = 0.01 * ON_FIRST
    votes[0] = 0
    (start, end), classes = places_at_each_step(Scripted({}, {"scores": votes}))
    assert np.allclose(end[1:], classes[FIRST[1:]], atol=1e-3) and np.array_equal(end[0], start[0])


def test_probabilities_come_before_scores_and_in_the_methods_own_order():
    step = {"scores": ON_FIRST, "probabilities": np.tile([1.0, 0, 0, 0], (len(FIRST), 1))}
    (end,), classes = places_at_each_step(Scripted(step, order=(2, 0, 1, 3)))
    assert np.allclose(end, classes[2], atol=1e-3)


def test_labels_alone_give_no_wheel():
    assert record(PROBLEM, Scripted({}, {})).wheel is None


@pytest.mark.parametrize(
    ("given", "cause"), [(ON_FIRST.T, "shape"), (np.nan * ON_FIRST, "numbers")]
)
def test_bad_probabilities_are_named(given, cause):
    with pytest.raises(ValueError, match=f"Scripted gave probabilities .*{cause}"):
        record(PROBLEM, Scripted({"probabilities": given}))


def test_classes_that_are_listed_together_sit_side_by_side():
    pairs = np.random.default_rng(0).permutation(24).reshape(12, 2)
    places = class_places(np.eye(24, dtype=bool)[pairs].any(axis=1))
    gaps = np.linalg.norm(places[pairs[:, 0]] - places[pairs[:, 1]], axis=1)
    assert np.allclose(gaps, 2 * np.sin(np.pi / 24))


def test_numbered_classes_stand_on_a_line_only_if_rows_list_neighbours():
    ranks = np.array([3.0, 0, 1, 2, 4, 5, 6, 7, 8])
    near = np.abs(np.subtract.outer(np.arange(1, 8), ranks)) <= 1
    wheel = Wheel(near, ranks)
    assert np.allclose(wheel.places[0], np.c_[np.arange(1, 8) / 4 - 1, np.zeros(7)], atol=1e-3)
    scattered = np.random.default_rng(0).permuted(near, axis=1)
    assert wheel.is_a_line and not Wheel(scattered, ranks).is_a_line
    assert not Wheel(near, None).is_a_line


@ignoring_fit_warnings
def test_classes_on_a_line_grow_greener_in_their_order():
    ages = np.tile(np.arange(8, 16), 10)
    listed = [{str(age), str(age + 1)} for age in ages]
    result = play(M3PL(random_state=0), ages[:, None] / 1, listed)._result
    styles = result.scene.styles
    greens = [each.colour[3:5] for each in sorted(styles, key=lambda each: int(each.name))]
    assert len(greens) == 9 and greens == sorted(set(greens))

    other = play(M3PL(random_state=0), PROBLEM.X, PROBLEM.y)._result
    both = side_by_side(other, result, ("pinned", "current"))
    for panel, n_classes in zip(both.panels, (4, 9), strict=False):
        drawn = [each.colour for each in both.styles[:n_classes]]
        assert [key.colour for key in panel.keys[:n_classes]] == drawn
