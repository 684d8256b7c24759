"""Our own lessons say what their runs show, on other seeds too, and wherever a control is."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.lessons.claims import AT_THE_START, THROUGHOUT
from tests.samples import ignoring_fit_warnings
from wsl_core.core.settings import usual_span
from wsl_core.lessons.reading import course
from wsl_core.lessons.scene import beat_scene, veiled
from wsl_core.lessons.staging import Staging
from wsl_core.lessons.story import story_of
from wsl_core.runs.recorder import record
from wsl_core.scenes.result import Result
from wsl_core.setups.setup import Setup

pytestmark = ignoring_fit_warnings
COURSE, SOLVED = course(), {}


def beats(among=None):
    """A lesson stays in one process, where its runs are remembered."""
    return [
        pytest.param(beat, (name, n), marks=pytest.mark.xdist_group(name), id=f"{name}-{n}")
        for name, lesson in COURSE.lessons.items()
        for n, beat in enumerate(lesson.beats, start=1)
        if among is None or (name, n) in among
    ]


def solved(setup):
    if setup.key not in SOLVED:
        SOLVED[setup.key] = Result.of(setup)
    return SOLVED[setup.key]


def recorded(setup):
    problem = setup.posed()
    return SimpleNamespace(run=record(problem, setup.model(problem), setup.method.watcher))


def is_true(claim, staging, value=None):
    names = set(compile(claim, "", "eval").co_names) - {"abs", "min", "value"}
    spelt = {
        name: staging.beat.place._replace(text=name.replace("beside_", "beside.")) for name in names
    }
    return eval(claim, {"value": value}, {name: staging.figure(spelt[name])[0] for name in names})


def test_every_lesson_asks_ends_in_a_challenge_and_follows_what_it_assumes():
    assert not COURSE.faults and len(COURSE.lessons) > 10
    for place, lesson in enumerate(COURSE.lessons.values()):
        assert lesson.minutes and lesson.beats[-1].challenge
        assert any(beat.question for beat in lesson.beats)
        assert {each.text for each in lesson.assumes} <= set(list(COURSE.lessons)[:place])


@pytest.mark.parametrize(("beat", "name"), beats(AT_THE_START))
def test_the_point_holds(beat, name):
    assert is_true(AT_THE_START[name], Staging(beat, solved))
    for seed in (1, 2) if isinstance(beat.own, Setup) else ():
        seeded = {key: each.changed({"seed": seed}) for key, each in beat.subjects.items()}
        assert is_true(AT_THE_START[name], Staging(replace(beat, subjects=seeded), recorded)), seed


@pytest.mark.parametrize(("beat", "name"), beats([("crowds", 2)]))
def test_a_question_on_a_crowd_does_not_show_where_each_method_puts_the_rows(beat, name):
    staging = Staging(beat, solved)
    scene = veiled(beat_scene(staging), staging, story_of(staging, True)["question"])
    assert [panel.title for panel in scene.veil.scene.panels] == ["Majority vote"]


@pytest.mark.parametrize(("beat", "name"), beats())
def test_the_figures_are_those_of_the_frame_that_shows_from_end_to_end(beat, name):
    span = usual_span(beat.control) if beat.key else [None]
    values = beat.solved_ahead if beat.challenge else [beat.start]
    stories = {}
    for value in dict.fromkeys([*values, span[0], span[-1]]):
        staging = Staging(beat.at(value), solved)
        stories[value] = story_of(staging, is_as_written=value == beat.start)
        assert "{" not in stories[value]["text"]
        assert is_true(THROUGHOUT.get(name, "True"), staging, value), value
        if staging.example is None:
            scene = beat_scene(staging)
            points = [panel for panel in scene.panels if panel.size == "large"][-1]
            [shown] = [key.values for key in points.keys if key.label == "labels right"]
            said = staging.said(beat.place._replace(text="labels"), ".1%")
            assert said == shown[-1 if scene.opening is None else scene.opening]
    if beat.challenge:
        is_met = {value: stories[value]["challenge"]["is_met"] for value in values}
        assert any(is_met.values()) and not is_met[beat.start]
