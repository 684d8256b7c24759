"""What the two papers claim, beside what a table of trials shows."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import pandas as pd

from wsl_core.runs.method import AS_PUBLISHED
from wsl_core.studies.experiments.protocols import (
    AGES,
    CONTROLLED_SETS,
    GAUSSIANS,
    NEAR_AGE,
    PRIOR_GIVEN,
    PRIOR_UNKNOWN,
    PROTOCOLS,
    PU_SETS,
)
from wsl_core.studies.experiments.records import CASE
from wsl_core.studies.significance import paired_test, verdicts

_WINS_OR_TIES = {
    "M3PL": {"PL-SVM": 77.9, "PL-KNN": 79.8, "CLPL": 85.1, "LSB-CMM": 61.3}
    | {"MSVM": 39.8, "MSVM kernel": 22.6},
    "M3PL kernel": {"PL-SVM": 74.4, "PL-SVM kernel": 85.7, "PL-KNN": 65.4, "CLPL": 81.5}
    | {"LSB-CMM": 82.1},
}
_REAL = ("lost", "MSRCv2", "BirdSong")
_PAPERS_PEERS = ("PL-SVM", "PL-KNN", "CLPL", "LSB-CMM")
_ESTIMATING, _GIVEN = ("EN", "PE"), ("WLR", "uPU", "nnPU", "PUSB", "LDCE", "PULD")
_ALL, _MOST = 1.0, 0.501
_MAY_TIE, _MUST_WIN, _MUST_LOSE = ("win", "tie"), ("win",), ("loss",)
_VARIANTS = {"partial-label": ["M3PLCV"], "pu": ["PUOTMD tuned", "PUOTMD printed cost", "PUOTMDCV"]}

# From a table and the name of our method: for each case, whether the claim is true there.
Check = Callable[[pd.DataFrame, str], pd.Series]


class Claim(NamedTuple):
    text: str
    sets: Sequence[str]
    check: Check
    share: float  # of the cases in which it must be true
    published: str  # the method that it is made for


def claims_table(
    experiment: str, table: pd.DataFrame, repeats: int, only: str | None = None
) -> pd.DataFrame:
    """A row for each claim, and a column for the published method and for each variant.

    A case counts only where the methods have all their `repeats`, and a claim is judged only once
    all its cases count. With `only`, each claim about that set is judged on that set alone.
    """
    claims = _pu_claims() if experiment == "pu" else _partial_label_claims()
    scored = table[table["failure"].isna() & table["repeat"].between(0, repeats - 1)]
    whole = scored[scored.groupby([*CASE, "method"])["repeat"].transform("nunique") == repeats]
    protocol, variants, rows = PROTOCOLS[experiment], _VARIANTS[experiment], []
    for claim in claims:
        if not (sets := [name for name in claim.sets if only in (None, name)]):
            continue
        trials = whole[whole["data"].isin(sets)]
        n_cases = sum(map(protocol.n_cases, sets))
        methods = [claim.published + AS_PUBLISHED, *variants]
        checked = (claim.check(trials, method) for method in methods)
        rows.append([claim.text, *(_outcome(each, claim.share, n_cases) for each in checked)])
    return pd.DataFrame(rows, columns=["claim", "as published", *variants])


def _outcome(is_true: pd.Series, share: float, n_cases: int) -> str:
    if is_true.empty:
        return "not run"
    if len(is_true) < n_cases:
        return f"incomplete: true in {is_true.sum()} of the {len(is_true)} run, of {n_cases}"
    word = "holds" if is_true.mean() >= share else "fails"
    return f"{word}: {is_true.sum()} of {len(is_true)} ({100 * is_true.mean():.3g}%)"


def _partial_label_claims() -> Iterator[Claim]:
    for ours, shares in _WINS_OR_TIES.items():
        for theirs, percent in shares.items():
            text = f"UCI: {ours} beats or ties {theirs} in {percent}% of the cases"
            yield Claim(text, CONTROLLED_SETS, _tested(theirs, _MAY_TIE), percent / 100, ours)
    text = "UCI: M3PL kernel beats MSVM in 12.5%"
    yield Claim(text, CONTROLLED_SETS, _tested("MSVM", _MUST_WIN), 0.125, "M3PL kernel")
    for theirs in ("PL-SVM", "PL-KNN"):
        yield Claim(f"Real: M3PL beats {theirs}", _REAL, _tested(theirs, _MUST_WIN), _ALL, "M3PL")
    for theirs in ("CLPL", "LSB-CMM"):
        text = f"Real: M3PL is no worse than {theirs}"
        yield Claim(text, _REAL, _tested(theirs, _MAY_TIE), _ALL, "M3PL")
    text = "MSRCv2, BirdSong: M3PL kernel beats PL-SVM kernel"
    yield Claim(text, _REAL[1:], _tested("PL-SVM kernel", _MUST_WIN), _ALL, "M3PL kernel")
    text = "MSRCv2, BirdSong: M3PL has the best training accuracy"
    yield Claim(text, _REAL[1:], _best(None, "training_accuracy", _PAPERS_PEERS), _ALL, "M3PL")
    yield from _age_claims()


def _age_claims() -> Iterator[Claim]:
    words = {_MAY_TIE: "is no worse than", _MUST_WIN: "beats", _MUST_LOSE: "loses to"}
    tied = dict.fromkeys(["PL-SVM", "MSVM", "MSVM kernel"], _MAY_TIE)
    for name, measure, against_clpl in [
        ("exact age", "test_accuracy", _MAY_TIE),
        ("within three years", NEAR_AGE, _MUST_LOSE),
    ]:
        for theirs, wanted in (tied | {"PL-KNN": _MUST_WIN, "CLPL": against_clpl}).items():
            text = f"{AGES}, {name}: M3PL {words[wanted]} {theirs}"
            yield Claim(text, [AGES], _tested(theirs, wanted, measure), _ALL, "M3PL")


def _pu_claims() -> Iterator[Claim]:
    three = ("banknote", "spambase", "musk")
    rest = [name for name in PU_SETS if name not in three]
    claims = [
        ("Gaussians, prior unknown: the best accuracy at every prior",
         [GAUSSIANS], _best(PRIOR_UNKNOWN, "test_accuracy", _ESTIMATING), _ALL),
        ("Gaussians: the best estimate of the prior",
         [GAUSSIANS], _best(PRIOR_UNKNOWN, "prior_error", _ESTIMATING), _ALL),
        *((f"Real: a better prior than {theirs} in most cases",
           PU_SETS, _best(PRIOR_UNKNOWN, "prior_error", [theirs]), _MOST)
          for theirs in _ESTIMATING),
        ("Real: EN overestimates the prior", PU_SETS, _overestimates, _MOST),
        ("banknote, spambase, musk, prior given: the best accuracy at every prior",
         three, _best(PRIOR_GIVEN, "test_accuracy", _GIVEN), _ALL),
        ("The other sets, prior given: the best accuracy in most cases",
         rest, _best(PRIOR_GIVEN, "test_accuracy", _GIVEN), _MOST),
    ]  # fmt: skip
    return (Claim(*claim, "PUOTMD") for claim in claims)


def _tested(theirs: str, wanted: Sequence[str], measure: str = "test_accuracy") -> Check:
    def check(table: pd.DataFrame, ours: str) -> pd.Series:
        mine, other = (
            table[table["method"] == name].set_index([*CASE, "repeat"])[measure]
            for name in (ours, theirs)
        )
        test = paired_test(mine, other, CASE)
        return verdicts(test["gain"], test["p"]).isin(wanted)

    return check


def _best(family: str | None, measure: str, rivals: Sequence[str]) -> Check:
    """By the mean over the repeats, as the papers' tables mark it."""

    def check(table: pd.DataFrame, ours: str) -> pd.Series:
        trials = table if family is None else table[table["family"] == family]
        means = trials.pivot_table(measure, CASE, "method").reindex(columns=[ours, *rivals])
        merit = means.dropna() * (-1 if measure == "prior_error" else 1)
        return merit[ours] >= merit[list(rivals)].max(axis=1)

    return check


def _overestimates(table: pd.DataFrame, ours: str) -> pd.Series:
    trials = table[table["method"] == "EN"]
    means = trials.groupby(CASE)[["prior", "true_prior"]].mean().dropna()
    return means["prior"] > means["true_prior"]
