"""Lays out the Sweeps page."""

from dataclasses import dataclass
from functools import cached_property

import streamlit as st

from wsl_core.core import text, words
from wsl_core.export.table_text import as_csv
from wsl_core.runtime.tasks import Finished
from wsl_core.setups import Setup
from wsl_core.studies.measures import LABEL_FREE, MEASURES, explained
from wsl_core.studies.plan import Plan, column_of
from wsl_core.studies.study import Study, failures
from wsl_core.studies.trial import Measured, Trial
from wsl_core.studies.trust import trust
from wsl_core.ui.controls.files import offer_file
from wsl_core.ui.controls.sidebar import Sidebar
from wsl_core.ui.controls.widgets import Controls
from wsl_core.ui.studies import draw_sidebar, follow, offer_script, say_if_held_back, show_figure
from wsl_core.ui.sweeps.charts import chart, typical_runs
from wsl_core.ui.sweeps.opening import come_back, play
from wsl_core.ui.sweeps.plan import draw_request

_CONTROLS = Controls("sw")
_CLICKED = "clicked run"
_ABOUT = {
    **{score: explained(score) for score in LABEL_FREE},
    "test_accuracy": "On rows that the method never saw.",
    "training_accuracy": "Of the labels that the method gave to its own rows.",
    "test_average_precision": "How well the hidden positives among the test rows are put first.",
    "test_top_precision": "With k positives among the test rows, how many of the top k are.",
    "training_average_precision": "How well the hidden positives are put first.",
    "training_top_precision": "With k hidden positives, how many of the top k rows are.",
    "prior_error": "The distance from the estimated prior to the true one.",
    "prior": "The share of unlabelled rows that is taken to be positive.",
}


def show_sweeps_page() -> None:
    st.subheader("Sweeps: how much does a setting matter?", anchor=False)
    come_back()
    _CONTROLS.resume()
    sidebar = draw_sidebar(_CONTROLS, lambda: True)
    base = sidebar.setup
    if base is not None:
        _show_sweep(base, sidebar)
    _CONTROLS.finish_loading(is_complete=base is not None)


def _show_sweep(base: Setup, sidebar: Sidebar) -> None:
    with st.container(border=True):
        if (request := draw_request(_CONTROLS, base, sidebar.picker.reading)) is None:
            st.info("Neither this method nor your data has a setting to vary. Pick another method.")
            return
        say_if_held_back(plan := request.plan(), base)
        if (kernel := base.kernel) and "kernel" not in plan.grid:
            st.caption(f"{base.method.name} runs as the sidebar sets it, with the {kernel} kernel.")
    follow("sweep", plan, base, _CONTROLS, lambda done: _Results(plan, base, done).show())
    offer_script(request)


