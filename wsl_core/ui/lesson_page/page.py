"""Lays out the Lessons page: one beat at a time."""

from pathlib import Path

import streamlit as st
from streamlit.components import v2

from wsl_core.core import text
from wsl_core.lessons.lesson import lessons
from wsl_core.lessons.scene import beat_scene
from wsl_core.scenes.player.packing import pack
from wsl_core.scenes.result import Result
from wsl_core.setups.setup import Setup
from wsl_core.ui.component import show_placeholder, show_player
from wsl_core.ui.controls.widgets import Controls
from wsl_core.ui.maps import show_map
from wsl_core.ui.problems import open_on_its_page
from wsl_core.ui.solver_page.solving import progress_bar, solved

_PAGE = "pages/lessons.py"
_CONTROLS = Controls("try")
_KEYS = (Path(__file__).parent / "keys.js").read_text(encoding="utf-8")


def show_lessons_page() -> None:
    slug, place = _asked_for()
    lesson, slugs = lessons()[slug], list(lessons())
    beat = lesson.beats[place]
    _CONTROLS.resume()
    if st.session_state.setdefault("beat", (slug, place)) != (slug, place):
        st.session_state["beat"] = slug, place
        _CONTROLS.follow({name: st.query_params.get_all(name) for name in st.query_params})
    with st.sidebar:
        st.header("Lessons")
        for number, (name, each) in enumerate(lessons().items(), start=1):
            _link(
                name,
                0,
                f"**{number}\\. {each.title}**" if name == slug else f"{number}\\. {each.title}",
            )

    with st.container(horizontal=True, vertical_alignment="center", key="heading"):
        st.subheader(f"{slugs.index(slug) + 1}\\. {lesson.title}", anchor=False, width="stretch")
        steps = st.container(
            horizontal=True, width="content", vertical_alignment="center", key="beats"
        )
    story, to_try = st.container(key="story").columns([5, 3], gap="medium")
    bar, placeholder = progress_bar(), show_placeholder()
    with to_try.container(border=True, gap="xsmall", key="try"):
        st.markdown(f"**Try it.** {beat.prompt}")
        value = _CONTROLS.show(beat.control, lesson.control(beat))
    _CONTROLS.finish_loading(is_complete=True)
    setups = list(lesson.tried(beat, value).values())
    with steps:
        if place == len(lesson.beats) - 1 and st.button("Open this run on its full page"):
            open_on_its_page(setups[-1])
        _show_way(slug, place)

    def result_of(setup: Setup) -> Result:
        return solved(setup, bar)

    try:
        story.markdown(lesson.story(beat, value, lambda setup: result_of(setup).run))
        scene = beat_scene(beat, [*map(result_of, setups)], [lesson.names[r] for r in beat.runs])
    except ValueError as error:
        placeholder.empty()
        st.error(text.in_markdown(str(error)))
        return
    finally:
        bar.empty()
    show_player(pack(scene), key="player")
    if "neighbourhood map" in beat.toggles:
        show_map(result_of(setups[0]).run)
    v2.component("lesson_keys", js=_KEYS)(key="lesson-keys")


def _asked_for() -> tuple[str, int]:
    slug = st.query_params.get("lesson", "")
    slug = slug if slug in lessons() else next(iter(lessons()))
    numbers = [str(place + 1) for place in range(len(lessons()[slug].beats))]
    number = st.query_params.get("beat")
    return slug, numbers.index(number) if number in numbers else 0


def _show_way(slug: str, place: int) -> None:
    stops = [(name, n) for name, lesson in lessons().items() for n in range(len(lesson.beats))]
    at, n_beats = stops.index((slug, place)), len(lessons()[slug].beats)
    with st.container(key="beat-before", width="content"):
        _link(*stops[max(at - 1, 0)], "← Back", disabled=at == 0)
    st.text(f"{place + 1} of {n_beats}")
    onward = "**Next →**" if place + 1 < n_beats else "**Next lesson →**"
    with st.container(key="beat-after", width="content"):
        _link(*stops[min(at + 1, len(stops) - 1)], onward, disabled=at + 1 == len(stops))


def _link(slug: str, place: int, label: str, disabled: bool = False) -> None:
    where = {"lesson": slug} | ({"beat": str(place + 1)} if place else {})
    st.page_link(_PAGE, label=label, query_params=where, disabled=disabled)
