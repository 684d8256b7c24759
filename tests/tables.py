"""Users' tables, as clean as they ever come."""

import numpy as np
import pandas as pd

from wsl_core import read_data
from wsl_core.data.files.writing import csv_chunks

ANIMALS = np.array(["cat", "crème brûlée", "dog"])


def candidate_table(rows=60, names=ANIMALS):
    rng = np.random.default_rng(0)
    truth = np.arange(rows) % 3
    points = np.array([[0, 0], [5, 0], [0, 5]])[truth] + rng.normal(size=(rows, 2))
    sets = [sorted({label, rng.integers(3)}) for label in truth]
    return pd.DataFrame(
        {
            "id": np.arange(rows) + 1,
            "length": points[:, 0].round(2),
            "weight": (3000 + 700 * points[:, 1]).round(1),
            "colour": rng.choice(["red", "dark blue"], rows),
            "candidates": ["|".join(names[labels]) for labels in sets],
            "truth": names[truth],
        }
    )


def marked_table(rows=140):
    rng = np.random.default_rng(0)
    truth = np.arange(rows) % 3 > 0
    points = (rng.normal(size=(rows, 2)) + 4 * truth[:, None]).round(3)
    marks = truth & (np.arange(rows) % 2 == 0)
    return pd.DataFrame({"a": points[:, 0], "b": points[:, 1], "s": marks * 1, "truth": truth * 1})


def csv(table, **options):
    return table.to_csv(index=False, lineterminator="\n", **options)


def read(table, **options):
    return read_data(csv(table).encode(), **options)


def to_csv(cells, dialect=None):
    return b"".join(csv_chunks(cells, dialect)).decode()
