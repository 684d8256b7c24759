"""Lays out the Lessons page: one beat at a time."""

from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from wsl_core.by_hand import Example
from wsl_core.core.text import in_markdown
from wsl_core.lessons.lesson import Beat, Lesson
from wsl_core.lessons.reading import Course, course
from wsl_core.lessons.scene import beat_example, beat_scene, veiled
from wsl_core.lessons.staging import Staging
from wsl_core.lessons.story import story_of
from wsl_core.scenes.player.packing import pack
from wsl_core.ui.by_hand_page.editing import Edits
from wsl_core.ui.component import show_placeholder, show_player, show_story
from wsl_core.ui.controls.widgets import Controls
from wsl_core.ui.maps import show_map
from wsl_core.ui.problems import open_on_its_page
from wsl_core.ui.solver_page.solving import progress_bar, solved

_PAGE = "pages/lessons.py"
_CONTROLS = Controls("try")


def show_lessons_page() -> None:
    found = course()  # read on every run, so that a reload shows an edit
    name = st.query_params.get("lesson", next(iter(found.lessons), ""))
    number = st.query_params.get("beat", "1")
    with st.sidebar:
        _show_contents(found, name)
    lesson = found.lessons.get(name)
    if name in found.faults:
        st.error(in_markdown(str(found.faults[name])))
    elif lesson is None:
        st.error(in_markdown(f"There is no lesson {name[:80]!r}. Choose one in the sidebar."))
    elif number not in map(str, range(1, len(lesson.beats) + 1)):
        st.error(in_markdown(f"This lesson has no beat {number[:80]!r}."))
        _link(name, 0, "Go to its first")
    else:
        _show_beat(found.lessons, name, int(number) - 1)


def _show_contents(found: Course, current: str) -> None:
    st.header("Lessons")
    for number, (name, lesson) in enumerate(found.lessons.items(), start=1):
        title = in_markdown(f"{number}. {lesson.title}")
        about = f":small[:gray[{said}]]" if (said := lesson.about(found.lessons)) else ""
        _link(name, 0, f"**{title}** {about}" if name == current else f"{title} {about}")
    for name, fault in found.faults.items():
        if name != current:
            st.warning(in_markdown(str(fault)))


def _show_beat(lessons: dict[str, Lesson], name: str, place: int) -> None:
    lesson = lessons[name]
    beat, edits = lesson.beats[place], Edits((name, place))
    _CONTROLS.resume()
    if st.session_state.setdefault("beat", (name, place)) != (name, place):
        st.session_state["beat"] = name, place
        _CONTROLS.follow({each: st.query_params.get_all(each) for each in st.query_params})
    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        title = f"{list(lessons).index(name) + 1}. {lesson.title}"
        st.subheader(in_markdown(title), anchor=False, width="stretch")
        with st.container(
            horizontal=True, width="content", vertical_alignment="center", key="beats"
        ):
            tools = st.container(horizontal=True, width="content", gap="xsmall")
            _show_way(lessons, name, place)
    telling, to_try = st.container(key="story").columns([5, 3], gap="medium")
    bar, placeholder = progress_bar(), show_placeholder()
    try:
        value = _tried(beat, to_try, bar)
        now = beat.at(value)
        with tools:
            if isinstance(now.own, Example):
                edits.offer_undo()
                now = replace(now, subjects={"": edits.applied(now.own)})
            elif now.own.own is None and st.button("Open this run on its full page"):
                open_on_its_page(now.own)
        staging = _staging(now, bar)
        story = story_of(staging, is_as_written=value == beat.start and not edits.made)
        if staging.example is not None:
            shown = beat_example(staging, story["question"])
        else:
            packed = pack(veiled(beat_scene(staging), staging, story["question"]))
    except ValueError as error:
        placeholder.empty()
        st.error(in_markdown(str(error)))
        return
    finally:
        bar.empty()
    with telling:
        show_story(story)
    if staging.example is not None:
        placeholder.empty()
        edits.show(shown)
        return
    show_player(packed)
    if beat.has_map:
        show_map(staging.results[0].run)


def _staging(beat: Beat, bar: DeltaGenerator) -> Staging:
    return Staging(beat, lambda setup: solved(setup, bar))


def _tried(beat: Beat, place: DeltaGenerator, bar: DeltaGenerator) -> object:
    """The value of the beat's control."""
    value = None
    if beat.key is not None:
        if (auto := _staging(beat, bar).automatic) is not None:
            _CONTROLS.memory.automatic[beat.key] = auto
        with place.container(border=True, gap="xsmall", key="try"):
            st.markdown(f"**Try it.** {in_markdown(beat.prompt)}")
            value = _CONTROLS.show(beat.key, beat.control)
    _CONTROLS.finish_loading(is_complete=True)
    return value


def _show_way(lessons: dict[str, Lesson], name: str, place: int) -> None:
    stops = [(each, n) for each, lesson in lessons.items() for n in range(len(lesson.beats))]
    at, n_beats = stops.index((name, place)), len(lessons[name].beats)
    with st.container(key="beat-before", width="content"):
        _link(*stops[max(at - 1, 0)], "← Back", disabled=at == 0)
    st.text(f"{place + 1} of {n_beats}")
    onward = "**Next →**" if place + 1 < n_beats else "**Next lesson →**"
    with st.container(key="beat-after", width="content"):
        _link(*stops[min(at + 1, len(stops) - 1)], onward, disabled=at + 1 == len(stops))


def _link(name: str, place: int, label: str, disabled: bool = False) -> None:
    where = {"lesson": name} | ({"beat": str(place + 1)} if place else {})
    st.page_link(_PAGE, label=label, query_params=where, disabled=disabled)
