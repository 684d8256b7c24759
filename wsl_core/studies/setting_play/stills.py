"""The last frames of many runs, as the frames of one scene. It knows no method and no panel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from wsl_core.core.arrays import Ints
from wsl_core.scenes.player.layers import Cursor, Flows, Layer, Marks, Moving, Projection
from wsl_core.scenes.player.scene import Axis, Key, Panel, Rows, Scene


def still_of(scene: Scene) -> Scene:
    """With only its last frame, and without the charts of how the run got there."""
    panels = [
        replace(
            panel,
            layers=[each for each in map(_last, panel.layers) if each is not None],
            keys=[replace(key, values=key.values[-1:]) for key in panel.keys],
        )
        for panel in scene.panels
        if not any(isinstance(layer, Cursor | Flows) for layer in panel.layers)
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
        layers = [list(panel.layers) for panel in panels]
        if not self._has_same_rows:  # a neighbourhood map is of one set of rows
            layers = [[each for each in own if not isinstance(each, Projection)] for own in layers]
        return replace(
            panels[0],
            x=_one_axis([panel.x for panel in panels]),
            y=_one_axis([panel.y for panel in panels]),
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


def _one_axis(axes: list[Axis]) -> Axis:
    """That holds every run. It keeps only a title and ticks that are true of them all."""
    ranges = np.array([each.range for each in axes], dtype=float)
    low, high, widest = ranges.min(), ranges.max(), axes[np.ptp(ranges, axis=1).argmax()]
    axis = replace(widest, range=(low, high) if ranges[0, 0] <= ranges[0, 1] else (high, low))
    if not _are_equal([each.title for each in axes]):
        axis = replace(axis, title="")
    is_shared = axis.log or all(_ticks(each) <= _ticks(axis) for each in axes)
    return axis if is_shared else replace(axis, ticks=(), labels=())


def _ticks(axis: Axis) -> set[tuple[float, str]]:
    return set(zip(axis.ticks or (), axis.labels or (), strict=False))


def _are_equal(values: Sequence[Any]) -> bool:
    return all(value == values[0] for value in values)
