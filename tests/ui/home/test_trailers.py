import json
import subprocess
import sys

import numpy as np
import pytest

from tests.samples import ignoring_fit_warnings
from tests.ui.app import ROOT
from tools.recordings import recording, result_of
from wsl_core.ui.home.trailers import TRAILERS

each_trailer = pytest.mark.parametrize("trailer", TRAILERS, ids=lambda trailer: trailer.page)


@each_trailer
@ignoring_fit_warnings
def test_a_trailer_is_its_links_run(trailer):
    """To within the few labels that another processor's rounding can move."""
    result = result_of(trailer)
    assert not result.findings and not result.warnings
    kept, now = json.loads(trailer.file.read_text("utf-8")), recording(result.view)
    assert kept["styles"] == now["styles"]
    assert np.allclose(kept["points"], now["points"], atol=0.002)
    for frame in kept["frames"]:
        same = [each for each in now["frames"] if each["step"] <= frame["step"]][-1]
        assert np.mean(np.array([*frame["styles"]]) == [*same["styles"]]) > 0.97
        assert frame["right"] == pytest.approx(same["right"], abs=0.02)


@each_trailer
def test_a_trailer_unfolds_gradually_and_ends_well(trailer):
    right = [frame["right"] for frame in json.loads(trailer.file.read_text("utf-8"))["frames"]]
    assert len(right) >= 8 and right[-1] > 0.95
    assert np.diff(right).max() <= 0.5 * (right[-1] - right[0])


def test_the_home_page_loads_no_solver():
    script = f"""
import sys, streamlit
from streamlit.testing.v1 import AppTest
streamlit.page_link = lambda *page, **options: None
app = AppTest.from_file({str(ROOT / "pages" / "home.py")!r}, default_timeout=120).run()
assert not app.exception and len(app.get("bidi_component")) == 2
print(*sorted({{"numba", "scipy", "sklearn", "wsl_core.registry"}} & set(sys.modules)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == ""
