"""The part of a run's scene that a beat shows."""

from dataclasses import replace

from wsl_core.lessons.figures import Figures
from wsl_core.lessons.lesson import Beat
from wsl_core.scenes.player.scene import Panel, Scene
from wsl_core.scenes.result import Result
from wsl_core.scenes.side_by_side import side_by_side


def beat_scene(beat: Beat, results: list[Result], names: list[str]) -> Scene:
    if len(results) > 1:
        scene = side_by_side(results[0], results[1], (names[0], names[1]))
        # The stories quote the accuracy chart, so it gets the whole column.
        panels = [_toggled(panel, beat) for panel in scene.panels if panel.name != "disagreement"]
        return replace(scene, panels=panels, link_steps=())
    scene = results[0].scene
    by_name = {panel.name: panel for panel in scene.panels}
    beside = [replace(by_name[name], size="half") for name in beat.panels if name != "maths"]
    return replace(
        scene,
        panels=[_toggled(scene.panels[0], beat), *beside],
        maths=scene.maths if "maths" in beat.panels else None,
        opening=Figures(results[0].run).frames[beat.step],
    )


def _toggled(panel: Panel, beat: Beat) -> Panel:
    layers = [
        replace(layer, toggle=replace(toggle, on=beat.toggles.get(toggle.label, toggle.on)))
        if (toggle := layer.toggle)
        else layer
        for layer in panel.layers
    ]
    return replace(panel, layers=layers)
