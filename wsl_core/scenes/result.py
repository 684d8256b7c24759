"""A method's run on a problem, with all that is shown of it. It needs no page."""

import pkgutil
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from wsl_core.core.progress import Progress, unreported
from wsl_core.core.words import counted, percent
from wsl_core.export.row_table import row_table
from wsl_core.partial_label.problem import PartialLabelProblem
from wsl_core.pu.problem import PUProblem
from wsl_core.runs.finding import Finding
from wsl_core.runs.labelling import Labelling
from wsl_core.runs.problem import Problem
from wsl_core.runs.recorder import record
from wsl_core.runs.run import Run
from wsl_core.runtime.cache import Cache
from wsl_core.scenes.charts.view import View
from wsl_core.scenes.partial_label.view import PartialLabelView
from wsl_core.scenes.player.packing import pack
from wsl_core.scenes.player.scene import Scene
from wsl_core.scenes.pu.view import PUView
from wsl_core.setups.setup import Setup

COMMON_VIEWS: dict[type[Problem], type[View]] = {
    PartialLabelProblem: PartialLabelView,
    PUProblem: PUView,
}


@dataclass(frozen=True, eq=False)
class Result:
    method_name: str
    view: View
    packed_scene: bytes
    findings: list[Finding] | None  # None if the method has no checks

    @classmethod
    def of(
        cls, setup: Setup, progress: Progress = unreported, cache: Cache | None = None
    ) -> "Result":
        """`cache` is one about the setup's data."""
        problem = setup.posed(cache)
        if cache and setup.answers:
            cache = cache.about(setup.answers)
        method = setup.method
        run = record(problem, setup.model(problem), method.watcher, progress, cache)
        kind = pkgutil.resolve_name(method.view) if method.view else COMMON_VIEWS[type(problem)]
        view = kind(run)
        scene = view.scene()
        if run.n_frames > 1:
            last = f"{scene.captions[-1]} Finished: press Play to watch from the start."
            scene = replace(scene, captions=[*scene.captions[:-1], last])
        findings = method.findings(run, progress) if method.findings else None
        packed = pack(replace(scene, link_note=setup.link_note))
        return cls(method.name, view, packed, findings)

    @property
    def run(self) -> Run:
        return self.view.run

    @property
    def scene(self) -> Scene:
        """Made anew, since unpacked it is many times the size of the run."""
        return self.view.scene()

    @cached_property
    def facts(self) -> list[str]:
        return self.view.facts()

    @cached_property
    def warnings(self) -> list[str]:
        """Without those that a finding says better."""
        said = tuple(each.replaces for each in self.findings or [] if each.replaces)
        return [*self.run.problem.notes(), *self.run.report.warnings_but(said)]

    @cached_property
    def sentence(self) -> str:
        """The result, and how right it is where the truth is known."""
        sentence, run = self.labelling.conclusion, self.run
        if run.training_accuracy is None:
            return sentence
        assert run.problem.split.truth is not None
        known = run.problem.split.truth[run.problem.scored_rows]
        right, n_known = percent(run.training_accuracy[-1]), int(np.sum(known >= 0))
        if n_known < len(known):
            truth = f"{right} are right among the {counted(n_known, 'row')} whose truth is given"
        elif run.problem.seeks_positives:
            truth = f"{known.sum():,} are, and {right} of their labels are right"
        else:
            n_wrong = np.sum(known != run.history.last)
            truth = f"{right} of the {n_known:,} labels are right, and {n_wrong:,} wrong"
        # The player may be showing an earlier step.
        return f"{sentence} In truth, {truth}{' at the end' if run.n_frames > 1 else ''}."

    @property
    def labelling(self) -> Labelling:
        return self.run.labelling

    @cached_property
    def rows(self) -> pd.DataFrame:
        return row_table(self.labelling, self.run.times_changed)
