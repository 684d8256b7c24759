"""A map of many features on which like rows lie together."""

import numpy as np
from sklearn.decomposition import PCA
from sklearn.neighbors import NearestNeighbors

from wsl_core.core.arrays import Floats
from wsl_core.runs.plane import PROJECTION_CLIP

_MOST_FEATURES = 50
_MOST_MAPPED = 1500  # t-SNE would take minutes over all the rows that the player draws
_PERPLEXITY, _ITERATIONS = 30, 500
_NEIGHBOURS = 3
_SCATTER = 0.015  # of the map's spread, so that rows with the same neighbours do not coincide


def neighbourhood_map(X: Floats) -> Floats:
    """(rows, 2), by t-SNE. Beyond a sample, each row goes among its nearest in the sample."""
    from sklearn.manifold import TSNE  # here, so that the dashboard starts without it

    X, rng = np.clip(X, -PROJECTION_CLIP, PROJECTION_CLIP), np.random.default_rng(0)
    if min(X.shape) > _MOST_FEATURES:
        X = PCA(_MOST_FEATURES, random_state=0).fit_transform(X)
    mapped, others = np.split(rng.permutation(len(X)), [_MOST_MAPPED])
    perplexity = min(_PERPLEXITY, (len(mapped) - 1) / 3)
    # Its own start, from PCA, divides by a spread that is 0 if all these rows are the same.
    start = "pca" if np.ptp(X[mapped], axis=0).any() else "random"
    tsne = TSNE(perplexity=perplexity, max_iter=_ITERATIONS, init=start, random_state=0)
    places = np.zeros((len(X), 2))
    places[mapped] = tsne.fit_transform(X[mapped])
    if len(others):
        search = NearestNeighbors(n_neighbors=_NEIGHBOURS).fit(X[mapped])
        nearest = mapped[search.kneighbors(X[others], return_distance=False)]
        scatter = rng.normal(0, _SCATTER * places[mapped].std(), (len(others), 2))
        places[others] = np.median(places[nearest], axis=1) + scatter
    return places
