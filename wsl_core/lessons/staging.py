"""A beat at one value of its control, with its runs solved."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from wsl_core.by_hand import Example
from wsl_core.core.links import number
from wsl_core.core.settings import AUTO
from wsl_core.lessons.fields import one_of
from wsl_core.lessons.figures import FIGURES, NUMBER, PLAIN, SHARE, Moment, frames_of
from wsl_core.lessons.lesson import CHECKED, CHECKED_ROWS, Beat, Written
from wsl_core.scenes.result import Result
from wsl_core.setups.setup import Setup, in_words

_BESIDE = "beside."
_QUOTED = re.compile(r"\\\{|\{((?:beside\.)?\w+)(?::([.\d%fg]+))?\}")


@dataclass(frozen=True, eq=False)
class Staging:
    beat: Beat
    result_of: Callable[[Setup], Result]

    @property
    def example(self) -> Example | None:
        return self.beat.own if isinstance(self.beat.own, Example) else None

    @cached_property
    def results(self) -> list[Result]:
        """The beat's own comes last."""
        setups = [each for each in self.beat.subjects.values() if isinstance(each, Setup)]
        try:
            return list(map(self.result_of, setups))
        except ValueError as error:
            raise self.beat.place.fault(str(error)) from None

    @property
    def automatic(self) -> float | None:
        """What "auto" stands for on the beat's control, if it is there now."""
        own, key = self.beat.own, self.beat.key
        if isinstance(own, Example) or key is None or own[key] != AUTO:
            return None
        stands_for = own.settings[key].auto
        return stands_for and stands_for(self.results[-1].run.model)

    def frame(self, step: Written, place: int = -1) -> int:
        """Of the run in that place, or the slide of a worked example."""
        if self.example is not None:
            names = [slide.name.lower() for slide in self.example.slides]
            frames = {"start": 0, "end": len(names) - 1} | {n: i for i, n in enumerate(names)}
        else:
            frames = frames_of(self.results[place].run)
        if len(self.beat.subjects) > 1:
            frames = {name: frames[name] for name in ("start", "end")}
        elif step.text.isdecimal():
            return min(int(step.text), frames["end"])
        return frames[one_of(step._replace(text=step.text.lower()), frames, "step")]

    def moment(self, place: int = -1) -> Moment:
        n_checked = list(self.beat.subjects.values())[place][CHECKED] or CHECKED_ROWS.default
        return Moment(self.results[place].run, self.frame(self.beat.step, place), n_checked)

    def figure(self, name: Written) -> tuple[float, str]:
        """Its value, and how it is usually written. A number stands for itself."""
        if isinstance(plain := number(name.text), int | float):
            return plain, PLAIN
        if re.fullmatch(r"\d+(\.\d+)?%", name.text):
            return float(name.text[:-1]) / 100, PLAIN
        if self.example is not None:
            known: Mapping[str, Any] = self.example.slides[self.frame(self.beat.step)].figures
            found = one_of(name, known, "figure at this step")
            return float(known[found]), SHARE if re.match("prior|share", found) else NUMBER
        known = FIGURES
        if len(self.results) > 1:
            known = FIGURES | {_BESIDE + key: each for key, each in FIGURES.items()}
        form, measure, needs_truth = known[one_of(name, known, "figure")]
        moment = self.moment(0 if name.text.startswith(_BESIDE) else -1)
        try:
            value = float(measure(moment))
        except (AttributeError, TypeError, IndexError):
            value = math.nan
        if math.isnan(value) or (needs_truth and moment.problem.split.truth is None):
            cause = "It may be another method's, need the truth, or come at a later step."
            raise name.fault(f"this run has no figure {name.text!r}. {cause}")
        return value, form

    def said(self, name: Written, form: str | None = None) -> str:
        if name.text == "value" and (key := self.beat.key):
            value = self.beat.own[key]
            is_number = isinstance(as_number := number(str(value)), int | float)
            return format(as_number, form) if form and is_number else in_words(value)
        value, usual = self.figure(name)
        if usual == SHARE and 0 < min(value, 1 - value) <= 0.0051:
            usual = ".1%"  # nearly all is not all
        return format(value, form or usual).replace("-", "−")

    def filled(self, written: Written) -> str:
        """With a number in place of each figure in braces."""

        def fill(found: re.Match[str]) -> str:
            if found[1] is None:
                return "{"
            line = written.line + written.text.count("\n", 0, found.start())
            name = Written(found[1], written.file, line)
            if found[2] and not re.fullmatch(r"\.\d[%fg]", found[2]):
                raise name.fault(
                    f"set the digits as in {{{name.text}:.1%}} or {{{name.text}:.2f}}."
                )
            return self.said(name, found[2])

        return _QUOTED.sub(fill, written.text)

    def changing(self, first: int, last: int) -> list[int]:
        """The points that have a label at one frame, and another at the other."""
        if self.example is not None:
            labels: Any = [slide.labels for slide in self.example.slides]
        else:
            labels = self.results[-1].run.labels
        return np.flatnonzero((labels[first] != labels[last]) & (labels[first] >= 0)).tolist()
