"""The axes and fixed marks that the player draws, judged by where the browser put them."""

from itertools import combinations

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.ui.app import SETUPS

LABELS = """nodes => nodes.map(node => {
  const { x, y, width, height } = node.getBoundingClientRect();
  return { text: node.textContent, x, y, width, height };
})"""


def labels(panel, selector):
    return panel.locator(selector).evaluate_all(LABELS)


def pixels_per_unit(player, name):
    """By the labels alone, each of which must stand where the marks of its value do."""
    ticks = labels(player.panel("points"), f".dl-{name}-axis .dl-tick")
    values = [float(tick["text"].replace("−", "-")) for tick in ticks]
    size, index = ("width", 0) if name == "x" else ("height", 1)
    middles = [tick[name] + tick[size] / 2 for tick in ticks]
    assert len(values) >= 3
    assert middles == pytest.approx([player.at_point(v, v)[index] for v in values], abs=4)
    return abs(np.polyfit(values, middles, 1)[0])


def drag(player, start, end, name="points"):
    player.page.mouse.move(*player.at(*start, name))
    player.page.mouse.down()
    player.page.mouse.move(*player.at(*end, name), steps=3)
    player.page.mouse.up()


def test_both_features_keep_one_scale_and_true_labels_through_zooming_and_panning(player):
    own = player.open("partial_labels").ranges()
    scale = pixels_per_unit(player, "x")
    assert pixels_per_unit(player, "y") == pytest.approx(scale, rel=0.02)

    drag(player, (0.25, 0.4), (0.75, 0.6))
    assert pixels_per_unit(player, "x") == pytest.approx(2 * scale, rel=0.05)
    assert pixels_per_unit(player, "y") == pytest.approx(2 * scale, rel=0.05)

    left, right, *_ = player.ranges()
    player.panel("points").get_by_role("button", name="Pan").click()
    drag(player, (0.75, 0.5), (0.25, 0.5))
    assert player.ranges()[0] == pytest.approx((left + right) / 2, abs=0.05)
    player.panel("points").get_by_label("Reset axes").click()
    assert player.ranges() == own


@pytest.mark.parametrize(
    "path", ["partial_labels?pl_data=blobs&pl_classes=23", "positive_unlabelled"]
)
def test_on_a_phone_no_label_is_cut_off_or_runs_into_another(player, path):
    player.page.set_viewport_size({"width": 360, "height": 740})
    for name in player.open(path).pictures():
        panel = player.panel(name)
        panel.scroll_into_view_if_needed()
        sheet = panel.locator(".dl-plot").bounding_box()
        for label in labels(panel, ".dl-plot text"):
            assert sheet["x"] - 2 <= label["x"] <= sheet["x"] + sheet["width"] - label["width"] + 2
        for a, b in combinations(labels(panel, ".dl-x-axis .dl-tick"), 2):
            assert a["x"] + a["width"] <= b["x"], (name, a, b)


def test_a_mark_says_its_value_under_the_pointer(player):
    player.open("partial_labels").picture("quotas")
    counts = SETUPS["pl"]({}).data.build().split.class_counts
    left, right, *_ = player.ranges("quotas")
    across = (counts[0] - left) / (right - left)
    player.page.mouse.move(*player.at(across, 0.5 / len(counts), "quotas"))
    expect(player.panel("quotas").locator(".dl-tooltip")).to_contain_text(f": {counts[0]}")


def test_the_charts_have_their_size_even_if_the_pages_styles_are_late(player):
    held = []
    player.page.route("**/static/js/Html.*.js", lambda route: held.append(route))
    player.open("partial_labels")
    assert player.page.locator(".dl-grid").bounding_box()["height"] > 600 and held


def test_a_flat_drag_keeps_its_place_in_view_and_a_zoomed_log_axis_has_labels(player):
    *_, bottom, top = player.open("partial_labels").ranges()
    drag(player, (0.4, 0.1), (0.6, 0.1))
    assert np.mean(player.ranges()[2:]) == pytest.approx(top - 0.1 * (top - bottom), abs=0.05)
    player.picture("annealing")
    drag(player, (0.2, 0.4), (0.6, 0.55), "annealing")
    *_, bottom, top = player.ranges("annealing")
    ticks = labels(player.panel("annealing"), ".dl-y-axis .dl-tick")
    assert len(ticks) >= 2 and all(bottom < np.log10(float(t["text"])) < top for t in ticks)
