"""How well a score that needs no truth chooses among the settings of a sweep."""

from typing import Any, NamedTuple

import pandas as pd


class Trust(NamedTuple):
    """How a label-free score fares as a guide."""

    pick: tuple[Any, ...]  # the settings that it favours
    at_pick: float | None  # the true accuracy there
    best: float | None
    correlation: float | None  # Spearman's, over the settings


def trust(
    table: pd.DataFrame, keys: list[str], of_data: list[str], score: str, truth: str | None
) -> Trust | None:
    """In choosing the method's settings, `keys`. None until they have all run on the same data.

    Scores on different data cannot be compared, so only data on which all have run counts.
    """
    runs = table.dropna(subset=score)
    same_data = runs.groupby([*of_data, "repeat"])[score]
    runs = runs[same_data.transform("size") == runs.groupby(keys).ngroups]
    if runs.empty:
        return None
    means = runs.groupby(keys, sort=False).mean(numeric_only=True)
    place = means[score].idxmax()
    pick = place if len(keys) > 1 else (place,)
    if truth is None:
        return Trust(pick, None, None, None)
    both = means[[score, truth]].dropna()
    is_ranked = len(both) > 2 and both.nunique().min() > 1
    correlation = both[score].corr(both[truth], method="spearman") if is_ranked else None
    return Trust(pick, means[truth][place], means[truth].max(), correlation)
