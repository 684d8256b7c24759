"""Lays out the Compare page."""

from dataclasses import replace

import streamlit as st

from wsl_core.core import text
from wsl_core.core.settings import Choice, Switch
from wsl_core.data.sources import class_names
from wsl_core.runtime.tasks import Finished
from wsl_core.scenes.result import COMMON_VIEWS
from wsl_core.setups import Setup
from wsl_core.studies.plan import Plan
from wsl_core.studies.trial import Measured, Trial
from wsl_core.ui.compare.charts import regions_and_margins
from wsl_core.ui.compare.experiments import show_experiment
from wsl_core.ui.compare.plan import draw_request
from wsl_core.ui.compare.report import draw_table_controls, show_report
from wsl_core.ui.controls.widgets import Controls
from wsl_core.ui.studies import draw_sidebar, follow, offer_script, say_if_held_back, show_figure

_CONTROLS = Controls("cmp")
_VIEW = Choice(
    "Show", ("a new comparison", "the papers' experiments"), "a new comparison",
    "Run the methods here, or open the results of `disambig reproduce`.",
)  # fmt: skip
_AS_SET = Switch(
    "Add a method with settings of your own", False,
    "It runs beside the others, which are at their defaults.", "",
)  # fmt: skip
_SIDE_BY_SIDE = 3


def show_compare_page() -> None:
    st.subheader("Compare: is it better than the alternatives?", anchor=False)
    _CONTROLS.resume()
    with st.sidebar:
        is_new = _CONTROLS.show("view", _VIEW) == _VIEW.default
    if is_new:
        _show_new_comparison()
    else:
        show_experiment(_CONTROLS)
    _CONTROLS.finish_loading(is_complete=True)


def _show_new_comparison() -> None:
    sidebar = draw_sidebar(_CONTROLS, lambda: _CONTROLS.show("as_set", _AS_SET))
    if (base := sidebar.setup) is None:
        return
    has_own_settings = _CONTROLS.memory.shown["as_set"]
    with st.container(border=True):
        request = draw_request(_CONTROLS, base, has_own_settings, sidebar.picker.reading)
        if not request.methods:
            st.info("Pick at least one method.")
            return
        say_if_held_back(plan := replace(request.plan(), draws_the_first=True), base)
        tables = draw_table_controls(_CONTROLS, list(request.methods))

    def show(finished: list[Finished[Trial, Measured]]) -> None:
        study = plan.study(finished)
        show_report(study, tables, study, "the sets and values tried", is_corrected=True)
        _show_boundaries(base, plan, finished)

    follow("comparison", plan, base, _CONTROLS, show)
    offer_script(request)


def _show_boundaries(base: Setup, plan: Plan, finished: list[Finished[Trial, Measured]]) -> None:
    drawn = {each.task: each.value.boundary for each in finished if each.value}
    first_set = next(iter(plan.data))
    fits = [fit for fit in plan.fits if fit.data == first_set and drawn.get(fit.trial)]
    if not fits:
        return
    st.markdown("**Boundaries and margins**, in the first repeat")
    st.caption(
        "Points have the labels that each method gave them. Margins are in each method's own "
        "units, and red where the label is known to be wrong."
    )
    for key, values in zip(plan.grid, plan.axes.values(), strict=True):
        if len(values) > 1:
            middle = values[len(values) // 2]
            value = st.select_slider(f"At {base.symbol(key)}", values, middle, width=320)
            fits = [fit for fit in fits if fit.point == (value,)]
    assert base.source is not None
    styles = COMMON_VIEWS[base.problem].class_styles(class_names(base.source))
    for start in range(0, len(fits), _SIDE_BY_SIDE):
        for column, fit in zip(st.columns(_SIDE_BY_SIDE), fits[start:], strict=False):
            boundary = drawn[fit.trial]
            assert boundary is not None
            with column:
                st.markdown(text.in_markdown(fit.method))
                figure = regions_and_margins(boundary, [style.colour for style in styles])
                show_figure(figure, f"boundary of {fit.method}")
