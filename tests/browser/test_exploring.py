"""Pointers, pace and downloads, in saved runs, which need no server."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.player import Player
from wsl_core import M3PL, PUOTMD, make_partial_labels, make_positive_unlabelled, play
from wsl_core.scenes.charts.palette import CLASS_COLOURS

SPIRALS = make_partial_labels("spirals", classes=4, r=2)
GAUSSIANS = make_positive_unlabelled("gaussians")
PHONE = {"viewport": {"width": 390, "height": 700}, "has_touch": True, "is_mobile": True}
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def saved(browser, tmp_path_factory):
    """Each run's address, and its labels at every step."""
    runs, folder = {}, tmp_path_factory.mktemp("runs")
    for model, problem in [(M3PL(kernel="rbf"), SPIRALS), (PUOTMD(), GAUSSIANS)]:
        player = play(model.set_params(random_state=0), problem.X, problem.y, truth=problem.truth)
        player.save(file := folder / f"{type(model).__name__}.html")
        runs[type(model)] = file.as_uri(), player._result.run.labels
    return runs


@pytest.fixture
def opened(browser, saved):
    players = []

    def open_run(method=M3PL, step="", **options):
        page = browser.new_page(**{"viewport": {"width": 1280, "height": 720}} | options)
        players.append(Player(page).open(f"{saved[method][0]}?step={step}"))
        return players[-1]

    yield open_run
    for player in players:
        player.page.close()
        assert player.errors == []


def nearest(problem, place):
    return np.linalg.norm(problem.X - place, axis=1).argmin()


def downloaded(player, choice):
    player.panel("points").get_by_role("button", name="Download this chart").click()
    with player.page.expect_download(timeout=120_000) as download:
        player.press(choice)
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_play_lingers_where_labels_move_and_the_scrubber_marks_those_steps(opened, saved):
    player = opened()
    moved = np.append(0, (np.diff(saved[M3PL][1], axis=0) != 0).sum(axis=1))
    bars = player.page.locator(".dl-scrubber path").get_attribute("d").split("M")[1:]
    assert [int(bar.split()[0]) for bar in bars] == np.flatnonzero(moved).tolist()

    player.page.get_by_label("Speed").select_option("10")
    # On a clock of our own, so that a busy machine changes nothing.
    player.page.clock.install()
    player.page.clock.pause_at(player.page.evaluate("Date.now() / 1000 + 60"))
    player.page.evaluate(
        """() => {
            const position = document.querySelector(".dl-position");
            window.times = [];
            new MutationObserver(() => times.push(performance.now()))
                .observe(position, { characterData: true, subtree: true });
            document.querySelector(".dl-grid").style.display = "none";
            for (const panel of document.querySelectorAll("[data-panel]")) panel.hidden = true;
            document.querySelector(".dl-play").click();
        }"""
    )
    player.page.clock.run_for(13_000)
    stays = np.diff(player.page.evaluate("times"))
    assert len(stays) == player.last_step
    quiet = stays[moved[:-1] == 0]
    assert stays[moved.argmax()] > 6 * np.median(quiet)
    # Rows also travel on the wheel while they keep their labels.
    assert stays[:-1][(moved[:-2] == 0) & (moved[1:-1] == 0)][1:].max() > 3 * np.median(quiet)


def test_marks_glide_between_steps_unless_motion_is_unwelcome(opened):
    player = opened(step=47)
    before, wheel = player.picture("wheel"), player.panel("wheel").locator(".dl-stack > canvas")
    player.page.clock.install()
    player.page.clock.pause_at(player.page.evaluate("Date.now() / 1000 + 60"))
    for motion, glides in [("no-preference", True), ("reduce", False)]:
        player.page.emulate_media(reduced_motion=motion)
        player.page.keyboard.press("Shift+ArrowRight")
        player.page.clock.run_for(150)
        halfway = wheel.evaluate("canvas => canvas.toDataURL()")
        player.page.clock.run_for(200)
        after = wheel.evaluate("canvas => canvas.toDataURL()")
        assert before not in (halfway, after) and (halfway != after) == glides
        before = after


def test_hovering_a_row_lights_it_in_the_other_charts(opened):
    player = opened(PUOTMD, step=5)
    before = [player.picture(name) for name in ("coupling", "peaks")]
    unlabelled = GAUSSIANS.X[~GAUSSIANS.labelled]
    player.page.mouse.move(*player.at_point(*unlabelled[unlabelled[:, 0].argmax()]))
    assert not {player.picture(name) for name in ("coupling", "peaks")} & set(before)
    player.page.mouse.move(0, 0)
    assert [player.picture(name) for name in ("coupling", "peaks")] == before


def test_a_drag_over_bars_or_cells_lights_their_rows(opened, saved):
    player = opened(step=0)
    mouse, lit = player.page.mouse, player.page.locator(".dl-held")
    labels, truth, plain = saved[M3PL][1][0], SPIRALS.split.truth, player.picture()

    def drag(name, start, end):
        player.picture(name)
        mouse.move(*player.at(*start, name))
        mouse.down()
        mouse.move(*player.at(*end, name), steps=2)
        mouse.up()

    drag("confusion", (0.4, 0.1), (0.9, 0.1))
    expect(lit).to_have_text(f"rows lit: {np.sum((truth == 0) & (labels != 0))} ×")
    assert player.picture() != plain
    player.page.keyboard.press("End")
    drag("margins", (0.01, 0.5), (0.99, 0.5))
    expect(lit).to_have_text(f"rows lit: {len(truth)} ×")
    mouse.move(0, 0)
    for key in ("Escape", "Home"):
        player.page.keyboard.press(key)
    expect(lit).to_be_hidden()
    assert player.picture() == plain


