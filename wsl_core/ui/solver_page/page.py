"""The layout that every problem's page has."""

import time
from typing import NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from wsl_core.core import text
from wsl_core.export.scripts import write_script
from wsl_core.runtime.failures import FAILURES, reason_for
from wsl_core.scenes.player.offline import replay
from wsl_core.scenes.result import Result
from wsl_core.setups.setup import Setup
from wsl_core.ui.component import show_placeholder
from wsl_core.ui.controls.settings_file import settings_file_controls
from wsl_core.ui.controls.sidebar import Sidebar
from wsl_core.ui.controls.widgets import Controls
from wsl_core.ui.maps import map_so_far, show_map
from wsl_core.ui.shell.address import current_visit
from wsl_core.ui.solver_page.ahead import Move, solve_ahead, stop_background_work
from wsl_core.ui.solver_page.choosing import choose, choose_button, show_choice
from wsl_core.ui.solver_page.findings import show_findings
from wsl_core.ui.solver_page.pinning import headline, pin_button
from wsl_core.ui.solver_page.review import Review, listen_to_the_player
from wsl_core.ui.solver_page.setting_play import (
    SettingInPlay,
    about_playing,
    pick_setting,
    play_button,
    show_in_player,
    stop_button,
)
from wsl_core.ui.solver_page.solving import progress_bar, solved, solved_if_soon
from wsl_core.ui.solver_page.takeaway import show_takeaway

# For the player. The table below it, and Streamlit's redrawing of every control when a run ends,
# would otherwise keep the browser busy first.
_HEAD_START_SECONDS = 0.7
_EARLY_HEAD_START_SECONDS = 0.4  # before the controls, when the browser has nothing else to do
_FIRST_HEAD_START_SECONDS = 2.0  # on arrival the browser has the player's code to load too
_PLAIN_RUN = "run shown by itself"


class _Shown(NamedTuple):
    setup: Setup
    result: Result
    script: str


class _Places(NamedTuple):
    tools: DeltaGenerator
    about_run: DeltaGenerator
    stage: DeltaGenerator


def show_solver_page(kind: type[Setup]) -> None:
    # These keep their places from run to run, so the old player stays until the new one is ready.
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.subheader(kind.title, anchor=False, width="stretch")
        tools = st.container(horizontal=True, width="content", gap="xsmall", key="tools")
    # Not an empty slot, since the charts would be redrawn to take its room until it was filled.
    sentence = st.container(key="summary")
    notices, about_file = st.container(), st.container(key="about-file")
    about_run, bar = st.container(gap="xsmall"), progress_bar()
    placeholder, stage = show_placeholder(), st.container()

    controls = Controls(kind.prefix)
    if controls.moved_from(controls.memory.shown):
        stop_background_work()
    move = Move.since(st.session_state.get(f"{kind.prefix}:{_PLAIN_RUN}"), controls)
    if early := move and solved_if_soon(move.setup, bar):
        with stage:
            show_in_player(early.packed_scene, controls)
        time.sleep(_EARLY_HEAD_START_SECONDS)

    with st.sidebar:
        sidebar = Sidebar(kind, about_file, play_button)
        sidebar.draw_method()
        setup = sidebar.setup
        in_play = pick_setting(setup)
        has_notice = settings_file_controls(controls, kind.page, setup is not None, notices)

    last_good, problem = f"{controls.prefix}:last good run", sidebar.picker.problem
    if setup is not None:
        setup = Review.of(setup).applied(setup)
        with tools:
            wants_choice = choose_button(setup.method)
        try:
            if wants_choice:
                choose(setup, controls, bar)
            result = solved(setup, bar)
            script = write_script(setup, result.labelling, sidebar.picker.reading)
            st.session_state[last_good] = _Shown(setup, result, script)
            sidebar.auto_sliders.learn_from(result.run.model)
        except FAILURES as error:
            problem = reason_for(error)
        bar.empty()

    # The run is hidden, not forgotten: replacing an upload also leaves no file for a moment.
    has_no_file = setup is None and not problem
    shown: _Shown | None = None if has_no_file else st.session_state.get(last_good)
    if problem:
        earlier = " The last run that worked is shown below." if shown else ""
        notices.error(text.in_markdown(problem + earlier))
    if shown is None:
        _show_in_place_of(early, None, controls, stage)
        placeholder.empty()
        return

    if in_play not in shown.setup.settings:  # after an error, the run may be another method's
        in_play = None
    said = about_playing(shown.setup, in_play) if in_play else headline(shown.setup, shown.result)
    sentence.markdown(f"**{text.in_markdown(said)}**")
    if shown.result.warnings and not problem:
        notices.warning("  \n".join(map(text.in_markdown, shown.result.warnings)))
    _show_run(shown, controls, _Places(tools, about_run, stage), in_play, early)
    if move and not (in_play or problem):
        solve_ahead(move, shown.result)
    if not early:
        time.sleep(_FIRST_HEAD_START_SECONDS if current_visit().is_arrival else _HEAD_START_SECONDS)
    with st.container(key="takeaway", gap="xsmall"):
        st.caption(text.in_markdown(" · ".join(shown.result.facts)))
        if account := shown.result.run.report.account:
            st.caption(text.in_markdown(" ".join(["Why it stopped:", *account])))
        try:
            show_takeaway(shown.setup, shown.result, shown.script)
        except FAILURES as error:
            st.error(text.in_markdown(reason_for(error)))
    if sidebar.auto_sliders.are_misplaced and not has_notice:
        st.rerun()


