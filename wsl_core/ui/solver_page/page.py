"""The layout that every problem's page has."""

from contextlib import suppress
from typing import Any, NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from wsl_core.core import text
from wsl_core.export.scripts import Reading, write_script
from wsl_core.runtime.failures import FAILURES, reason_for
from wsl_core.scenes.player.offline import replay
from wsl_core.scenes.result import Result
from wsl_core.setups.setup import UPLOAD, Setup
from wsl_core.ui.component import show_placeholder
from wsl_core.ui.controls.files import offer_file
from wsl_core.ui.controls.settings_file import settings_file_controls
from wsl_core.ui.controls.sidebar import Sidebar
from wsl_core.ui.controls.widgets import Controls
from wsl_core.ui.maps import map_so_far, show_map
from wsl_core.ui.solver_page.audit import audit_button, show_audit
from wsl_core.ui.solver_page.choosing import choose, choose_button, show_choice
from wsl_core.ui.solver_page.findings import show_findings, stop_checking
from wsl_core.ui.solver_page.pinning import Pin, headline, pin_button
from wsl_core.ui.solver_page.review import Review, listen_to_the_player
from wsl_core.ui.solver_page.setting_play import (
    SettingInPlay,
    about_playing,
    pick_setting,
    play_button,
    show_in_player,
    stop_button,
)
from wsl_core.ui.solver_page.solving import progress_bar, solved
from wsl_core.ui.solver_page.takeaway import show_takeaway


class _Shown(NamedTuple):
    setup: Setup
    result: Result
    reading: Reading | None
    upload: tuple[str, bytes] | None

    @property
    def script(self) -> str:
        return write_script(self.setup, self.result.labelling, self.reading)


def show_solver_page(kind: type[Setup]) -> None:
    # These keep their places from run to run, so the old player stays until the new one is ready.
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.subheader(kind.title, anchor=False, width="stretch")
        tools = st.container(horizontal=True, width="content", gap="xsmall", key="tools")
    # Not an empty slot, since the charts would be redrawn to take its room until it was filled.
    sentence = st.container(horizontal=True, vertical_alignment="center", key="summary")
    notices, about_file = st.container(), st.container(key="about-file")
    about_run, bar = st.container(gap="xsmall"), progress_bar()
    about_keeping = st.container(key="unseen-keepers")
    placeholder = show_placeholder()

    with st.sidebar:
        sidebar = Sidebar(kind, about_file, play_button)
        sidebar.draw_method()
        setup, controls = sidebar.setup, sidebar.controls
        in_play = pick_setting(setup)
        has_notice = settings_file_controls(controls, kind.page, setup is not None, notices)

    # Also kept here, since it may be too large for the cache, or be pushed out by other visitors.
    last_good, problem = f"{kind.prefix}:last good run", sidebar.picker.problem
    shown: _Shown | None = st.session_state.get(last_good)
    if setup is not None:
        with tools:
            wants_choice = choose_button(setup.method)
        setup = _answered(setup, about_keeping)
        try:
            if wants_choice:
                choose(setup, controls, bar)
            shown = _run(setup, shown, sidebar.picker.reading, st.session_state.get(UPLOAD), bar)
            sidebar.auto_sliders.learn_from(shown.result.run.model)
        except FAILURES as error:
            problem = reason_for(error)
            if setup.answers:  # they may be the cause, and would be back after a reload
                about_run.button("Undo the last answers", on_click=Review.of(setup).undo)
    if problem and shown:  # its answers can still change
        with suppress(*FAILURES):
            earlier_setup = _answered(shown.setup, about_keeping, "last good run")
            shown = _run(earlier_setup, shown, shown.reading, shown.upload, bar)
    bar.empty()
    if shown:
        st.session_state[last_good] = shown

    if problem:
        earlier = " The last run that worked is shown below." if shown else ""
        notices.error(text.in_markdown(problem + earlier))
    was_bad = st.session_state.get(slot := f"{kind.prefix}:upload is bad")
    st.session_state[slot] = bool(problem) and controls.memory.shown["data"] == UPLOAD
    # The run is hidden, not forgotten: replacing an upload also leaves no file for a moment.
    has_no_file = setup is None and not problem
    if shown and has_no_file and was_bad:
        _go_back_to(shown, controls)
    if shown is None or has_no_file:
        placeholder.empty()
        return

    setup, result = shown.setup, shown.result
    if in_play not in setup.settings:  # after an error, the run may be another method's
        in_play = None
    said = about_playing(setup, in_play) if in_play else headline(setup, result)
    name = shown.reading.file_name if shown.reading and shown.reading.file_name else setup["data"]
    if problem:  # above the message, it would pass for a finding about the data that failed
        about_run.caption(text.in_markdown(f"The last run that worked, on {name}: {said}"))
    else:
        method = f":violet-badge[{text.in_markdown(result.method_name)}]"
        sentence.markdown(f"{method} **{text.in_markdown(said)}**", width="stretch")
    with about_run if problem else sentence:
        audit_button(setup, result)
    with about_run:
        show_audit(setup, result, controls, name)
    if result.warnings and not problem:
        notices.warning("  \n".join(map(text.in_markdown, result.warnings)))
    _show_run(setup, result, in_play, controls, tools, about_run)
    with st.container(key="takeaway", gap="xsmall"):
        st.caption(text.in_markdown(" · ".join(result.facts)))
        if account := result.run.report.account:
            st.caption(text.in_markdown(" ".join(["Why it stopped:", *account])))
        try:
            show_takeaway(setup, result, lambda: shown.script, shown.reading)
        except FAILURES as error:
            st.error(text.in_markdown(reason_for(error)))
    if sidebar.auto_sliders.are_misplaced and not has_notice:
        st.rerun()


