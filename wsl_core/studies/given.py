"""Reads the methods and the data that a program gives to a study."""

import json
import os
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from wsl_core import registry
from wsl_core.core import validation
from wsl_core.data.arrays import as_features, fully_labelled
from wsl_core.data.catalogue import BUNDLED
from wsl_core.data.dataset import Dataset
from wsl_core.data.files.reader import read_data
from wsl_core.data.shapes import SHAPES
from wsl_core.setups import SETUPS, Setup
from wsl_core.setups.setup import UPLOAD

# A name from the Compare page, the values of a page's controls, or an unfitted estimator.
Contender = Any

_ALL_ROWS = 10**9
_OF_TWO_SAMPLES = {"sampling", "true_prior", "labelled", "unlabelled"}


def named_methods(methods: Any) -> dict[str, Contender]:
    if isinstance(methods, Mapping) and "method" not in methods:
        pairs = [(str(name), each) for name, each in methods.items()]
    else:
        listed = methods if isinstance(methods, list | tuple) else [methods]
        pairs = [(_name_of_method(each), each) for each in listed]
    return _distinct(
        [(n, each() if isinstance(each, type) else each) for n, each in pairs], "method"
    )


def named_data(data: Any) -> dict[str, Any]:
    """A tuple is one set's arrays, and a list holds several sets."""
    if isinstance(data, Mapping):
        pairs = [(str(name), each) for name, each in data.items()]
    else:
        listed = data if isinstance(data, list) else [data]
        pairs = [(_name_of_data(each, place), each) for place, each in enumerate(listed, start=1)]
    return _distinct([(name, _read(each)) for name, each in pairs], "data set")


def kind_for(
    methods: Iterable[Contender], data: Iterable[Any], keys: Iterable[str], said: str | None
) -> type[Setup]:
    """The problem that suits all the methods and files. Of two, the one with these settings."""
    if said is not None:
        validation.check_choice("problem", said, SETUPS)
        return SETUPS[said]
    kinds = list(SETUPS.values())
    for method in methods:
        kinds = [kind for kind in kinds if _solves(method, kind)]
    for dataset in (each for each in data if isinstance(each, Dataset)):
        kinds = [kind for kind in kinds if dataset.task in kind.tasks.values()]
    if not kinds:
        raise ValueError(
            "These methods and data are not all for one problem. Study partial labels apart from "
            "positive and unlabelled data."
        )
    return max(kinds, key=lambda kind: len(set(keys) & data_keys(kind)))


def data_keys(kind: type[Setup]) -> set[str]:
    return {setting.key for setting in kind.data_settings}


def setup_on(
    data: Any, kind: type[Setup], values: Mapping[str, Any], varied: Iterable[str]
) -> Setup:
    if unknown := [key for key in values if key not in data_keys(kind)]:
        known = ", ".join(setting.key for setting in kind.data_settings)
        raise TypeError(
            f"Data for {kind.problem.name} has no setting {unknown[0]!r}, only: {known}."
        )
    own = (
        None
        if isinstance(data, str)
        else _of_arrays(data, kind, values)
        if isinstance(data, tuple)
        else data
    )
    setup = kind({"data": data if own is None else UPLOAD}, own)
    if kind.has_marks and own is not None:  # the page would take the first class without asking
        setup = setup.changed({"positive": None})
    if kind.has_marks and setup["data"] not in SHAPES and not _OF_TWO_SAMPLES & {*values, *varied}:
        setup = setup.changed({"sampling": "one population", "rows": _ALL_ROWS})
    for key, value in values.items():
        setup = setup.at(key, value)
    return setup.changed(values)


def entered(contender: Contender, setup: Setup) -> Setup:
    """The setup with this contender for its method."""
    if isinstance(contender, Mapping):
        if isinstance(named := contender.get("method", setup["method"]), type):
            chosen = registry.method_for(named(), setup.problem)
            setup, named = replace(setup, chosen=chosen), chosen.name
        else:
            validation.check_choice("method", named, registry.methods(setup.problem))
        setup = setup.changed({**contender, "method": named})
        for key, value in contender.items():
            if key != "method" and key not in setup.method.defaults():
                known = ", ".join(setup.method.defaults()) or "none"
                raise ValueError(f"The page has no setting {key!r} for {named}. It has: {known}.")
            if isinstance(value, str) and not isinstance(setup.control(key).default, str):
                setup = setup.changed({key: json.loads(value)})  # a link has its numbers as text
        return setup
    if isinstance(contender, str):
        makers = registry.contenders(setup.problem)
        validation.check_choice(f"A method for {setup.problem.name}", contender, makers)
        contender = makers[contender]()
    return replace(setup, estimator=contender)


