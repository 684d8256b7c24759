"""A lecturer's own lessons: their fields, their mistakes, and the site that is made of them."""

from pathlib import Path

import pytest

from tests.samples import ignoring_fit_warnings
from tests.tables import candidate_table, csv
from wsl_core import read_data
from wsl_core.cli import main
from wsl_core.export.beats import as_beat
from wsl_core.export.scripts import Reading
from wsl_core.lessons.lesson import LessonError
from wsl_core.lessons.reading import course, read_lesson
from wsl_core.lessons.scene import beat_scene
from wsl_core.lessons.staging import Staging
from wsl_core.lessons.story import story_of
from wsl_core.scenes.result import Result
from wsl_core.setups import PartialLabelSetup, PUSetup

pytestmark = ignoring_fit_warnings
LESSON = """\
---
title: Pets
data: pets.csv
---

```beat
method: PL-KNN
control: plknn_k
values: [3, 20]
charts: [confusion]
question:
  ask: How many are right?
  guess: labels
```

It gets {labels} right.

> So it does.
"""


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "lessons").mkdir()
    (folder / "pets.csv").write_text(csv(candidate_table()), encoding="utf-8")
    (tmp_path / "private.csv").write_text(csv(candidate_table()), encoding="utf-8")
    return folder


def staging_of(folder, text, encoding="utf-8"):
    (folder / "2-pets.md").write_bytes(text.encode(encoding))
    return Staging(read_lesson(folder / "2-pets.md").beats[0], Result.of)


def test_a_lesson_on_its_own_data_joins_the_course_however_it_was_saved(folder):
    staging = staging_of(folder, LESSON.replace("\n", "\r\n"), "utf-8-sig")
    run = staging.results[0].run
    right = (run.model.transduction_ == candidate_table()["truth"]).mean()
    story = story_of(staging, is_as_written=True)
    assert f"It gets {right:.0%} right." in story["text"] and "So it does" in story["text"]
    assert story["question"]["share"] == pytest.approx(right)
    moved = story_of(staging, is_as_written=False)
    assert "So it does" not in moved["text"] and moved["question"] is None
    assert list(course(folder).lessons)[-1] == "pets"


@pytest.mark.parametrize(
    ("right", "wrong", "line", "cause"),
    [
        ("title", "titel", 2, "Did you mean 'title'"),
        ("pets.csv", "cats.csv", 3, "no data set"),
        ("pets.csv", "../private.csv", 3, "no data set"),
        ("PL-KNN", "os:system", 7, "no method"),
        ("control: plknn_k", "control: k", 8, "no setting 'k'"),
        ("[3, 20]", "[3, lots]", 9, "'lots' is not a number"),
        ("[3, 20]", "[3, -1]", 9, "cannot be '-1'"),
        ("[confusion]", "[coupling]", 10, "no chart"),
        ("How many are right?", "Well: how many?", 12, "quotes"),
        ("guess: labels", "guess: rows", 13, "only a share"),
        ("  guess: labels\n", "", 11, "exactly one of"),
        ("{labels}", "{prior}", 16, "no figure 'prior'"),
        ("{labels}", "{__class__}", 16, "no figure"),
        ("```beat", "Hello\n\n```beat", 6, "each beat starts"),
        ("labels\n```", "labels", 6, "never end"),
        ("control: plknn_k\n", "", 8, "needs a `control`"),
        ("charts: [confusion]", "rows: 200", 10, "settings: {rows: 200}"),
        ("charts:", "beside: {method: CLPL}\ncharts:", 11, "side by side"),
        ("guess: labels", "guess: labels\n  within: 5", 14, "as a fraction"),
        ("guess: labels", "pick: {Half: 0.5, All: 1}", 12, "nearest"),
        (
            "charts: [confusion]",
            "challenge: {goal: A, figure: labels, at most: 90}",
            10,
            "fraction",
        ),
        ("{labels}", "{labels:.1}", 16, "set the digits"),
        ("title: Pets", "title: Pets\nformat: 2", 3, "Upgrade"),
    ],
)
def test_a_mistake_is_told_with_its_file_and_line(folder, right, wrong, line, cause):
    with pytest.raises(LessonError, match=rf"^2-pets\.md, line {line}: .*{cause}"):
        staging = staging_of(folder, LESSON.replace(right, wrong))
        story_of(staging, is_as_written=True)
        beat_scene(staging)


