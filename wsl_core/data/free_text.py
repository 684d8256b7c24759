"""Free text as a few dense columns: latent semantic analysis of its words and its letters."""

from contextlib import suppress
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.utils.extmath import randomized_svd

from wsl_core.core.arrays import Floats, evenly_spaced

MOST_COMPONENTS = 32
_MOST_TERMS, _MOST_ROWS, _MOST_CHARACTERS = 10_000, 10_000, 2_000
_BATCH_ROWS = 5_000
# Words carry the topic. Short runs of letters carry the style, and need no spaces.
_LENGTHS = {"word": (1, 1), "char_wb": (1, 3)}


class TextComponents:
    """The components are scaled together, so that the leading one has unit variance.

    Standardised one by one, the last and noisiest would weigh as much as the first.
    """

    def fit(self, X: Any) -> "TextComponents":
        texts = _clipped(np.asarray(X, dtype=object)[evenly_spaced(len(X), _MOST_ROWS)])
        self.terms_ = {}  # of each kind: their columns, and their weights
        for kind in _LENGTHS:
            with suppress(ValueError):  # no term of this kind occurs in two rows
                found = _counter(kind, min_df=2, max_features=_MOST_TERMS).fit(texts)
                self.terms_[kind] = found.vocabulary_, found.idf_
        counts = self._counts(texts)
        n_components = max(1, min(MOST_COMPONENTS, min(counts.shape) - 1))
        self.axes_ = randomized_svd(counts, n_components, random_state=0)[2].T
        components = counts @ self.axes_
        self.mean_, self.scale_ = components.mean(axis=0), components.std(axis=0).max()
        return self

    def transform(self, X: Any) -> Floats:
        texts = _clipped(X)
        batches = (texts[i : i + _BATCH_ROWS] for i in range(0, len(texts), _BATCH_ROWS))
        components = np.vstack([self._counts(batch) @ self.axes_ for batch in batches])
        return (components - self.mean_) / (self.scale_ if self.scale_ > 1e-9 else 1)

    def _counts(self, texts: list[str]) -> Any:
        parts = []
        for kind, (vocabulary, weights) in self.terms_.items():
            counter = _counter(kind, vocabulary=vocabulary)
            counter.idf_ = weights
            parts.append(counter.transform(texts))
        return sparse.hstack(parts or [sparse.csr_array((len(texts), 1))], format="csr")


def _counter(kind: str, **settings: Any) -> TfidfVectorizer:
    return TfidfVectorizer(analyzer=kind, ngram_range=_LENGTHS[kind], sublinear_tf=True, **settings)


def _clipped(texts: Any) -> list[str]:
    return [text[:_MOST_CHARACTERS] for text in texts]
