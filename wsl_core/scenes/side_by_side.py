"""A pinned run and the current one, as one scene on one timeline."""

from collections.abc import Sequence
from dataclasses import fields, replace
from itertools import zip_longest
from typing import Any

import numpy as np

from wsl_core.core.arrays import Ints
from wsl_core.runs.pairing import Pair, at_one_pace, on_one_timeline
from wsl_core.scenes.charts.palette import GREY, INK
from wsl_core.scenes.charts.series_panels import Series, over_steps, shares
from wsl_core.scenes.player.layers import Layer, Marks, Moving, Points, Toggle
from wsl_core.scenes.player.scene import Panel, Rows, Scene, StageMark
from wsl_core.scenes.result import Result

_DISAGREE = Toggle("the runs disagree", "halo")


def side_by_side(first: Result, second: Result, names: tuple[str, str]) -> Scene:
    scenes = [replace(each.view, is_alone=False).scene() for each in (first, second)]
    stages, frames = _lined_up(scenes, first.method_name == second.method_name)
    pair = Pair(first.run, second.run, *frames)
    pictures = [
        _picture(scene.panels[0], own, name, place)
        for place, (scene, own, name) in enumerate(zip(scenes, frames, names, strict=True))
    ]
    rows = [_retimed(scene.rows, own) for scene, own in zip(scenes, frames, strict=True)]
    if pair.has_same_rows:
        pictures = [_with_marks(picture, Moving(pair.disagreement)) for picture in pictures]
        joined = replace(rows[1], other_styles={names[0]: rows[0].styles}, run=names[1])
        styles = max((scene.styles for scene in scenes), key=len)
    else:
        pictures[1] = _with_rows_from(pictures[1], len(rows[0].names))
        # Colours go by position, so the longer list serves both pictures. The rest give names.
        longer = max((scene.styles for scene in scenes), key=len)
        styles = [*longer, *scenes[0].styles, *scenes[1].styles]
        joined = _end_to_end(rows, names, [len(longer), len(longer) + len(scenes[0].styles)])
    charts = [chart for chart in (_accuracy(pair, names), _disagreement(pair)) if chart]
    captions = [
        "\n".join(
            f"{name}: {scene.captions[frame]}"
            for name, scene, frame in zip(names, scenes, now, strict=True)
        )
        for now in zip(*frames, strict=True)
    ]
    view, shown = "".join(scene.view for scene in scenes), pictures + charts
    return Scene(view, captions, stages, styles, joined, shown, link_steps=frames[1].tolist())


def _lined_up(scenes: Sequence[Scene], is_one_method: bool) -> tuple[list[StageMark], list[Ints]]:
    """The shared stages, and each run's frame at each shared one."""
    lengths = [len(scene.captions) for scene in scenes]
    if not is_one_method:
        longest = scenes[int(np.argmax(lengths))]
        return [StageMark(stage.frame, "") for stage in longest.stages], at_one_pace(lengths)
    starts = [[stage.frame for stage in scene.stages] for scene in scenes]
    firsts, *frames = on_one_timeline(starts, lengths)
    stages = [
        StageMark(frame, (ours or theirs).name.partition(" of ")[0])
        for frame, theirs, ours in zip_longest(firsts.tolist(), *(s.stages for s in scenes))
    ]
    return stages, frames


def _retimed(value: Any, frames: Ints) -> Any:
    """A layer or the rows, showing frame `frames[i]` at frame i."""
    if isinstance(value, Moving):
        return Moving(value.values, frames if value.index is None else value.index[frames])
    if isinstance(value, dict):
        return {name: _retimed(each, frames) for name, each in value.items()}
    if isinstance(value, Layer | Rows):
        return replace(
            value, **{f.name: _retimed(getattr(value, f.name), frames) for f in fields(value)}
        )
    return value


def _picture(panel: Panel, frames: Ints, name: str, place: int) -> Panel:
    keys = [
        replace(key, values=[key.values[frame] for frame in frames] if key.values else ())
        for key in panel.keys
    ]
    layers = [_retimed(layer, frames) for layer in panel.layers]
    title = name + panel.title.removeprefix("Current labels")
    return replace(
        panel, name=f"points-{place + 1}", size="large", title=title, layers=layers, keys=keys
    )


def _with_marks(panel: Panel, where: Moving) -> Panel:
    """In place of those on rows that just changed, which look the same."""
    layers = [
        replace(layer, where=where, toggle=_DISAGREE)
        if isinstance(layer, Marks) and layer.glyph == "halo"
        else layer
        for layer in panel.layers
    ]
    return replace(panel, layers=layers)


def _with_rows_from(panel: Panel, first: int) -> Panel:
    layers = [
        replace(layer, rows=np.asarray(layer.rows) + first) if isinstance(layer, Points) else layer
        for layer in panel.layers
    ]
    return replace(panel, layers=layers)


def _end_to_end(both: list[Rows], runs: Sequence[str], first_styles: list[int]) -> Rows:
    styles = [
        rows.styles.values[rows.styles.index] + first
        for rows, first in zip(both, first_styles, strict=True)
    ]
    names = [f"{n} of {run}" for rows, run in zip(both, runs, strict=True) for n in rows.names]
    facts = [*both[0].facts, *both[1].facts]
    return Rows(names, facts, Moving(np.hstack(styles)), {})


def _accuracy(pair: Pair, names: tuple[str, str]) -> Panel | None:
    series = [
        Series(f"{name}, {kind}", values[frames], colour, glyph)
        for (run, frames), name, colour in zip(pair.sides, names, (GREY, INK), strict=True)
        for kind, values, glyph in [
            ("labels", run.training_accuracy, "line"),
            ("test", run.test_accuracy, "dot"),
        ]
        if values is not None
    ]
    help = "Each run's current labels, and its model on held-out rows. The method sees neither."
    return shares("accuracy", "Accuracy", help, series, {})


def _disagreement(pair: Pair) -> Panel | None:
    if not pair.has_same_rows:
        return None
    series = Series("rows", pair.n_disagreeing.astype(float))
    help = (
        "Runs of one method are lined up stage by stage, and one that ends a stage early waits. "
        "Different methods each take the whole timeline."
    )
    return over_steps("disagreement", "Rows on which the runs disagree", help, [series])
