from tests.ui.app import opened, run_of, scene_of, text_of
from wsl_core.runtime import scheduler
from wsl_core.runtime.cache import Cache
from wsl_core.scenes.result import Result
from wsl_core.ui.shell import kept


def test_a_run_that_fails_is_reported_above_the_last_one_that_worked(monkeypatch):
    def refuse(*arguments):
        raise ValueError("Not with this seed.")

    app = opened("pl", data="glass", seed=8205)
    monkeypatch.setattr(Result, "of", refuse)
    app.number_input(key="pl_seed").set_value(8215).run()
    assert "Not with this seed" in text_of(app.error) and scene_of(app)["captions"]
    assert app.number_input(key="pl_seed").value == 8215


def test_a_run_that_the_cache_cannot_hold_is_not_solved_again(monkeypatch):
    monkeypatch.setattr(kept, "shared", Cache(0))
    app = opened("pl", data="glass")
    assert run_of(app) is run_of(app.run())


def test_a_slider_that_makes_a_run_large_waits_for_room(monkeypatch):
    def refuse(*arguments):
        raise ValueError("There is no room.")

    monkeypatch.setattr(scheduler._large_runs, "turn", refuse)
    app = opened("pl", seed=8306)
    assert not app.error
    rows = app.select_slider(key="pl_rows")
    rows.set_value(type(rows.value)(100_000)).run()
    assert "There is no room" in text_of(app.error)
