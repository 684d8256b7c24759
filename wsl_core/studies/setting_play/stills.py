"""The last frames of many runs, as the frames of one scene. It knows no method and no panel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np
from plotly.io.json import to_json_plotly

from wsl_core.core.arrays import Ints
from wsl_core.scenes.charts.palette import INK
from wsl_core.scenes.player.layers import (
    Bars,
    Cursor,
    Flows,
    Layer,
    Line,
    Marks,
    Moving,
    Projection,
)
from wsl_core.scenes.player.scene import Figure, Key, Panel, Rows, Scene


def still_of(scene: Scene) -> Scene:
    """With only its last frame, and without the charts of how the run got there."""
    panels = [
        replace(
            panel,
            layers=[each for each in map(_last, panel.layers) if each is not None],
            keys=[replace(key, values=key.values[-1:]) for key in panel.keys],
        )
        for panel in scene.panels
        if panel.layers and not any(isinstance(layer, Cursor | Flows) for layer in panel.layers)
    ]
    measures = {name: _last_slice(each) for name, each in scene.rows.measures.items()}
    rows = replace(
        scene.rows,
        styles=Moving(_last_slice(scene.rows.styles)[None]),
        measures={name: Moving(each[None]) for name, each in measures.items() if each is not None},
    )
    return replace(scene, captions=[], stages=[], rows=rows, panels=panels, maths=None)


def _last(layer: Layer) -> Layer | None:
    """None if it is hidden at the end, or marks what the run's last step changed."""
    if isinstance(layer, Marks) and layer.glyph == "halo":
        return None
    moving = {name: each for name, each in _parts(layer).items() if isinstance(each, Moving)}
    slices = {name: _last_slice(each) for name, each in moving.items()}
    return None if any(each is None for each in slices.values()) else replace(layer, **slices)


def _last_slice(moving: Moving) -> Any:
    """A copy, which does not keep the other frames alive."""
    if moving.index is None:
        return moving.values[-1].copy()
    return moving.values[moving.index[-1]].copy() if moving.index[-1] >= 0 else None


def _parts(layer: Layer) -> dict[str, Any]:
    return {each.name: getattr(layer, each.name) for each in fields(layer)}


@dataclass(frozen=True, eq=False)
class Reel:
    stills: Sequence[Scene]
    of_frame: Ints  # which still each frame shows

    def scene(self) -> Scene:
        """It still lacks captions and stages."""
        first = self.stills[0]
        by_name = [{panel.name: panel for panel in still.panels} for still in self.stills]
        names = [name for name in by_name[0] if all(name in each for each in by_name)]
        panels = [self._panel([each[name] for each in by_name]) for name in names]
        return replace(
            first,
            view=first.view if self._has_same_rows else "",
            styles=max((still.styles for still in self.stills), key=len),
            rows=self._rows([still.rows for still in self.stills]),
            panels=sorted(panels, key=_precedence(panels)),
        )

    @property
    def _has_same_rows(self) -> bool:
        return _are_equal([still.view for still in self.stills])

    def _panel(self, panels: list[Panel]) -> Panel:
        figure, shapes = _one_figure([panel.figure for panel in panels])
        layers = [[*panel.layers, *own] for own, panel in zip(shapes, panels, strict=True)]
        if not self._has_same_rows:  # a neighbourhood map is of one set of rows
            layers = [[each for each in own if not isinstance(each, Projection)] for own in layers]
        return replace(
            panels[0],
            figure=figure,
            layers=self._layers(layers),
            keys=self._keys([panel.keys for panel in panels]),
            first_frame=0,
            matters=None,
        )

    def _layers(self, of_stills: list[list[Layer]]) -> list[Layer]:
        """Layers that differ only in what their arrays hold become one. Others take turns."""
        groups: dict[tuple[str, int], dict[int, Layer]] = {}
        depths: dict[tuple[str, int], float] = {}
        for still, layers in enumerate(of_stills):
            outlines = [_outline(layer) for layer in layers]
            for place, (layer, outline) in enumerate(zip(layers, outlines, strict=True)):
                key = outline, outlines[:place].count(outline)
                groups.setdefault(key, {})[still] = layer
                depths.setdefault(key, place)
        return [self._joined(groups[key]) for key in sorted(groups, key=depths.__getitem__)]

    def _joined(self, layers: dict[int, Layer]) -> Layer:
        slots = np.full(len(self.stills), -1)
        slots[list(layers)] = np.arange(len(layers))
        first = next(iter(layers.values()))
        moving: dict[str, Any] = {}
        for name, part in _parts(first).items():
            if isinstance(part, np.ndarray):
                values = np.array([getattr(layer, name) for layer in layers.values()])
                if slots.min() < 0 or (values != values[0]).any():
                    moving[name] = Moving(values, slots[self.of_frame])
        return replace(first, **moving)

    def _keys(self, of_stills: list[Sequence[Key]]) -> list[Key]:
        if not _are_equal([len(keys) for keys in of_stills]):
            return [key for key in max(of_stills, key=len) if not key.values]
        merged = []
        for keys in zip(*of_stills, strict=True):
            label, texts = keys[0].label, ["".join(key.values) for key in keys]
            if not _are_equal([key.label for key in keys]):
                label, texts = "", [" ".join([key.label, *key.values]) for key in keys]
            values = [texts[still] for still in self.of_frame] if any(texts) else []
            merged.append(replace(keys[0], label=label, values=values))
        return merged

    def _rows(self, of_stills: list[Rows]) -> Rows:
        first, n_rows = of_stills[0], max(len(rows.names) for rows in of_stills)

        def joined(tracks: list[Moving]) -> Moving:
            lines = [each.values[0] for each in tracks]
            padded = [np.pad(line, (0, n_rows - len(line))) for line in lines]
            return Moving(np.array(padded), self.of_frame)

        styles = joined([rows.styles for rows in of_stills])
        if not self._has_same_rows:
            names = [f"Point {number + 1}" for number in range(n_rows)]
            return Rows(names, ["the rows change with the setting"] * n_rows, styles, {})
        facts = first.facts
        if not _are_equal([rows.facts for rows in of_stills]):
            facts = ["its weak label changes with the setting"] * n_rows
        measures = {
            name: joined([rows.measures[name] for rows in of_stills])
            for name in first.measures
            if all(name in rows.measures for rows in of_stills)
        }
        return replace(first, facts=facts, styles=styles, measures=measures)


