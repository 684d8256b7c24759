"""What the player shows of a crowd."""

import numpy as np
import pandas as pd
import pytest

from tests.samples import ignoring_fit_warnings
from wsl_core import DawidSkene, make_partial_labels, play, read_data
from wsl_core.scenes.player.layers import Points
from wsl_core.scenes.result import Result
from wsl_core.setups import PartialLabelSetup

pytestmark = ignoring_fit_warnings


def panels_of(result):
    return {panel.name: panel for panel in result.scene.panels}


@pytest.mark.parametrize("method", ["Resolver", "Dawid-Skene"])
@pytest.mark.parametrize("classes", [2, 5])
def test_items_travel_while_the_careless_are_found(method, classes):
    values = {"crowd": "answers alone", "method": method, "classes": classes, "skill": 0.85}
    result = Result.of(PartialLabelSetup(values))
    panels = panels_of(result)
    (points,) = [layer for layer in panels["points"].layers if isinstance(layer, Points)]
    assert "wheel" not in panels and np.ptp(points.x.values, axis=0).mean() > 50
    lines = panels["annotators"].layers[-3].notes
    assert [line.endswith("adds nothing") for line in lines] == ["careless" in n for n in lines]
    ends = panels["annotators"].layers[-2].right.values
    assert len(ends) == result.run.n_frames and not np.allclose(ends[0], ends[-1], atol=0.01)
    expected = result.run.model.reliabilities_[[line.partition(":")[0] for line in lines]]
    assert np.corrcoef(ends[-1], expected)[0, 1] == pytest.approx(1)


def test_a_block_is_shared_as_the_answers_on_its_class_are():
    values = {"crowd": "answers alone", "method": "Majority vote", "annotators": 5, "classes": 2}
    result = Result.of(PartialLabelSetup(values))
    panel, answers = panels_of(result)["annotators"], result.run.problem.annotations
    votes = pd.crosstab(answers.row, answers.label, normalize="index")
    for line, about in enumerate(panel.layers[-3].notes):
        own = answers[answers.annotator == about.partition(":")[0]].set_index("row").label
        expected = votes[own == "A"].sum() / votes.sum()
        bars = panel.layers[0]
        widths = (bars.right - bars.left)[np.round((bars.top + bars.bottom) / 2) == line]
        np.testing.assert_allclose(widths / 0.46, expected[expected > 0.02])


def test_a_card_has_every_answer_and_not_the_first_line():
    table = pd.DataFrame(
        {
            "item": np.arange(20).repeat(3),
            "worker": ["Ann", "Bo", "Cy"] * 20,
            "answer": ["cat", "dog", "cat", "dog", "dog", "dog"] * 10,
        }
    )
    rows = Result.of(PartialLabelSetup({"data": "upload"}, read_data(table))).scene.rows
    cells = {name: column[0] for name, column in rows.contents.columns}
    assert cells == {"answers": "cat by Ann, Cy; dog by Bo", "item": 0}
    assert rows.facts[:2] == ["answers cat (2 votes), dog (1 vote)", "answers dog (3 votes)"]


def test_a_notebook_plays_a_crowd_with_no_features():
    data = make_partial_labels("blobs", crowd="answers alone", rows=100)
    player = play(DawidSkene(max_iter=3), None, data.y, annotations=data.annotations)
    assert "4 steps on 100 rows" in repr(player)
