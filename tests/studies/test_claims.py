import json

import numpy as np
import pytest
from scipy.io import savemat

from wsl_core.core.progress import unreported
from wsl_core.studies.experiments import results_file
from wsl_core.studies.experiments.claims import claims_table
from wsl_core.studies.experiments.protocols import AS_GIVEN, PartialLabelProtocol
from wsl_core.studies.experiments.records import Entry, Record, as_table

REAL = ("lost", "MSRCv2", "BirdSong")
OURS = "M3PL as published"
SCORES = {OURS: [0.8, 0.81, 0.83], "PL-SVM": [0.5, 0.52, 0.51], "PL-KNN": [0.9, 0.92, 0.93]}


def records(sets=REAL, scores=SCORES, measure="test_accuracy"):
    return [
        Record(Entry(data, AS_GIVEN, "", 0.0, repeat, method), {measure: value})
        for data in sets
        for method, values in scores.items()
        for repeat, value in enumerate(values)
    ]


def outcomes(records, experiment="partial-label", repeats=3):
    return claims_table(experiment, as_table(records), repeats).set_index("claim")["as published"]


def test_a_claim_can_hold_fail_or_go_unrun():
    found = outcomes(records())
    assert found["Real: M3PL beats PL-SVM"] == "holds: 3 of 3 (100%)"
    assert found["Real: M3PL beats PL-KNN"] == "fails: 0 of 3 (0%)"
    assert found["Real: M3PL is no worse than CLPL"] == "not run"


@pytest.mark.parametrize(
    "cut_short",
    [records(REAL[:2]), records()[1:], [Record(records()[0].entry, {}, "no luck"), *records()[1:]]],
    ids=["a set is missing", "a fold is missing", "a fit failed"],
)
def test_results_that_are_cut_short_prove_nothing(cut_short):
    found = outcomes(cut_short)
    assert found["Real: M3PL beats PL-SVM"] == "incomplete: true in 2 of the 2 run, of 3"
    assert not found.str.startswith(("holds", "fails")).any()


def test_the_claims_on_ages_read_their_own_measure():
    scores = {OURS: SCORES[OURS], "CLPL": SCORES["PL-KNN"]}
    found = outcomes(records(["FG-NET"], scores, "test_within_three_years"))
    assert found["FG-NET, within three years: M3PL loses to CLPL"].startswith("holds")
    assert found["FG-NET, exact age: M3PL is no worse than CLPL"] == "not run"


@pytest.mark.parametrize(("years_off", "near"), [(2, 1.0), (3, 0.0)])
def test_an_age_is_near_if_less_than_three_years_off(years_off, near, tmp_path):
    ages, path = np.arange(240) % 12, tmp_path / "FG-NET.mat"
    listed = np.where(ages < 6, ages + years_off, ages - years_off)
    truth, candidates = np.eye(12)[ages], np.eye(12)[listed]
    candidates[0, 11] = 1
    savemat(path, {"data": truth, "target": truth.T, "partial_target": candidates.T})
    protocol = PartialLabelProtocol(5, None, 0, (("FG-NET", path),))
    scores = protocol.work(Entry("FG-NET", AS_GIVEN, "", 0.0, 0, "PL-KNN"), unreported)
    assert (scores["test_accuracy"], scores["test_within_three_years"]) == (0, near)


@pytest.mark.parametrize("experiment", ["partial-label", "pu"])
def test_our_runs_decide_every_claim_as_the_manual_says(experiment, request):
    ours = results_file.loads((results_file.OURS / f"{experiment}.jsonl.gz").read_bytes())
    manual = (request.config.rootpath / "docs" / "experiments.md").read_text("utf-8")
    for claim, outcome in outcomes(ours.records, experiment, ours.settings["repeats"]).items():
        assert outcome.startswith(("holds", "fails")) and f"| {claim} | {outcome} |" in manual


def test_an_earlier_line_of_ipal_is_not_taken_for_the_form_that_chooses(tmp_path):
    file = results_file.ResultsFile(tmp_path, {"experiment": "partial-label"}, {"lost": ""})
    entry = Entry("lost", AS_GIVEN, "", 0.0, 0, "IPAL")
    earlier = entry._asdict() | {"scores": {"test_accuracy": 0.6}, "failure": None, "digest": ""}
    file.path.write_text(file.path.read_text() + json.dumps(earlier) + "\n")
    file.add(Record(entry, {"test_accuracy": 0.7}))
    found = {each.entry.method: each.scores["test_accuracy"] for each in file.records()}
    assert found == {"IPAL unscaled": 0.6, "IPAL": 0.7}
