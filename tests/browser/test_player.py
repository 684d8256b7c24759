import numpy as np
import pytest
from playwright.sync_api import expect

from wsl_core import M3PL, make_partial_labels, make_positive_unlabelled
from wsl_core.scenes.charts.palette import CLASS_COLOURS

DEFAULTS = {
    "partial_labels": make_partial_labels("spirals", classes=4, r=2),
    "positive_unlabelled": make_positive_unlabelled("gaussians"),
}
both_pages = pytest.mark.parametrize("path", DEFAULTS)


@both_pages
def test_play_step_and_scrub_move_all_charts_without_the_server(player, path):
    player.open(path)
    assert player.step == player.last_step
    expect(player.caption).to_contain_text("Finished")
    expect(player.page.get_by_test_id("stAlert")).to_have_count(0)
    player.wait_until_at_rest()
    finished, sent = player.pictures(), len(player.messages_sent)
    player.page.context.set_offline(True)

    player.scrubber.fill("0")
    unmoved = {name for name, picture in player.pictures().items() if picture == finished[name]}
    assert unmoved <= {"estimates", "quotas"}  # these are the same at every step of a default run
    player.press("Step forward")
    player.page.keyboard.press("ArrowRight")
    player.page.keyboard.press("ArrowRight")
    player.press("Step back")
    assert player.step == 2
    stage = player.page.locator(".dl-stage")
    name = stage.inner_text()
    player.press("Next stage")
    expect(stage).not_to_have_text(name)
    player.page.keyboard.press("Shift+ArrowLeft")
    expect(stage).to_have_text(name)

    player.page.get_by_label("Speed").select_option("5")
    player.press("Play")
    player.wait_for(lambda: player.step > 1)
    player.press("Pause")
    paused_at = player.step
    player.page.wait_for_timeout(1200)
    assert player.step == paused_at < player.last_step
    player.page.get_by_label("Speed").select_option("30")
    player.press("Play")
    expect(player.caption).to_contain_text("Finished")
    assert player.pictures() == finished
    assert len(player.messages_sent) == sent > 0


@both_pages
def test_zoom_survives_and_a_click_finds_the_row_under_it(player, path):
    split = DEFAULTS[path].split
    player.open(path)
    whole, before = player.ranges(), player.picture()
    player.zoom_in()
    zoomed = player.ranges()
    assert player.picture() != before
    player.scrubber.fill("3")
    assert player.ranges() == zoomed

    row = np.linalg.norm(split.X - [0.5, 0], axis=1).argmin()
    player.page.mouse.click(*player.at_point(*split.X[row]))
    expect(player.history.locator("strong")).to_have_text(f"Row {split.row_numbers[row]}")
    player.history.get_by_role("button", name="step").first.click()
    assert player.step == 0

    player.page.get_by_text("linear", exact=True).click()
    expect(player.caption).to_contain_text("Finished")
    player.wait_until_drawn()
    assert player.ranges() == pytest.approx(zoomed, abs=0.1)
    player.page.mouse.dblclick(*player.at(0.02, 0.98))
    player.wait_for(lambda: player.ranges() == pytest.approx(whole, abs=0.1))
    player.page.keyboard.press("Escape")
    expect(player.history).to_be_hidden()


@pytest.mark.parametrize("kernel", ["linear", "rbf"])
def test_the_page_shows_what_the_library_computes(player, kernel):
    problem = DEFAULTS["partial_labels"]
    model = M3PL(kernel=kernel, random_state=0)
    steps = list(model.steps(problem.split.X, problem.candidates))
    player.open(f"partial_labels?pl_kernel={kernel}")
    assert player.last_step == len(steps)
    accuracy = model.score(problem.split.X_test, problem.split.test_truth)
    expect(player.panel("accuracy")).to_contain_text(f"test{accuracy:.1%}")

    empty_places = [(-1.8, 1.9), (-1.9, -1.8), (1.8, -1.9), (1.9, 1.5)]
    for place, label in zip(empty_places, model.predict(empty_places), strict=True):
        expected = list(bytes.fromhex(CLASS_COLOURS[label][1:]))
        assert player.colour_at(*player.at_point(*place)) == pytest.approx(expected, abs=8)
    player.scrubber.fill("2")
    expect(player.caption).to_contain_text(f" {steps[1].n_changed} rows")


def test_a_layer_toggles_and_a_click_on_a_series_seeks(player):
    player.open("positive_unlabelled")
    before = player.picture()
    player.page.get_by_label("neighbour graph", exact=True).check()
    assert player.picture() != before
    player.page.mouse.click(*player.at(0.5, 0.5, "accuracy"))
    assert player.step == pytest.approx(player.last_step / 2, abs=1)


