"""Each version of each stored format. tests/released opens the files that real releases wrote."""

import json
import pickle
from importlib import import_module

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from tests.samples import partial_labels
from wsl_core import M3PL, M3PLCV, PUOTMD
from wsl_core.baselines import PARTIAL_LABEL
from wsl_core.studies.experiments import results_file
from wsl_core.studies.experiments.protocols import PRIOR_GIVEN, PRIOR_UNKNOWN
from wsl_core.studies.experiments.records import Entry, Record
from wsl_core.ui.controls import settings_file


class OwnM3PL(M3PL):
    pass


@pytest.mark.parametrize(
    ("version", "page", "saved", "added"),
    [
        (1, "partial_labels", {"seed": 3}, {"method": "M3PL", "published": True}),
        (1, "positive_unlabelled", {"method": "PUOTMD"}, {"published": True}),
        (1, "partial_labels", {"method": "IPAL"}, {}),
        (2, "partial_labels", {"method": "M3PL"}, {}),
    ],
)
def test_settings_of_version_1_meant_the_papers_form(version, page, saved, added):
    file = {"format": "disambiguation-lab-settings", "version": version, "page": page}
    content = json.dumps(file | {"settings": saved}).encode()
    assert settings_file.loads(page, content) == saved | added


@pytest.mark.parametrize(
    ("revision", "names"),
    [
        ({}, ["IPAL unscaled", "M3PL as published", "EN"]),
        ({"revision": 2}, ["IPAL", "M3PL as published", "EN"]),
        ({"revision": 3}, ["IPAL", "M3PL", "EN"]),
    ],
)
def test_a_line_of_results_is_named_for_what_its_revision_meant(revision, names, tmp_path):
    file = results_file.ResultsFile(tmp_path, {"experiment": "any"}, {"glass": "digest"})
    for method in ("IPAL", "M3PL", "EN"):
        entry = Entry("glass", "family", "axis", 0.5, 0, method)
        file.add(Record(entry, {}, None))
    header, *lines = map(json.loads, file.path.read_text("utf-8").splitlines())
    assert [line.pop("revision") for line in lines] == [3, 3, 3]
    content = "\n".join(map(json.dumps, [header, *(line | revision for line in lines)]))
    assert [each.entry.method for each in results_file.loads(content.encode()).records] == names


def test_a_prior_that_was_given_is_not_read_as_an_estimate(tmp_path):
    file = results_file.ResultsFile(tmp_path, {"experiment": "pu"}, {"glass": "digest"})
    scores = {"test_accuracy": 0.9, "prior": 0.3, "true_prior": 0.3, "prior_error": 0.0}
    for family in (PRIOR_UNKNOWN, PRIOR_GIVEN):
        file.add(Record(Entry("glass", family, "prior", 0.3, 0, "EN"), scores))
    assert [each.scores for each in file.records()] == [scores, {"test_accuracy": 0.9}]


@pytest.mark.parametrize(
    ("kind", "argument"),
    [
        (M3PL, "standardise"),
        (OwnM3PL, "standardise"),
        (PUOTMD, "standardise"),
        (PARTIAL_LABEL["IPAL"], "unit_rows"),
    ],
)
def test_a_later_argument_is_off_in_a_pickle_that_lacks_it(kind, argument):
    model = kind(**{argument: True})
    assert pickle.loads(pickle.dumps(model)).get_params()[argument] is True
    delattr(model, argument)
    assert pickle.loads(pickle.dumps(model)).get_params()[argument] is False


@pytest.mark.filterwarnings("error:X has feature names")
def test_a_pickled_search_whose_winner_lacks_the_columns_names_predicts_without_a_warning():
    X, candidates, _ = partial_labels()
    X = pd.DataFrame(X, columns=list("abc"))
    search = M3PLCV(kernel="linear", random_state=0).fit(X, candidates)
    expected = search.predict(X)
    del search.best_estimator_.feature_names_in_
    assert np.array_equal(pickle.loads(pickle.dumps(search)).predict(X), expected)


def test_the_linear_kernel_of_a_resolver_that_was_fitted_to_words_keeps_its_scale():
    kernel = import_module("wsl_core.core.learners.kernels").LinearKernel(size=4.0)
    words = sparse.csr_matrix([[2.0, 0.0], [2.0, 4.0]])
    assert pickle.loads(pickle.dumps(kernel))(words, words).tolist() == [[1, 1], [1, 5]]
