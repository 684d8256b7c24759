"""What the Compare and Sweeps pages share: a call of `compare`, run in the background."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

import plotly.graph_objects as go
import streamlit as st

from wsl_core.core import text
from wsl_core.core.settings import Choice
from wsl_core.export.scripts import Reading, write_study
from wsl_core.runtime.job import PATIENCE_SECONDS
from wsl_core.runtime.tasks import Finished
from wsl_core.setups import SETUPS, Setup
from wsl_core.studies.plan import Plan, column_of
from wsl_core.studies.trial import Measured, Trial
from wsl_core.ui.controls.files import offer_file
from wsl_core.ui.controls.sidebar import Sidebar
from wsl_core.ui.controls.widgets import Controls
from wsl_core.ui.shell.address import write_address
from wsl_core.ui.shell.jobs import job_for
from wsl_core.ui.shell.kept import kept_for
from wsl_core.ui.shell.polling import look_again

_PROBLEM = Choice("Problem", tuple(SETUPS), next(iter(SETUPS)), "Which kind of weak labels.")
_REDRAWS = 8
_CONFIG = {"displaylogo": False, "modeBarButtons": [["toImage"]]}


class Request(NamedTuple):
    """A page runs the plan of these arguments, and offers the call as a script."""

    base: Setup
    methods: dict[str, Any]
    other_sets: tuple[str, ...]
    options: dict[str, Any]
    reading: Reading | None

    @property
    def data(self) -> dict[str, Any]:
        name = (self.reading and self.reading.file_name) or self.base["data"]
        others = {each: each for each in self.other_sets if each != name}
        return {name: self.base.own or name} | others

    @property
    def keywords(self) -> dict[str, Any]:
        base, values = self.base, self.base.in_effect()
        settings = {each.key: values.get(each.key) for each in base.data_settings}
        if base.own is None and settings.get("positive") == base.default("positive"):
            settings["positive"] = None  # so that each other set has its own
        in_effect = {key: value for key, value in settings.items() if value is not None}
        return self.options | {"problem": base.problem.name} | in_effect

    def plan(self) -> Plan:
        plan = Plan.of(self.methods, self.data, **self.keywords)
        return replace(plan, kept=kept_for(self.base.own))


def draw_sidebar(controls: Controls, has_method: Callable[[], bool]) -> Sidebar:
    """The problem, its data, and a method if `has_method`, which may draw a switch for that."""
    about_file = st.container()
    with st.sidebar:
        kind = SETUPS[controls.show("problem", _PROBLEM)]
        for other in set(SETUPS.values()) - {kind}:
            write_address(other.prefix, {})
        sidebar = Sidebar(kind, about_file)
        if has_method():
            sidebar.draw_method()
    sidebar.controls.finish_loading(sidebar.setup is not None)
    if sidebar.picker.problem:
        st.error(text.in_markdown(sidebar.picker.problem))
    return sidebar


def method_as_set(setup: Setup) -> dict[str, Any]:
    """The sidebar's method, as a study takes it."""
    of_method = ["method", *setup.method.defaults()]
    changed = {k: v for k, v in setup.in_effect().items() if v != setup.default(k) or k == "method"}
    return {key: value for key, value in changed.items() if key in of_method}


def say_if_held_back(plan: Plan, base: Setup) -> None:
    for key in plan.of_data:
        if set(plan.grid[key]) - set(used := plan.axes[column_of(key)]):
            st.caption(
                f"This data allows {base.symbol(key)} up to {max(used):,}, so it ends there."
            )


def offer_script(request: Request) -> None:
    offer_file(
        "Download as Python",
        "study.py",
        lambda: write_study(request.methods, request.data, request.keywords, request.reading),
        help="A short script that gives these scores again, and that you can take further.",
    )


def follow(
    slot: str,
    plan: Plan,
    base: Setup,
    controls: Controls,
    draw: Callable[[list[Finished[Trial, Measured]]], None],
) -> None:
    """Run the plan, unless the visitor has stopped it, and `draw` what has finished as it goes."""
    earlier = st.session_state.get(slot)
    job = job_for(slot, Trial.run, plan.trials, base.own, PATIENCE_SECONDS, is_large=base.is_large)
    if earlier not in (None, job):  # they stopped another plan
        controls.move({"stopped": False})
    is_stopped = controls.flag("stopped")
    (job.stop if is_stopped else job.start)()

    @st.fragment
    def look() -> None:
        is_complete = job.is_complete  # first, or the last fit could end unseen
        finished, total = job.finished(), len(job.tasks)
        state = "Stopped. " if is_stopped and not is_complete else ""
        with st.container(horizontal=True, vertical_alignment="center"):
            st.progress(len(finished) / total, f"{state}{len(finished):,} of {total:,} fits done")
            label = "Go on" if is_stopped or is_complete else "Stop"
            if st.button(label, key="stop or go on", disabled=is_complete):
                controls.move({"stopped": not is_stopped})
                st.rerun()  # only a whole run rewrites the address
        look_again(slot, is_stopped or is_complete, job.start)
        draw(finished if is_stopped or is_complete else finished[: _rounded(len(finished), total)])

    look()


def _rounded(done: int, total: int) -> int:
    """Each redrawing swallows a click that is under way, so the charts grow in a few steps."""
    step = max(1, total // _REDRAWS)
    return done - done % step if done >= step else 2 ** done.bit_length() // 2


def show_figure(figure: go.Figure, key: str, **selecting: Any) -> Any:
    saving = {"filename": text.file_stem(key), "format": "svg"}
    figure.update_layout(template="streamlit")
    return st.plotly_chart(
        figure, key=key, config=_CONFIG | {"toImageButtonOptions": saving}, **selecting
    )
