"""Every method, by its problem. Pages, studies and the command all find their methods here."""

import re
from collections.abc import Callable
from typing import Any

from wsl_core.core.validation import check_choice
from wsl_core.partial_label.baselines import methods as partial_label_baselines
from wsl_core.partial_label.m3pl import method as m3pl
from wsl_core.partial_label.problem import PartialLabelProblem
from wsl_core.partial_label.resolver import method as partial_label_resolver
from wsl_core.pu.baselines import methods as pu_baselines
from wsl_core.pu.problem import PUProblem
from wsl_core.pu.puotmd import method as puotmd
from wsl_core.pu.resolver import method as pu_resolver
from wsl_core.runs.method import Method
from wsl_core.runs.own_method import load_method, method_of
from wsl_core.runs.problem import Problem

Kind = type[Problem]

# Each begins with the published method, on which its page opens; then its self-tuning form; then
# the resolver.
_METHODS: dict[Kind, list[Method]] = {
    PartialLabelProblem: [
        m3pl.PUBLISHED,
        m3pl.SELF_TUNING,
        partial_label_resolver.RESOLVER,
        *partial_label_baselines.METHODS,
    ],
    PUProblem: [puotmd.PUBLISHED, puotmd.SELF_TUNING, pu_resolver.RESOLVER, *pu_baselines.METHODS],
}
# In comparisons these are given the true labels.
CEILINGS = ("MSVM", "MSVM kernel")
_BORROWED_CEILINGS: dict[Kind, list[str]] = {PUProblem: ["MSVM kernel"]}
_USUALLY_COMPARED: dict[Kind, list[str]] = {
    PartialLabelProblem: ["Resolver", "M3PLCV", "M3PL kernel", "IPAL", "PL-SVM", "MSVM kernel"],
    PUProblem: ["Resolver", "PUOTMDCV", "PUOTMD", "KM2", "nnPU", "MSVM kernel"],
}
# Those that the command line named, with their problems.
requested: dict[str, list[Kind]] = {}


def methods(kind: Kind) -> dict[str, Method]:
    return {method.name: method for method in _METHODS[kind]}


def published(kind: Kind) -> Method:
    return _METHODS[kind][0]


def resolver(kind: Kind) -> Method:
    return _METHODS[kind][2]


def contenders(kind: Kind) -> dict[str, Callable[..., Any]]:
    """What a comparison can run, by name. None needs a setting."""
    makers: dict[str, Callable[..., Any]] = {}
    for method in _METHODS[kind]:
        makers |= method.variants or {method.name: method.estimator}
    for name in _BORROWED_CEILINGS.get(kind, []):
        makers[name] = methods(PartialLabelProblem)[name].estimator
    return makers


def usually_compared(kind: Kind) -> list[str]:
    asked_for = [name for name, kinds in requested.items() if kind in kinds]
    return list(dict.fromkeys([*asked_for, *_USUALLY_COMPARED[kind]]))


def method_for(estimator: Any, kind: Kind) -> Method:
    known = (method for method in _METHODS[kind] if method.estimator is type(estimator))
    return next(known, None) or method_of(type(estimator))


def problems_of(estimator: type) -> list[Kind]:
    """A user's own may say, in a class attribute `problem`. If it does not, it may solve any."""
    if isinstance(said := getattr(estimator, "problem", None), str):
        kinds = {kind.name: kind for kind in _METHODS}
        check_choice(f"{estimator.__name__}.problem", said, kinds)
        return [kinds[said]]
    return [
        kind
        for kind, listed in _METHODS.items()
        if any(issubclass(estimator, method.estimator) for method in listed)
    ] or list(_METHODS)


def find(spec: str) -> dict[Kind, Method]:
    """A method's name, or module:Class, for each problem that it may solve.

    This imports what it is told to, so only the command line may call it.
    """
    if ":" in spec:
        own = load_method(spec)
        return {
            kind: next((each for each in _METHODS[kind] if each.estimator is own.estimator), own)
            for kind in problems_of(own.estimator)
        }
    found = {
        kind: method
        for kind, listed in _METHODS.items()
        for method in listed
        if plain(method.name) == plain(spec)
    }
    if not found:
        names = dict.fromkeys(method.name for listed in _METHODS.values() for method in listed)
        raise ValueError(
            f"There is no method {spec!r}. There are: {', '.join(names)}. "
            "For your own, write module:Class."
        )
    return found


def request(spec: str) -> None:
    """Put a method forward in the dashboard, and add it first if it is the user's own."""
    found = find(spec)
    for kind, method in found.items():
        if method not in _METHODS[kind] and method.name in (*methods(kind), *contenders(kind)):
            raise ValueError(f"There is already a method called {method.name}. Rename the class.")
    for kind, method in found.items():
        if kind not in requested.setdefault(method.name, []):
            requested[method.name].append(kind)
        if method not in _METHODS[kind]:
            _METHODS[kind].append(method)


def plain(name: str) -> str:
    """What two spellings of a name on the command line have in common."""
    return re.sub(r"[\W_]", "", name.lower())
