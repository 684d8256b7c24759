"""Remedies are tried before they are offered, and any run gets a second opinion."""

from dataclasses import replace

import pytest

from tests.samples import ignoring_fit_warnings
from tests.ui.app import SETUPS
from wsl_core.core.progress import unreported
from wsl_core.runs.finding import Finding, Remedy
from wsl_core.runs.problem import Problem
from wsl_core.runtime.cache import Cache
from wsl_core.studies.checking import Checker
from wsl_core.ui.solver_page.findings import effect_in_words

pytestmark = ignoring_fit_warnings


@pytest.mark.parametrize(
    "values", [{"sinkhorn_max_iter": 2}, {"eta": "1"}, {"labelled": 5}], ids=str
)
def test_an_offered_remedy_clears_its_finding_and_does_no_harm(values):
    checker, setup = Checker(Cache(), unreported), SETUPS["pu"](values | {"unlabelled": 200})
    before = checker.examined(setup)
    tried = {each.name: checker.working_remedy(setup, each) for each in before.own_findings}
    assert tried
    for name in filter(tried.get, tried):
        after = checker.examined(setup.changed(tried[name].remedy.changes))
        then, now = (each.against_the_truth["test_accuracy"] for each in (before, after))
        assert name not in [each.name for each in after.own_findings] and now >= then - 0.02


def test_a_remedy_that_lowers_the_score_is_passed_over():
    remedies = Remedy("worse", {"C_max": 0.001, "gamma": 1e-5}), Remedy("better", {"gamma": None})
    finding = Finding("made up", "", "", "", "", remedies)
    setup = SETUPS["pl"]({"data": "rings", "classes": 3, "r": 1, "rows": 300, "gamma": "0.05"})
    tried = Checker(Cache(), unreported).working_remedy(setup, finding)
    assert tried.remedy.label == "better"
    assert tried.after["covering_rate"] > tried.before["covering_rate"]


def test_a_score_that_a_remedy_does_not_move_is_said_to_stay():
    said = effect_in_words({"marks_auc": 0.8421, "lee_liu": 1}, {"marks_auc": 0.8424, "lee_liu": 2})
    assert "marks stays at 0.842 and the Lee–Liu score rises from 1.000 to 2.000" in said


def test_a_mild_finding_stands_if_the_run_is_the_worse_for_it():
    checker, setup = Checker(Cache(), unreported), SETUPS["pu"]({"data": "moons"})
    harmed, unharmed = (
        checker.examined(setup.changed(each)) for each in ({"eta": "0.3"}, {"sinkhorn_max_iter": 5})
    )
    accuracies = [each.against_the_truth["test_accuracy"] for each in (harmed, unharmed)]
    assert accuracies[0] < accuracies[1] - 0.05
    opinion = checker.opinion(setup)
    assert "hangs-on-sigma" in [each.name for each in harmed.findings(opinion)]
    assert unharmed.own_findings and not unharmed.findings(opinion)


def test_a_method_without_checks_gets_an_opinion_that_needs_no_truth():
    setup = SETUPS["pl"]({"method": "PL-SVM", "data": "rings", "classes": 2, "rows": 200})
    problem, cache = setup.data.build(), Cache()
    blind = replace(problem.split, truth=None, X_test=None, test_truth=None)
    cache.about(setup.data).put(Problem, (), replace(problem, split=blind))
    checker = Checker(Cache(), unreported)
    objection = checker.objection(setup)
    assert objection is not None and objection == Checker(cache, unreported).objection(setup)
    assert checker.objection(setup.changed({"method": "M3PL"})) is None


@pytest.mark.parametrize("published", [False, True])
def test_no_remedy_raises_a_worse_finding(published):
    values = {"data": "bank", "kernel_width": "0.1", "published": published}
    checker, setup = Checker(Cache(), unreported), SETUPS["pu"](values)
    one_class = {"kernel_width": 100, "alpha_labelled": 1000, "alpha_unlabelled": 0.001}
    remedies = Remedy("less trust", {"alpha_unlabelled": 0.03}), Remedy("one class", one_class)
    for remedy in remedies:
        after = checker.examined(setup.changed(setup.values_for(remedy.changes)))
        if "one-class" in [each.name for each in after.own_findings]:
            assert not checker.working_remedy(setup, Finding("made up", "", "", "", "", (remedy,)))
    assert "one-class" in [each.name for each in after.own_findings]


@pytest.mark.parametrize("published", [False, True])
def test_a_dip_within_the_noise_does_not_veto_a_cure(published):
    values = {"kernel_width": "0.001", "published": published}
    checker, setup = Checker(Cache(), unreported), SETUPS["pu"](values)
    findings = checker.examined(setup).findings(checker.opinion(setup))
    assert findings
    for finding in findings:
        cured = checker.examined(
            setup.changed(checker.working_remedy(setup, finding).remedy.changes)
        )
        assert cured.against_the_truth["test_accuracy"] > 0.95
    said = effect_in_words({"marks_auc": 0.754}, {"marks_auc": 0.75})
    assert "dips from 0.754 to 0.750 (within the noise)" in said


@pytest.mark.parametrize("published", [False, True])
def test_a_finding_and_its_remedy_give_the_same_figure(published):
    values = {"data": "ecoli", "c_max": "100", "published": published}
    checker, setup = Checker(Cache(), unreported), SETUPS["pl"](values)
    found = {each.name: each for each in checker.examined(setup).own_findings}
    tried = checker.working_remedy(setup, found["large-C"])
    assert f"for {tried.before['covering_rate']:.0%} of rows held out" in found["large-C"].evidence
    assert tried.after["covering_rate"] > tried.before["covering_rate"] + 0.02


@pytest.mark.parametrize(("prior", "limit"), [(0.1, "at least"), (0.9, "at most")])
def test_an_upper_limit_of_the_prior_says_what_it_rests_on(prior, limit):
    setup = SETUPS["pu"]({"prior": "given", "given_prior": prior, "unlabelled": 200})
    said = Checker(Cache(), unreported).objection(setup).evidence
    assert f"the resolver finds {limit}" in said
    assert ("made at random" in said) == (limit == "at most")
