"""Writes a course as static files. Its data comes as scripts, which even a disk can serve."""

import base64
import hashlib
import json
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from wsl_core.core.links import as_texts
from wsl_core.core.settings import AUTO
from wsl_core.data.catalogue import BUNDLED, REPOSITORY_CREDIT
from wsl_core.lessons.lesson import Beat, Lesson
from wsl_core.lessons.scene import beat_example, beat_scene, veiled
from wsl_core.lessons.staging import Staging
from wsl_core.lessons.story import story_of
from wsl_core.runtime.cache import Cache
from wsl_core.scenes.charts.points_panel import places_of, view_of
from wsl_core.scenes.player.lightening import lightened
from wsl_core.scenes.player.offline import COURSE_MARK, course_page
from wsl_core.scenes.player.packing import pack
from wsl_core.scenes.result import Result
from wsl_core.setups.setup import Setup, in_words

_PART = re.compile(r"[0-9a-f]{20}\.js")
_KEPT_BYTES = 2**29


def write_site(lessons: Mapping[str, Lesson], site: Path, on_beat: Callable[[], Any]) -> None:
    """Nothing is written until every beat is solved. Only an earlier site is replaced."""
    index, folder = site / "index.html", site / "parts"
    if index.exists() and COURSE_MARK.encode() not in index.read_bytes():
        raise ValueError(f"{index} is another page, and would be overwritten. Name another folder.")
    parts, contents = _Parts(), []
    for name, lesson in lessons.items():
        beats = []
        for beat in lesson.beats:
            beats.append(parts.of(beat))
            on_beat()
        about = {"name": name, "title": lesson.title, "about": lesson.about(lessons)}
        contents.append(about | {"beats": beats})
    folder.mkdir(parents=True, exist_ok=True)
    for name, script in parts.scripts.items():
        (folder / name).write_text(script, encoding="ascii")
    index.write_bytes(course_page(contents, _credits(lessons)))
    for path in folder.iterdir():
        if _PART.fullmatch(path.name) and path.name not in parts.scripts:
            path.unlink()


def _credits(lessons: Mapping[str, Lesson]) -> str:
    shown = [
        each
        for lesson in lessons.values()
        for beat in lesson.beats
        for each in beat.subjects.values()
    ]
    names = {each["data"] for each in shown if isinstance(each, Setup)}
    credits = [f"{name}: {entry.credit}." for name, entry in BUNDLED.items() if name in names]
    return " ".join([REPOSITORY_CREDIT, *credits]) if credits else ""


class _Parts:
    """Each is named by its content, so that a browser never keeps an old one."""

    def __init__(self) -> None:
        self.scripts: dict[str, str] = {}
        self._kept = Cache(_KEPT_BYTES)

    def of(self, beat: Beat) -> dict[str, Any]:
        values, first = beat.solved_ahead, Staging(beat, self._solved)
        if AUTO in values and (auto := first.automatic) is not None:
            values.sort(key=lambda value: auto if value == AUTO else float(value))
        return {
            "key": beat.key,
            "label": beat.key and beat.control.label,
            "prompt": beat.prompt,
            "start": values.index(beat.start),
            "screens": [self._screen(beat, value) for value in values],
        }

    def _screen(self, beat: Beat, value: Any) -> dict[str, Any]:
        staging = Staging(beat.at(value), self._solved)
        story = story_of(staging, is_as_written=value == beat.start)
        parts: list[dict[str, Any]]
        if staging.example is not None:
            parts = [{"example": beat_example(staging, story["question"])}]
        else:
            packed = pack(
                veiled(lightened(beat_scene(staging)), staging, story["question"]), level=9
            )
            parts = [{"scene": base64.b64encode(packed).decode()}]
            run = staging.results[0].run
            if beat.has_map and run.plane.has_map:
                places = self._kept.once(dict, view_of(run.plane), lambda: places_of(run) or {})
                parts.append({"places": places})
        value_as = {"link": as_texts(value)[0], "shown": in_words(value)}
        return value_as | {"story": story, "parts": list(map(self._stored, parts))}

    def _stored(self, part: dict[str, Any]) -> str:
        text = json.dumps(part, separators=(",", ":"))
        name = f"{hashlib.blake2b(text.encode(), digest_size=10).hexdigest()}.js"
        self.scripts[name] = f"document.currentScript.holds = {text};\n"
        return name

    def _solved(self, setup: Setup) -> Result:
        cache = self._kept.about(setup.data)
        return cache.once(Result, setup.key, lambda: Result.of(setup, cache=cache))
