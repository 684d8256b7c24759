"""Writes a short Python script that repeats a run. Users' text enters it only through repr."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

import wsl_core
from wsl_core import baselines, registry
from wsl_core.core.settings import PUBLISHED
from wsl_core.core.steps import has_steps
from wsl_core.runs.labelling import Labelling
from wsl_core.runs.method import takes
from wsl_core.runs.reading import Reader
from wsl_core.setups.setup import Setup


class Reading(NamedTuple):
    """How a file was read: its name, and the arguments for `read_data`."""

    file_name: str
    arguments: dict[str, Any]
    content: bytes | None = None  # of data that the user has no file of, such as a drawing


class _Identifier(str):
    """The name of an imported class, which a script has without quotes."""

    def __repr__(self) -> str:
        return str(self)


def write_script(setup: Setup, labelling: Labelling, reading: Reading | None) -> str:
    """Python that gives this setup's `labelling` again."""
    recipe, arguments = setup.data, setup.arguments(labelling.problem)
    module, name, estimator = _spelling(type(labelling.model))
    if setup.in_effect().get(PUBLISHED):
        estimator += ".as_published"
    imports: dict[str, list[str]] = {"wsl_core": []}
    imports.setdefault(module, []).append(name)
    body: list[str] = []
    if recipe.hides_labels:
        imports["wsl_core"].append(recipe.make.__name__)
        source = repr(recipe.data) if isinstance(recipe.data, str) else "data"
        body.append(f"data = {_call(recipe.make.__name__, source, dict(recipe.arguments))}")
    body += [f"model = {_call(estimator, '', arguments)}", *_fitting(labelling), ""]
    return _script("run", imports, reading, [*body, *_printing(labelling)])


def write_study(
    methods: Mapping[str, Any],
    data: Mapping[str, Any],
    options: dict[str, Any],
    reading: Reading | None,
) -> str:
    """Python that calls `compare` as a page did. `data` may hold the visitor's own."""
    imports, written = {"wsl_core": ["compare"]}, dict(methods)
    own = registry.own_classes()
    for name, given in methods.items():
        method = given["method"] if isinstance(given, Mapping) else given
        if method in own:
            imports.setdefault(own[method].__module__, []).append(method)
            bare = _Identifier(method)
            written[name] = {**given, "method": bare} if isinstance(given, Mapping) else bare
    sets = (
        f"{name!r}: {repr(each) if isinstance(each, str) else 'data'}"
        for name, each in data.items()
    )
    call = _call("compare", f"{written!r},\n    {{{', '.join(sets)}}}", options)
    body = [f"study = {call}", "print(study)", 'study.scores.to_csv("scores.csv", index=False)']
    return _script("study", imports, reading, body)


def _script(
    noun: str, imports: dict[str, list[str]], reading: Reading | None, body: list[str]
) -> str:
    head, opening = [f'"""Repeats a {noun} from Disambiguation Lab."""', ""], []
    if reading is not None:
        imports["wsl_core"].insert(0, "read_data")
        if reading.content is None:
            head += ["import sys", ""]
            opening.append(f"file = sys.argv[1] if len(sys.argv) > 1 else {reading.file_name!r}")
        else:
            opening.append(f"file = {reading.content!r}")
        given = {k: v for k, v in reading.arguments.items() if v not in (None, ())}
        opening.append(f"data = {_call('read_data', 'file', given)}")
    for module, names in imports.items():
        note = "" if module.startswith("wsl_core") else "  # installed, or beside this script"
        head.append(f"from {module} import {', '.join(dict.fromkeys(names))}{note}")
    return "\n".join([*head, "", *opening, *body, ""])


def _has_labels_only_in_steps(labelling: Labelling) -> bool:
    model = labelling.model
    return has_steps(model) and (labelling.report.transduction is None or not hasattr(model, "fit"))


def _fitting(labelling: Labelling) -> list[str]:
    problem, model = labelling.problem, labelling.model
    function = "steps" if _has_labels_only_in_steps(labelling) else "fit"
    lines, given = ["y = data.y"], ["data.X", "y"]
    for name in problem.offered:
        if name != "answers" and takes(getattr(model, function), name):
            given.append(f"{name}=data.{name}")
    if problem.answers:
        classes = problem.classes.tolist()
        answers = {row: classes[label] for row, label in problem.answers.items()}
        lines.append(f"answers = {answers!r}  # by the row's position")
        if takes(getattr(model, function), "answers"):
            given.append("answers=answers")
        else:
            as_label = (
                "y[row] = answer" if problem.y.ndim == 1 else "y.iloc[row] = y.columns == answer"
            )
            lines += ["for row, answer in answers.items():", f"    {as_label}"]
    call = f"model.{function}({', '.join(given)})"
    return [*lines, call if function == "fit" else f"steps = list({call})"]


def _printing(labelling: Labelling) -> list[str]:
    problem, said = labelling.problem, labelling.report
    own = np.asarray(range(len(problem.classes)) if said.classes is None else said.classes).tolist()
    places = Reader(problem, labelling.model).places.tolist()
    names = {
        each: problem.split.class_names[place] for each, place in zip(own, places, strict=True)
    }
    # A model without classes_ may also answer in the problem's own.
    names = dict(zip(problem.classes.tolist(), problem.split.class_names, strict=True)) | names
    lines = [f"names = {names!r}"]
    if said.stop_reason:
        lines.append("print(model.stop_reason_)")
    if said.objective is not None:
        lines.append('print("objective:", model.objective_)')
    if problem.X_test is not None:
        lines += [
            "pairs = list(zip(model.predict(data.X_test), data.y_test))",
            'print("test accuracy:", sum(names[a] == names[b] for a, b in pairs) / len(pairs))',
        ]
    heading, labels = "label", "model.transduction_"
    if _has_labels_only_in_steps(labelling):
        lines += [
            'last = [step for step in steps if getattr(step, "labels", None) is not None][-1]',
            f"classes = {own!r}",
        ]
        labels = "[classes[int(label)] for label in last.labels]"
    elif said.transduction is None:  # the page holds these to the candidates
        heading, labels = "prediction", "model.predict(data.X)"
    if problem.answers:  # a method that only gets them as labels can overrule them
        lines.append(f"labels = [answers.get(n, each) for n, each in enumerate({labels})]")
        labels = "labels"
    return [
        *lines,
        f'print("row", "{heading}", sep="\\t")',
        f"for row, label in zip(data.row_numbers, {labels}):",
        '    print(row, names[label], sep="\\t")',
    ]


def _spelling(estimator: type) -> tuple[str, str, str]:
    """The module and the name to import, and the expression that then gives the class."""
    name = estimator.__name__
    if name in wsl_core.__all__ and getattr(wsl_core, name) is estimator:
        return "wsl_core", name, name
    for table in baselines.__all__:
        for key, listed in getattr(baselines, table).items():
            if listed is estimator:
                return "wsl_core.baselines", table, f"{table}[{key!r}]"
    return estimator.__module__, name, name


def _call(function: str, first: str, arguments: dict[str, Any]) -> str:
    given = [f"{name}={value!r}" for name, value in arguments.items()]
    lines = "".join(f"    {each},\n" for each in filter(None, [first, *given]))
    return f"{function}(\n{lines})"