def test_a_method_of_one_step_does_not_show_its_outcome_while_it_is_guessed(folder):
    assert story_of(staging_of(folder, LESSON), True)["question"]["frame"] == -1


def test_without_the_truth_no_label_is_counted_as_wrong(folder):
    (folder / "pets.csv").write_text(csv(candidate_table().drop(columns="truth")), encoding="utf-8")
    with pytest.raises(LessonError, match="no figure 'wrong'"):
        story_of(staging_of(folder, LESSON.replace("{labels}", "{wrong}")), False)


def test_a_beats_data_takes_the_place_of_the_lessons_rows(folder):
    text = LESSON.replace("data: pets.csv", "rows: x").replace("charts:", "data: moons\ncharts:")
    assert staging_of(folder, text).beat.own["data"] == "moons"


def test_the_manuals_lesson_has_a_challenge_that_can_be_met(folder):
    manual = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
    beat = staging_of(folder, manual.split("````")[1].removeprefix("markdown")).beat
    stories = [story_of(Staging(beat.at(value), Result.of), False) for value in (beat.start, "100")]
    assert [story["challenge"]["is_met"] for story in stories] == [False, True]


def test_a_lessons_text_stays_text(folder):
    text = "<script>a</script> ![b](http://example.org/b.png) [c](javascript:c) {labels.real} \\{d}"
    told = story_of(staging_of(folder, LESSON.replace("It gets", text)), True)["text"]
    assert not any(markup in told for markup in ("<script", "<img", 'href="javascript'))
    assert "&lt;script&gt;" in told and "{labels.real} {d}" in told


@pytest.mark.parametrize(
    "setup",
    [
        PartialLabelSetup({"data": "glass", "published": True, "c_max": "0.3", "p": 0.5}),
        PUSetup({"data": "moons", "prior": "given", "given_prior": 0.3, "seed": 70}),
        PUSetup({"data": "glass", "method": "EN"}),
    ],
)
def test_a_run_that_is_copied_as_a_beat_is_the_same_run(folder, setup):
    staging = staging_of(folder, f"---\ntitle: A\n---\n{as_beat(setup, None)}")
    assert staging.beat.own.key == setup.key


@pytest.mark.parametrize("is_drawn", [False, True])
def test_a_copied_beat_reads_its_data_as_the_page_did(folder, is_drawn):
    content, how = (folder / "pets.csv").read_bytes(), {"ignore": ("colour",), "task": "partial"}
    setup = PartialLabelSetup({"data": "upload"}, read_data(content, **how))
    copied = as_beat(setup, Reading("pets.csv", how, content if is_drawn else None))
    again = staging_of(folder, f"---\ntitle: A\n---\n{copied}").beat.own
    assert again.own.features.equals(setup.own.features) and again["method"] == setup["method"]


def test_a_site_replaces_only_an_earlier_site(folder, tmp_path):
    site = tmp_path / "site"
    command = ["course", "--lessons", str(folder), "--only", "pets", "-o", str(site)]
    staging_of(folder, LESSON)
    main(command)
    (notes := site / "parts" / "notes.js").write_text("mine")
    staging_of(folder, LESSON.replace("[3, 20]", "[3]"))
    main(command)
    assert len(list(notes.parent.iterdir())) == 3 and notes.exists()
    staging_of(folder, LESSON.replace("{labels}", "{prior}"))
    with pytest.raises(SystemExit, match="line 16"):
        main(command)
    (site / "index.html").write_text("My home page")
    with pytest.raises(SystemExit, match="another page"):
        main(command)
