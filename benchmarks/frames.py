"""What a frame of 10,000 points costs in each view, beside a redraw of 1,000 by Plotly."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from playwright.sync_api import Browser, Page
from sklearn.datasets import make_blobs

from benchmarks.browser import APP, DRAWN, chromium, serving, visit
from benchmarks.sets import Sets
from benchmarks.table import header, row
from wsl_core.data.catalogue import DATA_DIR_VARIABLE

BARE = Path(__file__).with_name("bare_page.py")
MOST_SHARE_OF_PLOTLY = 1 / 8
RUNS = {
    "M3PL": "partial_labels?pl_rows=15000",
    "PUOTMD": "positive_unlabelled?pu_unlabelled=10000",
    "M3PL, 8 features": "partial_labels?pl_data=file: four.csv&pl_method=M3PL",
    "PUOTMD, 8 features": (
        "positive_unlabelled?pu_data=file: two.csv&pu_method=PUOTMD&pu_unlabelled=10000"
    ),
}
_FILES = {"four.csv": (15_000, 4), "two.csv": (20_000, 2)}  # rows and classes
_FRAMES, _PLOTLY_FRAMES, _SETTLING_MS = 40, 20, 500

# The page asks the server about its checks, which would count as the frames' cost.
_STOPPABLE_POLLING = """{
  const repeat = setInterval;
  window.setInterval = (ask, ms) => repeat(() => window.isMeasuring || ask(), ms);
}"""
_AT_REST = '!document.querySelector("[data-panel][aria-busy=true]:not([hidden])")'
_PLAY = """async (frames) => {
  const scrubber = document.querySelector(".dl-scrubber input");
  frames = Math.min(frames, scrubber.max);
  for (let frame = 0; frame < frames; frame++) {
    scrubber.value = Math.round(frame * scrubber.max / frames);
    scrubber.dispatchEvent(new Event("input"));
    await new Promise(requestAnimationFrame);
  }
  return frames;
}"""
_PLAY_WITH_PLOTLY = """async (frames) => {
  const node = document.querySelector(".js-plotly-plot");
  const random = () => Array.from({ length: 1000 }, Math.random);
  const [x, y] = [random(), random()];
  for (let frame = 0; frame < frames; frame++) {
    await Plotly.react(node, [{ x, y, mode: "markers", marker: { color: random() } }]);
    await new Promise(requestAnimationFrame);
  }
  return frames;
}"""


def run(sets: Sets) -> bool:
    header("playing", "main-thread ms a frame", "Plotly's", "÷ Plotly", "goal")
    shares = []
    with (
        chromium() as browser,
        TemporaryDirectory() as folder,
        serving(BARE) as bare,
        visit(browser, bare.address, ".point") as rival,
    ):
        rival.evaluate(_PLAY_WITH_PLOTLY, _PLOTLY_FRAMES)  # to warm up, as ours do
        _write_files(Path(folder))
        with serving(APP, **{DATA_DIR_VARIABLE: folder}) as ours:
            for name, link in RUNS.items():
                with _opened(browser, f"{ours.address}/{link}") as page:
                    _wait_until_complete(page, has_map := "file:" in link)
                    # This also draws the axes of each chart that comes into view, once for all.
                    _compare(f"{name}, the first time", page, rival, goal="")
                    for view in _views(page, has_map):
                        goal = f"{MOST_SHARE_OF_PLOTLY:.3f}"
                        shares.append(_compare(f"{name}, {view}", page, rival, goal))
    return max(shares) <= MOST_SHARE_OF_PLOTLY


def _compare(name: str, page: Page, rival: Page, goal: str) -> float:
    """Plotly is timed anew each time, since a shared machine's speed drifts."""
    cost = _main_thread_ms(page, _PLAY, _FRAMES)
    plotly = _main_thread_ms(rival, _PLAY_WITH_PLOTLY, _PLOTLY_FRAMES)
    row(name, f"{cost:.1f}", f"{plotly:.0f}", f"{cost / plotly:.3f}", goal)
    return cost / plotly


def _write_files(folder: Path) -> None:
    for name, (n_rows, n_classes) in _FILES.items():
        X, classes = make_blobs(n_rows, 8, centers=n_classes, cluster_std=5, random_state=0)
        table = pd.DataFrame(X).add_prefix("x").assign(label=[f"class {n}" for n in classes])
        table.to_csv(folder / name, index=False)


def _opened(browser: Browser, url: str) -> Page:
    page = visit(browser, "about:blank", "html")
    page.add_init_script(_STOPPABLE_POLLING)
    page.goto(url)
    page.wait_for_selector(DRAWN)
    return page


def _wait_until_complete(page: Page, has_map: bool) -> None:
    page.get_by_text("Current labels of 10,000 sampled rows").wait_for()
    if has_map:
        page.wait_for_selector(".dl-switch")
    page.wait_for_selector(".st-key-takeaway [data-testid=stDataFrame]")
    page.evaluate("window.isMeasuring = true")
    page.wait_for_selector("[data-test-script-state=notRunning]")


def _views(page: Page, has_map: bool) -> Iterator[str]:
    """Opens each in turn, and gives its name."""
    for button in page.locator(".dl-switch button" if has_map else ".dl-tabs button").all():
        button.dispatch_event("click")
        if has_map:
            page.wait_for_timeout(1000)  # for the points to arrive
        yield button.inner_text()


def _main_thread_ms(page: Page, play: str, frames: int) -> float:
    """Of every kind of task, layout and painting included, by Chromium's own count."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def seconds() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    page.wait_for_timeout(_SETTLING_MS)
    page.wait_for_function(_AT_REST)
    start, frames = seconds(), page.evaluate(play, frames)
    return 1000 * (seconds() - start) / frames
