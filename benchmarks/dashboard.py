"""The dashboard in Chromium, beside a bare Streamlit page with one Plotly chart."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import numpy as np
from playwright.sync_api import Browser, Locator

from benchmarks.browser import APP, DRAWN, chromium, serving, visit
from benchmarks.sets import Sets
from benchmarks.table import header, row

BARE = Path(__file__).with_name("bare_page.py")
SLIDERS = {"partial_labels": "Share of ambiguous rows", "positive_unlabelled": "True prior"}
_KEYS = {"a new value": "ArrowLeft", "a value seen before": "ArrowRight"}
_CHANGES, _STARTS, _ROUNDS = 9, 5, 5

# From the next key press until `selector` matches something new, and that has been painted.
_TIME_A_CHANGE = """([selector, attribute]) => {
  const state = () => {
    const node = document.querySelector(selector);
    return node && (attribute ? node.getAttribute(attribute) : node);
  };
  const before = state();
  window.elapsed = new Promise((resolve) => {
    document.addEventListener("keydown", ({ timeStamp }) => {
      const look = () => state() && state() !== before
        ? setTimeout(() => resolve(performance.now() - timeStamp))
        : requestAnimationFrame(look);
      look();
    }, { once: true, capture: true });
  });
}"""

# By the page's own clock, since a busy page is slow to answer questions from outside.
_TIME_A_START = """window.paintedAt = new Promise((resolve) => {
  const look = () => document.querySelector("%s")
    ? setTimeout(() => resolve(Date.now() / 1000))
    : requestAnimationFrame(look);
  look();
});"""


def run(sets: Sets) -> bool:
    with chromium() as browser:
        _starts(browser)
        _reruns(browser)
    return True


def _starts(browser: Browser) -> None:
    def first_and_later(script: Path, path: str, ready: str) -> Iterator[float]:
        with TemporaryDirectory() as cache:
            for _ in range(2):
                start = time.time()
                with serving(script, NUMBA_CACHE_DIR=cache) as server:
                    url, watch = f"{server.address}/{path}", _TIME_A_START % ready
                    with visit(browser, url, ready, watch) as page:
                        yield page.evaluate("window.paintedAt") - start
                    if script == APP and not path:  # or its compiling would slow the next start
                        visit(browser, f"{server.address}/partial_labels", DRAWN).close()

    targets = {
        "the bare page": (BARE, "", ".point"),
        "the home page": (APP, "", "h1"),
        "M3PL's default run": (APP, "partial_labels", DRAWN),
    }
    rounds = [[list(first_and_later(*each)) for each in targets.values()] for _ in range(_STARTS)]
    seconds = np.median(rounds, axis=0)
    ratios = seconds / seconds[0]
    header("from the command to", "first start, s", "÷ bare", "later start, s", "÷ bare")
    for name, (first, later), ratio in zip(targets, seconds, ratios, strict=True):
        row(name, f"{first:.1f}", f"{ratio[0]:.2f}", f"{later:.1f}", f"{ratio[1]:.2f}")
    print()


def _reruns(browser: Browser) -> None:
    # Both pages take turns several times, since a shared machine's speed drifts.
    medians = np.median([list(_round_of_changes(browser)) for _ in range(_ROUNDS)], axis=0)
    header("page", "change", "bare page, ms", "ours, ms", "÷ bare")
    for path, (theirs, *waits) in zip(SLIDERS, medians, strict=True):
        for change, wait in zip(_KEYS, waits, strict=True):
            row(path, change, f"{theirs:.0f}", f"{wait:.0f}", f"{wait / theirs:.2f}")
    print()


def _round_of_changes(browser: Browser) -> Iterator[list[float]]:
    """For each of our pages, the bare page's wait and then ours. The server has seen no run."""
    with serving(BARE) as bare, serving() as ours:
        for path, name in SLIDERS.items():
            with visit(browser, f"{ours.address}/{path}", DRAWN) as page:
                slider = page.get_by_role("slider", name=name)
                waits = [_median_wait(slider, key) for key in _KEYS.values()]
            with visit(browser, bare.address, ".point") as page:
                slider = page.get_by_role("slider", name="Overlap")
                yield [_median_wait(slider, "ArrowRight", ".point", "transform"), *waits]


def _median_wait(control: Locator, key: str, selector: str = DRAWN, attribute: str = "") -> float:
    page, times = control.page, []
    for _ in range(_CHANGES):
        page.wait_for_timeout(1000)
        page.evaluate(_TIME_A_CHANGE, [selector, attribute])
        control.press(key)
        times.append(page.evaluate("window.elapsed"))
    return median(times)
