"""Which fits a study needs. The pages and Python make the same plan, and run it their own way."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple, Self

import pandas as pd

from wsl_core import registry
from wsl_core.core import validation
from wsl_core.data.shapes import SHAPES
from wsl_core.runtime.cache import Cache
from wsl_core.runtime.tasks import Finished
from wsl_core.setups import Setup
from wsl_core.studies import given
from wsl_core.studies.given import Contender, entered
from wsl_core.studies.measures import MEASURES
from wsl_core.studies.study import Study
from wsl_core.studies.trial import TRUE, Measured, Trial

_TAKEN = ("method", "data", "repeat", "seed", "failure", *MEASURES)  # as columns of the scores


class PlannedFit(NamedTuple):
    method: str
    data: str
    point: tuple[Any, ...]  # the value that really runs, on each axis
    repeat: int
    trial: Trial


@dataclass(frozen=True, eq=False)
class Plan:
    methods: Mapping[str, Contender]
    data: Mapping[str, Setup]
    grid: Mapping[str, Sequence[Any]]
    of_data: Sequence[str]  # the keys of the grid that change the data
    repeats: int
    in_folds: bool
    prior: float | str | None
    label_free: bool
    draws_the_first: bool = False
    kept: Cache = field(default_factory=Cache)

    @classmethod
    def of(
        cls,
        methods: Any,
        data: Any,
        *,
        repeats: int,
        vary: Mapping[str, Sequence[Any]] | None = None,
        folds: bool = True,
        problem: str | None = None,
        prior: float | str | None = None,
        label_free: bool = False,
        **settings: Any,
    ) -> Self:
        """From the arguments of `compare`."""
        validation.check_count("repeats", repeats)
        if prior not in (None, TRUE):
            validation.check_between("prior", prior, 0, 1)
        grid = {key: given.values_to_try(key, values) for key, values in (vary or {}).items()}
        methods, sets = given.named_methods(methods), given.named_data(data)
        kind = given.kind_for(methods.values(), sets.values(), [*settings, *grid], problem)
        if prior is not None and not kind.has_marks:
            raise ValueError("prior is for positive and unlabelled data.")
        setups = {name: given.setup_on(each, kind, settings, grid) for name, each in sets.items()}
        first = next(iter(setups.values()))
        of_data = [key for key in grid if given.is_of_the_data(key, methods.values(), first)]
        for (name, setup), key in product(setups.items(), of_data):
            if key not in setup.at(key, grid[key][0]).in_effect():
                raise ValueError(f"{key!r} makes no difference to {name}, so it cannot be varied.")
        if prior is not None and "prior" in grid:
            raise ValueError("The prior is both given and varied. Do one or the other.")
        if prior == TRUE and not all(setup.has_truth for setup in setups.values()):
            raise ValueError('prior="true" needs the truth of every row.')
        return cls(methods, setups, grid, of_data, repeats, folds, prior, label_free)

    @cached_property
    def fits(self) -> list[PlannedFit]:
        """A value that is more than the data allows runs once, as the most that it does allow."""
        fits: dict[str, PlannedFit] = {}
        for method, data, *point in product(self.methods, self.data, *self.grid.values()):
            contender, asked = self.methods[method], dict(zip(self.grid, point, strict=True))
            setup = self._at(entered(contender, self.data[data]), asked)
            is_ceiling = isinstance(contender, str) and contender in registry.CEILINGS
            first = self._repeated(setup, 0)
            used = asked | {key: first.used(key, self.kept) for key in self.of_data}
            for n in range(self.repeats):
                options = is_ceiling, self.prior, self.label_free, self.draws_the_first and n == 0
                trial = Trial(self._repeated(setup, n), *options)
                fit = PlannedFit(method, data, tuple(used.values()), n, trial)
                fits.setdefault(repr(fit[:-1]), fit)
        return list(fits.values())

    @property
    def trials(self) -> list[Trial]:
        """One repeat after another, so that the whole picture shows early."""
        in_turn = sorted(self.fits, key=lambda fit: fit.repeat)
        return list(dict.fromkeys(fit.trial for fit in in_turn))

    @cached_property
    def axes(self) -> dict[str, list[Any]]:
        """The values that run, by their column in the scores."""
        axes = {}
        for place, key in enumerate(self.grid):
            used = {repr(fit.point[place]): fit.point[place] for fit in self.fits}.values()
            is_numeric = all(isinstance(value, int | float) for value in used)
            axes[column_of(key)] = sorted(used) if is_numeric else list(used)
        return axes

    def study(self, finished: Iterable[Finished[Trial, Measured]]) -> Study:
        """Of the trials that have finished so far."""
        done, rows = {each.task: each for each in finished}, []
        for fit in self.fits:
            if (each := done.get(fit.trial)) is not None:
                row = fit._asdict() | dict(zip(self.axes, fit.point, strict=True))
                row |= {"seed": fit.trial.setup["seed"], "failure": each.failure}
                rows.append(row | (each.value.scores if each.value else {}))
        taken = [name for name in MEASURES if any(name in row for row in rows)]
        columns = ["method", "data", *self.axes, "repeat", "seed", *taken, "failure"]
        scores = pd.DataFrame(rows, columns=columns, dtype=object)
        for name in columns:  # but a setting's None must not become NaN
            if name not in self.axes or scores[name].notna().all():
                scores[name] = scores[name].infer_objects()
        return Study(scores, self.axes, list(map(column_of, self.of_data)))

    def _at(self, setup: Setup, values: Mapping[str, Any]) -> Setup:
        for key, value in values.items():
            if key in self.of_data:
                setup = setup.at(key, value)
            elif given.is_a_control(key, setup):
                setup = setup.changed({key: value})
            else:
                setup = replace(setup, given={**setup.given, key: value})
        return setup

    def _repeated(self, setup: Setup, number: int) -> Setup:
        # A generator has no whole set to divide, and a fold without its truth tests nothing.
        if self.in_folds and self.repeats > 1 and setup.has_truth and setup["data"] not in SHAPES:
            return replace(setup, fold=(number, self.repeats))
        return setup.with_next_seed(number)


def column_of(key: str) -> str:
    return f"{key} as set" if key in _TAKEN else key
