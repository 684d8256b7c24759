import threading

import numpy as np
import pytest
from joblib import cpu_count
from threadpoolctl import threadpool_info, threadpool_limits

from tests.samples import partial_labels, positive_unlabelled
from wsl_core import PartialLabelResolver, PUResolver
from wsl_core.core.lapack import cholesky, inverse_of_lower
from wsl_core.core.threads import on_cores, sharing_cores

needs_two_cores = pytest.mark.skipif(cpu_count() < 2, reason="needs two cores")


@needs_two_cores
@pytest.mark.parametrize(
    ("resolver", "data"),
    [
        (PartialLabelResolver, partial_labels(rows=400, classes=12, features=8)),
        (PUResolver, positive_unlabelled(labelled=100, unlabelled=300)),
    ],
)
def test_a_resolver_gives_the_same_bits_on_one_core_and_on_two(resolver, data):
    with threadpool_limits(1):
        alone = resolver(random_state=0).fit(*data[:2])
    with threadpool_limits(2):
        shared, before = resolver(random_state=0), threadpool_info()
        for _ in shared.steps(*data[:2]):
            assert threadpool_info() == before
    np.testing.assert_array_equal(alone.label_distributions_, shared.label_distributions_)


@needs_two_cores
def test_tasks_run_side_by_side_unless_the_threads_are_limited():
    import cvxpy  # noqa: F401  It loads a BLAS that only ever has one thread.

    meeting = threading.Barrier(2)
    with threadpool_limits(2), sharing_cores():
        assert sorted(on_cores(lambda _: meeting.wait(60), range(2))) == [0, 1]
    with threadpool_limits(1), sharing_cores():
        assert set(on_cores(lambda _: threading.get_ident(), range(9))) == {threading.get_ident()}


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("precision", [np.float32, np.float64])
def test_the_triangles_are_those_of_numpy(precision, order):
    root = np.random.default_rng(0).normal(size=(7, 7))
    matrix = root @ root.T + np.eye(7)
    factor = cholesky(matrix.astype(precision, order))
    np.testing.assert_allclose(factor, np.linalg.cholesky(matrix), atol=1e-5)
    inverse = inverse_of_lower(factor.copy(order))
    np.testing.assert_allclose(inverse, np.linalg.inv(factor), atol=1e-5)
    assert inverse.dtype == precision
    with pytest.raises(np.linalg.LinAlgError):
        cholesky(-matrix)
