"""Finds a method by its name, or as module:Class. Only the command may import what it is told."""

import re

from wsl_core import registry
from wsl_core.registry import KINDS, Kind
from wsl_core.runs.method import Method
from wsl_core.runs.own_method import load_method


def find(spec: str) -> dict[Kind, Method]:
    """For each problem that it may solve."""
    listed = [(kind, method) for kind in KINDS for method in registry.methods(kind).values()]
    if ":" in spec:
        own = load_method(spec)
        known = {kind: method for kind, method in listed if method.estimator is own.estimator}
        return {kind: known.get(kind, own) for kind in registry.problems_of(own.estimator)}
    if not (found := {kind: each for kind, each in listed if plain(each.name) == plain(spec)}):
        names = ", ".join(dict.fromkeys(method.name for _, method in listed))
        raise ValueError(
            f"There is no method {spec!r}. There are: {names}. For your own, write module:Class."
        )
    return found


def find_unambiguous(spec: str) -> dict[Kind, Method]:
    """For where it will stand beside our methods, and so must not have the name of one."""
    for kind, method in (found := find(spec)).items():
        ours = registry.methods(kind)
        if method not in ours.values() and method.name in (*ours, *registry.contenders(kind)):
            raise ValueError(f"There is already a method called {method.name}. Rename the class.")
    return found


def request(spec: str) -> None:
    for kind, method in find_unambiguous(spec).items():
        registry.put_forward(kind, method)


def plain(name: str) -> str:
    """What two spellings of a name on the command line have in common."""
    return re.sub(r"[\W_]", "", name.lower())
