"""Reads lessons from their Markdown files. docs/lessons.md gives the format."""

import os
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

from wsl_core.by_hand import Example
from wsl_core.data.catalogue import LESSONS_VARIABLE
from wsl_core.lessons import subjects
from wsl_core.lessons.fields import Fields, as_number, one_of
from wsl_core.lessons.lesson import (
    CHECKED,
    CHECKED_ROWS,
    Beat,
    Challenge,
    Lesson,
    LessonError,
    Question,
    Written,
    control_of,
)

BUILT_IN = Path(__file__).parent / "content"
FORMAT = "1"
_MOST_BYTES = 2**20
_OF_A_LESSON = ("title", "minutes", "assumes", "format", *subjects.FIELDS)
_OF_A_BEAT = ["beside", "step", "charts", "show", "hide", "control", "values", "prompt"]
_OF_A_BEAT += ["question", "challenge", *subjects.FIELDS]
_TESTS = ("near", "at least", "at most")


@dataclass(frozen=True)
class Course:
    lessons: dict[str, Lesson]  # by the name in their link
    faults: dict[str, LessonError]  # of those that cannot be read


def course(folder: str | Path | None = None) -> Course:
    """Ours, and then those in the folder. One of the same name takes the place of ours."""
    folder = folder or os.environ.get(LESSONS_VARIABLE)
    paths: dict[str, Path] = {}
    for each in filter(None, [BUILT_IN, folder]):
        found = [p for p in Path(each).glob("*.md") if p.name[0] not in "._" and p.stem != "README"]
        paths |= {_name_of(path): path for path in sorted(found, key=_order_of)}
    lessons, faults = {}, {}
    for name, path in paths.items():
        try:
            lesson = (
                _ours(path, path.stat().st_mtime) if path.parent == BUILT_IN else read_lesson(path)
            )
            for assumed in lesson.assumes:
                one_of(assumed, paths, "lesson")
            lessons[name] = lesson
        except LessonError as error:
            faults[name] = error
    return Course(lessons, faults)


@cache
def _ours(path: Path, edited_at: float) -> Lesson:
    """A page reads the course on every run. Another's lesson may change with a file beside it."""
    return read_lesson(path)


def read_lesson(path: Path) -> Lesson:
    whole = Written("", path.name, 1)
    try:
        with path.open(encoding="utf-8-sig") as file:
            lines = file.read(_MOST_BYTES + 1).split("\n")
    except (OSError, UnicodeError):
        raise whole.fault("this cannot be read as text. Save it as UTF-8.") from None
    if sum(map(len, lines)) + len(lines) > _MOST_BYTES:
        raise whole.fault("a lesson is at most 1 MB. Put its data in a file beside it.")

    def part(start: int, end: int) -> Written:
        return Written("\n".join(lines[start:end]), path.name, start + 1)

    rules = [number for number, line in enumerate(lines) if line.rstrip() == "---"]
    if len(rules) < 2 or any(map(str.strip, lines[: rules[0]])):
        raise whole.fault("a lesson starts with its title and other fields, between lines of ---.")
    head = Fields.parsed(part(rules[0] + 1, rules[1])).only(_OF_A_LESSON)
    if (given := head.text("format", FORMAT)).text != FORMAT:
        raise given.fault(f"this release reads format {FORMAT}. Upgrade Disambiguation Lab.")
    body = "\n" * (rules[1] + 1) + part(rules[1] + 1, len(lines)).text
    tokens = MarkdownIt().parse(body)
    fences = [t for t in tokens if t.type == "fence" and t.info.strip().lower() == "beat"]
    blocks = [t.map for t in fences if t.map]
    if not blocks or tokens[0].map != blocks[0]:
        first = part(tokens[0].map[0] if tokens and tokens[0].map else rules[1], len(lines))
        raise first.fault(
            "each beat starts with its fields, between a line ```beat and a line ```."
        )
    for start, stop in blocks:
        if not re.fullmatch("`{3,}|~{3,}", lines[stop - 1].strip()):
            raise part(start, stop).fault("these fields never end. Put a line ``` after them.")
    ends = [*(start for start, _ in blocks[1:]), len(lines)]
    beats = [
        _beat(head, Fields.parsed(part(start + 1, stop - 1)), part(stop, end), path.parent)
        for (start, stop), end in zip(blocks, ends, strict=True)
    ]
    minutes = round(as_number(head.text("minutes"))) if "minutes" in head else None
    return Lesson(head.text("title").text, minutes, head.texts("assumes"), beats)


