"""The visitor answers the rows most worth asking about, and the run repeats with those fixed."""

import hashlib
import json
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
import streamlit as st

from wsl_core.core import settings, text
from wsl_core.core.arrays import Ints
from wsl_core.core.words import counted
from wsl_core.data.answers_file import answers_table, read_answers
from wsl_core.export.table_text import csv_file
from wsl_core.scenes.player.layers import Marks, Toggle
from wsl_core.scenes.player.packing import pack
from wsl_core.scenes.result import Result
from wsl_core.setups.setup import Setup
from wsl_core.ui.component import mount
from wsl_core.ui.controls.files import load_file, offer_file
from wsl_core.ui.controls.own_file import forget_columns
from wsl_core.ui.shell.kept import kept_for, last_made
from wsl_core.ui.shell.stored import StoredWork
from wsl_core.ui.solver_page.questions import ask, class_words

_AT_ONCE, _AHEAD, _REMEMBERED = 10, 50, 20
_WHY = {
    False: "It is the row most worth asking about.",
    True: "It is picked at random, to find what the marks missed.",
}
_TELLING = 10  # rows and columns, which are enough to tell one file from another


class _Seen(NamedTuple):
    labels: Ints
    conclusion: str


@dataclass
class Review:
    """One visitor's answers for one set of rows."""

    record: StoredWork
    topic: str
    # By the settings, and the batches of answers that the run had.
    _seen: dict[tuple[Hashable, tuple[str, ...]], _Seen] = field(default_factory=dict)

    @classmethod
    def of(cls, setup: Setup) -> "Review":
        reviews = st.session_state.setdefault(f"{setup.prefix}:reviews", {})
        kept = kept_for(setup.own).about(setup.data)
        table, rows = kept.once(tuple, "names in the browser", lambda: _names(setup))
        return reviews.setdefault((table, rows), cls(StoredWork.named(table), rows))

    @property
    def answers(self) -> dict[int, int]:
        return self.record.answers(self.topic)

    @property
    def batches(self) -> tuple[str, ...]:
        return tuple(self.record.batches(self.topic))

    def applied(self, setup: Setup) -> Setup:
        """With the answers, and with an audit's prior unless the sidebar gives one."""
        priors = [
            p for name in self.batches if (p := self.record.get(f"prior of {name}")) is not None
        ]
        of_prior = [each for each in setup.method.settings if each.name == "prior"]
        arguments = settings.arguments(of_prior, setup.all_values)
        takes_one = setup.method.takes_answers and arguments.get("prior", 0) is None
        given = {"prior": priors[-1]} if priors and takes_one else {}
        return replace(setup, answers=tuple(sorted(self.answers.items())), given=given)

    def add(self, answers: Mapping[int, int], prior: float | None = None) -> None:
        name = self.record.add(self.topic, answers)
        if prior is not None:
            self.record.put(f"prior of {name}", round(prior, 4))

    def undo(self) -> None:
        for name in self.batches[-1:]:
            self.record.put(name, None)

    def see(self, setup: Setup, result: Result) -> None:
        """Call with each run that is shown, to compare later ones with it."""
        seen = _Seen(result.labelling.of_training_rows.labels, result.labelling.conclusion)
        self._seen = dict(list(self._seen.items())[-_REMEMBERED:])
        self._seen[_unanswered(setup), self.batches] = seen

    def before(self, setup: Setup) -> _Seen | None:
        """The run before the last answers. None if a setting has changed since."""
        run, batches = _unanswered(setup), self.batches
        earlier = (self._seen.get((run, batches[:n])) for n in reversed(range(len(batches))))
        return next(filter(None, earlier), None)

    def changed_rows(self, setup: Setup, result: Result) -> Ints | None:
        """The other rows that the last answers moved."""
        if (before := self.before(setup)) is None:
            return None
        is_changed = before.labels != result.labelling.of_training_rows.labels
        return np.setdiff1d(np.flatnonzero(is_changed), list(self.answers))

    def packed_scene(self, setup: Setup, result: Result) -> bytes:
        """With marks on the rows that the last answers moved."""
        changed = self.changed_rows(setup, result)
        if changed is None or not len(changed):
            return result.packed_scene

        def packed() -> bytes:
            scene, run = result.scene, result.run
            toggle = Toggle("moved by your answers", "halo")
            x, y = run.plane.points.T
            marks = Marks(x, y, np.isin(run.shown, changed), "halo", toggle=toggle)
            points, *others = scene.panels
            panels = [replace(points, layers=[*points.layers, marks]), *others]
            return pack(replace(scene, panels=panels, link_note=setup.link_note))

        return last_made("marked run", result, packed)