def test_two_quick_clicks_on_different_points_keep_the_zoom(opened):
    player = opened()
    player.zoom_in()
    zoomed, rows = player.ranges(), [nearest(SPIRALS, [x, 0]) for x in (-0.5, 0.5)]
    places = [player.at_point(*SPIRALS.X[row]) for row in rows]
    session = player.page.context.new_cdp_session(player.page)
    now = player.page.evaluate("Date.now() / 1000")
    for count, (x, y) in enumerate(places):
        for kind in ("mousePressed", "mouseReleased"):
            click = {"x": x, "y": y, "button": "left", "clickCount": 1}
            session.send(
                "Input.dispatchMouseEvent", {"type": kind, "timestamp": now + count / 10, **click}
            )
    expect(player.history.locator("strong")).to_have_text(f"Row {rows[1] + 1}")
    expect(player.history.get_by_label("Cells")).to_contain_text(
        f"{SPIRALS.X[rows[1], 0]:.5f}"[:-2]
    )
    assert player.ranges() == zoomed


def test_a_tap_picks_a_point_or_a_step_and_a_swipe_scrolls(opened):
    player = opened(**PHONE)
    page, row = player.page, nearest(SPIRALS, [0.5, 0])
    page.touchscreen.tap(*player.at_point(*SPIRALS.X[row]))
    expect(player.history.locator("strong")).to_have_text(f"Row {row + 1}")
    player.press("Close")
    player.picture("accuracy")
    page.touchscreen.tap(*player.at(0.5, 0.5, "accuracy"))
    assert player.step == pytest.approx(player.last_step / 2, abs=2)

    page.evaluate("scrollTo(0, 0)")
    (x, y), whole = player.at(0.5, 0.8), player.ranges()
    top, session = page.evaluate("scrollY"), page.context.new_cdp_session(page)
    for kind, up in [("touchStart", 0), ("touchMove", 40), ("touchMove", 120), ("touchEnd", None)]:
        at = [] if up is None else [{"x": x, "y": y - up}]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": at})
    player.wait_for(lambda: page.evaluate("scrollY") > top + 50)
    assert player.ranges() == whole
    expect(player.history).to_be_hidden()


def test_every_class_stands_out_from_the_dark_page(player):
    def luminance(css):
        rgb = np.array(css[css.index("(") + 1 : -1].split(",")[:3], dtype=float) / 255
        linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
        return linear @ [0.2126, 0.7152, 0.0722] + 0.05

    player.page.emulate_media(color_scheme="dark")
    player.open("partial_labels?pl_data=blobs&pl_classes=24&pl_rows=150&pl_method=PL-KNN")
    expect(player.page.locator(".dl-position")).to_contain_text("answers in one step")
    ground = player.page.locator(".dl-bar").evaluate("n => getComputedStyle(n).backgroundColor")
    marks = player.panel("points").locator(".dl-key path")
    colours = marks.evaluate_all("all => all.map(n => getComputedStyle(n).fill)")
    assert len(set(colours)) == 24
    assert min(map(luminance, colours)) > 3 * luminance(ground)


def test_a_chart_downloads_with_the_marks_of_its_step(opened, saved):
    player = opened(step=3)
    name, content = downloaded(player, "This step as SVG")
    drawing = ElementTree.fromstring(content)
    fills = [path.get("fill") for path in drawing.iter(f"{SVG}path")]
    in_legend = 1
    counts = [fills.count(colour) - in_legend for colour in CLASS_COLOURS[:4]]
    assert (name, counts) == ("points-step-3.svg", np.bincount(saved[M3PL][1][3]).tolist())
    assert {"Current labels", "−1"} <= {each.text for each in drawing.iter(f"{SVG}text")}

    image = Image.open(io.BytesIO(downloaded(player, "This step as PNG")[1]))
    first_class = list(bytes.fromhex(CLASS_COLOURS[0][1:]))
    assert (np.asarray(image.convert("RGB")) == first_class).all(axis=2).sum() > 1000


def test_a_run_downloads_as_a_video_that_plays(opened):
    player = opened(PUOTMD)
    player.page.get_by_label("Speed").select_option("30")
    name, content = downloaded(player, "The run as a video")
    assert name in ("points-run.mp4", "points-run.webm") and player.step == player.last_step
    seconds = player.page.evaluate(
        """async (bytes) => {
            const video = Object.assign(document.createElement("video"), { muted: true });
            video.src = URL.createObjectURL(new Blob([Uint8Array.fromHex(bytes)]));
            video.playbackRate = 8;
            await video.play();
            await new Promise((resolve) => (video.onended = resolve));
            return video.currentTime;
        }""",
        content.hex(),
    )
    assert seconds > 1
