import pytest

from tests.ui.app import SETUPS, opened, run_of, scene_of, text_of
from wsl_core.runtime import helpers, scheduler
from wsl_core.runtime.scheduler import on_a_core
from wsl_core.scenes.result import Result
from wsl_core.ui.controls.widgets import Controls
from wsl_core.ui.solver_page import solving
from wsl_core.ui.solver_page.ahead import Move
from wsl_core.ui.solver_page.solving import cache_for


@pytest.fixture
def nothing_is_solved_ahead():
    """Here it is."""


def move(key, was, now):
    before = SETUPS["pl"]({key: was, "data": "glass"})
    return Move(key, before, before.changed({key: now}))


@pytest.mark.parametrize(
    ("key", "was", "now", "expected"),
    [
        ("p", 0.7, 0.65, [0.6, 0.7]),
        ("p", 0.1, 0.3, [0.35, 0.25]),
        ("p", 0.95, 1.0, [0.95]),
        ("seed", 4, 0, [1]),
        ("c_max", "1", "2", ["3", "1.5"]),
        ("gamma", "auto", "1", []),
    ],
)
def test_the_next_values_go_on_the_same_way_and_stay_on_the_slider(key, was, now, expected):
    assert [each[key] for each in move(key, was, now).next_setups()] == expected


def moved_once(seed):
    app = opened("pl", data="glass", seed=seed)
    app.slider(key="pl_p").set_value(0.6).run()
    app.session_state["runs ahead"].wait(60)
    following = app.session_state["pl:run shown by itself"].changed({"p": 0.55})
    return app, following, cache_for(following).get(Result, following.key)


def test_a_run_solved_ahead_is_the_one_that_the_visitor_would_have_got():
    app, following, ready = moved_once(seed=8101)
    app.slider(key="pl_p").set_value(0.55).run()
    assert not app.exception and run_of(app) is ready.run
    assert ready.packed_scene == Result.of(following).packed_scene


def test_nothing_is_solved_ahead_while_other_work_has_a_core():
    with on_a_core(lambda share, doing: None):
        *_, ready = moved_once(seed=8102)
    assert ready is None


def test_a_run_sent_early_gives_way_if_more_than_the_slider_has_changed():
    app, *_ = moved_once(seed=8103)
    app.slider(key="pl_p").set_value(0.55)
    app.selectbox(key="play_setting").set_value("r").run()
    assert not app.exception and scene_of(app)["dial"]


@pytest.mark.parametrize("page", ["pl", "pu"])
def test_a_helper_gives_a_crowd_the_run_that_one_visitor_would_get(page, monkeypatch):
    app = opened(page, data="glass", seed=8104)
    monkeypatch.setattr(solving, "_QUICK_SECONDS", 60)
    monkeypatch.setattr(helpers, "_MOST_SECONDS", 60)
    monkeypatch.setattr(solving, "is_crowded", lambda: True)
    monkeypatch.setattr(Result, "of_model", None)  # in this process only
    app.number_input(key=f"{page}_seed").set_value(8114).run()
    monkeypatch.undo()
    assert not app.exception and not app.error
    due = Result.of(SETUPS[page]({"data": "glass", "seed": 8114}))
    assert app.session_state["latest result"][1].packed_scene == due.packed_scene


def test_a_run_that_fails_before_the_controls_are_drawn_is_reported_after_them(monkeypatch):
    def refuse(*arguments):
        raise ValueError("Not with this seed.")

    app = opened("pl", data="glass", seed=8205)
    monkeypatch.setattr(solving, "_QUICK_SECONDS", 60)
    monkeypatch.setattr(Result, "of", refuse)
    app.number_input(key="pl_seed").set_value(8215).run()
    assert "Not with this seed" in text_of(app.error) and scene_of(app)["captions"]
    assert app.number_input(key="pl_seed").value == 8215


def test_a_slider_that_makes_a_run_large_waits_for_room(monkeypatch):
    places_held = []

    def count_places(*arguments):
        places_held.append(scheduler._large_runs.n_present)
        raise ValueError("That will do.")

    app = opened("pl", seed=8306)
    monkeypatch.setattr(solving, "_QUICK_SECONDS", 60)
    monkeypatch.setattr(Result, "of", count_places)
    rows = app.select_slider(key="pl_rows")
    rows.set_value(type(rows.value)(100_000)).run()
    assert places_held == [1]
    assert "runs ahead" not in app.session_state


def test_a_run_that_proves_slow_is_solved_after_the_controls_are_drawn(monkeypatch):
    seeds_drawn, solve = [], Result.of

    def note_the_seed_drawn(*arguments):
        result = solve(*arguments)
        seeds_drawn.append(Controls("pl").memory.shown["seed"])
        return result

    app = opened("pl", data="glass", seed=8407)
    monkeypatch.setattr(solving, "_QUICK_SECONDS", 60)
    monkeypatch.setattr(solving, "_SOON_SECONDS", 0)
    monkeypatch.setattr(Result, "of", note_the_seed_drawn)
    monkeypatch.setattr("wsl_core.ui.solver_page.page.solve_ahead", lambda *arguments: None)
    app.number_input(key="pl_seed").set_value(8417).run()
    assert seeds_drawn == [8417] and not app.error