def test_clicks_leave_the_keys_and_the_step_alone(player):
    player.open("partial_labels").page.get_by_text("linear", exact=True).click()
    expect(player.caption).to_contain_text("C = 0.1,")
    player.wait_until_drawn()
    player.page.keyboard.press("ArrowLeft")
    assert player.step == player.last_step - 1
    player.page.mouse.dblclick(*player.at(0.2, 0.5, "accuracy"))
    player.page.wait_for_timeout(400)
    assert player.step == player.last_step - 1
    player.scrubber.fill("0")
    player.press("Step forward")
    expect(player.page.locator(".dl-player")).to_be_focused()
    player.page.keyboard.press("Space")
    expect(player.page.get_by_role("button", name="Pause")).to_be_visible()


def test_the_charts_follow_a_change_of_theme(player):
    player.open("partial_labels")
    tick = player.panel("points").locator(".dl-tick").first
    light = tick.evaluate("node => getComputedStyle(node).fill")
    player.scrubber.fill("5")
    player.page.emulate_media(color_scheme="dark")
    expect(tick).not_to_have_css("fill", light)
    assert player.step == 5


def test_the_first_screen_holds_the_story_and_a_link_reaches_any_other_chart(player):
    player.page.set_viewport_size({"width": 1280, "height": 720})
    page = player.open("positive_unlabelled?step=2").page

    def in_sight():
        return [
            each.get_attribute("data-panel") for each in page.locator("[data-panel]:visible").all()
        ]

    assert in_sight() == ["points", "coupling", "peaks"]
    for panel in page.locator("[data-panel]:visible").all():
        expect(panel).to_be_in_viewport(ratio=0.99)
    page.keyboard.press("End")
    assert in_sight() == ["points", "wheel", "margins"]
    expect(page.locator(".dl-placeholder")).to_be_hidden()

    player.open("partial_labels?pl_c_max=0.001&pl_imbalance=8")
    player.wait_until_at_rest()  # each remedy that arrives makes the list of findings longer
    page.locator(".st-key-findings summary").click()
    links = page.get_by_role("link", name="Show the chart")
    expect(links.first).to_be_visible()
    for link in links.all():
        player.press("Maths")
        link.click()
        expect(page.locator(link.get_attribute("href"))).to_be_in_viewport(ratio=0.9)


def test_the_map_arrives_after_the_player_and_a_row_shows_its_picture(player):
    page = player.open("positive_unlabelled?pu_data=digits&pu_labelled=30&pu_unlabelled=100").page
    player.scrubber.fill("3")
    expect(player.panel("points")).to_contain_text("Neighbourhood map:", timeout=120_000)
    assert player.step == 3
    player.press("PCA")
    expect(player.panel("points")).to_contain_text("PCA projection of 64 features")
    player.panel("points").get_by_role("application").press("ArrowDown")
    expect(player.history.get_by_role("img", name="Its picture")).to_be_visible()
    expect(page.get_by_test_id("stException")).to_have_count(0)


def test_the_chart_of_a_new_run_has_and_resets_to_its_own_axes(player):
    own = player.open("partial_labels?pl_data=glass").ranges()
    page = player.open("partial_labels").page
    page.get_by_role("button", name="real sets, by picture").click()
    page.get_by_role("button", name="glass").click()
    player.wait_for(lambda: player.ranges() == pytest.approx(own, abs=0.3))
    player.wait_until_at_rest()
    player.zoom_in()
    player.panel("points").get_by_label("Reset axes").click()
    player.wait_for(lambda: player.ranges() == pytest.approx(own, abs=0.3))


def test_a_rows_card_covers_no_chart_and_its_tooltip_follows_the_step(player):
    page = player.open("partial_labels?pl_published=1&step=1").page
    x, y = make_partial_labels("spirals").X[0]
    page.mouse.click(*player.at_point(x, y))
    expect(player.history).to_be_visible()
    card = player.history.bounding_box()
    panels = [each.bounding_box() for each in page.locator("[data-panel]:visible").all()]
    for box in panels:
        assert box["y"] + box["height"] <= card["y"] or box["x"] + box["width"] <= card["x"]
    player.picture()
    page.mouse.move(*player.at_point(x, y))
    tooltip = player.panel("points").locator(".dl-tooltip")
    expect(tooltip).to_contain_text("margin")
    before = tooltip.inner_text()
    page.keyboard.press("End")
    expect(tooltip).not_to_have_text(before, use_inner_text=True)
    assert tooltip.inner_text().splitlines()[-1] in player.history.inner_text()


def test_the_chart_of_every_label_keeps_the_future_back(player):
    def far_right():
        player.picture("raster")
        return player.colour_at(*player.at(0.9, 0.1, "raster"), "raster")

    player.open("partial_labels")
    at_the_end = far_right()
    player.scrubber.fill("0")
    assert list(far_right()) == [255, 255, 255] != list(at_the_end)


def test_a_new_run_keeps_the_tool_for_panning(player):
    page = player.open("partial_labels").page
    player.panel("points").get_by_role("button", name="Pan").dispatch_event("click")
    with player.replaced():
        page.get_by_role("slider", name="Share of ambiguous rows").press("ArrowLeft")
    expect(player.panel("points").locator(".dl-plot")).to_have_attribute("data-drag", "pan")
