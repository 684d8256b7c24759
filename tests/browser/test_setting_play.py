import re

from playwright.sync_api import expect


def test_a_setting_plays_from_its_link_and_sets_its_control(player, tmp_path):
    page = player.page
    player.open("positive_unlabelled?pu_unlabelled=100&pu_seed=5&play_setting=eta&step=20")
    expect(page.locator(".dl-stage")).to_have_text("η = 0.2")
    player.scrubber.fill("12")
    expect(page.locator(".dl-left")).to_have_count(0, timeout=120_000)
    player.wait_until_at_rest()
    assert player.step == 12  # through the arrival of every run

    canvases = page.locator("[data-panel]:visible canvas")
    pictures = "all => all.map(canvas => canvas.toDataURL())"
    before, n_sent = canvases.evaluate_all(pictures), len(player.messages_sent)
    box = page.locator(".dl-curves").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + 20, steps=8)
    page.mouse.up()
    expect(player.caption).to_contain_text("The coupling is nearly uniform")
    after = canvases.evaluate_all(pictures)
    assert len(after) == 3 and all(then != now for then, now in zip(before, after, strict=True))
    assert len(player.messages_sent) == n_sent

    with page.expect_download() as download:
        player.press("Download replay")
    download.value.save_as(tmp_path / "replay.html")
    replay = page.context.new_page()
    replay.goto((tmp_path / "replay.html").as_uri())
    expect(replay.locator(".dl-readings")).to_contain_text("test accuracy")
    expect(replay.get_by_role("button", name="Use this value")).to_have_count(0)
    replay.close()

    player.press("Use this value")
    expect(page).to_have_url(re.compile("pu_eta=1"))
    expect(page.locator(".dl-curves")).to_have_count(0)


def test_the_page_stops_asking_about_work_that_has_ended_or_was_left(player):
    page = player.page
    player.open("positive_unlabelled?pu_unlabelled=100&pu_seed=6&play_setting=eta")
    expect(page.locator(".st-key-asking-setting")).to_have_count(1)
    player.press("Back to the run")
    expect(page.locator(".dl-curves")).to_have_count(0)
    player.wait_until_at_rest()
    n_sent = len(player.messages_sent)
    page.wait_for_timeout(2500)
    assert len(player.messages_sent) == n_sent
