"""Turns a table's columns into standardised numbers."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import ColumnTransformer, make_column_selector
from sklearn.impute import SimpleImputer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer, OneHotEncoder, StandardScaler
from sklearn.utils.validation import check_is_fitted

from wsl_core.core.arrays import Floats
from wsl_core.data.files.formats import File, read_sheet
from wsl_core.data.files.values.features import NUMERIC, FeatureColumns
from wsl_core.data.free_text import MOST_COMPONENTS, TextComponents
from wsl_core.data.tails import TailTamer

MOST_CATEGORIES = 100


def make_preprocessor(features: pd.DataFrame | None = None) -> Pipeline:
    """For bundled and generated data. Links, lessons and figures depend on every digit of it.

    Told the `features`, it gives plain floats a far quicker way to the same digits.
    """
    numbers = SimpleImputer(strategy="median", keep_empty_features=True)
    if features is not None and all(kind == np.float64 for kind in features.dtypes):
        by_name = FunctionTransformer(
            _floats, feature_names_out="one-to-one", kw_args={"names": list(features)}
        )
        return make_pipeline(by_name, numbers, StandardScaler())
    columns = ColumnTransformer(
        [
            ("numbers", numbers, make_column_selector(dtype_include=np.number)),
            ("text", _one_hot(), make_column_selector(dtype_exclude=np.number)),
        ]
    )
    return make_pipeline(columns, StandardScaler())


class Preprocessor(TransformerMixin, BaseEstimator):
    """For users' files. Takes a DataFrame, a path or bytes, and finds its columns by name.

    Fitted, it holds a few figures for each column, the categories, and the terms of free text
    that occur in several rows. Users pickle it, so its name and attributes must stay.
    """

    def __init__(self, columns: FeatureColumns) -> None:
        self.columns = columns

    def fit(self, X: File, y: object = None) -> "Preprocessor":
        self.fit_transform(X)
        return self

    def fit_transform(self, X: File, y: object = None, **fit_params: Any) -> Floats:
        columns = self.columns
        steps = [
            ("numbers", make_pipeline(TailTamer(), StandardScaler(copy=False)), columns.numbers),
            ("categories", make_pipeline(_one_hot(), StandardScaler()), columns.named("category")),
            *(
                (f"text {n}", TextComponents(), name)
                for n, name in enumerate(columns.named("text"))
            ),
        ]
        self.encoder_ = ColumnTransformer(steps)
        return np.ascontiguousarray(self.encoder_.fit_transform(self._features(X)))

    def transform(self, X: File) -> Floats:
        check_is_fitted(self)
        return np.ascontiguousarray(self.encoder_.transform(self._features(X)))

    def _features(self, X: File) -> pd.DataFrame:
        if isinstance(X, np.ndarray):
            raise TypeError(
                "Columns are found by name. Pass a DataFrame, a path or a file's bytes."
            )
        return self.columns.read(read_sheet(X))


def origins_of(preprocessor: Preprocessor | Pipeline) -> list[str] | None:
    """The column that each feature of a fitted preprocessor is made from, if it reads a file."""
    if not isinstance(preprocessor, Preprocessor):
        return None
    columns, encoder = preprocessor.columns, preprocessor.encoder_
    widths = {name: len(columns.parts_of(name)) for name in columns.named(*NUMERIC)}
    for j, name in enumerate(columns.named("category")):
        values = encoder.named_transformers_["categories"][0].categories_[j]
        widths[name] = min(len(values), MOST_CATEGORIES)
    for n, name in enumerate(columns.named("text")):
        widths[name] = encoder.named_transformers_[f"text {n}"].axes_.shape[1]
    return [name for name, width in widths.items() for _ in range(width)]


def encoded_width(features: pd.DataFrame, columns: FeatureColumns) -> int:
    values = features[columns.named("category")].nunique(dropna=False).clip(upper=MOST_CATEGORIES)
    return len(columns.numbers) + int(values.sum()) + MOST_COMPONENTS * len(columns.named("text"))


def _floats(frame: pd.DataFrame, names: list[str]) -> Floats:
    return frame[names].to_numpy(float, na_value=np.nan)


def _one_hot() -> OneHotEncoder:
    """One column a value, missing included."""
    return OneHotEncoder(
        handle_unknown="ignore", max_categories=MOST_CATEGORIES, sparse_output=False
    )
