"""The algorithm, this step's formula, and why a row has its label.

In lines, workings and terms, TeX stands between dollar signs. No user's text enters them.
"""

import html
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from latex2mathml.converter import convert

from wsl_core.core.arrays import Ints
from wsl_core.scenes.player.layers import Layer, Moving


class Working(NamedTuple):
    """One frame's."""

    line: int
    formula: str
    values: str


@dataclass(frozen=True, eq=False)
class Costs(Layer):
    """Row i has the entries of `classes` and `margins` from `starts[i]` up to `starts[i + 1]`."""

    starts: Ints
    classes: Ints
    margins: Moving
    if_dearer: Sequence[str]  # at each frame, why a row may not have its cheapest candidate


@dataclass(frozen=True, eq=False)
class Masses(Layer):
    """Each row's largest `shares`, and the numbers of the rows that get them. NaN if labelled."""

    shares: Moving
    targets: Moving
    sigma: float
    rule: Sequence[str]  # at each frame, what decides the label, or "" while σ does


@dataclass(frozen=True, eq=False)
class Maths:
    lines: Sequence[str]  # leading spaces indent
    workings: Sequence[Working]
    reasons: Costs | Masses | None = None
    terms: Sequence[str] = ()  # a sentence for each symbol

    def typeset(self) -> "Maths":
        """With HTML and MathML in place of text and TeX."""
        return replace(
            self,
            lines=[_markup(line) for line in self.lines],
            workings=[Working(line, *map(_markup, texts)) for line, *texts in self.workings],
            terms=[_markup(term) for term in self.terms],
        )


def _markup(text: str) -> str:
    parts = text.split("$")
    return "".join(_mathml(part) if n % 2 else html.escape(part) for n, part in enumerate(parts))


_mathml = lru_cache(maxsize=256)(convert)
