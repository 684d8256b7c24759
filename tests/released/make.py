"""Writes what a release's users may have stored into a folder named for its commit.

Run it in a checkout of that commit, as `python -m tests.released.make FOLDER`. The folder's files
are never made again by later code: that is what lets them catch a break.
"""

import gzip
import json
import pickle
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path

from tests.released import surface
from tests.tables import candidate_table, csv, marked_table
from tests.ui.app import PAGES, opened
from wsl_core import cli, read_data
from wsl_core.data.answers_file import answers_table
from wsl_core.data.files.writing import csv_chunks
from wsl_core.data.split import Split
from wsl_core.ui.controls import settings_file

LINKS = [
    ("pl", {}),
    ("pl", {"data": "ecoli", "kernel": "linear", "quotas": "released", "c_max": "0.3"}),
    ("pl", {"data": "moons", "rows": 200, "rule": "partner", "epsilon": 0.8, "shares": "known"}),
    (
        "pl",
        {"data": "glass", "kernel": "laplacian", "gamma": "0.5", "start": "averaged", "seed": 3},
    ),
    ("pu", {}),
    ("pu", {"data": "diabetes", "prior": "cross-fitted", "kernel": "linear", "neighbours": 5}),
    ("pu", {"data": "rings", "prior": "given", "given_prior": 0.3, "true_prior": 0.3, "bias": 0.5}),
    ("pl", {"data": "glass", "method": "PL-KNN"}),
]
RESULTS = {
    "partial-label": ["--sets", "glass", "--methods", "M3PL,M3PL kernel,IPAL"],
    "pu": ["--sets", "gaussians", "--methods", "PUOTMD,PUOTMD printed cost,EN"],
}
ANSWERS = {0: 1, 7: 0, 30: 1}  # labels, by the row's position


def main(folder):
    folder.mkdir(exist_ok=True)
    links = []
    for number, (page, parameters) in enumerate(LINKS, start=1):
        app = opened(page, **parameters)
        script = folder / f"script_{number}.txt"
        script.write_text(surface.script_of(app, page), encoding="utf-8")
        printed = subprocess.check_output([sys.executable, "-W", "ignore", script], text=True)
        links.append(
            {"page": page, "parameters": parameters, "script": script.name, "printed": printed}
            | {"controls": surface.controls_of(app), "settings": _settings(app, page)}
        )
    promises = {
        "pages": sorted(path.name for path in Path("pages").glob("*.py")),
        "links": links,
        "results": {name: _results(name, options) for name, options in RESULTS.items()},
        "answers": [_answers(table) for table in (candidate_table(), marked_table())],
    }
    text = json.dumps(promises, ensure_ascii=False)
    (folder / "promises.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
    fitted = {}
    for name, model, X, y in surface.estimators():
        model.fit(X, y)
        rows = csv(X) if hasattr(X, "columns") else X  # pandas' own pickles do not last
        labels = y.to_dict("list") if hasattr(y, "columns") else y
        scores = model.decision_function(X)
        fitted[name] = pickle.dumps(model), rows, labels, scores, surface.fitted_state(model)
    (folder / "estimators.pickle.gz").write_bytes(gzip.compress(pickle.dumps(fitted), mtime=0))


def _settings(app, page):
    return settings_file.dumps(PAGES[page], app.session_state[f"{page}:memory"].shown)


def _results(experiment, options):
    with tempfile.TemporaryDirectory() as out:
        cli.main(["reproduce", experiment, "--quick", "--jobs", "1", *options, "-o", out])
        return next(Path(out).glob("*.jsonl")).read_text(encoding="utf-8")


def _answers(table):
    split = Split.whole(read_data(csv(table).encode()))
    saved = b"".join(csv_chunks(answers_table(ANSWERS, split))).decode()
    return {"data": csv(table), "file": saved, "labels": list(ANSWERS.items())}


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    main(Path(sys.argv[1]))
