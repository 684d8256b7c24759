"""The part of a solver page that plays a setting."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Any

import numpy as np
import streamlit as st

from wsl_core.core.progress import Progress
from wsl_core.core.settings import AUTO, Control
from wsl_core.runtime.job import Job
from wsl_core.scenes.player.packing import pack
from wsl_core.scenes.result import Result
from wsl_core.setups.setup import Setup
from wsl_core.studies.checking import Checker
from wsl_core.studies.second_opinion import Opinion
from wsl_core.studies.setting_play.progression import Ending, Progression, ending_of
from wsl_core.studies.setting_play.values import as_they_run, coarse_to_fine, is_playable
from wsl_core.ui.component import mount, show_player
from wsl_core.ui.controls.widgets import Controls
from wsl_core.ui.shell.jobs import drop_job, job_for
from wsl_core.ui.shell.kept import kept_for
from wsl_core.ui.shell.polling import look_again

_CONTROLS = Controls("play")
_NOTHING, _SLOT = "nothing", "setting in play"
_RUNS_BEFORE_THE_OPINION = 9


def play_button(key: str, control: Control) -> None:
    """page.css moves it into the heading of the control that follows."""
    if not is_playable(control):
        return
    st.button(
        f"Show every value of {control.label}",
        key=f"play-setting-{key}",
        icon=":material/play_arrow:",
        type="tertiary",
        on_click=_play,
        args=[key],
        help="Play this setting: see the result at every value",
    )


def about_playing(setup: Setup, key: str) -> str:
    return f"Drag along the curve: each step is a finished run with its own {setup.symbol(key)}."


def stop_button() -> None:
    st.button("Back to the run", type="primary", on_click=_play, args=[_NOTHING])


def _play(key: str) -> None:
    _CONTROLS.change({"setting": key})


def pick_setting(setup: Setup | None) -> str | None:
    """The key of the setting in play, if any."""
    _CONTROLS.resume()
    key = _NOTHING
    if setup is not None:
        keys = [
            k for k in setup.in_effect() if k in setup.settings and is_playable(setup.control(k))
        ]
        names = {_NOTHING: _NOTHING} | {each: setup.label(each) for each in keys}
        help = "Its values become the player's timeline. So does the ▶ beside a control."
        key = _CONTROLS.choice(
            "Play a setting", "setting", list(names), _NOTHING, help, names.__getitem__
        )
    _CONTROLS.finish_loading(setup is not None)
    if key == _NOTHING:
        drop_job(_SLOT)
        return None
    return key


@dataclass
class SettingInPlay:
    progression: Progression
    job: Job
    present: Result
    _packed: tuple[int, bytes] | None = None

    @classmethod
    def of(cls, setup: Setup, key: str, present: Result) -> "SettingInPlay":
        cache = kept_for(setup.own)
        values = as_they_run(setup, key, cache)
        progression = Progression(
            setup, key, values, _opening(setup, key, list(values), present.run.model)
        )
        setups = progression.setups
        in_order = [setups[place] for place in coarse_to_fine(len(setups), progression.opening)]
        runs = {_task(each): each for each in in_order}
        opinions = {_opinion_task(each): each for each in in_order}

        def work(task: tuple[Hashable, str], progress: Progress) -> Ending | Opinion | None:
            checker = Checker(cache, progress)
            if task in opinions:
                return checker.opinion(opinions[task])
            return ending_of(runs[task], checker)

        # Where the data changes, each value needs its own opinion. Those are slow, so they wait.
        tasks, first = list(runs), _RUNS_BEFORE_THE_OPINION if len(opinions) == 1 else len(runs)
        tasks[first:first] = opinions
        job = job_for(_SLOT, work, tasks, setup.own, is_large=setup.is_large)
        return cls(progression, job, present)

    def packed(self) -> bytes:
        """With the runs that have ended so far."""
        finished = {each.task: each for each in self.job.finished()}
        if self._packed is None or self._packed[0] != len(finished):
            done, asked = (
                {frame: finished[task] for frame, task in enumerate(tasks) if task in finished}
                for tasks in (
                    map(_task, self.progression.setups),
                    map(_opinion_task, self.progression.setups),
                )
            )
            endings = {frame: each.value for frame, each in done.items() if each.value}
            failures = {frame: each.failure for frame, each in done.items() if each.failure}
            stand_in = None if endings else self.present.scene
            opinions = {frame: each.value for frame, each in asked.items()}
            scene = self.progression.scene(endings, failures, opinions, stand_in)
            self._packed = len(finished), pack(scene)
        return self._packed[1]

    def offer_to_use(self, controls: Controls) -> None:
        """Hears "Use this value". Call it outside the fragment, so that the whole page follows."""
        asking = list(self.progression.values.values())

        def use(frame: int) -> None:
            if frame in range(len(asking)):
                controls.change({self.progression.key: asking[frame]})
                _play(_NOTHING)

        mount("host.js:offerToUseFrames", None, "unseen-frames", use)


@st.fragment
def show_in_player(shown: bytes | SettingInPlay) -> None:
    """A run and a setting share one place, so that either takes over the other's player."""
    if isinstance(shown, bytes):
        show_player(shown)
        return
    is_complete = shown.job.is_complete  # first, or the last run could end unseen
    show_player(shown.packed())
    look_again("setting", is_complete, shown.job.start)


def _task(setup: Setup) -> tuple[Hashable, str]:
    return setup.key, "ending"


def _opinion_task(setup: Setup) -> tuple[Hashable, str]:
    return (setup.data, setup["method"], setup.answers), "opinion"


def _opening(setup: Setup, key: str, values: list[Any], model: Any) -> int:
    """The frame nearest to the control's value. For auto, that is the one the model settled on."""
    now, auto = setup[key], setup.settings[key].auto
    if now == AUTO:
        now = auto(model) if auto else None
    if now is None:
        return len(values) // 2
    return int(np.abs(np.array(values, dtype=float) - float(now)).argmin())