def _show_run(
    shown: _Shown,
    controls: Controls,
    places: _Places,
    in_play: str | None,
    early: Result | None,
) -> None:
    (setup, result, _), (tools, about_run, stage) = shown, places
    setting = SettingInPlay.of(setup, in_play, result) if in_play else None
    with tools:
        pin = None if setting else pin_button(setup, result)
        if setting:
            stop_button()
    beside = None if pin is None or pin.is_of(setup) else pin
    packed = (
        beside.packed_beside(setup, result)
        if beside
        else Review.of(setup).packed_scene(setup, result)
    )
    tools.download_button(
        "Download replay",
        lambda: replay(
            setup.title,
            " · ".join([*result.facts, *setup.departures()]),
            setting.packed() if setting else packed,
            map_so_far(result.run),
        ),
        "replay.html",
        "text/html",
        on_click="ignore",
        help="One HTML file with this player and this run. It plays offline.",
    )
    with about_run:
        show_findings(result, setup, controls, has_charts=beside is None, in_play=in_play)
        show_choice(setup)
        run, note = st.session_state.get("note on arrival", (None, ""))
        if note and run == setup.key:
            st.markdown(f":violet-badge[From the sweep] {note}")
        if beside:
            st.markdown(f":violet-badge[Pinned → current] {beside.differences(setup)}")
        elif pin:
            st.markdown(":violet-badge[Pinned] Now change a setting or the method.")
    _show_in_place_of(early, setting or packed, controls, stage)
    is_plain = not (setting or pin or setup.answers)
    st.session_state[f"{controls.prefix}:{_PLAIN_RUN}"] = setup if is_plain else None
    show_map(result.run)
    if beside is None and setting is None:
        listen_to_the_player(setup, result)


def _show_in_place_of(
    early: Result | None,
    due: bytes | SettingInPlay | None,
    controls: Controls,
    stage: DeltaGenerator,
) -> None:
    if early is None and due is not None:
        with stage:
            show_in_player(due, controls)
    elif early is not None and due != early.packed_scene:
        # More has changed than the slider, and a run of the page can fill the player only once.
        st.session_state[f"{controls.prefix}:{_PLAIN_RUN}"] = None
        st.rerun()
