"""The menu of methods. Until the visitor picks one, it stays on the one that suits their data."""

from wsl_core import registry
from wsl_core.setups.setup import Setup
from wsl_core.ui.controls.widgets import Controls

_KEY = "method"


def show_method_menu(controls: Controls, so_far: Setup) -> str:
    memory, usual = controls.memory, so_far.default(_KEY)
    first = registry.published(so_far.problem)
    if usual != first.name and any(each.key in memory.linked for each in first.settings):
        memory.linked.setdefault(_KEY, [first.name])  # a link that sets a method up means it
    memory.has_picked_method = _has_picked(controls, usual)
    if not memory.has_picked_method:
        if controls.moved_from({_KEY: usual}):
            controls.move({_KEY: usual})
        if memory.loading is not None:
            memory.loading[_KEY] = usual
    return controls.show(_KEY, so_far.control(_KEY))


def _has_picked(controls: Controls, usual: str) -> bool:
    memory, before = controls.memory, controls.memory.earlier.get(_KEY)
    if _KEY in memory.linked:
        return True
    if memory.loading is None or _KEY in memory.loaded:
        return memory.has_picked_method or bool(before and controls.moved_from({_KEY: before}))
    if memory.is_from_file or _KEY not in memory.loading:  # a fresh start, by a file or a link
        return memory.loading.get(_KEY, usual) != usual
    return memory.has_picked_method or memory.loading[_KEY] != before
