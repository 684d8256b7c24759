"""The visitor checks drawn rows in a dialog, and gets a count that rests on no model."""

import hashlib
from dataclasses import asdict, dataclass, replace
from functools import cached_property

import streamlit as st

from wsl_core import registry
from wsl_core.audit import wording
from wsl_core.audit.draw import Assessment, Draw, true_share
from wsl_core.audit.measuring import Found
from wsl_core.audit.report import chart, report
from wsl_core.audit.sheet import n_lines, read_sheet_of, sheet_of
from wsl_core.export.table_text import csv_file
from wsl_core.runs.problem import Problem
from wsl_core.scenes.result import Result
from wsl_core.setups.setup import Setup
from wsl_core.ui.component import mount
from wsl_core.ui.controls.files import offer_file
from wsl_core.ui.controls.widgets import Controls
from wsl_core.ui.shell.address import current_visit
from wsl_core.ui.shell.kept import kept_for
from wsl_core.ui.solver_page.questions import ask
from wsl_core.ui.solver_page.review import Review, load_button

_USUAL_SIZE, _FOR_UNDO = 100, 5
_OPEN = "audit is open since"


@dataclass(frozen=True, eq=False)
class _Audit:
    """The audit of a page's rows, as its record has it now."""

    setup: Setup
    result: Result

    @cached_property
    def review(self) -> Review:
        return Review.of(self.setup)

    @cached_property
    def draw(self) -> Draw | None:
        saved = self.review.record.get(f"{self.review.topic} draw")
        return saved and Draw(**saved)

    @cached_property
    def topic(self) -> str:
        """The same labels give the same draw, which then finds its answers again."""
        assert self.draw is not None
        return (
            f"{self.review.topic} {hashlib.blake2b(repr(self.draw.rows).encode()).hexdigest()[:8]}"
        )

    @cached_property
    def found(self) -> Found:
        assert self.draw is not None
        return Found(self.draw, self.review.record.answers(self.topic))

    @property
    def size(self) -> int:
        return min(
            self.review.record.get(f"{self.topic} size") or _USUAL_SIZE, len(self.found.draw.rows)
        )

    @property
    def is_of_these_labels(self) -> bool:
        draw, labels = self.found.draw, self.result.labelling.of_training_rows.labels
        return draw.method == self.setup.method.name and labels[draw.rows].tolist() == draw.labels

    @property
    def truth(self) -> float | None:
        if not (self.setup.has_truth and self.is_of_these_labels):
            return None
        return true_share(self.result.labelling, self._unanswered)

    @property
    def _unanswered(self) -> Problem:
        return replace(self.setup, answers=()).posed(
            kept_for(self.setup.own).about(self.setup.data)
        )

    def draw_anew(self) -> None:
        setup, assessment = self.setup, Assessment.of(self.result.labelling, self._unanswered)
        draw = Draw.of(assessment, setup.method.name, _USUAL_SIZE, setup["seed"])
        self.review.record.put(f"{self.review.topic} draw", asdict(draw), yields=True)

    def grow_to(self, size: int) -> None:
        self.review.record.put(f"{self.topic} size", size)

    def load(self, content: bytes) -> None:
        draw, split = self.found.draw, self.result.run.problem.split
        size = max(self.size, n_lines(content))  # the command may have drawn more
        self.review.record.add(self.topic, read_sheet_of(draw, size, content, split))
        self.grow_to(size)


def audit_button(setup: Setup, result: Result) -> None:
    audit = _Audit(setup, result)
    st.button(
        f"Audit: {audit.found.n_answered} of {audit.size}" if audit.draw else "Audit this count",
        key="audit",
        on_click=st.session_state.update,
        args=[{_OPEN: current_visit().arrival}],
        help="The count is the model's opinion. Check some rows drawn at random, to measure it.",
    )


def show_audit(setup: Setup, result: Result, controls: Controls, title: str) -> None:
    """Its figure in a line, and its dialog if that is open."""
    if (audit := _Audit(setup, result)).draw and audit.found.n_checked:
        earlier = "" if audit.is_of_these_labels else " It judged the labels as they stood then."
        st.markdown(f":violet-badge[Audit] {wording.headline(audit.found)}{earlier}")
    if st.session_state.get(_OPEN) == current_visit().arrival:
        _dialog(setup, result, controls, title)


def _close() -> None:
    st.session_state.pop(_OPEN, None)


@st.dialog("Audit", width="large", on_dismiss=_close)
def _dialog(setup: Setup, result: Result, controls: Controls, title: str) -> None:
    if _Audit(setup, result).draw is None:
        try:
            _Audit(setup, result).draw_anew()
        except ValueError as error:
            st.info(str(error))
            return
    audit = _Audit(setup, result)
    found, size, record = audit.found, audit.size, audit.review.record
    record.keep("audit")
    left, right = st.columns([6, 5], gap="medium")
    with left:
        last = set(list(found.answers)[-_FOR_UNDO:])
        rows = [row for row in found.draw.rows[:size] if row in last or row not in found.answers]
        ask(result.run, rows, record, audit.topic, size)
        st.caption(
            "The rows are drawn at random, and the model's guess is hidden. Stop whenever you "
            "like: this browser keeps your answers."
        )
        _show_width(audit)
        with st.container(horizontal=True, gap="xsmall"):
            _show_files(audit, title)
            _show_next_steps(audit, controls)
    with right:
        # Unlike an image, this takes the theme's colour and font.
        mount("page/shell.js:showSvg", {"markup": chart(found, size, audit.truth)}, "audit chart")
        st.markdown(f"**{wording.headline(found)}**")
        st.caption(" ".join(wording.details(found)))


def _show_width(audit: _Audit) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        label = "How narrow should it be? Width in percentage points"
        points = st.number_input(label, 0.5, 50.0, None, 1.0, "%g", placeholder="such as 5")
        if points is None:
            return
        more = audit.found.more_rows_for(points / 100)
        if more and (size := audit.found.n_answered + more) > audit.size:
            st.button(f"Go on to {size:,} rows", on_click=audit.grow_to, args=[size])
    st.markdown(wording.more_rows(audit.found, points / 100))


def _show_files(audit: _Audit, title: str) -> None:
    found, size, split = audit.found, audit.size, audit.result.run.problem.split
    is_from_the_truth = bool(audit.review.record.get(f"{audit.topic} from the truth"))
    offer_file(
        "Download the report",
        "audit.html",
        lambda: report(found, size, title, is_from_the_truth),
        type="primary",
        disabled=not found.n_checked,
        help="One page to hand to someone else. It holds none of your rows.",
    )
    offer_file(
        "Download the sheet",
        "audit.csv",
        lambda: csv_file(sheet_of(found.draw, size, found.answers, split)),
        help="Fill its column 'answer' from the top down, with ? if you cannot tell.",
    )
    load_button("Load it back", "The sheet, answered in whole or in part", audit.load)


def _show_next_steps(audit: _Audit, controls: Controls) -> None:
    found, setup = audit.found, audit.setup
    if st.button(
        "Improve the labels",
        disabled=not found.n_checked,
        help="The run repeats with these answers and, for marks, with the resolver and the "
        "measured prior. The audit still judges the earlier labels.",
    ):
        answers = {row: label for row, label in found.answers.items() if label >= 0}
        audit.review.add(answers, found.share if setup.has_marks else None)
        if setup.has_marks:
            controls.change({"method": registry.resolver(setup.problem).name})
        _close()
        st.rerun()
    if not audit.is_of_these_labels and st.button(
        "Audit the current labels instead",
        help="This audit judges earlier labels. Download its report first.",
    ):
        audit.draw_anew()
        st.rerun()