def _outline(layer: Layer) -> str:
    parts = _parts(layer).values()
    shapes = [(p.shape, p.dtype.kind) if isinstance(p, np.ndarray) else p for p in parts]
    return repr([type(layer), *shapes])


def _precedence(panels: list[Panel]) -> Callable[[Panel], tuple[bool, ...]]:
    """After the points: a chart that only this method has, then margins.

    That is its first, unless the setting moves only a later one. So new runs seldom move a chart.
    """

    def is_moved(panel: Panel) -> bool:
        return any(isinstance(p, Moving) for layer in panel.layers for p in _parts(layer).values())

    others = [p for p in panels[1:] if p.name not in ("wheel", "margins")]
    own = max(others, key=is_moved, default=None)
    return lambda p: (p is not panels[0], p is not own, p.name != "margins")


def _one_figure(figures: list[Figure]) -> tuple[Figure, list[list[Layer]]]:
    """Axes that hold every run, and what all have in common. Lines that move become layers."""
    first = figures[0]
    layout = first.layout | {
        axis: _one_axis([figure.layout[axis] for figure in figures]) for axis in ("xaxis", "yaxis")
    }
    shapes = [figure.layout.get("shapes", []) for figure in figures]
    layout["shapes"] = _in_all(shapes)
    layers = [
        [
            layer
            for shape in own
            if shape not in layout["shapes"] and (layer := _as_layer(shape, layout))
        ]
        for own in shapes
    ]
    return Figure(_in_all([figure.data for figure in figures]), layout), layers


def _one_axis(axes: list[dict[str, Any]]) -> dict[str, Any]:
    if not _are_equal([each.get("title") for each in axes]):
        axes = [each | {"title": ""} for each in axes]
    axis = axes[0]
    if all("range" in each for each in axes):
        ranges = np.array([each["range"] for each in axes], dtype=float)
        widest = axes[np.ptp(ranges, axis=1).argmax()]
        ends = [ranges.min(), ranges.max()]
        axis = widest | {"range": ends if ranges[0, 0] <= ranges[0, 1] else ends[::-1]}
    if axis.get("type") == "log" or all(_ticks(each) <= _ticks(axis) for each in axes):
        return axis
    return axis | {"tickvals": [], "ticktext": []}


def _ticks(axis: dict[str, Any]) -> set[tuple[float, str]]:
    return set(zip(axis.get("tickvals", []), axis.get("ticktext", []), strict=False))


def _as_layer(shape: dict[str, Any], layout: dict[str, Any]) -> Layer | None:
    def ends(axis: str) -> Any:
        if shape.get(f"{axis}ref") != "paper":
            return np.array([shape[f"{axis}0"], shape[f"{axis}1"]], dtype=float)
        own = layout[f"{axis}axis"]
        limits = np.array(own.get("range", [0, 0]), dtype=float)
        return 10**limits if own.get("type") == "log" else limits

    x, y = ends("x"), ends("y")
    if shape["type"] == "line":
        return Line(x, y, shape["line"].get("color", INK))
    if shape["type"] == "rect":
        return Bars(x[:1], x[1:], y[:1], y[1:], [shape["fillcolor"]])
    return None


def _in_all(lists: list[list[Any]]) -> list[Any]:
    texts = [set(map(to_json_plotly, each)) for each in lists]
    return [item for item in lists[0] if all(to_json_plotly(item) in each for each in texts)]


def _are_equal(values: Sequence[Any]) -> bool:
    return all(value == values[0] for value in values)
