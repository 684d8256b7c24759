import numpy as np
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from wsl_core.data.catalogue import BUNDLED
from wsl_core.data.shapes import SHAPES
from wsl_core.data.sources import Synthetic, load_bundled

# Rows, columns and classes.
SIZES = {
    "glass": (214, 9, 6),
    "ecoli": (336, 7, 8),
    "dermatology": (358, 34, 6),
    "vehicle": (846, 18, 4),
    "segment": (2310, 19, 7),
    "satimage": (6435, 36, 6),
    "digits": (1797, 64, 10),
    "diabetes": (768, 8, 2),
    "bank": (4521, 16, 2),
    "page-blocks": (5473, 10, 5),
    "spambase": (4601, 57, 2),
    "musk": (476, 166, 2),
    "house-votes": (435, 16, 2),
    "kr-vs-kp": (3196, 36, 2),
    "mushroom": (5644, 22, 2),
}


@pytest.mark.parametrize("name", SIZES | BUNDLED)
def test_each_bundled_set_is_whole(name):
    table = load_bundled(name)
    assert (*table.features.shape, len(table.class_names)) == SIZES[name]
    assert BUNDLED[name].positive in table.class_names


def test_only_listed_names_are_loaded():
    with pytest.raises(ValueError, match="No bundled data set"):
        load_bundled("../uci/glass")


@pytest.mark.parametrize(
    ("shape", "classes"),
    [(shape, q) for shape in SHAPES for q in (2, 4) if shape != "gaussians" or q == 2],
)
def test_overlap_runs_from_separable_to_mixed(shape, classes):
    def accuracy(overlap):
        table = Synthetic(shape, classes, overlap).generate(800, np.random.default_rng(0))
        return cross_val_score(KNeighborsClassifier(), table.features, table.true_labels).mean()

    assert accuracy(0) > 0.98 and accuracy(1) < 0.88


def test_size_classes_and_imbalance():
    table = Synthetic("blobs", 23, imbalance=5).generate(20_000, np.random.default_rng(0))
    counts = np.bincount(table.true_labels)
    assert (counts.sum(), len(counts), len(set(table.class_names))) == (20_000, 23, 23)
    assert counts[0] / counts[-1] == pytest.approx(5, rel=0.02)


def test_the_gaussians_are_the_papers():
    table = Synthetic("gaussians").generate(40_000, np.random.default_rng(0))
    first, second = (table.features[table.true_labels == label] for label in (0, 1))
    np.testing.assert_allclose([first.mean(), second.mean()], [[0, 0], [3, 3]], atol=0.03)
    np.testing.assert_allclose(
        [first.cov(), second.cov()], [np.eye(2), [[1, -0.8], [-0.8, 1]]], atol=0.03
    )
