import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

from wsl_core.baselines import PARTIAL_LABEL
from wsl_core.cli import main
from wsl_core.partial_label.problem import PartialLabelProblem
from wsl_core.pu.problem import PUProblem
from wsl_core.registry import contenders
from wsl_core.studies.experiments import results_file

FEW = ["partial-label", "--quick", "--methods", "PL-KNN,IPAL", "--jobs", "1"]


def reproduce(folder, *arguments):
    main(["reproduce", *arguments, "-o", str(folder)])
    return max(folder.glob("*.jsonl"), key=lambda path: path.stat().st_mtime_ns)


def accuracies(path):
    records = results_file.loads(path.read_bytes()).records
    return {record.entry: record.scores.get("test_accuracy") for record in records}


@pytest.mark.parametrize(
    ("experiment", "offered"),
    [("partial-label", contenders(PartialLabelProblem)), ("pu", contenders(PUProblem))],
)
def test_quick_mode_runs_every_method_and_prints_the_claims(experiment, offered, tmp_path, capsys):
    one_set = ["--sets", "house-votes"] if experiment == "pu" else []
    found = accuracies(reproduce(tmp_path, experiment, "--quick", "--jobs", "1", *one_set))
    assert {entry.method for entry in found} == set(offered) - {"M3PL", "M3PL kernel", "PUOTMD"}
    assert None not in found.values()
    printed = capsys.readouterr().out
    assert "| incomplete: " in printed and "| holds: " not in printed


def test_a_run_cut_off_in_mid_line_resumes_to_the_same_results(tmp_path, capsys):
    path = reproduce(tmp_path, *FEW)
    whole, lines = accuracies(path), path.read_text("utf-8").splitlines(keepends=True)
    path.write_text("".join(lines[:6]) + lines[6][:40], "utf-8")
    assert accuracies(reproduce(tmp_path, *FEW)) == whole
    assert "of which 5 are already" in capsys.readouterr().err
    assert path.read_text("utf-8").startswith("".join(lines[:6]))


def test_a_killed_run_has_saved_its_finished_entries(tmp_path):
    arguments = ["reproduce", "pu", "--jobs", "1", "-o", str(tmp_path)]
    code = f"from wsl_core.cli import main; main({arguments})"
    with subprocess.Popen([sys.executable, "-c", code], stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not any(map(accuracies, tmp_path.glob("*.jsonl"))):
            time.sleep(0.1)
        process.kill()
    (path,) = tmp_path.glob("*.jsonl")
    assert min(accuracies(path).values()) > 0


def test_other_settings_get_another_file(tmp_path):
    first = reproduce(tmp_path, *FEW)
    before = first.read_bytes()
    assert reproduce(tmp_path, *FEW, "--seed", "1") != first and first.read_bytes() == before


def test_results_of_a_data_file_that_has_changed_are_not_mixed_in(tmp_path):
    def on_labels(folder, label_of):
        rows = "".join(
            f"{x % 20}.5,{label_of(x)},{label_of(x)}{'|c' * (x % 3 == 0)}\n" for x in range(60)
        )
        (folder / "real").mkdir(parents=True)
        (folder / "real" / "Lost.csv").write_text("x,truth,candidates\n" + rows)
        path = reproduce(tmp_path, *FEW, "--sets", "lost", "--data-dir", str(folder))
        return accuracies(path)

    before = on_labels(tmp_path / "old", lambda x: "ab"[x % 2])
    after = on_labels(tmp_path / "new", lambda x: "ab"[x % 20 < 10])
    assert before.keys() == after.keys() and before != after


def test_a_method_that_fails_is_reported_and_the_rest_go_on(tmp_path, capsys, monkeypatch):
    def refuse(self, X, y):
        raise ValueError("no luck")

    monkeypatch.setattr(PARTIAL_LABEL["IPAL"], "steps", refuse)
    found = accuracies(reproduce(tmp_path, *FEW))
    assert all((value is None) == (entry.method == "IPAL") for entry, value in found.items())
    assert "IPAL failed in 8 of its fits: ValueError: no luck" in capsys.readouterr().err
    monkeypatch.undo()
    assert None not in accuracies(reproduce(tmp_path, *FEW)).values()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--methods", "SVM"], "no method 'SVM'"), (["--sets", "banknote"], "no file named for")],
)
def test_what_is_not_there_is_named(arguments, cause, tmp_path, capsys, monkeypatch):
    monkeypatch.delenv("DISAMBIG_DATA_DIR", raising=False)
    with pytest.raises(SystemExit) as stopped:
        main(["reproduce", "pu", *arguments, "-o", str(tmp_path)])
    assert cause in capsys.readouterr().err + str(stopped.value)


def test_a_results_file_of_version_1_opens_whole():
    content = (Path(__file__).parent / "results_v1.jsonl").read_bytes()
    settings, records, n_damaged = results_file.loads(content)
    saved = [json.loads(line) for line in content.splitlines()[1:]]
    assert (settings["experiment"], n_damaged) == ("pu", 0)
    assert [record.scores for record in records] == [line["scores"] for line in saved]
    with pytest.raises(ValueError, match="version 2"):
        results_file.loads(content.replace(b'"version": 1', b'"version": 2'))


def test_ones_own_method_runs_beside_ours_on_the_same_folds(tmp_path):
    methods = ["--methods", "PL-KNN,tests.outsiders:Centroids"]
    found = accuracies(reproduce(tmp_path, "partial-label", "--quick", *methods, "--jobs", "2"))
    ours, own = ({e[:-1] for e in found if e.method == name} for name in ("PL-KNN", "Centroids"))
    assert ours == own and min(found.values()) > 0.3
