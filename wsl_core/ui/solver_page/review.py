"""The visitor answers the rows most worth asking about, and the run repeats with those fixed."""

import codecs
import hashlib
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import streamlit as st

from wsl_core.core import text
from wsl_core.core.arrays import Ints
from wsl_core.core.words import counted
from wsl_core.data.answers_file import answers_table, read_answers
from wsl_core.data.files.errors import reworded
from wsl_core.data.files.formats import SUFFIXES
from wsl_core.data.files.writing import csv_chunks
from wsl_core.scenes.player.layers import Marks, Toggle
from wsl_core.scenes.player.packing import pack
from wsl_core.scenes.result import Result
from wsl_core.setups.setup import Setup
from wsl_core.ui.component import offer_answers

_AT_ONCE = 10
_MOST_BUTTONS = 12
_WHY = {
    False: " It is the row most worth asking about.",
    True: " It is picked at random, to find what the marks missed.",
}
_TELLING = 10  # rows and columns, which are enough to tell one file from another


class _Batch(NamedTuple):
    """Answers that were given together, and the run that they were given on."""

    answers: Mapping[int, int]
    run: Hashable
    labels: Ints
    conclusion: str


@dataclass
class Review:
    """One visitor's answers for one set of rows."""

    batches: list[_Batch] = field(default_factory=list)
    _marked: tuple[Result, bytes] | None = None

    @classmethod
    def of(cls, setup: Setup) -> "Review":
        reviews = st.session_state.setdefault(f"{setup.prefix}:reviews", {})
        return reviews.setdefault(_rows_of(setup), cls())

    @property
    def answers(self) -> dict[int, int]:
        return {row: label for batch in self.batches for row, label in batch.answers.items()}

    def applied(self, setup: Setup) -> Setup:
        return replace(setup, answers=tuple(sorted(self.answers.items())))

    def add(self, answers: Mapping[int, int], setup: Setup, result: Result) -> None:
        labelling, run = result.labelling, replace(setup, answers=()).key
        self.batches.append(
            _Batch(answers, run, labelling.of_training_rows.labels, labelling.conclusion)
        )

    def undo(self) -> None:
        del self.batches[-1:]

    def changed_rows(self, setup: Setup, result: Result) -> Ints | None:
        """The other rows that the last answers moved. None if a setting has changed since."""
        if not self.batches or self.batches[-1].run != replace(setup, answers=()).key:
            return None
        is_changed = self.batches[-1].labels != result.labelling.of_training_rows.labels
        return np.setdiff1d(np.flatnonzero(is_changed), list(self.answers))

    def packed_scene(self, setup: Setup, result: Result) -> bytes:
        """With marks on the rows that the last answers moved."""
        changed = self.changed_rows(setup, result)
        if changed is None or not len(changed):
            return result.packed_scene
        if self._marked is None or self._marked[0] is not result:
            scene, run = result.scene, result.run
            toggle = Toggle("moved by your answers", "halo")
            x, y = run.plane.points.T
            marks = Marks(x, y, np.isin(run.shown, changed), "halo", toggle=toggle)
            points, *others = scene.panels
            panels = [replace(points, layers=[*points.layers, marks]), *others]
            self._marked = result, pack(replace(scene, panels=panels, link_note=setup.link_note))
        return self._marked[1]


def _rows_of(setup: Setup) -> Hashable:
    """A correction to how a file's features are read leaves its rows, and so their answers."""
    if setup.own is None or setup.is_weakened:
        return setup.data
    labels = np.ascontiguousarray(setup.own.y).tobytes() + setup.own.row_numbers.tobytes()
    # Two files that are sorted by their labels can have the same ones.
    sheet = setup.own.as_given.take(np.arange(min(len(setup.own.as_given), _TELLING)))
    first_cells = tuple(tuple(sheet.texts(name)) for name in list(sheet.columns)[:_TELLING])
    return hashlib.blake2b(labels).digest(), setup.own.class_names, first_cells


