"""The scores of many fits, and what is read from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pandas as pd

from wsl_core.core import validation
from wsl_core.export.table_text import as_latex
from wsl_core.setups.setup import in_words
from wsl_core.studies import significance
from wsl_core.studies.measures import LOWER_IS_BETTER, MEASURES

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

Axes = Mapping[str, Sequence[Any]]  # by its column in the scores, the values of a varied setting

_USUAL = ("test_accuracy", "covering_rate", "lee_liu", "training_accuracy")


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """From `compare` and `sweep`.

    `scores` has a line for each fit: its `method`, `data`, varied settings and `repeat`, a column
    for each measure, and the reason for any `failure`. Every method below takes the name of a
    measure. The default is "test_accuracy", or without a truth a score that needs none.
    """

    scores: pd.DataFrame
    axes: Axes = field(default_factory=dict)
    of_data: Sequence[str] = ()  # the axes that change the data, and not the method

    @property
    def of_methods(self) -> list[str]:
        return [axis for axis in self.axes if axis not in self.of_data]

    @property
    def measures(self) -> list[str]:
        """Those that were taken of some fit."""
        return [n for n in MEASURES if n in self.scores and self.scores[n].notna().any()]

    @cached_property
    def contenders(self) -> pd.Series:
        """For each fit, its method with that method's varied settings."""
        return self._named("method", self.of_methods)

    @cached_property
    def cases(self) -> pd.Series:
        """For each fit, its data with the data's varied settings."""
        return self._named("data", self.of_data)

    def summary(self, measure: str | None = None) -> pd.DataFrame:
        """A line for each method on each set: the mean, the deviation and the number of fits."""
        keys = ["method", "data", *self.axes]
        groups = self.scores.groupby(keys, sort=False, dropna=False)
        summary = groups[self.chosen(measure)].agg(["mean", "std", "count"])
        return summary.assign(failed=groups["failure"].count()).reset_index()

    def ranks(self, measure: str | None = None) -> pd.Series:
        """Each method's average rank, from 1 for the best, over the sets that all have run on.

        One whose every fit failed on a set comes last there.
        """
        means = self._grouped(measure).mean().unstack(sort=False).dropna(how="all", axis=1)
        failed = self.scores["failure"].notna().groupby([self.contenders, self.cases]).all()
        has_failed = failed.unstack(fill_value=False).reindex_like(means)
        takes_part = means.notna().any(axis=1) | has_failed.all(axis=1)
        has_run = (means.notna() | has_failed)[takes_part]
        means = means.loc[takes_part, has_run.all()].round(12)
        ranks = means.rank(ascending=self.chosen(measure) in LOWER_IS_BETTER, na_option="bottom")
        return ranks.mean(axis=1).rename("average rank").sort_values(kind="stable")

    def tests(
        self, measure: str | None = None, ours: str | None = None, corrected: bool = True
    ) -> pd.DataFrame:
        """Paired t-tests of `ours`, by default the first method, against each other on each set.

        The verdicts go by p-values that are `corrected` for the number of tests, by Holm's method.
        """
        keys = pd.MultiIndex.from_arrays([self.contenders, self.cases, self.scores["repeat"]])
        scores, names = self.scores[self.chosen(measure)].set_axis(keys), self.contenders.unique()
        validation.check_choice("ours", ours := ours or names[0], list(names))
        if not (rivals := [name for name in names if name != ours]):
            raise ValueError("A test needs two methods, or two settings of one.")
        against = [
            significance.paired_test(scores.xs(ours), scores.xs(n), ["data"]) for n in rivals
        ]
        tests = pd.concat(against, keys=rivals, names=["against"]).reset_index()
        if corrected:
            tests["corrected_p"] = significance.holm(tests["p"].to_numpy())
        p = tests["corrected_p" if corrected else "p"]
        return tests.assign(verdict=significance.verdicts(tests["gain"], p))

    def wins(
        self, measure: str | None = None, ours: str | None = None, corrected: bool = True
    ) -> pd.DataFrame:
        """The verdicts of `tests`, counted for each rival."""
        tests = self.tests(measure, ours, corrected)
        names = {"win": "wins", "tie": "ties", "loss": "losses"}
        counts = {plural: tests["verdict"] == verdict for verdict, plural in names.items()}
        totals = pd.DataFrame(counts).groupby(tests["against"], sort=False).sum()
        return totals.rename_axis(f"{ours or self.contenders.iloc[0]} against").reset_index()

    def table(self, measure: str | None = None) -> pd.DataFrame:
        """Methods by sets, as "mean ± deviation", with the average rank if there are several."""
        failures = self.scores["failure"].groupby([self.contenders, self.cases], sort=False).count()
        figures = self._grouped(measure).agg(["mean", "std"]).assign(failed=failures)
        cells = pd.Series([_cell(*each) for each in figures.to_numpy()], figures.index)
        table = cells.unstack(fill_value="–").loc[self.contenders.unique(), self.cases.unique()]
        if min(table.shape) > 1:
            ranks = self.ranks(measure).dropna().map("{:.2f}".format)
            table["average rank"] = ranks.reindex(table.index, fill_value="–")
        return table.rename_axis(columns=None).reset_index()

    def to_latex(self, measure: str | None = None) -> str:
        """`table` as a tabular that needs no package. Many sets go in blocks, to fit a page."""
        return as_latex(self.table(measure))

    def plot(self, measure: str | None = None) -> "Figure":
        """Means and deviations: by the set, along one varied setting, or as a map of two."""
        from wsl_core.studies.figures import figure_of  # Plotly is slow to import

        return figure_of(self, self.chosen(measure))

    def __repr__(self) -> str:
        if not self.measures:
            return "<Study with no scores>"
        return f"{MEASURES[self.chosen(None)]}:\n{self.table().to_string(index=False)}"

    def chosen(self, measure: str | None) -> str:
        if not (taken := self.measures):
            reasons = self.scores["failure"].dropna().unique()
            raise ValueError(" ".join(["No fit gave a score.", *reasons[:3]]))
        measure = measure or next(name for name in (*_USUAL, *taken) if name in taken)
        validation.check_choice("measure", measure, taken)
        return measure

    def _grouped(self, measure: str | None) -> Any:
        return self.scores[self.chosen(measure)].groupby([self.contenders, self.cases], sort=False)

    def _named(self, by: str, axes: Sequence[str]) -> pd.Series:
        """Where settings vary, the name that all fits share is left out."""
        scores = self.scores
        parts = [[f"{axis} = {in_words(value)}" for value in scores[axis]] for axis in axes]
        if not parts or scores[by].nunique() > 1:
            parts.insert(0, scores[by].tolist())
        return pd.Series(map(", ".join, zip(*parts, strict=True)), scores.index, object, by)


def failures(scores: pd.DataFrame) -> list[str]:
    """A sentence for each method and reason."""
    counts = scores.groupby(["method", "failure"]).size()
    return [f"{name} failed in {n:,} of its fits: {why}" for (name, why), n in counts.items()]


def _cell(mean: float, deviation: float, n_failed: float) -> str:
    if pd.isna(mean):
        return "failed" if n_failed else "–"
    spread = "" if pd.isna(deviation) else f" ± {deviation:.3f}"
    return f"{mean:.3f}{spread}" + (f" ({n_failed:.0f} failed)" if n_failed else "")
