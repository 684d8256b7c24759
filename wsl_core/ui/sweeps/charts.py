"""One measure of a sweep, as a curve or a heat map whose points can be played."""

from collections.abc import Sequence

import pandas as pd
import plotly.graph_objects as go

from wsl_core.studies.figures import places_of
from wsl_core.studies.study import Study

_HOVER = (
    "%{customdata[0]:.3f} ± %{customdata[1]:.3f}<br>"
    "Click to play seed %{customdata[2]}, at %{customdata[3]:.3f}<extra></extra>"
)


def typical_runs(study: Study, measure: str) -> pd.DataFrame:
    """At each place: the mean and the deviation, and the nearest run's seed, figure and row."""
    scores = study.scores[measure].dropna()
    places = [place[scores.index] for place in places_of(study)]
    groups = scores.groupby(places)
    rows = (scores - groups.transform("mean")).abs().round(12).groupby(places).idxmin()
    nearest = {"seed": study.scores["seed"][rows], "figure": scores[rows], "row": rows}
    return groups.agg(["mean", "std"]).assign(**{k: v.to_numpy() for k, v in nearest.items()})


def chart(study: Study, measure: str, runs: pd.DataFrame, titles: Sequence[str]) -> go.Figure:
    figure, hover = study.plot(measure), {"customdata": runs.fillna(0).to_numpy().tolist()}
    across, up = [*titles, None][:2]
    figure.update_layout(xaxis_title=across, yaxis_title=up, height=340 if up else 300)
    if up is None:
        figure.data[-1].update(hover, hovertemplate=_HOVER)
        return figure.update_layout(hoverdistance=40)
    # Streamlit hears clicks on markers, but not on a heat map.
    x, y = (runs.index.get_level_values(level).tolist() for level in (0, 1))
    size = 260 / max(map(len, study.axes.values()))
    marker = {"size": size, "symbol": "square", "color": "rgba(0,0,0,0)"}
    figure.update_traces(colorbar_title=None)
    return figure.add_scatter(
        x=x, y=y, mode="markers", marker=marker, hovertemplate=_HOVER, **hover
    )
