"""Where data comes from: a generator, a bundled set, or a file that has been read."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from string import ascii_uppercase
from typing import Any

import numpy as np
import pandas as pd

from wsl_core.core import validation
from wsl_core.core.arrays import Floats, Ints
from wsl_core.data.arrays import fully_labelled
from wsl_core.data.catalogue import BUNDLED
from wsl_core.data.dataset import Dataset
from wsl_core.data.shapes import SHAPES

MAX_GENERATED_CLASSES = 24
_FEWEST_ROWS_IN_CLASS = 3


@dataclass(frozen=True)
class Synthetic:
    """A recipe for 2-D data."""

    shape: str
    classes: int = 2
    overlap: float = 0.3  # from 0, well apart, to 1, heavily mixed
    imbalance: float = 1.0  # the first class's size over the last one's

    @property
    def class_names(self) -> tuple[str, ...]:
        return tuple(ascii_uppercase[: self.classes])

    @property
    def shares(self) -> Floats:
        shares = np.geomspace(self.imbalance, 1, self.classes)
        return shares / shares.sum()

    def generate(self, size: int, rng: np.random.Generator) -> Dataset:
        spare = size - _FEWEST_ROWS_IN_CLASS * self.classes
        if not 2 <= self.classes <= MAX_GENERATED_CLASSES:
            raise ValueError(f"Generated data has 2 to {MAX_GENERATED_CLASSES} classes.")
        if spare < 0:
            raise ValueError(
                f"{self.classes} classes need at least {size - spare} rows; there are {size}."
            )
        ends = np.round(np.cumsum(self.shares) * spare).astype(np.intp)
        counts = _FEWEST_ROWS_IN_CLASS + np.diff(ends, prepend=0)
        labels = rng.permutation(np.repeat(np.arange(self.classes), counts))
        points = SHAPES[self.shape](labels, self.classes, self.overlap, rng)
        frame = pd.DataFrame(points, columns=["feature 1", "feature 2"])
        frame["label"] = np.array(self.class_names)[labels]
        return Dataset.fully_labelled(frame, self.class_names)


Source = str | Synthetic | Dataset


def dataset_of(source: Source, size: int, rng: np.random.Generator) -> Dataset:
    if isinstance(source, Synthetic):
        return source.generate(size, rng)
    return load_bundled(source) if isinstance(source, str) else source


def class_names(source: Source) -> tuple[str, ...]:
    return (load_bundled(source) if isinstance(source, str) else source).class_names


def n_columns(source: Source) -> int:
    if isinstance(source, Synthetic):
        return 2
    return (load_bundled(source) if isinstance(source, str) else source).features.shape[1]


@cache
def load_bundled(name: str) -> Dataset:
    if name not in BUNDLED:
        raise ValueError(f"No bundled data set is called {name!r}. There are: {list(BUNDLED)}.")
    frame = _digits() if name == "digits" else _packaged(name)
    return Dataset.fully_labelled(frame, tuple(sorted(set(frame["label"]))))


def _packaged(name: str) -> pd.DataFrame:
    with (files("wsl_core.data") / "uci" / f"{name}.csv.gz").open("rb") as file:
        return pd.read_csv(file, compression="gzip", dtype={"label": str})


def _digits() -> pd.DataFrame:
    """From scikit-learn's own copy."""
    from sklearn.datasets import load_digits  # slow to import, and seldom needed

    pixels, digits = load_digits(return_X_y=True, as_frame=True)
    return pixels.assign(label=digits.astype(str))


def source_of(data: Any, y: Any, classes: int, overlap: float, imbalance: float) -> Source:
    """From the arguments of the functions that hide labels."""
    if isinstance(data, tuple) and len(data) == 2 and y is None:
        data, y = data
    if not isinstance(data, str | Dataset):
        if y is None:
            raise ValueError("Give the true classes with the rows, as X, y.")
        return fully_labelled(data, y)
    if y is not None:
        raise ValueError("y goes with an array of rows. A named set or a file has its own classes.")
    if isinstance(data, Dataset) or data not in SHAPES:
        return data
    validation.check_count("classes", classes)
    validation.check_between("overlap", overlap, 0, 1)
    validation.check_between("imbalance", imbalance, 1)
    return Synthetic(data, classes, overlap, imbalance)


def full_labels(dataset: Dataset, wanted: str) -> Ints:
    if dataset.task != "full" or dataset.true_labels is None:
        holds = "candidate sets" if dataset.marks is None else "marks of positives"
        raise ValueError(f"The file holds {holds}, which cannot be turned into {wanted}.")
    return dataset.true_labels
