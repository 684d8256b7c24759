import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from scipy.stats import ttest_rel

from tests.samples import ignoring_fit_warnings, seeds
from wsl_core import M3PL, make_partial_labels
from wsl_core.core.progress import unreported
from wsl_core.export.table_text import as_csv, as_latex
from wsl_core.runs.unseen import held_out
from wsl_core.studies.experiments import protocols
from wsl_core.studies.experiments.records import Entry, Record, as_study, as_table
from wsl_core.studies.significance import holm
from wsl_core.studies.trust import trust

pytestmark = ignoring_fit_warnings


def trials(method, values, data="glass", measure="test_accuracy"):
    return [
        Record(Entry(data, "r = 1", "p", 0.5, repeat, method), {measure: value})
        for repeat, value in enumerate(values)
    ]


@given(seeds)
def test_a_verdict_is_the_paired_t_tests_in_any_order_of_arrival(seed):
    rng = np.random.default_rng(seed)
    theirs = rng.random(6)
    ours = theirs + rng.normal(rng.normal(0, 0.02), 0.02, 6)
    records = trials("ours", ours) + trials("theirs", theirs)
    table = as_table(records[place] for place in rng.permutation(12))
    test = ttest_rel(ours, theirs)
    found = as_study(table).tests(ours="ours")
    expected = "tie" if test.pvalue >= 0.05 else "win" if test.statistic > 0 else "loss"
    assert (found["p"][0], found["verdict"][0]) == (pytest.approx(test.pvalue), expected)


def test_a_smaller_error_wins_and_equal_results_tie():
    errors = {"a": [0.1, 0.12, 0.11], "b": [0.3, 0.31, 0.33], "c": [0.1, 0.12, 0.11]}
    table = as_table(r for m, e in errors.items() for r in trials(m, e, measure="prior_error"))
    counts = as_study(table).wins("prior_error", "a", corrected=False).to_numpy().tolist()
    assert counts == [["b", 1, 0, 0], ["c", 0, 1, 0]]


def test_repeats_that_all_come_out_alike_prove_nothing():
    table = as_table(trials("a", [0.9] * 3) + trials("b", [0.8] * 3))
    assert as_study(table).tests()["verdict"].tolist() == ["tie"]


@given(seeds)
def test_the_correction_rejects_what_holms_steps_reject(seed):
    p = np.random.default_rng(seed).random(8) ** 4
    rejected = set()
    for place in np.argsort(p):
        if p[place] * (8 - len(rejected)) >= 0.05:
            break
        rejected.add(place)
    assert set(np.flatnonzero(holm(p) < 0.05)) == rejected


def test_ranks_are_averaged_over_the_sets_and_a_wide_table_is_folded():
    means = {"a": [0.9, 0.9, 0.5, 0.9, 0.9], "b": [0.8, 0.9, 0.6, 0.1, 0.1]}
    records = [r for m in means for n in range(5) for r in trials(m, means[m][n:][:1], f"set_{n}")]
    study = as_study(as_table(records))
    assert study.ranks().to_dict() == {"a": 1.3, "b": 1.7}
    rows = [line for line in study.to_latex().splitlines() if line.startswith("a &")]
    assert rows == [r"a & 0.900 & 0.900 & 0.500 \\", r"a & 0.900 & 0.900 & 1.30 \\"]


def test_the_table_gives_means_and_marks_failures():
    failed = Record(Entry("glass", "r = 1", "p", 0.5, 0, "b"), {}, "no luck")
    shown = as_study(as_table([*trials("a", [0.5, 0.7, 0.9]), failed])).table()
    assert shown["p = 0.5"].tolist() == ["0.700 ± 0.200", "failed"]


def test_text_stays_text_in_csv_and_latex():
    table = pd.DataFrame({"data": ["=A1", r"\input{x} 5% a_b"], "mean": ["1 ± 2", "3"]})
    assert as_csv(table).decode("utf-8-sig").splitlines()[1] == "'=A1,1 ± 2"
    assert r"\textbackslash{}input\{x\} 5\% a\_b & 3 \\" in as_latex(table).splitlines()


def test_the_controlled_protocol_has_the_papers_cases_and_folds():
    protocol = protocols.PartialLabelProtocol(repeats=10, rows=None, seed=0)
    entries = [entry for data in protocols.CONTROLLED_SETS for entry in protocol.entries(data)]
    assert len({entry[:4] for entry in entries}) == 168
    folds = [protocol.problem(Entry("ecoli", "r = 3", "p", 0.7, k, "")) for k in range(10)]
    assert sum(len(fold.X_test) for fold in folds) == 336
    assert set(np.bincount(np.concatenate([fold.split.rows for fold in folds]))) == {9}
    listed = folds[0].candidates.sum(axis=1)
    assert set(listed) == {1, 4} and np.mean(listed == 4) == pytest.approx(0.7, abs=0.05)


@pytest.mark.parametrize("prior", protocols.PRIORS)
def test_the_pu_protocol_keeps_the_prior(prior):
    case = Entry("diabetes", protocols.PRIOR_UNKNOWN, "prior", prior, 0, "")
    problem = protocols.PUProtocol(repeats=10, rows=None, seed=0).problem(case)
    assert [problem.true_prior, problem.y_test.mean()] == pytest.approx([prior] * 2, abs=0.01)


def test_a_label_free_score_does_not_see_the_truth():
    problem, model = make_partial_labels("blobs", classes=3, rows=150), M3PL(random_state=0)
    before = held_out(lambda: model, problem, 0, unreported).scores
    problem.split.truth.flags.writeable = True
    problem.split.truth[:] = 0
    assert held_out(lambda: model, problem, 0, unreported).scores == before


def test_a_sweep_says_how_its_score_fares_against_the_truth():
    table = pd.DataFrame(
        {"c": [1, 2, 3] * 2, "score": [1, 9, 5, 1, 7, 5], "truth": [0.1, 0.6, 0.9, 0.1, 0.8, 0.9]}
    )
    pick, *figures = trust(table.assign(repeat=[0, 0, 0, 1, 1, 1]), ["c"], [], "score", "truth")
    assert pick == (2,) and figures == pytest.approx([0.7, 0.9, 0.5])


def test_a_sweep_favours_no_setting_for_having_run_on_easier_data():
    table = pd.DataFrame({"c": [1, 2, 1], "p": [0, 0, 1], "repeat": 0, "score": [5, 6, 9]})
    assert trust(table, ["c"], ["p"], "score", None).pick == (2,)
    assert trust(table[1:], ["c"], ["p"], "score", None) is None


def test_latex_spells_greek_and_makes_room_for_long_names():
    sets = dict.fromkeys("abcde", "0.500 ± 0.010")
    text = as_latex(pd.DataFrame([{"method": "ours, without the annealing, λ = 1"} | sets]))
    assert text.isascii() and r"$\lambda$" in text and "{lrrr}" in text
