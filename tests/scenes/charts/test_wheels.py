import numpy as np
import pytest

from tests.samples import ignoring_fit_warnings
from tests.ui.app import SETUPS
from wsl_core.scenes.result import Result

pytestmark = ignoring_fit_warnings


def wheel_of(**values):
    return Result.of(SETUPS["pl"]({"rows": 200, **values})).view.wheel()


@pytest.mark.parametrize("classes", [2, 4])
def test_the_wheel_matters_from_just_before_its_rows_are_seen_to_move(classes):
    wheel = wheel_of(classes=classes, p=1.0)
    x = next(layer.x for layer in wheel.layers if hasattr(layer, "rows"))
    travelled = np.abs(x.values[x.index] - x.values[0]).mean(axis=1)
    first = wheel.matters[0]
    assert first > 2
    assert travelled[first] < 0.1 * travelled[-1] < travelled[first + 16]


def test_the_wheel_matters_in_a_run_of_one_step():
    assert wheel_of(method="PL-KNN").matters == (0, 0)
