"""The "Choose for me" button, and its account of what was tried."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from wsl_core.core import text
from wsl_core.core.progress import Progress
from wsl_core.runs.method import Method
from wsl_core.runtime.cache import Cache
from wsl_core.setups.setup import Setup
from wsl_core.studies import choosing
from wsl_core.ui.controls.widgets import Controls
from wsl_core.ui.solver_page.solving import worked_out

_HEADINGS = {
    "rank_test_score": "rank",
    "covering_rate": "covering rate",
    "test_auc": "AUC of the marks",
    "stage": "stage",
}


class _Chosen(NamedTuple):
    values: dict[str, Any]  # of all the method's controls
    reason: str
    warnings: list[str]
    tried: pd.DataFrame


def choose_button(method: Method) -> bool:
    can_choose = bool(method.search or choosing.tunable(method))
    help = "Search for good settings, without any true label, and set the controls to them."
    help = help if can_choose else "This method chooses all its settings itself."
    return st.button("Choose for me", key="choose", help=help, disabled=not can_choose)


def choose(setup: Setup, controls: Controls, bar: DeltaGenerator) -> None:
    """Ends in a rerun, with the controls at the winner's settings."""
    method = setup.method
    search = method.search(setup.all_values, setup["seed"]) if method.search else None

    def work(progress: Progress, cache: Cache) -> _Chosen:
        problem = replace(setup, answers=()).posed(cache)
        if search is None:
            winner = choosing.choose(setup, problem, progress)
            values = winner.params
        else:
            winner = search.choose(problem.X, problem.y, progress)
            values = method.defaults() | setup.values_for(winner.params)
        return _Chosen(values, winner.reason, [*map(str, winner.warnings)], _table(winner.results))

    key = setup.key if search is None else (method.name, *search.get_params().items())
    chosen = worked_out(_Chosen, key, work, setup, bar)
    st.session_state[f"{setup.prefix}:chosen"] = setup.changed(chosen.values).key, chosen
    controls.change(chosen.values)
    st.rerun()


def show_choice(setup: Setup) -> None:
    """For as long as the controls stay where the search put them."""
    run, chosen = st.session_state.get(f"{setup.prefix}:chosen", (None, None))
    if run == setup.key:
        with (
            st.container(key="choice"),
            st.expander("Chosen for you: what was tried, and why this won", True),
        ):
            for warning in chosen.warnings:
                st.warning(text.in_markdown(warning))
            st.markdown(text.in_markdown(chosen.reason))
            number = st.column_config.NumberColumn(format="%.3f")
            formats = dict.fromkeys(
                ["behind the best", "covering rate", "AUC of the marks"], number
            )
            st.dataframe(
                chosen.tried, height=180, hide_index=True, column_config=formats, placeholder=""
            )


def _table(results: dict[str, Any]) -> pd.DataFrame:
    scores = {heading: results[name] for name, heading in _HEADINGS.items() if name in results}
    settings = {
        name.removeprefix("param_"): [None if each is None else str(each) for each in column]
        for name, column in results.items()
        if name.startswith("param_")
    }
    # A score only ranks the settings of its stage. Shown as it is, it would pass for an accuracy.
    score = pd.Series(results["mean_test_score"])
    stages = np.array(results.get("stage", [""] * len(score)))
    table = pd.DataFrame(scores | settings)
    table.insert(1, "behind the best", score.groupby(stages).transform("max") - score)
    return table.sort_values("rank", kind="stable")
