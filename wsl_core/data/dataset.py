"""A table whose columns have their roles."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from wsl_core.core.arrays import Bools, Floats, Ints
from wsl_core.data.files.errors import BadFile
from wsl_core.data.files.guessing.groups import group_numbers
from wsl_core.data.files.guessing.roles import Roles
from wsl_core.data.files.opening import File, read_sheet
from wsl_core.data.files.sheet import Sheet
from wsl_core.data.files.values.features import FeatureColumns
from wsl_core.data.files.writing import Cells
from wsl_core.data.preprocessing import PlainPreprocessor, Preprocessor


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """From `read_data`. It has one row an item, however many rows of the file speak of it.

    `task`, `X`, `y`, `truth`, `annotations`, `groups`, `feature_names`, `features`,
    `identifiers`, `row_numbers`, `notes`, `preprocessor` and `transform` are public.
    """

    sheet: Sheet
    features: pd.DataFrame  # before preprocessing
    class_names: tuple[str, ...]
    true_labels: Ints | None  # indices into the classes, or −1 where the truth is unknown
    other_true_classes: tuple[str, ...] = ()  # in no row's candidates; numbered after the rest
    candidates: Bools | None = None
    marks: Bools | None = None
    notes: tuple[str, ...] = ()
    classes: tuple[Any, ...] | None = None  # as a program gave them, where they are not text
    annotations: pd.DataFrame | None = None  # `row` of X, `annotator` and `label`
    is_scaled: bool = True  # or else `X` holds a program's own numbers, as they are
    # The rest is known only of a user's file.
    roles: Roles | None = None
    columns: FeatureColumns | None = None
    whole_sheet: Sheet | None = None  # with every row of the file, and no joined features
    item_of_row: Ints | None = None  # for each of those rows, its row of X

    @classmethod
    def fully_labelled(cls, frame: pd.DataFrame, class_names: tuple[str, ...]) -> "Dataset":
        """From a clean table whose column "label" holds `class_names`."""
        truth = pd.Index(class_names).get_indexer(frame["label"])
        return cls(Sheet.from_frame(frame), frame.drop(columns="label"), class_names, truth)

    @property
    def task(self) -> str:
        return "pu" if self.marks is not None else "full" if self.candidates is None else "partial"

    @cached_property
    def X(self) -> Floats:
        """Every row's features: filled in, encoded and standardised."""
        if not self.is_scaled:
            return self.features.to_numpy(dtype=float)
        return self.preprocessor.transform(self.features)

    @property
    def y(self) -> Any:
        """The labels, as an estimator's `fit` takes them."""
        if self.marks is not None:
            return self.marks.astype(np.intp)
        return pd.DataFrame(self.label_sets, columns=self.class_names)

    @property
    def truth(self) -> NDArray[Any] | None:
        """Each row's true class as a fitted model names it, or None where that is unknown."""
        if self.true_labels is None:
            return None
        names = [0, 1] if self.marks is not None else list(self.classes or self.class_names)
        named = np.array([*names, *self.other_true_classes, None], dtype=object)[self.true_labels]
        return np.array(named.tolist())

    @property
    def knows_every_truth(self) -> bool:
        return self.true_labels is not None and self.true_labels.min() >= 0

    @cached_property
    def groups(self) -> Ints | None:
        """A number for each row, if a column says which rows belong together."""
        if self.roles is None or self.roles.group is None:
            return None
        return group_numbers(self.sheet[self.roles.group])

    @property
    def feature_names(self) -> list[str] | None:
        """The column of the user's file that each column of `X` was made from."""
        return self.preprocessor.origins()

    @property
    def label_sets(self) -> Bools:
        if self.candidates is not None:
            return self.candidates
        return np.eye(len(self.class_names), dtype=bool)[self.true_labels]

    @property
    def as_given(self) -> Sheet:
        """The cells that the user gets back."""
        return self.whole_sheet or self.sheet

    @property
    def row_numbers(self) -> Ints:
        """As a spreadsheet shows them. An item has that of its first row."""
        return self.sheet.row_numbers

    @cached_property
    def identifiers(self) -> pd.DataFrame:
        """The cells by which the file's owner knows each row: its item, name, code or text."""
        names = () if self.roles is None else self.roles.identifying
        cells = {name: self.sheet.texts(name) for name in names}
        return pd.DataFrame(cells, index=range(len(self.sheet)))

    @property
    def feature_columns(self) -> FeatureColumns:
        return self.columns or FeatureColumns.of_frame(self.features)

    def new_preprocessor(self) -> Preprocessor:
        if self.columns is None:
            return PlainPreprocessor(self.feature_columns)
        return Preprocessor(self.columns)

    @cached_property
    def preprocessor(self) -> Preprocessor:
        """The fitted scikit-learn transformer that made `X`."""
        return self.new_preprocessor().fit(self.features)

    def transform(self, file: File, *, decimal: str | None = None, **how_saved: Any) -> Floats:
        """Another file's rows, prepared as `X` was. Columns are matched by name.

        Takes `sheet`, `header`, `encoding`, `separator` and `decimal`, as `read_data` does.
        """
        return self.preprocessor.transform(self.features_of(read_sheet(file, **how_saved), decimal))

    def features_of(self, other: Sheet, decimal: str | None = None) -> pd.DataFrame:
        columns = self.feature_columns
        if not columns.kinds:
            raise BadFile("The first file has no features, so no other rows can be predicted.")
        return replace(columns, decimal=decimal or columns.decimal).read(other)[
            self.features.columns
        ]

    def cells_beside(self, added: Mapping[str, Any]) -> Cells:
        """Every row of the file, with further columns that have a value for each row of `X`."""
        if self.item_of_row is not None:
            added = {name: np.asarray(values)[self.item_of_row] for name, values in added.items()}
        return Cells.beside(self.as_given, added)

    def __repr__(self) -> str:
        rows, columns = self.features.shape
        return f"<Dataset: task {self.task!r}, {rows} rows, {columns} feature columns>"
