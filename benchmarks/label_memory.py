"""The time and peak memory of `disambig label` on a large CSV, at its defaults."""

import io
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.csv

from benchmarks.generated import Generated, partial_labels, positive_unlabelled
from benchmarks.scale import peak_gib
from benchmarks.sets import Sets
from benchmarks.table import header, row
from wsl_core.cli import main

COLUMNS = 20
MOST_GIB = {200_000: 1.5, 1_000_000: 4.0}  # by the number of rows
MOST_GROWTH = 7


def run(sets: Sets) -> bool:
    header("labels", "rows", "MB", "s", "÷ the first", "peak GiB")
    met = True
    for name, table in {"partial": _with_candidates, "positive and unlabelled": _marked}.items():
        times = []
        for rows, most_gib in MOST_GIB.items():
            with tempfile.TemporaryDirectory() as folder:
                path = Path(folder) / "table.csv"
                _in_a_fresh_process(_write, table, rows, path)
                seconds, gib = _in_a_fresh_process(_label, path)
                size = path.stat().st_size / 1e6
            times.append(seconds)
            growth = seconds / times[0]
            row(name, f"{rows:,}", f"{size:.0f}", f"{seconds:.0f}", f"{growth:.1f}", f"{gib:.2f}")
            met &= gib <= most_gib and growth <= MOST_GROWTH
    return met


def _in_a_fresh_process(work: Callable[..., Any], *arguments: Any) -> Any:
    """A child's peak counts from its parent's, so the parent must stay small."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(work, *arguments).result()


def _write(table: Callable[[int], pd.DataFrame], rows: int, path: Path) -> None:
    pyarrow.csv.write_csv(pyarrow.table(table(rows)), path)


def _with_candidates(rows: int) -> pd.DataFrame:
    data = partial_labels(rows)
    names = np.array([f"class {number}" for number in range(data.y.shape[1])])
    return _features(data).assign(candidates=["|".join(names[listed]) for listed in data.y])


def _marked(rows: int) -> pd.DataFrame:
    data = positive_unlabelled(rows)
    return _features(data).assign(labelled=data.y.astype(int))


def _features(data: Generated) -> pd.DataFrame:
    """With all their digits, which is the most text to keep."""
    return pd.DataFrame(data.X[:, :COLUMNS]).add_prefix("x")


def _label(path: Path) -> tuple[float, float]:
    start = time.perf_counter()
    with redirect_stderr(io.StringIO()):
        main(["label", str(path), "--output", str(path.with_name("labelled.csv"))])
    return time.perf_counter() - start, peak_gib()
