"""A setting is declared once. Its control, URL parameter, argument and cache key follow from that.

A control's values are those of the URL and of a settings file, so changing them breaks links.
"""

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from wsl_core.core.arrays import evenly_spaced
from wsl_core.core.round_numbers import round_between
from wsl_core.core.validation import CVXPY_MAX_ROWS, SOLVERS

AUTO = "auto"  # stands for the argument None
# Beside the controls' values: how many feature columns the data has, or 0 while there is none.
COLUMNS = "number of columns"
PUBLISHED = "published"  # the key of the switch "As in the paper"

Values = Mapping[str, Any]  # by URL parameter, without the page's prefix


class _Plain:
    """A control whose values are the arguments themselves."""

    def argument(self, value: Any) -> Any:
        return value

    def nearest(self, argument: Any) -> Any:
        """The value that comes nearest to an argument, or None if none stands for it."""
        return argument


@dataclass(frozen=True)
class Choice:
    label: str
    values: tuple[str, ...]
    default: str
    help: str
    folded: bool = False  # into a menu, where the values do not fit side by side
    meanings: Mapping[str, Any] = field(default_factory=dict)  # where the argument is not the text
    otherwise: str | None = None  # the value for an argument that another control holds

    def allows(self, value: Any) -> bool:
        return value in self.values

    def argument(self, value: str) -> Any:
        return self.meanings.get(value, value)

    def nearest(self, argument: Any) -> str | None:
        return next((v for v in self.values if self.argument(v) == argument), self.otherwise)


@dataclass(frozen=True)
class Slider(_Plain):
    label: str
    limits: tuple[float, float, float]  # the lowest value, the highest, and the step
    default: float
    help: str

    @property
    def values(self) -> tuple[float, ...]:
        low, high, step = self.limits
        return tuple(round(low + n * step, 9) for n in range(round((high - low) / step) + 1))

    def allows(self, value: Any) -> bool:
        low, high, _ = self.limits
        return type(value) in (int, type(low)) and low <= value <= high

    def nearest(self, argument: Any) -> float | None:
        if argument is None or isinstance(argument, str):
            return None
        return min(self.values, key=lambda value: abs(value - argument))


@dataclass(frozen=True)
class LogSlider:
    """Over round numbers. Its values are text, so that "auto" can be one."""

    label: str
    limits: tuple[float, float]
    default: str
    help: str
    kind: Callable[[float], Any] = float  # or int

    @property
    def values(self) -> tuple[str, ...]:
        numbers = [f"{each:g}" for each in round_between(*self.limits) if self.kind(each) == each]
        if self.default == AUTO:
            return (AUTO, *numbers)
        return tuple(sorted({self.default, *numbers}, key=float))

    def values_around(self, auto: float) -> tuple[str, ...]:
        """With "auto" in the place of the number that it stands for, not first."""
        numbers = numbers_of(self)
        place = sum(float(value) < auto or math.isclose(float(value), auto) for value in numbers)
        return (*numbers[:place], AUTO, *numbers[place:])

    def allows(self, value: Any) -> bool:
        return value in self.values

    def argument(self, value: str) -> Any:
        return None if value == AUTO else self.kind(float(value))

    def nearest(self, argument: float | None) -> str:
        if argument is None:
            return AUTO
        numbers = (value for value in numbers_of(self) if float(value) > 0)
        return min(numbers, key=lambda value: abs(math.log(float(value) / argument)))


@dataclass(frozen=True)
class Count(_Plain):
    """A logarithmic slider over round numbers of rows."""

    label: str
    limits: tuple[int, int]
    default: int
    help: str

    @property
    def values(self) -> tuple[int, ...]:
        low, high = self.limits
        counts = (m * 10**e // 10 for e in range(6) for m in (10, 15, 20, 25, 30, 40, 50, 60, 80))
        return tuple(count for count in counts if low <= count <= high)

    def allows(self, value: Any) -> bool:
        return type(value) is int and value in self.values


@dataclass(frozen=True)
class Word(_Plain):
    """A typed word. It can hold no dot or slash, so a visitor cannot name a module or a path."""

    label: str
    default: str
    help: str

    @property
    def values(self) -> tuple[str, ...]:
        return (self.default,)

    def allows(self, value: Any) -> bool:
        return isinstance(value, str) and re.fullmatch(r"[\w+-]{1,40}", value) is not None


@dataclass(frozen=True)
class Switch(_Plain):
    label: str
    default: bool
    help: str
    note: str  # stands under it

    @property
    def values(self) -> tuple[bool, ...]:
        return (False, True)

    def allows(self, value: Any) -> bool:
        return isinstance(value, bool)


Control = Choice | Slider | LogSlider | Count | Word | Switch


@dataclass(frozen=True)
class Setting:
    key: str  # in the URL and in a settings file, without the page's prefix
    control: Control
    argument: str = ""  # of the estimator or of the maker of the data, if it is not the key
    group: str = ""  # the fold of the sidebar that holds the control
    # While this is false the control is hidden, and the argument is not given.
    applies: Callable[[Values], bool] = lambda values: True
    # For an argument that depends on more than this control: from all values, and the problem.
    derive: Callable[[Values, Any], Any] | None = None
    # For a slider that can be "auto": what that stood for, from the estimator that was so fitted.
    auto: Callable[[Any], float | None] | None = None

    @property
    def name(self) -> str:
        return self.argument or self.key


def in_effect(settings: Iterable[Setting], values: Values) -> dict[str, Any]:
    """The values that matter. Runs that agree in them give the same result."""
    return {each.key: values[each.key] for each in settings if each.applies(values)}


def arguments(settings: Iterable[Setting], values: Values, problem: Any = None) -> dict[str, Any]:
    """Of two settings for one argument, the later wins while it applies."""
    return {
        each.name: (
            each.derive(values, problem) if each.derive else each.control.argument(values[each.key])
        )
        for each in settings
        if each.applies(values)
    }


def values_for(settings: Iterable[Setting], wanted: Mapping[str, Any]) -> dict[str, Any]:
    """The positions of the controls that come nearest to some arguments."""
    nearest = {
        each.key: each.control.nearest(wanted[each.name])
        for each in settings
        if each.name in wanted
    }
    return {key: value for key, value in nearest.items() if value is not None}


def defaults(settings: Iterable[Setting]) -> dict[str, Any]:
    return {each.key: each.control.default for each in settings}


def numbers_of(control: Control) -> list[Any]:
    return [value for value in control.values if value != AUTO]


def usual_span(control: Control) -> list[Any]:
    """Without the largest counts, since runs on the most rows are slow."""
    if isinstance(control, Count):
        return [value for value in control.values if value <= 5 * control.default]
    return numbers_of(control)


def spread(values: Sequence[Any], at_most: int) -> list[Any]:
    return [values[place] for place in evenly_spaced(len(values), at_most)]


def as_in_the_paper(difference: str) -> Setting:
    """The first setting of a method whose estimator has the class method `as_published`.

    `difference` is a line on how the estimator's defaults differ from the paper.
    """
    help = "Sets the controls below to the published algorithm. You can still change each of them."
    return Setting(PUBLISHED, Switch("As in the paper", False, help, difference))


# Of the published methods, which can each be run as their papers write them.
SOLVER = Choice(
    "Solver", SOLVERS, "fast",
    f"cvxpy solves each subproblem as written: slowly, on up to {CVXPY_MAX_ROWS} rows.",
)  # fmt: skip