def listen_to_the_player(setup: Setup, result: Result) -> None:
    """Gives the card of a clicked point a button for each class."""
    review, names, shown = Review.of(setup), result.run.problem.split.class_names, result.run.shown

    def answer(place: int, label: int) -> None:
        if place in range(len(shown)) and label in range(len(names)):
            review.add({int(shown[place]): label}, setup, result)

    offer_answers(names, answer)


def show_question(setup: Setup, result: Result, picked: int | None) -> None:
    """For the row that is ticked in the table, or else the one most worth asking about."""
    table, names = result.rows, result.run.problem.split.class_names
    if picked is None and not len(result.labelling.to_ask(1)):
        return
    row = int(result.labelling.to_ask(1)[0]) if picked is None else picked
    split = result.run.problem.split
    known_by = ", ".join(filter(None, split.dataset.identifiers.iloc[split.rows[row]]))
    name = f"row {table['row'][row]}" + (f" ({known_by[:120]})" if known_by else "")
    why = "" if picked is not None else _WHY[result.labelling.asks_at_random]
    st.markdown(f"**What is {text.in_markdown(name)}?**{why}")
    key, chosen = f"answer for {row} of {len(Review.of(setup).batches)}", None
    if len(names) > _MOST_BUTTONS:
        label = st.selectbox("Its class", names, None, key=key, help="The run repeats with it.")
        chosen = None if label is None else names.index(label)
    else:
        with st.container(horizontal=True, gap="xsmall"):
            clicks = [st.button(text.in_markdown(n), key=f"{key}: {n}") for n in names]
        chosen = clicks.index(True) if any(clicks) else None
    if chosen is not None:
        Review.of(setup).add({row: chosen}, setup, result)
        st.rerun()


def show_answers_so_far(setup: Setup, result: Result) -> None:
    review, split = Review.of(setup), result.run.problem.split
    if review.answers:
        st.markdown(text.in_markdown(_account(review, setup, result)))
    with st.container(horizontal=True, gap="xsmall"):
        if split.truth is not None:
            rows = [
                row
                for row in result.labelling.to_ask(len(split.X)).tolist()
                if 0 <= split.truth[row] < len(split.class_names)
            ]
            true = {row: int(split.truth[row]) for row in rows[:_AT_ONCE]}
            st.button(
                "Answer the next ten from the truth",
                key="answer from the truth",
                on_click=review.add,
                args=[true, setup, result],
                disabled=not true,
                help="As a person who knew the truth would. This is active learning.",
            )
        st.button("Undo", key="undo answers", on_click=review.undo, disabled=not review.batches)
        answers = review.answers
        st.download_button(
            "Download the answers",
            lambda: b"".join([codecs.BOM_UTF8, *csv_chunks(answers_table(answers, split))]),
            "answers.csv",
            "text/csv",
            on_click="ignore",
            disabled=not review.answers,
            help="To load here another day, or to give to `disambig label --answers`.",
        )
        with st.popover("Load answers"):
            key = f"{setup.prefix}:answers file"
            label = "A table of the item or the row, and its answer"
            st.file_uploader(label, SUFFIXES, key=key, on_change=_load, args=[key, setup, result])
    if error := st.session_state.pop(f"{setup.prefix}:answers error", None):
        st.error(text.in_markdown(error))


def _load(key: str, setup: Setup, result: Result) -> None:
    if (file := st.session_state[key]) is None:
        return
    problem = result.run.problem
    try:
        answers = read_answers(file.getvalue(), problem.split, problem.seeks_positives)
    except ValueError as error:
        st.session_state[f"{setup.prefix}:answers error"] = (
            f"{file.name}: {reworded(str(error), {})}"
        )
    else:
        Review.of(setup).add(answers, setup, result)


def _account(review: Review, setup: Setup, result: Result) -> str:
    sentences = [f"You have answered {counted(len(review.answers), 'row')}."]
    if (changed := review.changed_rows(setup, result)) is not None:
        sentences.append(f"The last answers moved {counted(len(changed), 'other row')}.")
        if (before := review.batches[-1].conclusion) != result.labelling.conclusion:
            sentences.append(f"Before them: {before} Now: {result.labelling.conclusion}")
    return " ".join([*sentences, *result.run.problem.notes_on_answers(setup.method.takes_answers)])
