"""A setting as the player's timeline."""

import numpy as np
import pytest

from tests.samples import ignoring_fit_warnings
from tests.ui.app import SETUPS, opened, scene_of, watch
from wsl_core.core.progress import unreported
from wsl_core.runtime.cache import Cache
from wsl_core.scenes.player.layers import Moving, Points, Projection, Raster
from wsl_core.scenes.player.packing import pack
from wsl_core.scenes.result import Result
from wsl_core.studies.checking import Checker
from wsl_core.studies.second_opinion import Opinion
from wsl_core.studies.setting_play.progression import Progression, ending_of
from wsl_core.studies.setting_play.values import coarse_to_fine, values_to_play

pytestmark = ignoring_fit_warnings


def played(setup, key, values, solved):
    progression = Progression(setup, key, dict(zip(values, values, strict=True)), 0)
    checker = Checker(Cache(), unreported)
    endings = {frame: ending_of(progression.setups[frame], checker) for frame in solved}
    scene = progression.scene(endings, {}, {}, None)
    assert pack(scene)
    return scene


def drawn(scene, panel, kind, part, frame):
    """By the one layer of its kind that shows at this frame."""
    layers = next(each for each in scene.panels if each.name == panel).layers
    tracks = [getattr(layer, part) for layer in layers if isinstance(layer, kind)]
    slots = [
        (each, None) if not isinstance(each, Moving)
        else (each.values, frame if each.index is None else each.index[frame])
        for each in tracks
    ]  # fmt: skip
    (shown,) = [values if slot is None else values[slot] for values, slot in slots if slot != -1]
    return shown


@pytest.mark.parametrize(
    ("page", "settings", "key", "values"),
    [
        ("pu", {"unlabelled": 100}, "eta", ["0.01", "1"]),
        ("pu", {"data": "ecoli"}, "labelled", [20, 40]),
        ("pl", {"rows": 100}, "classes", [3, 5]),
        ("pl", {"data": "glass", "method": "PL-KNN"}, "p", [0.2, 0.9]),
    ],
)
def test_each_frame_shows_how_its_own_run_ends(page, settings, key, values):
    setup = SETUPS[page](settings)
    scene = played(setup, key, values, solved=range(2))
    if key == "labelled":
        assert not any(isinstance(layer, Projection) for layer in scene.panels[0].layers)
    for frame, value in enumerate(values):
        result = Result.of(setup.changed({key: value}))
        own, last = result.scene, result.run.n_frames - 1
        parts = [("points", Points, "styles"), ("points", Points, "x")]
        for part in parts + ([("coupling", Raster, "values")] if page == "pu" else []):
            assert np.array_equal(drawn(scene, *part, frame), drawn(own, *part, last))
        truth = next(curve for curve in scene.dial.curves if curve.role == "truth")
        assert truth.values[frame] == result.run.test_accuracy[-1]


def test_a_value_that_is_not_solved_yet_says_which_run_stands_in():
    values = ["0.001", "0.01", "0.1", "1"]
    scene = played(SETUPS["pl"]({"rows": 100}), "c_max", values, solved=[0, 3])
    assert scene.captions[2] == "Not solved yet. The charts show the run at C_max = 1."
    assert scene.dial.n_left == 2 and scene.dial.curves[0].values[1:3] == [None, None]
    assert scene.dial.flagged[0] and "C is too small" in scene.captions[0]


def test_the_side_charts_keep_their_places_as_runs_arrive():
    setup = SETUPS["pu"]({"unlabelled": 100})
    first, later = (played(setup, "eta", ["0.01", "1"], solved) for solved in ([0], [0, 1]))
    names = [panel.name for panel in first.panels]
    assert names == [panel.name for panel in later.panels]
    assert names[:3] == ["points", "coupling", "margins"]


def test_values_are_solved_coarse_to_fine_and_hold_the_present_one():
    assert coarse_to_fine(9, first=4) == [4, 0, 8, 2, 6, 1, 3, 5, 7]
    assert 77 in values_to_play(SETUPS["pu"]({"sinkhorn_max_iter": 77}), "sinkhorn_max_iter")
    assert max(values_to_play(SETUPS["pu"]({"seed": 2**31 - 1}), "seed")) == 2**31 - 1


def test_the_button_plays_only_values_that_the_data_allows():
    app = opened("pl", rows=100, classes=3, method="PL-KNN")
    app.button(key="play-setting-r").click().run()
    assert scene_of(app)["dial"]["ticks"] == ["1", "2"]
    scene = scene_of(watch(app, "setting in play"))
    assert scene["dial"]["n_left"] == 0 and "on its way" not in str(scene["captions"])
    results = [each.value for each in app.session_state["setting in play"].finished()]
    assert sum(isinstance(each, Opinion) for each in results) == 2  # each value has its own data
    next(button for button in app.button if button.label == "Back to the run").click().run()
    assert scene_of(app)["dial"] is None


def test_a_setting_on_auto_opens_at_the_value_that_the_method_chose():
    app = opened("pu", unlabelled=100)
    chosen = app.session_state["pu:memory"].automatic["alpha_labelled"]
    scene = scene_of(app.button(key="play-setting-alpha_labelled").click().run())
    gaps = np.abs(np.array(scene["dial"]["ticks"], dtype=float) - chosen)
    assert scene["opening"] == gaps.argmin() != len(gaps) // 2
