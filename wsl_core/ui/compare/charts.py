"""The Compare page's own figures."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from wsl_core.scenes.charts.palette import GREY
from wsl_core.studies.boundary import Boundary
from wsl_core.studies.figures import figure, line
from wsl_core.studies.study import Study

_WRONG = "#F02858"
_BINS = 24


def priors(study: Study) -> go.Figure:
    diagonal = {"color": GREY, "dash": "dot"}
    traces = [go.Scatter(x=[0, 1], y=[0, 1], mode="lines", line=diagonal, name="exact")]
    for number, (name, fits) in enumerate(study.scores.groupby("method", sort=False)):
        cases = fits.groupby(study.cases)
        summary = cases["prior"].agg(["mean", "std"]).assign(true=cases["true_prior"].mean())
        summary = summary.dropna(subset="mean").sort_values("true")
        traces += line(name, number, summary["true"].tolist(), summary)
    if study.scores["data"].nunique() > 1:  # a line would zigzag from set to set
        traces[1:] = [trace.update(mode="markers") for trace in traces[1:]]
    return figure(traces, xaxis={"title": "true prior"}, yaxis={"title": "estimate"})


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
    return figure(
        [regions, points, *bars],
        height=380,
        showlegend=False,
        barmode="stack",
        xaxis={"visible": False, "range": x[[0, -1]]},
        yaxis={"visible": False, "range": y[[0, -1]], "domain": [0.3, 1]},
        xaxis2={"anchor": "y2", "title": {"text": "margin", "standoff": 2}, "zeroline": True},
        yaxis2={"anchor": "x2", "domain": [0, 0.26], "showticklabels": False, "showgrid": False},
    )
