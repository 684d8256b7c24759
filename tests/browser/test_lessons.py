import re

from playwright.sync_api import expect

from wsl_core.lessons.lesson import lessons

LOWEST_EDGE = """() => Math.max(...[...document.querySelectorAll(".dl-player, [data-panel]")]
    .map(node => node.getBoundingClientRect().bottom))"""


def turn(player, key):
    with player.replaced():
        player.page.keyboard.press(key)


def test_a_clicker_turns_through_every_beat_and_each_fits_a_projector(player, tmp_path):
    page = player.page
    page.set_viewport_size({"width": 1280, "height": 720})
    player.open("lessons?present=1")
    beats = [(slug, n) for slug, lesson in lessons().items() for n in range(len(lesson.beats))]
    edges = {}
    for slug, place in beats:
        if edges:
            turn(player, "PageDown")
        expect(page.get_by_text(lessons()[slug].beats[place].prompt)).to_be_visible()
        expect(page).to_have_url(re.compile("present=1"))
        page.screenshot(path=tmp_path / f"{len(edges):02}-{slug}-{place + 1}.png")
        edges[slug, place] = page.evaluate(LOWEST_EDGE)
    assert {beat: edge for beat, edge in edges.items() if edge > 720} == {}


def test_a_switched_layer_and_a_moved_control_stay_with_their_beat(player):
    page = player.open("lessons?lesson=partial-labels&beat=4&try_epsilon=1").page
    expect(page.get_by_text("no longer pulls")).to_have_count(0)
    page.get_by_role("checkbox", name="wrong").uncheck()
    page.get_by_test_id("stSlider").get_by_role("slider").focus()
    turn(player, "PageUp")
    expect(page.get_by_text("no longer cancels out")).to_be_visible()
    expect(page.get_by_role("checkbox", name="wrong")).to_be_checked()
    assert "try_" not in page.url