def _beat(head: Fields, fields: Fields, text: Written, folder: Path) -> Beat:
    own = subjects.subject_of([head, fields.only(_OF_A_BEAT)], folder)
    named = {}
    if "beside" in fields:
        beside = fields.fields("beside").only(subjects.FIELDS)
        other = subjects.subject_of([head, fields, beside], folder)
        if isinstance(own, Example) or type(other) is not type(own):
            raise beside.place.fault("only two runs of one problem can stand side by side.")
        named[beside.text("name", "The other run").text] = other
    key, values = None, ()
    if "control" in fields:
        key = one_of(fields.text("control"), subjects.keys_of(own), "setting")
        if key == CHECKED and own[key] is None:
            own = own.changed({key: CHECKED_ROWS.default})
        control = control_of(own, key)
        if not control.allows(own[key]):
            raise fields.text("control").fault(f"as a control, {key} cannot start at {own[key]}.")
        if not isinstance(own, Example) and key not in (*own.in_effect(), CHECKED):
            raise fields.text("control").fault(f"{key} has no effect on this run.")
        values = tuple(subjects.value_of(control, each) for each in fields.texts("values"))
    if (name := fields.over(head).text("name", "This run")).text in named:
        raise name.fault("the two runs need different names.")
    for each in fields.nodes:
        if each.text in ("challenge", "values", "prompt") and key is None:
            raise each.fault(f"`{each.text}` needs a `control`.")
        if each.text in ("charts", "show", "hide") and isinstance(own, Example):
            raise each.fault(f"a worked example takes no `{each.text}`.")
        if each.text == "charts" and named:
            raise each.fault("two runs side by side leave room only for their accuracy.")
    return Beat(
        place=fields.place,
        subjects=named | {name.text: own},
        step=fields.text("step", "end"),
        charts=fields.texts("charts"),
        toggles=dict.fromkeys(fields.texts("show"), True)
        | dict.fromkeys(fields.texts("hide"), False),
        text=text,
        key=key,
        values=values,
        prompt=fields.text("prompt", "").text,
        question=_question(fields.fields("question")) if "question" in fields else None,
        challenge=_challenge(fields.fields("challenge")) if "challenge" in fields else None,
    )


def _question(fields: Fields) -> Question:
    fields.only(["ask", "from", "pick", "nearest", "guess", "within", "click"])
    kind, options = _the_one(fields, ("pick", "guess", "click")), fields.fields("pick")
    if kind == "pick" and len(options.nodes) < 2:
        raise options.place.fault("give at least two answers to pick from.")
    if kind == "click":
        one_of(fields.text("click"), ["changes"], "kind of point to click")
    figure = next((fields.text(name) for name in ("guess", "nearest") if name in fields), None)
    if not 0 <= (within := as_number(fields.text("within", "0.1"))) < 1:
        raise fields.text("within").fault("write a share as a fraction, such as 0.05 for 5%.")
    return Question(
        fields.text("ask"),
        kind,
        fields.text("from", "start"),
        figure,
        {name.text: options.text(name.text) for name in options.nodes},
        within,
    )


def _challenge(fields: Fields) -> Challenge:
    test = _the_one(fields.only(["goal", "figure", "within", *_TESTS]), _TESTS)
    within = as_number(fields.text("within")) if test == "near" else 0
    return Challenge(fields.text("goal"), fields.text("figure"), test, fields.text(test), within)


def _the_one(fields: Fields, names: tuple[str, ...]) -> str:
    if len(given := [name for name in names if name in fields]) != 1:
        raise fields.place.fault(f"give exactly one of: {', '.join(names)}.")
    return given[0]


def _name_of(path: Path) -> str:
    return re.sub(r"^\d+[-_ ](?=.)", "", path.stem)


def _order_of(path: Path) -> tuple[float, str]:
    number = re.match(r"\d+", path.stem)
    return int(number[0]) if number else float("inf"), path.stem
