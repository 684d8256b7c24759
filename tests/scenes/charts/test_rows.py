"""What the charts say of single rows agrees with what they draw of all."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits

from wsl_core import M3PL, PUOTMD, make_partial_labels, make_positive_unlabelled, play
from wsl_core.scenes.player.layers import Bars, Cells, Matrix, Moving
from wsl_core.scenes.player.maths import Maths, Working

RUNS = {
    "M3PL": (M3PL(random_state=0), make_partial_labels("spirals", classes=4, r=2)),
    "PUOTMD": (PUOTMD(random_state=0), make_positive_unlabelled("gaussians")),
}


@pytest.fixture(scope="module", params=RUNS)
def result(request):
    model, problem = RUNS[request.param]
    return play(model, problem.X, problem.y, truth=problem.truth)._result


def layers_of(result, name, kind):
    (panel,) = (panel for panel in result.scene.panels if panel.name == name)
    return [layer for layer in panel.layers if isinstance(layer, kind)]


def last(track):
    if not isinstance(track, Moving):
        return track
    return track.values[-1 if track.index is None else track.index[-1]]


def test_a_margin_bar_is_as_tall_as_the_rows_that_it_lights(result):
    (cells,), heights = (
        layers_of(result, "margins", Cells),
        last(layers_of(result, "margins", Bars)[1].top),
    )
    counts = np.bincount(last(cells.columns), minlength=len(heights))
    # Margins are kept in single precision, so one at a bar's very edge may cross it.
    assert np.abs(counts - heights / heights.sum() * counts.sum()).sum() < 2.5


@pytest.mark.parametrize("result", ["M3PL"], indirect=True)
def test_a_confusion_cell_counts_the_rows_that_it_lights(result):
    (cells,), (matrix,) = (layers_of(result, "confusion", kind) for kind in (Cells, Matrix))
    assert np.array_equal(pd.crosstab(cells.lines, last(cells.columns)), last(matrix.counts))


@pytest.mark.parametrize("result", ["PUOTMD"], indirect=True)
def test_the_couplings_first_lines_are_the_rows_that_reach_the_threshold(result):
    (cells,), coupling = layers_of(result, "coupling", Cells), result.run.details.coupling
    labelled, reaches = result.run.problem.labelled, coupling.candidates[-1]
    assert (cells.lines[labelled] == -1).all()
    assert sorted(cells.lines[~labelled]) == list(range(len(reaches)))
    assert np.array_equal(cells.lines[~labelled] < reaches.sum(), reaches)


def test_no_tex_is_left_in_the_maths(result):
    maths = result.scene.maths.typeset()
    markup = "".join([*maths.lines, *maths.terms, *(each.formula for each in maths.workings)])
    assert "<msub>" in markup and not {"\\", "$"} & set(markup)


def test_words_beside_a_formula_stay_text():
    (working,) = Maths([], [Working(0, "$x^2$", "a <b> c")]).typeset().workings
    assert "<msup>" in working.formula and working.values == "a &lt;b&gt; c"


class FirstCandidate:
    def steps(self, X, y):
        self.classes_ = y.columns
        yield type("Step", (), {"labels": np.argmax(y, axis=1)})


def contents_of(table):
    candidates = [{"a"}, {"a", "b"}, {"b"}] * (len(table) // 3)
    return play(FirstCandidate(), table, candidates)._result.scene.rows.contents


def test_columns_of_pixels_become_a_picture():
    digits = load_digits(as_frame=True).data[:30]
    contents = contents_of(digits.assign(weight=1.5))
    assert contents.side == 8 and [name for name, _ in contents.columns] == ["weight"]
    assert np.allclose(contents.pixels, digits * 255 / 16, atol=1)
    assert contents_of(digits.iloc[:, :-1]).pixels is None


def test_long_numbers_keep_their_digits_and_long_text_is_cut():
    table = pd.DataFrame({"account": [123456789, 2, 3] * 4, "note": ["x" * 5000, "y", "z"] * 4})
    cells = dict(contents_of(table).columns)
    assert list(cells) == ["note", "account"] and cells["account"][0] == "123456789"
    assert cells["note"][:2] == ["x" * 2000 + "…", "y"]
