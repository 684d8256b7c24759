"""Which problems a user's own method is offered for, and under which name."""

import sys
from dataclasses import dataclass

import pytest

from tests.outsiders import Averages
from wsl_core import registry
from wsl_core.cli.methods import find, request
from wsl_core.pu.problem import PUProblem


@dataclass
class ForMarks(Averages):
    problem = "positive and unlabelled"
    steps: int = 100


@pytest.fixture(autouse=True)
def fresh_registry(monkeypatch):
    monkeypatch.setattr(registry, "_METHODS", {k: list(v) for k, v in registry._METHODS.items()})
    monkeypatch.setattr(registry, "requested", {})


def test_a_class_has_the_problem_that_it_names_once_whatever_its_base_has():
    for spec in ("tests.outsiders:Averages", f"{__name__}:ForMarks", f"{__name__}:ForMarks"):
        request(spec)
    assert registry.requested["ForMarks"] == [PUProblem]


def test_a_misspelt_problem_is_refused():
    with pytest.raises(ValueError, match=r"Mine.problem must be one of 'partial labels', .*'pu'"):
        registry.problems_of(type("Mine", (), {"problem": "pu"}))


def test_a_parameter_called_steps_is_only_a_parameter():
    method = find(f"{__name__}:ForMarks")[PUProblem]
    assert [each.name for each in method.settings] == ["steps"] and not method.takes_answers


def test_a_dataclass_is_not_described_by_its_signature():
    assert find(f"{__name__}:ForMarks")[PUProblem].about.startswith("Your own, from")


def test_a_syntax_error_is_placed_in_the_users_file_alone(tmp_path, monkeypatch):
    (tmp_path / "misspelt.py").write_text("\ndef fit(:\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(ValueError, match=r"SyntaxError: .*\(misspelt.py, line 2\)\.$"):
        find("misspelt:Mine")


def test_no_class_takes_the_name_of_one_of_ours(monkeypatch):
    names = {name for kind in registry._METHODS for name in registry.methods(kind)}
    for name in names:
        mine = type(name, (Averages,), {})
        monkeypatch.setattr(sys.modules[__name__], "Mine", mine, raising=False)
        with pytest.raises(ValueError, match="already a method called"):
            request(f"{__name__}:Mine")
