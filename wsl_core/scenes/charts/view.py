"""Turns a run into a scene.

A problem's subclass has the charts that all its methods share. A method's subclass of that adds
its own captions, maths and charts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from wsl_core.core.arrays import Ints
from wsl_core.core.words import capital, number
from wsl_core.runs.run import Frame, Run
from wsl_core.scenes.charts import contents, label_panels, points_panel, series_panels
from wsl_core.scenes.charts.palette import Style, class_styles
from wsl_core.scenes.player.layers import Moving
from wsl_core.scenes.player.maths import Maths
from wsl_core.scenes.player.scene import Contents, Panel, Rows, Scene, StageMark


@dataclass(frozen=True, eq=False)
class View:
    run: Run
    is_alone: bool = True  # beside another run, a class's colour must go by its position

    def scene(self) -> Scene:
        maths, run = self.maths(), self.run
        shown = [panel for panel in self.panels() if panel is not None]
        told = self.captions(), self.stages()
        return Scene(
            points_panel.view_of(run.plane), *told, self.styles(), self._rows(), shown, maths
        )

    def facts(self) -> list[str]:
        facts = self.run.problem.facts()
        if kernel := self.run.report.kernel:
            facts.append(f"{kernel} kernel")
        if self.run.is_sampled:
            n_shown = len(self.run.shown)
            facts.append(f"the player draws a random {n_shown:,} rows; its figures count all")
        return facts

    def captions(self) -> list[str]:
        changes = [None, *self.run.n_changed[1:].tolist()]
        return list(map(_caption, self.run.frames, changes))

    def stages(self) -> list[StageMark]:
        """A stage with a number is named by its place among those."""
        named = enumerate(frame.stage for frame in self.run.frames)
        firsts = [next(group) for _, group in groupby(named, key=lambda pair: pair[1])]
        numbered = [first for first, stage in firsts if not isinstance(stage, str | None)]
        names = {first: f"Stage {n} of {len(numbered)}" for n, first in enumerate(numbered, 1)}
        return [StageMark(first, names.get(first, str(stage or ""))) for first, stage in firsts]

    def maths(self) -> Maths | None:
        return None

    def panels(self) -> list[Panel | None]:
        """The points, then the most telling first. None is a chart that this run cannot have."""
        raise NotImplementedError

    def over_time(self) -> list[Panel | None]:
        """The charts that mean nothing for a single step."""
        if self.run.n_frames == 1:
            return []
        return [series_panels.objective(self.run), series_panels.changes(self.run)]

    def wheel(self) -> Panel | None:
        """Each row between the classes, by how much it leans to each."""
        raise NotImplementedError

    def raster(self) -> Panel | None:
        return label_panels.raster(self.run, self.styles()) if self.run.n_frames > 1 else None

    @classmethod
    def class_styles(cls, names: tuple[str, ...]) -> Sequence[Style]:
        return class_styles(names)

    def styles(self) -> Sequence[Style]:
        """The classes come first, in their order."""
        return self.class_styles(self.run.problem.split.class_names)

    def row_styles(self) -> Ints:
        """(frames, rows), as indices into `styles`."""
        return self.run.labels

    def row_facts(self) -> list[str]:
        """What each shown row's weak label says."""
        raise NotImplementedError

    def row_measures(self) -> dict[str, Moving]:
        if (margins := self.run.margins) is None:
            return {}
        frames = np.where(margins.exist, np.arange(self.run.n_frames), -1)
        return {"margin": Moving(margins.of_shown_rows, frames)}

    def contents(self) -> Contents:
        return contents.of(self.run)

    def _rows(self) -> Rows:
        split, shown = self.run.problem.split, self.run.shown
        truths = np.array(split.truth_names, dtype=object)[shown]
        return Rows(
            [f"Row {number}" for number in split.row_numbers[shown].tolist()],
            [
                f"{fact}; its true class is {truth}" if truth else fact
                for fact, truth in zip(self.row_facts(), truths, strict=True)
            ],
            Moving(self.row_styles()),
            self.row_measures(),
            contents=self.contents(),
        )


def _caption(frame: Frame, n_changed: int | None) -> str:
    if frame.caption:
        return frame.caption
    did = "the rows take their first labels"
    if n_changed == 1:
        did = "1 row changes its label"
    elif n_changed is not None:
        did = f"{n_changed:,} rows change their labels" if n_changed else "no label changes"
    sentence = f"In this {frame.kind} step, {did}." if frame.kind else f"{capital(did)}."
    if np.isnan(frame.objective):
        return sentence
    objective = number(frame.objective)
    return f"{sentence} The objective, which the method tries to improve, is {objective}."
