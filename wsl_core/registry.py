"""Every method, by its problem. Pages, studies and the command all find their methods here."""

from collections.abc import Callable
from typing import Any

from wsl_core.core.validation import check_choice
from wsl_core.partial_label.baselines import methods as partial_label_baselines
from wsl_core.partial_label.crowds import methods as crowds
from wsl_core.partial_label.m3pl import method as m3pl
from wsl_core.partial_label.problem import PartialLabelProblem
from wsl_core.partial_label.resolver import method as partial_label_resolver
from wsl_core.pu.baselines import methods as pu_baselines
from wsl_core.pu.problem import PUProblem
from wsl_core.pu.puotmd import method as puotmd
from wsl_core.pu.resolver import method as pu_resolver
from wsl_core.runs.method import Method
from wsl_core.runs.own_method import method_of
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
        *crowds.METHODS,
    ],
    PUProblem: [puotmd.PUBLISHED, puotmd.SELF_TUNING, pu_resolver.RESOLVER, *pu_baselines.METHODS],
}
KINDS = tuple(_METHODS)
# In comparisons these are given the true labels.
CEILINGS = ("MSVM", "MSVM kernel")
_BORROWED_CEILINGS: dict[Kind, list[str]] = {PUProblem: ["MSVM kernel"]}
_USUALLY_COMPARED: dict[Kind, list[str]] = {
    PartialLabelProblem: ["Resolver", "M3PLCV", "M3PL kernel", "IPAL", "PL-SVM", "MSVM kernel"],
    PUProblem: ["Resolver", "PUOTMDCV", "PUOTMD", "KM2", "nnPU", "MSVM kernel"],
}
# Those that the command line named, with their problems.
requested: dict[str, list[Kind]] = {}
_OURS = {method.estimator for listed in _METHODS.values() for method in listed}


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


def usually_compared(kind: Kind, has_features: bool = True) -> list[str]:
    asked_for = [name for name, kinds in requested.items() if kind in kinds]
    for_crowds = ["Resolver", *(method.name for method in crowds.METHODS)]
    usual = _USUALLY_COMPARED[kind] if has_features else for_crowds
    return list(dict.fromkeys([*asked_for, *usual]))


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


def own_classes() -> dict[str, type]:
    """The user's own among the methods."""
    every = (method for listed in _METHODS.values() for method in listed)
    return {method.name: method.estimator for method in every if method.estimator not in _OURS}


def put_forward(kind: Kind, method: Method) -> None:
    """In the dashboard. A user's own is added first."""
    if kind not in requested.setdefault(method.name, []):
        requested[method.name].append(kind)
    if method not in _METHODS[kind]:
        _METHODS[kind].append(method)
