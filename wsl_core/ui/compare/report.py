"""Shows a study, whether it ran here or comes from a results file."""

from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd
import streamlit as st

from wsl_core.core import text, words
from wsl_core.export.table_text import as_csv, as_latex
from wsl_core.studies.measures import LABEL_FREE, MEASURES, explained
from wsl_core.studies.significance import LEVEL
from wsl_core.studies.study import Study, failures
from wsl_core.ui.compare import charts
from wsl_core.ui.controls.files import offer_file
from wsl_core.ui.controls.widgets import Controls
from wsl_core.ui.studies import show_figure

_COMPARED = (
    "test_accuracy", "training_accuracy", "test_average_precision", "test_top_precision",
    "test_within_three_years", *LABEL_FREE, "prior_error",
)  # fmt: skip
# Shown where no rows are held out to give their better twins.
_OF_TRAINING_ROWS = ("training_average_precision", "training_top_precision")
_BEST = "the best at hand"


class Tables(NamedTuple):
    measure: str
    ours: str


def draw_table_controls(controls: Controls, methods: Sequence[str]) -> Tables:
    """They offer every measure, since a link is read before any fit has finished."""
    names = {_BEST: _BEST} | {name: MEASURES[name] for name in _COMPARED + _OF_TRAINING_ROWS}
    first, second = st.columns(2)
    with first:
        help = "At first the test accuracy, or without a truth a score that needs none."
        measure = controls.choice(
            "Tables of", "tables", list(names), _BEST, help, names.__getitem__
        )
    with second:
        help = "This method is tested against each of the others."
        return Tables(
            measure, controls.choice("Count the wins of", "wins", methods, methods[0], help)
        )


def show_report(
    study: Study, tables: Tables, tested: Study, scope: str, is_corrected: bool
) -> None:
    """Curves and means are of `study`. Wins are counted over `tested`, which `scope` names."""
    for failure in failures(study.scores):
        st.warning(text.in_markdown(failure))
    compared = _COMPARED if "test_accuracy" in study.measures else _COMPARED + _OF_TRAINING_ROWS
    if not (measures := [name for name in compared if name in study.measures]):
        return
    if "test_accuracy" not in measures and set(measures) & set(LABEL_FREE):
        st.caption("No rows are held out with their truth, so the label-free scores must decide.")
    if scores := [name for name in measures if name in LABEL_FREE]:
        st.caption(" ".join(map(explained, scores)))
    _show_curves(study, measures)

    measure = study.chosen(None) if tables.measure == _BEST else tables.measure
    if measure not in study.measures:
        st.info(f"No fit here has a {MEASURES[measure]}. Choose another under “Tables of”.")
        return
    st.markdown(f"**{words.capital(MEASURES[measure])}**, as mean ± deviation")
    means = study.table(measure)
    seconds = study.scores["seconds"].groupby(study.contenders).mean()
    means[MEASURES["seconds"]] = means["method"].map(seconds.dropna().map("{:.2g}".format))
    show_table(means, f"means of {MEASURES[measure]}")
    if tables.ours in (names := set(tested.contenders)) and len(names) > 1:
        correction = ", corrected for their number by Holm's method" if is_corrected else ""
        st.markdown(
            f"**Wins, ties and losses** over {scope}",
            help=f"Paired t-tests over the repeats, at the {LEVEL:.0%} level{correction}.",
        )
        show_table(tested.wins(measure, tables.ours, is_corrected), f"wins by {MEASURES[measure]}")


def show_table(table: pd.DataFrame, name: str) -> None:
    st.dataframe(table, hide_index=True, height="content")
    with st.container(horizontal=True, gap="xsmall"):
        for kind, suffix, make in [
            ("CSV", "csv", lambda: as_csv(table)),
            ("LaTeX", "tex", lambda: f"% {name}\n{as_latex(table)}".encode()),
        ]:
            file = f"{text.file_stem(name)}.{suffix}"
            offer_file(f"Download as {kind}", file, make, key=file)


def _show_curves(study: Study, measures: list[str]) -> None:
    figures = {words.capital(MEASURES[name]): study.plot(name) for name in measures}
    if "prior_error" in measures:
        figures["Estimated against true prior"] = charts.priors(study)
    elif "prior" in study.measures:
        figures["Estimated prior"] = study.plot("prior")
    titles = list(figures)
    for start in range(0, len(titles), 2):
        for column, title in zip(st.columns(2), titles[start : start + 2], strict=False):
            with column:
                st.markdown(f"**{title}**")
                show_figure(figures[title], title)