@dataclass(frozen=True)
class _Results:
    plan: Plan
    base: Setup
    finished: list[Finished[Trial, Measured]]

    @cached_property
    def study(self) -> Study:
        return self.plan.study(self.finished)

    def show(self) -> None:
        if clicked := st.session_state.pop(_CLICKED, None):
            play(*clicked)
            st.stop()
        table = self.study.scores
        for failure in failures(table):
            st.warning(text.in_markdown(failure))
        scores = [name for name in LABEL_FREE if name in table]
        if not scores:
            if "training_accuracy" in table:  # a crowd with no features has no other score
                self._show_chart("training_accuracy")
                self._show_table()
            return
        truth = next(
            (name for name in ("test_accuracy", "training_accuracy") if name in table), None
        )
        prior = next((name for name in ("prior_error", "prior") if name in table), None)
        st.markdown(self._verdict(scores[-1], truth))
        st.caption(
            f"{explained(scores[-1])} The charts show means over the seeds, and one deviation. "
            "Click a point or cell to play the seed that comes nearest to its mean."
        )
        part = "test" if "test_accuracy" in table else "training"
        pairs: list[tuple[str, str | None]] = list(zip(scores, [truth, prior], strict=False))
        if f"{part}_average_precision" in table:
            pairs.append((f"{part}_average_precision", f"{part}_top_precision"))
        for pair in pairs:
            for column, measure in zip(st.columns(2), pair, strict=True):
                if measure:
                    with column:
                        self._show_chart(measure)
        self._show_table()

    def _show_table(self) -> None:
        keys, base = list(self.plan.grid), self.base
        table = self.study.scores.drop(columns=["method", "data", "repeat"])
        table = table.rename(columns={column_of(key): f"{base.prefix}_{key}" for key in keys})
        with st.expander("Every run, as a table", key="every run"):
            st.caption("Tick a row to play it.")
            event = st.dataframe(
                table,
                hide_index=True,
                column_config=MEASURES | {f"{base.prefix}_{key}": base.label(key) for key in keys},
                on_select="rerun",
                selection_mode="single-row",
                placeholder="",
            )
        for row in event["selection"]["rows"]:
            play(self._setup_in(row), base, keys)
        offer_file("Download as CSV", "sweep.csv", lambda: as_csv(table))

    def _setup_in(self, row: int) -> Setup:
        done = {each.task for each in self.finished}
        return [fit for fit in self.plan.fits if fit.trial in done][row].trial.setup

    def _show_chart(self, measure: str) -> None:
        is_free = measure in (*LABEL_FREE, "prior")
        badge = ":blue-badge[needs no truth]" if is_free else ":green-badge[needs the truth]"
        st.markdown(f"**{words.capital(MEASURES[measure])}** {badge}", help=_ABOUT[measure])
        runs, keys = typical_runs(self.study, measure), list(self.plan.grid)
        figure = chart(self.study, measure, runs, [self.base.label(key) for key in keys])
        name = f"sweep of {MEASURES[measure]}"

        # A callback, since a chart that has grown meanwhile is a new widget with no selection.
        def keep_the_click() -> None:
            for point in st.session_state[name]["selection"]["points"]:
                at = tuple(round(point[axis]) for axis in "xy"[: len(keys)])
                run = runs.loc[at if len(at) > 1 else at[0]]
                note = (
                    f"This is seed {run['seed']:.0f}, whose {MEASURES[measure]} is "
                    f"{run['figure']:.3f}. The sweep's mean over its seeds is {run['mean']:.3f}."
                )
                st.session_state[_CLICKED] = self._setup_in(int(run["row"])), self.base, keys, note

        show_figure(figure, name, on_select=keep_the_click, selection_mode="points")

    def _verdict(self, score: str, truth: str | None) -> str:
        of_data, study = self.plan.of_data, self.study
        of_method = [key for key in self.plan.grid if key not in of_data]
        varied = text.in_markdown(" and ".join(map(self.base.symbol, of_data)))
        if not of_method:
            return (
                f"This sweep changes the data ({varied}). Scores that need no truth cannot be "
                "compared from one set of data to another, so they favour no value here."
            )
        found = trust(study.scores, study.of_methods, list(study.of_data), score, truth)
        if found is None:
            return "The settings have not all run on the same data, so none is favoured."
        pick = " and ".join(
            f"{self.base.symbol(key)} = {value}"
            for key, value in zip(of_method, found.pick, strict=True)
        )
        verdict = f"Without the truth, the {MEASURES[score]} favours **{text.in_markdown(pick)}**"
        verdict += ", on average over the data tried." if of_data else "."
        if truth and found.at_pick is not None:
            verdict += (
                f" There the {MEASURES[truth]} is **{found.at_pick:.1%}**, and the best is "
                f"{found.best:.1%}."
            )
        if found.correlation is not None:
            verdict += f" The two rank the settings with a correlation of {found.correlation:.2f}."
        if of_data:
            verdict += f" The score cannot choose between the sets of data ({varied})."
        return verdict