def values_to_try(key: str, values: Any) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable) or not (listed := list(values)):
        raise ValueError(f"Give a list of the values to try for {key!r}.")
    return [value.item() if isinstance(value, np.generic) else value for value in listed]


def is_of_the_data(key: str, methods: Collection[Contender], setup: Setup) -> bool:
    """A name that both have, such as p, is an estimator's if the program gave that estimator."""
    entrants = [entered(method, setup) for method in methods]
    # A name such as svc__C reaches into an estimator's parts.
    have = [
        is_a_control(key, each) or each.method.takes(key.partition("__")[0]) for each in entrants
    ]
    if key in data_keys(type(setup)):
        return not all(have) or any(isinstance(method, str | Mapping) for method in methods)
    if not all(have):
        lacking = entrants[have.index(False)].method.name
        raise ValueError(f"{key!r} is a setting neither of {lacking} nor of the data.")
    return False


def is_a_control(key: str, setup: Setup) -> bool:
    return setup.estimator is None and key in setup.method.defaults()


def _name_of_method(method: Any) -> str:
    if isinstance(method, str):
        return method
    if isinstance(method, Mapping):
        return _name_of_method(method.get("method", "method"))
    return (method if isinstance(method, type) else type(method)).__name__


def _name_of_data(data: Any, place: int) -> str:
    return Path(data).name.split(".")[0] if isinstance(data, str | os.PathLike) else f"data {place}"


def _distinct(pairs: list[tuple[str, Any]], noun: str) -> dict[str, Any]:
    if not pairs:
        raise ValueError(f"Give at least one {noun}.")
    if twice := [name for name, count in Counter(name for name, _ in pairs).items() if count > 1]:
        raise ValueError(f"Two {noun}s are called {twice[0]!r}. Name them all, in a dict.")
    return dict(pairs)


def _read(data: Any) -> Any:
    if isinstance(data, Dataset | tuple) or (isinstance(data, str) and data in (*SHAPES, *BUNDLED)):
        return data
    if isinstance(data, pd.DataFrame | bytes):
        return read_data(data)
    if not isinstance(data, str | os.PathLike):
        raise TypeError("Give arrays as a tuple: (X, true classes), or (X, weak labels, truth).")
    if not Path(data).is_file():
        raise ValueError(f"{data} is no file, nor one of: {', '.join([*SHAPES, *BUNDLED])}.")
    try:
        return read_data(Path(data))
    except ValueError as error:
        raise ValueError(f"{data}: {error}") from error


def _solves(method: Contender, kind: type[Setup]) -> bool:
    if isinstance(method, Mapping):
        if isinstance(method := method.get("method"), type):
            return kind.problem in registry.problems_of(method)
        if not isinstance(method, str | None):
            raise TypeError('A dict\'s "method" is a name or a class. Give an estimator by itself.')
        return method is None or method in registry.methods(kind.problem)
    if not isinstance(method, str):
        return kind.problem in registry.problems_of(type(method))
    known = {name: 0 for each in SETUPS.values() for name in registry.contenders(each.problem)}
    validation.check_choice("A method", method, known)
    return method in registry.contenders(kind.problem)


def _of_arrays(arrays: tuple[Any, ...], kind: type[Setup], values: Mapping[str, Any]) -> Dataset:
    if len(arrays) not in (2, 3):
        raise TypeError("Give arrays as a tuple: (X, true classes), or (X, weak labels, truth).")
    X, y, truth = arrays[0], arrays[1], arrays[2] if len(arrays) == 3 else None
    if len(arrays) == 2 and all(map(np.isscalar, y)) and np.ndim(y) == 1:
        if kind.has_marks and "positive" not in values and set(y) <= {-1, 0, 1}:
            raise ValueError(
                "A y of 0 and 1 may be marks or true classes. For marks give (X, y, truth) or "
                "(X, y, None), and for true classes say positive=1."
            )
        return fully_labelled(X, y)
    return kind.dataset_of(as_features(X), y, truth)
