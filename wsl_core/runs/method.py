"""All that the lab knows of a method. The registry lists one of these for each."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from wsl_core.core import settings
from wsl_core.core.progress import Progress
from wsl_core.core.self_tuning import SelfTuning
from wsl_core.core.settings import COLUMNS, PUBLISHED, Setting, Values
from wsl_core.core.steps import fitting_of
from wsl_core.runs.finding import Finding, Remedy
from wsl_core.runs.problem import Problem
from wsl_core.runs.recorder import Watcher, watch_steps
from wsl_core.runs.run import Run

AS_PUBLISHED = " as published"  # ends the name of a variant that is its paper's form


@dataclass(frozen=True, eq=False)
class Method:
    name: str  # in menus, links and results
    estimator: type[Any]
    about: str  # a sentence or two for a newcomer
    settings: tuple[Setting, ...] = ()
    watcher: Watcher = watch_steps
    findings: Callable[[Run, Progress], list[Finding]] | None = None
    # For "Choose for me": from the controls' values and a seed, a search that ends in `estimator`.
    search: Callable[[Values, int], SelfTuning] | None = None
    # Its own captions, maths and charts, as module:Class. A name, since only the UI imports the UI.
    view: str = ""
    usual_sweep: str = ""  # the key of the setting that is most worth varying
    # What comparisons run, by name, if not the estimator at its defaults.
    variants: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    # If its `fit` takes more forms of `y` than the problem's own reader: a reader like that one.
    # `play` then hands it `X` and `y` unchanged, so its watcher must fit to `Problem.inputs`.
    read_labels: Callable[[Any], Any] | None = None
    # What most often helps, for when the resolver does better and no check says why.
    alternatives: tuple[Remedy, ...] = ()

    def takes(self, argument: str) -> bool:
        return takes(self.estimator, argument)

    @property
    def takes_answers(self) -> bool:
        return takes(fitting_of(self.estimator), "answers")

    @cached_property
    def in_the_paper(self) -> dict[str, Any]:
        """The controls that the switch "As in the paper" moves, and where to."""
        if PUBLISHED not in settings.defaults(self.settings):
            return {}
        usual, published = self.estimator().get_params(), self.estimator.as_published().get_params()
        differing = {name: value for name, value in published.items() if value != usual[name]}
        return settings.values_for(self.settings, differing)

    def defaults(self, is_published: bool = False) -> dict[str, Any]:
        """Of the controls, with the switch "As in the paper" off or on."""
        usual = settings.defaults(self.settings)
        if is_published and PUBLISHED in usual:
            return usual | self.in_the_paper | {PUBLISHED: True}
        return usual

    def maker(self, values: Values) -> Callable[..., Any]:
        """What takes the `arguments`: the estimator's class, or its `as_published`."""
        is_published = self.defaults(values.get(PUBLISHED, False)).get(PUBLISHED)
        return self.estimator.as_published if is_published else self.estimator

    def arguments(self, values: Values, problem: Problem, seed: int) -> dict[str, Any]:
        """Of the `maker`. A control that `values` lacks is at its default."""
        n_columns = problem.split.dataset.features.shape[1]
        values = {**self.defaults(values.get(PUBLISHED, False)), **values, COLUMNS: n_columns}
        seeded = {"random_state": seed} if self.takes("random_state") else {}
        given = [each for each in self.settings if each.key != PUBLISHED]
        return settings.arguments(given, values, problem) | seeded


def takes(make: Callable[..., Any], argument: str) -> bool:
    """A class method such as `as_published` passes its settings on to its class."""
    owner = getattr(make.func if isinstance(make, partial) else make, "__self__", None)
    return argument in inspect.signature(owner if isinstance(owner, type) else make).parameters
