"""Keeps ahead of a visitor who moves a slider.

An idle server solves the slider's next values. A run that is ready, or quick to solve, is sent
before the controls are drawn again, since the browser would otherwise see to all of them first.
"""

from collections.abc import Hashable
from typing import Any, NamedTuple

import streamlit as st

from wsl_core.core.progress import Progress
from wsl_core.core.settings import AUTO, Slider
from wsl_core.runtime.job import Job
from wsl_core.runtime.scheduler import is_alone
from wsl_core.scenes.result import Result
from wsl_core.setups.setup import Setup
from wsl_core.studies.setting_play.values import is_playable
from wsl_core.ui.controls.widgets import Controls
from wsl_core.ui.shell.jobs import drop_job
from wsl_core.ui.solver_page.findings import stop_checking
from wsl_core.ui.solver_page.solving import cache_of_runs, result_here

_SLOT = "runs ahead"
_MOST_ROWS = 1500  # a guess at anything larger would cost more than it is likely to save


class Move(NamedTuple):
    """One slider has moved since the last run, and nothing else has changed."""

    key: str
    before: Setup
    setup: Setup

    @classmethod
    def since(cls, before: Setup | None, controls: Controls) -> "Move | None":
        """Call before the controls are drawn."""
        if before is None or len(moved := controls.moved_from(before.values)) != 1:
            return None
        (key,) = moved
        if key not in before.settings or not before.control(key).allows(moved[key]):
            return None
        return cls(key, before, before.changed(moved)) if is_playable(before.control(key)) else None

    def next_setups(self) -> list[Setup]:
        """One step further the same way, and then one step back."""
        control, now = self.setup.control(self.key), self.setup[self.key]
        if AUTO in (now, was := self.before[self.key]):
            return []
        if isinstance(control, Slider):  # a seed has too many values to list
            near: list[Any] = [round(now + side * control.limits[2], 9) for side in (-1, 1)]
        else:
            place = control.values.index(now)
            near = [*control.values[:place][-1:], *control.values[place + 1 :][:1]]
        near = [each for each in near if each != AUTO and control.allows(each)]
        near.sort(key=float, reverse=float(now) > float(was))
        return [self.setup.changed({self.key: each}) for each in near]


def stop_background_work() -> None:
    """What was begun for the last run would only slow this one."""
    drop_job(_SLOT)
    stop_checking()


def solve_ahead(move: Move, result: Result) -> None:
    """Gives up as soon as any other work wants a core."""
    if len(result.run.problem.X) > _MOST_ROWS:
        return
    setups = {each.key: each for each in move.next_setups()}
    runs = cache_of_runs(move.setup)

    def work(key: Hashable, progress: Progress) -> None:
        def unless_needed(share: float, doing: str) -> None:
            if not is_alone():
                job.stop()
            progress(share, doing)

        setup, cache = setups[key], runs.about(setups[key].data)
        unless_needed(0, "")
        cache.once(Result, key, lambda: result_here(setup, unless_needed, cache))

    job = st.session_state[_SLOT] = Job(work, setups, workers=1)
    job.start()
