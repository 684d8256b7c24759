"""What a fitted model says of its fit. Any estimator may say some of it, or none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from itertools import zip_longest
from numbers import Real
from typing import Any, Self

import pandas as pd


@dataclass(frozen=True, eq=False)
class Report:
    """Each field but the last two is the model's attribute of that name, with its underscore."""

    stop_reason: str = ""
    approximations: Sequence[str] = ()
    objective: float | None = None
    warnings: Sequence[str] = ()
    warning_categories: Sequence[type[Warning]] = ()
    # Of a search.
    best_params: Mapping[str, Any] = field(default_factory=dict)
    choice_reason: str = ""
    # Of the training rows.
    classes: Any = None
    transduction: Any = None
    answered: Sequence[int] = ()
    label_distributions: Any = None
    expected_errors: float | None = None
    contradicted: Sequence[bool] = ()
    reliabilities: pd.Series = field(default_factory=pd.Series)
    # Of marks. Only a model that says whether its interval has a lower end has one to be trusted.
    marks: Any = None
    prior: float | None = None
    prior_interval: tuple[float, float] | None = None
    prior_is_upper_bound: bool | None = None
    prior_is_lower_bound: bool = False
    prior_assumes_random_marks: bool = True
    # Of its arguments.
    prior_was_given: bool = False
    kernel: str = ""

    @classmethod
    def of(cls, model: Any) -> Self:
        said: dict[str, Any] = {f.name: getattr(model, f"{f.name}_", None) for f in fields(cls)}
        said["prior"] = float(said["prior"]) if isinstance(said["prior"], Real) else None
        said["prior_was_given"] = isinstance(getattr(model, "prior", None), Real)
        said["kernel"] = kernel if isinstance(kernel := getattr(model, "kernel", None), str) else ""
        return cls(**{name: value for name, value in said.items() if value is not None})

    @property
    def account(self) -> list[str]:
        """Why it stopped, and which short cuts it took."""
        return [str(each) for each in (self.stop_reason, *self.approximations) if each]

    def warnings_but(self, kinds: tuple[type[Warning], ...]) -> list[str]:
        pairs = zip_longest(self.warnings, self.warning_categories)
        return [str(text) for text, kind in pairs if not issubclass(kind or Warning, kinds)]
