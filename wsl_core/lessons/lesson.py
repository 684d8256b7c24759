"""Reads the lessons, and fills their text from their runs."""

import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

from wsl_core.core.settings import Control, Slider
from wsl_core.lessons.figures import Figures
from wsl_core.runs.run import Run
from wsl_core.setups import SETUPS
from wsl_core.setups.setup import SEED, Setup

_CONTENT = Path(__file__).parent / "content"
_FEW_SEEDS = Slider("Seed", (0, 10, 1), 0, SEED.control.help)


@dataclass(frozen=True)
class Beat:
    runs: list[str]  # one, or two side by side
    step: str  # one of `Figures.frames`
    text: str  # true wherever the control is, with {run.figure} or {value} for a number
    point: str  # true where the control starts, and left out once it is moved
    control: str
    prompt: str
    holds: list[str]  # what both claim at the start, as expressions that the tests evaluate
    holds_on_some_seeds: list[str]
    holds_throughout: list[str]  # at every `value` of the control
    panels: list[str]  # beside the points, for one run
    toggles: dict[str, bool]


@dataclass(frozen=True)
class Lesson:
    title: str
    setups: Mapping[str, Setup]
    names: Mapping[str, str]
    beats: list[Beat]

    def control(self, beat: Beat) -> Control:
        """The page's own, starting at the lesson's value."""
        key, setup = beat.control, self.setups[beat.runs[-1]]
        control: Any = _FEW_SEEDS if key == "seed" else setup.span_to_compare(key)
        return replace(control, default=setup[key])

    def tried(self, beat: Beat, value: Any) -> dict[str, Setup]:
        """The control changes the last run, and the other too if it sets data that they share."""
        key, last = beat.control, self.setups[beat.runs[-1]]
        is_of_data = key in [setting.key for setting in last.data_settings]
        setups = {name: self.setups[name] for name in beat.runs}
        for name, setup in setups.items():
            if setup is last or (is_of_data and setup[key] == last[key]):
                setups[name] = setup.changed({key: value})
        return setups

    def story(self, beat: Beat, value: Any, run_of: Callable[[Setup], Run]) -> str:
        """In Markdown, with the numbers of the runs at this value of the control."""
        story = beat.text
        if beat.point and value == self.control(beat).default:
            story += f" **{beat.point}**"
        setups = {**self.setups, **self.tried(beat, value)}
        names = {field.split(".")[0] for _, field, *_ in Formatter().parse(story) if field}
        figures = {name: Figures(run_of(setups[name])) for name in names & set(setups)}
        return story.format(value=value, **figures)


@cache
def lessons() -> dict[str, Lesson]:
    """By the name in their link, which is the file's without its number."""
    return {
        path.stem.partition("-")[2]: _lesson(tomllib.loads(path.read_text(encoding="utf-8")))
        for path in sorted(_CONTENT.glob("*.toml"))
    }


def _lesson(content: dict[str, Any]) -> Lesson:
    runs = content["runs"].items()
    setups = {
        key: SETUPS[run.get("problem", content["problem"])](run["values"]) for key, run in runs
    }
    names = {key: run["name"] for key, run in runs}
    return Lesson(content["title"], setups, names, [_beat(beat) for beat in content["beats"]])


def _beat(content: dict[str, Any]) -> Beat:
    toggles = dict.fromkeys(content.get("show", []), True)
    toggles |= dict.fromkeys(content.get("hide", []), False)
    return Beat(
        **{key: content[key] for key in ("runs", "step", "text", "prompt", "holds")},
        **{
            key: content.get(key, [])
            for key in ("holds_on_some_seeds", "holds_throughout", "panels")
        },
        point=content.get("point", ""),
        control=content["try"],
        toggles=toggles,
    )
