"""The runs at each value of a setting, and the scene that they make. It needs no page."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from wsl_core.core import words
from wsl_core.runs.finding import Finding
from wsl_core.runs.problem import Scores
from wsl_core.runtime.failures import FAILURES
from wsl_core.scenes.player.scene import Curve, Dial, Scene, StageMark
from wsl_core.scenes.result import Result
from wsl_core.setups.setup import Setup
from wsl_core.studies.checking import Checker, Examined
from wsl_core.studies.measures import LABEL_FREE, MEASURES
from wsl_core.studies.second_opinion import Opinion
from wsl_core.studies.setting_play.stills import Reel, still_of

_TRUTHS = ("test_accuracy", "training_accuracy")


class Ending(NamedTuple):
    """All that is kept of the run at one value."""

    still: Scene
    scores: Scores
    own_findings: list[Finding]
    examined: Examined | None

    def findings(self, opinion: Opinion | None) -> list[Finding]:
        return self.examined.findings(opinion) if self.examined else self.own_findings


def ending_of(setup: Setup, checker: Checker) -> Ending:
    result, examined = Result.of(setup, checker.progress, checker.cache.about(setup.data)), None
    scores = {name: float(series[-1]) for name, series in result.run.measures.items()}
    scores |= result.run.problem.estimates(result.run.report)
    with suppress(*FAILURES):  # the run is worth seeing, even with too few rows to hold some out
        examined = checker.examined(setup, result)
        scores |= examined.solution.held_out.scores
    return Ending(still_of(result.scene), scores, result.findings or [], examined)


@dataclass(frozen=True, eq=False)
class Progression:
    base: Setup
    key: str
    values: Mapping[Any, Any]  # for each that runs, the control's value that asks for it
    opening: int

    @property
    def setups(self) -> list[Setup]:
        return [self.base.changed({self.key: value}) for value in self.values.values()]

    def scene(
        self,
        endings: Mapping[int, Ending],
        failures: Mapping[int, str],
        opinions: Mapping[int, Opinion | None],
        stand_in: Scene | None,
    ) -> Scene:
        """Every value has its frame from the start, so that new runs move nothing.

        Until its own run ends, a frame shows the nearest one that has, or else `stand_in`.
        A frame's opinion is missing while it is awaited, and None if there will be none.
        """
        solved, frames = np.array(sorted(endings), dtype=int), range(len(self.values))
        if stand_in is None:
            nearest = np.abs(np.array(frames)[:, None] - solved).argmin(axis=1)
            reel = Reel([endings[frame].still for frame in solved], nearest)
        else:
            reel = Reel([still_of(stand_in)], np.zeros(len(frames), dtype=int))
        ticks = [f"{value:g}" if isinstance(value, float) else str(value) for value in self.values]
        names = [f"{self.base.symbol(self.key)} = {tick}" for tick in ticks]

        found = {frame: ending.findings(opinions.get(frame)) for frame, ending in endings.items()}

        def caption(frame: int) -> str:
            if frame in endings:
                titles = " ".join(f"{each.title}." for each in found[frame])
                if frame in opinions:
                    return titles or "No findings here."
                return f"{titles or 'No findings so far.'} A second opinion is on its way."
            state = (
                f"This run failed: {failures[frame]}" if frame in failures else "Not solved yet."
            )
            other = names[solved[reel.of_frame[frame]]] if endings else "the present settings"
            return f"{state} The charts show the run at {other}."

        dial = Dial(
            self.base.label(self.key),
            ticks,
            _curves([endings[frame].scores if frame in endings else {} for frame in frames]),
            [bool(found.get(frame)) for frame in frames],
            len(frames) - len(endings) - len(failures),
        )
        return replace(
            reel.scene(),
            captions=list(map(caption, frames)),
            stages=[StageMark(frame, name) for frame, name in enumerate(names)],
            opening=self.opening,
            link_note=self.base.link_note,
            dial=dial,
        )


def _curves(of_frames: list[Scores]) -> list[Curve]:
    taken = {name for scores in of_frames for name in scores}
    measures = {
        "score": next((name for name in reversed(LABEL_FREE) if name in taken), None),
        "truth": next((name for name in _TRUTHS if name in taken), None),
        "prior": "prior" if "prior" in taken else None,
    }
    curves = []
    for role, measure in measures.items():
        if measure is None:
            continue
        values = [scores.get(measure, np.nan) for scores in of_frames]
        write = "{:.3f}".format if role == "score" else words.percent
        texts = ["–" if np.isnan(value) else write(value) for value in values]
        known = [None if np.isnan(value) else value for value in values]
        name = MEASURES[measure] + (" (needs no truth)" if role == "score" else "")
        curves.append(Curve(name, role, known, texts))
    return curves
