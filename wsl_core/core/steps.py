"""The step protocol: what a method yields from `steps(X, y)` so that it can be played."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from wsl_core.core.arrays import Floats, Ints
from wsl_core.core.progress import Progress, unreported

# From any rows to their scores, in the form of `Step.scores`.
Scorer = Callable[[Floats], Floats]


@dataclass(frozen=True, eq=False)
class Step:
    """The state of a method after one step. Any object with these attributes serves as well.

    Only `labels` is needed. A chart appears when the steps carry what it needs.

    Attributes
    ----------
    labels : one index into the estimator's `classes_` for each training row. None keeps those of
        the step before.
    kind : a word or two for what the step did, such as "model".
    stage : a number or a name that the steps of one stage share.
    caption : a sentence on what happened.
    scores : (rows, classes), higher for a likelier class. For two classes it may be one score a
        row, above 0 for the second.
    objective : the number that the method is driving down or up.
    scorer : a function that gives such scores for any rows, by the model of this step. It is
        called after the last step, so it must not read state that later steps change.
    probabilities : (rows, classes), if the method has them. They then place the rows on the class
        wheel, as `scores` otherwise do.
    """

    labels: Ints | None
    kind: str = ""
    stage: int | str | None = None
    caption: str = ""
    scores: Floats | None = None
    objective: float | None = None
    scorer: Scorer | None = None
    probabilities: Floats | None = None

    def __post_init__(self) -> None:
        for name in ("labels", "scores", "probabilities"):
            if (value := getattr(self, name)) is not None:
                object.__setattr__(self, name, _read_only(value))

    @classmethod
    def of(cls, step: Any) -> "Step":
        """The protocol's part of any step."""
        given: dict[str, Any] = {each.name: getattr(step, each.name, None) for each in fields(Step)}
        given |= {name: str(given[name] or "") for name in ("kind", "caption")}
        return Step(**given)


def _read_only(values: Any) -> Any:
    """A copy, unless nobody can write to it: a method may go on changing its own array."""
    array = np.asarray(values)
    if array.flags.writeable:
        array = array.copy()
        array.flags.writeable = False
    return array


def has_steps(model: Any) -> bool:
    return callable(getattr(model, "steps", None))  # it may also be a list, or a parameter


def fitting_of(model: Any) -> Callable[..., Any]:
    return model.steps if has_steps(model) else model.fit


def steps_of(model: Any, X: Any, y: Any, **offered: Any) -> Iterator[Any]:
    """Fit any estimator: in steps if it has them. It is given those of `offered` that it takes."""
    fitting = fitting_of(model)
    taken = inspect.signature(fitting).parameters
    result = fitting(X, y, **{name: value for name, value in offered.items() if name in taken})
    if not has_steps(model):
        return iter(())
    if not isinstance(result, Iterable):
        raise ValueError(f"{type(model).__name__}.steps must yield its steps, one at a time.")
    return iter(result)


def fit(model: Any, X: Any, y: Any, progress: Progress = unreported) -> Scorer | None:
    """Gives the last step's scorer. `progress` may raise, and so stop a model that has steps."""
    scorer = None
    for number, step in enumerate(steps_of(model, X, y, progress=progress), start=1):
        progress(1, f"Fitting: step {number}")
        scorer = getattr(step, "scorer", None)
    return scorer


@dataclass(frozen=True, eq=False)
class SharedScorer:
    """A scorer whose heavy part, such as a kernel, is the same for all steps of a run."""

    # From rows and several steps' states to scores, with one slice for each state.
    score_many: Callable[[Floats, Sequence[Any]], Floats]
    state: Any
    # The distance over which scores can change course: infinite if linear, None if unknown.
    length: float | None = None

    def __call__(self, X: Floats) -> Floats:
        return self.score_many(X, [self.state])[0]


@dataclass(frozen=True, eq=False)
class LinearModels:
    """Makes the scorers of models that differ only in their weights on the same features."""

    scores: Callable[[Floats, Floats], Floats]  # of rows, under one line of weights for each score
    length: float | None = None

    def __call__(self, weights: Floats) -> SharedScorer:
        return SharedScorer(self._score_many, weights, self.length)

    def _score_many(self, X: Floats, states: Sequence[Floats]) -> Floats:
        flat = self.scores(X, np.vstack(states))
        return flat.reshape(len(X), len(states), *states[0].shape[:-1]).swapaxes(0, 1)
