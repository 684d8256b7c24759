"""What every learner offers."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from wsl_core.core.arrays import Floats, Rows


class SharedModel(Protocol):
    """The part of a learner that new rows need, and that several of its fits can share."""

    def scores(self, X: Rows, states: Sequence[Any]) -> Floats:
        """(states, rows, classes), for the states of several fits at once."""


class Fit(NamedTuple):
    held_out: Floats  # (rows, classes): each training row's scores, by a model that never saw it
    model: SharedModel
    state: Any


class Learner(Protocol):
    """Is made for some rows, their weights and their groups, which are held out whole.

    A row of weight 0 is scored, but teaches nothing.
    """

    gives_probabilities: bool
    is_random: bool  # whether `fit` draws numbers, and so must wait its turn

    def fit(self, targets: Floats, effort: float) -> Fit:
        """`targets` is (rows, classes), and each of its rows adds up to 1.

        Some learners first build something around the targets, such as trees. `effort` is how much
        to build anew: 1 is the full amount, and 0 keeps what there is.
        """
