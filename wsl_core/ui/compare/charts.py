"""The Compare page's figures."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from wsl_core.registry import CEILINGS
from wsl_core.studies.boundary import Boundary
from wsl_core.ui import text
from wsl_core.ui.charts.curves import small_figure, with_spread
from wsl_core.ui.charts.palette import CLASS_COLOURS, GREY

_SYMBOLS = ("circle", "square", "triangle-up", "diamond", "triangle-down")
_LEGEND = {"orientation": "h", "yanchor": "bottom", "y": 1.0, "x": 0}
_WRONG = "#F02858"
_BINS = 24


def curves(table: pd.DataFrame, measure: str, methods: Sequence[str]) -> go.Figure:
    """Over the varied setting, or else one mean a method."""
    varied, traces = table["varied"].iloc[0], []
    for place, method in enumerate(methods):
        summary = table[table["method"] == method].groupby("value")[measure].agg(["mean", "std"])
        name = _name(method)
        x = summary.index.tolist() if varied else [name] * len(summary)
        traces += with_spread(name, x, summary, **_look(method, place))
    title = {"title": {"text": text.in_plotly(varied, 40)}}
    return small_figure(traces, 360, showlegend=bool(varied), legend=_LEGEND, xaxis=title)


def priors(table: pd.DataFrame, methods: Sequence[str]) -> go.Figure:
    diagonal = {"color": GREY, "dash": "dot"}
    traces = [go.Scatter(x=[0, 1], y=[0, 1], mode="lines", line=diagonal, name="exact")]
    for place, method in enumerate(methods):
        trials = table[table["method"] == method].groupby("value")
        summary, true = trials["prior"].agg(["mean", "std"]), trials["true_prior"].mean().tolist()
        traces += with_spread(_name(method), true, summary, **_look(method, place))
    axes = {"xaxis": {"title": {"text": "true prior"}}, "yaxis": {"title": {"text": "estimate"}}}
    return small_figure(traces, 360, showlegend=True, legend=_LEGEND, **axes)


def regions_and_margins(boundary: Boundary, colours: Sequence[str]) -> go.Figure:
    n = len(colours)
    bands = [[(i + end) / n, colour] for i, colour in enumerate(colours) for end in (0, 1)]
    x, y = np.linspace(boundary.grid.low, boundary.grid.high, boundary.grid.side).T
    scale = {"colorscale": bands, "showscale": False}
    limits = {"cmin": -0.5, "cmax": n - 0.5}
    regions = go.Heatmap(
        x=x,
        y=y,
        z=boundary.regions,
        zmin=-0.5,
        zmax=n - 0.5,
        opacity=0.25,
        hoverinfo="skip",
        **scale,
    )
    points = go.Scatter(
        x=boundary.points[:, 0],
        y=boundary.points[:, 1],
        mode="markers",
        marker={"size": 4, "color": boundary.labels, **scale, **limits},
        hoverinfo="skip",
    )
    edges = np.histogram_bin_edges(np.append(boundary.margins, 0), _BINS)
    kinds = [("wrong", boundary.is_wrong, _WRONG), ("other", ~boundary.is_wrong, GREY)]
    bars = [
        go.Bar(
            x=(edges[1:] + edges[:-1]) / 2,
            y=np.histogram(boundary.margins[rows], edges)[0],
            marker={"color": colour},
            name=name,
            xaxis="x2",
            yaxis="y2",
        )
        for name, rows, colour in kinds
    ]
    return small_figure(
        [regions, points, *bars],
        380,
        barmode="stack",
        xaxis={"visible": False, "range": x[[0, -1]]},
        yaxis={"visible": False, "range": y[[0, -1]], "domain": [0.3, 1]},
        xaxis2={"anchor": "y2", "title": {"text": "margin", "standoff": 2}, "zeroline": True},
        yaxis2={"anchor": "x2", "domain": [0, 0.26], "showticklabels": False, "showgrid": False},
    )


def _name(method: str) -> str:
    return text.in_plotly(method, 30) + (" (ceiling)" if method in CEILINGS else "")


def _look(method: str, place: int) -> dict[str, str]:
    symbol = _SYMBOLS[place % len(_SYMBOLS)]
    if method in CEILINGS:
        return {"colour": GREY, "dash": "dash", "symbol": f"{symbol}-open"}
    return {"colour": CLASS_COLOURS[place % len(CLASS_COLOURS)], "symbol": symbol}