def _unanswered(setup: Setup) -> Hashable:
    return replace(setup, answers=(), given={}).key


def _names(setup: Setup) -> tuple[str, str]:
    """Of the table, and of its rows and classes as they are now read. Browsers keep work by these.

    A correction to how a file's features are read leaves both, and so the answers.
    """
    if setup.own is None:
        return f"{setup.prefix} practice {setup['data']}", _digest(setup.data.arguments)
    own, sheet = setup.own, setup.own.as_given
    # Two files that are sorted by their labels can have the same ones.
    top = sheet.take(np.arange(min(len(sheet), _TELLING)))
    table = _digest([list(top.texts(name)) for name in list(top.columns)[:_TELLING]])
    labels = (
        np.ascontiguousarray(own.y, np.uint8).tobytes() + own.row_numbers.astype("<i8").tobytes()
    )
    hiding = setup.data.arguments if setup.is_weakened else ()
    rows = _digest(hashlib.blake2b(labels).hexdigest(), own.class_names, hiding)
    return f"{setup.prefix} answers {table}", rows


def _digest(*parts: object) -> str:
    return hashlib.blake2b(json.dumps(parts, default=str).encode(), digest_size=10).hexdigest()


def listen_to_the_player(setup: Setup, result: Result) -> None:
    """Gives the card of a clicked point a button for each class."""
    review, names, shown = Review.of(setup), class_words(result.run.problem), result.run.shown

    def answer(given: list[int]) -> None:
        place, label = given
        if place in range(len(shown)) and label in range(len(names)):
            review.add({int(shown[place]): label})

    mount("host.js:offerAnswers", names, "unseen-answers", answer)


def show_question(setup: Setup, result: Result, picked: int | None) -> None:
    """For the row that is ticked in the table, and then those most worth asking about."""
    review, rows = Review.of(setup), result.labelling.to_ask(_AHEAD).tolist()
    why = _WHY[result.labelling.asks_at_random]
    if picked is not None:
        rows, why = [picked, *rows], ""
    ask(result.run, rows, review.record, review.topic, picked=picked, why=why)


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
                args=[true],
                disabled=not true,
                help="As a person who knew the truth would. This is active learning.",
            )
        st.button("Undo", key="undo answers", on_click=review.undo, disabled=not review.batches)
        answers = review.answers
        offer_file(
            "Download the answers",
            "answers.csv",
            lambda: csv_file(answers_table(answers, split)),
            disabled=not review.answers,
            help="To load here another day, or to give to `disambig label --answers`.",
        )
        load_button(
            "Load answers",
            "A table of the item or the row, and its answer",
            lambda content: review.add(read_answers(content, split, setup.has_marks)),
        )
        with st.popover("Delete my work"):
            st.markdown(
                "This browser keeps your answers, your audit and your choice of columns for this "
                "data, but none of its rows. Deleting them cannot be undone."
            )
            st.button("Delete them", key="delete work", on_click=_delete, args=[setup])


def load_button(words: str, label: str, load: Callable[[bytes], None]) -> None:
    with st.popover(words):
        if error := load_file(label, words, load):
            st.error(error)


def _delete(setup: Setup) -> None:
    Review.of(setup).record.delete()
    if setup.own is not None:
        forget_columns()


def _account(review: Review, setup: Setup, result: Result) -> str:
    sentences = [f"You have answered {counted(len(review.answers), 'row')}."]
    if (changed := review.changed_rows(setup, result)) is not None:
        sentences.append(f"The last answers moved {counted(len(changed), 'other row')}.")
    if (before := review.before(setup)) and before.conclusion != result.labelling.conclusion:
        sentences.append(f"Before them: {before.conclusion} Now: {result.labelling.conclusion}")
    if setup.given:
        sentences.append(f"The method is given the audit's prior, {setup.given['prior']:.1%}.")
    return " ".join([*sentences, *result.run.problem.notes_on_answers(setup.method.takes_answers)])
