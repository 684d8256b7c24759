"""Each lesson's point holds on other seeds, and its text wherever the control is moved."""

import re

import numpy as np
import pytest

from tests.samples import ignoring_fit_warnings
from tests.ui.app import page_at, scene_of, text_of, widgets_of
from wsl_core.lessons.figures import Figures
from wsl_core.lessons.lesson import lessons
from wsl_core.runs.recorder import record
from wsl_core.scenes.result import Result
from wsl_core.ui.shell.kept import shared

pytestmark = ignoring_fit_warnings
SEEDS = range(5)
RUNS = {}
# A lesson stays in one process, where its runs are remembered.
BEATS = [
    pytest.param(slug, n + 1, marks=pytest.mark.xdist_group(f"lesson-{slug}"))
    for slug, lesson in lessons().items()
    for n in range(len(lesson.beats))
]


@pytest.fixture(autouse=True)
def without_links(monkeypatch):
    """They need the whole app, so a browser test follows them."""
    monkeypatch.setattr("streamlit.page_link", lambda *page, **options: None)


def run_of(setup):
    if on_the_page := shared.about(setup.data).get(Result, setup.key):
        return on_the_page.run
    if setup.key not in RUNS:
        problem = setup.data.build()
        RUNS[setup.key] = record(problem, setup.model(problem), setup.method.watcher)
    return RUNS[setup.key]


def is_true(claim, setups, value=None):
    named = set(re.findall(r"(\w+)\.", claim)) & set(setups)
    return eval(claim, {"value": value}, {name: Figures(run_of(setups[name])) for name in named})


def across(values, count):
    return [values[place] for place in np.unique(np.linspace(0, len(values) - 1, count, dtype=int))]


@pytest.mark.parametrize(("slug", "number"), BEATS)
def test_a_link_opens_its_beat_and_the_numbers_follow_its_control(slug, number):
    lesson = lessons()[slug]
    beat = lesson.beats[number - 1]
    app, offered = page_at("lessons", lesson=slug, beat=number), lesson.control(beat)
    assert lesson.story(beat, offered.default, run_of) in text_of(app.markdown)

    before = scene_of(app)
    assert len(widgets_of(app)) == 1
    toggles = {each["toggle"]["label"] for each in before["panels"][0]["layers"] if each["toggle"]}
    assert set(beat.toggles) <= toggles
    for value in offered.values[-1], offered.values[0]:  # one end may be where it started
        widgets_of(app)[0].set_value(value).run()
        assert not app.exception and not app.error
        if scene_of(app) != before:
            break
    assert scene_of(app) != before
    moved = {name: Figures(run_of(setup)) for name, setup in lesson.tried(beat, value).items()}
    assert beat.text.format(value=value, **moved) in [each.value for each in app.markdown]


@pytest.mark.parametrize(("slug", "number"), BEATS)
def test_the_point_holds(slug, number):
    lesson = lessons()[slug]
    beat = lesson.beats[number - 1]
    seeded = [{k: s.changed({"seed": seed}) for k, s in lesson.setups.items()} for seed in SEEDS]
    assert beat.holds
    for claim in beat.holds:
        assert [seed for seed in SEEDS if not is_true(claim, seeded[seed])] == [], claim
    for claim in beat.holds_on_some_seeds:
        assert any(is_true(claim, setups) for setups in seeded), claim


@pytest.mark.parametrize(("slug", "number"), BEATS)
def test_the_text_holds_from_one_end_of_the_control_to_the_other(slug, number):
    lesson = lessons()[slug]
    beat = lesson.beats[number - 1]
    assert set(re.findall(r"{(\w+)\.", beat.text)) <= set(beat.runs)
    values = lesson.control(beat).values
    # Between two seeds nothing can be inferred, so each is tried.
    count = len(values) if beat.control == "seed" else 5
    for value in across(values, count if beat.holds_throughout else 2):
        assert not re.search(r"\b(nan|inf)\b", lesson.story(beat, value, run_of))
        for claim in beat.holds_throughout:
            assert is_true(claim, lesson.tried(beat, value), value), (claim, value)


def test_an_unknown_link_opens_the_first_lesson():
    assert scene_of(page_at("lessons", lesson="none", beat=99)) == scene_of(page_at("lessons"))
