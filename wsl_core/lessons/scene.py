"""The part of a run's scene that a beat shows."""

from dataclasses import replace
from typing import Any

from wsl_core.audit.draw import true_share
from wsl_core.lessons.fields import one_of
from wsl_core.lessons.staging import Staging
from wsl_core.scenes.charts.audit_panel import audit_panel
from wsl_core.scenes.player.scene import Panel, Scene, Veil
from wsl_core.scenes.side_by_side import side_by_side
from wsl_core.scenes.veiling import as_given, up_to


def beat_scene(staging: Staging) -> Scene:
    beat, results = staging.beat, staging.results
    if len(results) > 1:
        first, second = beat.subjects
        scene = side_by_side(results[0], results[1], (first, second))
        # The stories quote the accuracy chart, so it gets the whole column.
        panels = [panel for panel in scene.panels if panel.name != "disagreement"]
        opening = None if staging.frame(beat.step) else 0
        scene = replace(scene, panels=panels, link_steps=(), opening=opening)
    else:
        scene = results[0].scene
        by_name = {panel.name: panel for panel in scene.panels[1:]}
        known = [*by_name, "audit", *(["maths"] if scene.maths else [])]
        names = [one_of(chart, known, "chart of this run") for chart in beat.charts]
        if "audit" in names:
            staging.figure(beat.charts[names.index("audit")])
            audit, run = staging.moment().audit, results[0].run
            true = true_share(run.labelling, run.problem)
            by_name["audit"] = audit_panel(audit.trace(), audit.draw.claim, true)
        beside = [replace(by_name[name], size="half") for name in names if name != "maths"]
        maths = scene.maths if "maths" in names else None
        panels = [scene.panels[0], *beside]
        scene = replace(scene, panels=panels, maths=maths, opening=staging.frame(beat.step))
    labels = {layer.toggle.label for layer in scene.panels[0].layers if layer.toggle}
    toggles = {one_of(name, labels, "layer of the points"): on for name, on in beat.toggles.items()}
    return replace(scene, panels=[_toggled(each, toggles) for each in scene.panels])


def veiled(scene: Scene, staging: Staging, question: dict[str, Any] | None) -> Scene:
    if question is None:
        return scene
    runs = [result.run for result in staging.results]
    frame = question["frame"]
    seen = as_given(scene, runs) if frame < 0 else up_to(scene, frame)
    return replace(scene, veil=Veil(question["key"], seen))


def _toggled(panel: Panel, toggles: dict[str, bool]) -> Panel:
    layers = [
        replace(layer, toggle=replace(toggle, on=toggles.get(toggle.label, toggle.on)))
        if (toggle := layer.toggle) and panel.size == "large"
        else layer
        for layer in panel.layers
    ]
    return replace(panel, layers=layers)


def beat_example(staging: Staging, question: dict[str, Any] | None) -> dict[str, Any]:
    assert staging.example is not None
    veil = question and {"question": question["key"], "frame": question["frame"]}
    place = staging.beat.place
    view = {"view": f"{place.file}:{place.line}", "opening": staging.frame(staging.beat.step)}
    return staging.example.shown() | view | {"veil": veil}