def _answered(setup: Setup, place: DeltaGenerator, key: str = "") -> Setup:
    """The browser hears of new answers before the run, which may be long."""
    review = Review.of(setup)
    with place:
        review.record.keep("page", key)
    return review.applied(setup)


def _run(
    setup: Setup, last: _Shown | None, reading: Reading | None, upload: Any, bar: DeltaGenerator
) -> _Shown:
    if last and last.setup.key == setup.key:
        result = last.result
    else:
        stop_checking()  # the last run, which would only slow this one
        result = solved(setup, bar)
    Review.of(setup).see(setup, result)
    return _Shown(setup, result, reading, upload)


def _go_back_to(shown: _Shown, controls: Controls) -> None:
    """For when a file that could not be used is removed."""
    if shown.setup["data"] == UPLOAD:
        st.session_state[UPLOAD] = shown.upload
    controls.load(shown.setup.values)
    st.rerun()


def _show_run(
    setup: Setup,
    result: Result,
    in_play: str | None,
    controls: Controls,
    tools: DeltaGenerator,
    about_run: DeltaGenerator,
) -> None:
    """The player has a setting in play, or the run beside a pinned one, or the run alone."""
    with tools:
        pin = None if in_play else pin_button(setup, result)
        if in_play:
            stop_button()
    beside = None if pin is None or pin.is_of(setup) else pin
    scene: bytes | SettingInPlay
    if in_play:
        scene = SettingInPlay.of(setup, in_play, result)
    elif beside:
        scene = beside.packed_beside(setup, result)
    else:
        scene = Review.of(setup).packed_scene(setup, result)
    with tools:
        _offer_replay(setup, result, scene)
    with about_run:
        show_findings(result, setup, controls, has_charts=beside is None, in_play=in_play)
        show_choice(setup)
        _show_badges(setup, pin)
    show_in_player(scene)
    show_map(result.run)
    if isinstance(scene, SettingInPlay):
        scene.offer_to_use(controls)
    elif not beside:
        listen_to_the_player(setup, result)


def _offer_replay(setup: Setup, result: Result, scene: bytes | SettingInPlay) -> None:
    offer_file(
        "Download replay",
        "replay.html",
        lambda: replay(
            setup.title,
            " · ".join([*result.facts, *setup.departures()]),
            scene if isinstance(scene, bytes) else scene.packed(),
            map_so_far(result.run),
        ),
        help="One HTML file with this player and this run. It plays offline.",
    )


def _show_badges(setup: Setup, pin: Pin | None) -> None:
    run, note = st.session_state.get("note on arrival", (None, ""))
    if note and run == setup.key:
        st.markdown(f":violet-badge[From the sweep] {note}")
    if pin and pin.is_of(setup):
        st.markdown(":violet-badge[Pinned] Now change a setting or the method.")
    elif pin:
        st.markdown(f":violet-badge[Pinned → current] {pin.differences(setup)}")
