import io
import itertools
import threading

import pytest

from tests.samples import partial_labels
from wsl_core import M3PLCV
from wsl_core.cli import messages


@pytest.mark.parametrize("is_terminal", [True, False])
def test_long_work_shows_a_bar_on_a_terminal_and_lines_elsewhere(is_terminal, monkeypatch):
    stream = type("Stream", (io.StringIO,), {"isatty": lambda self: is_terminal})()
    monkeypatch.setattr("sys.stderr", stream)
    for clock in ("tqdm.std.time", "time.monotonic"):
        monkeypatch.setattr(clock, itertools.count(0, 5).__next__)
    with messages.progress_shown() as report:
        report(0.5, "Halfway")
    assert "Halfway" in stream.getvalue() and ("\r" in stream.getvalue()) == is_terminal


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_long_fit_in_python_shows_a_bar_only_on_a_terminal(is_terminal, monkeypatch):
    stream = type("Stream", (io.StringIO,), {"isatty": lambda self: is_terminal})()
    monkeypatch.setattr("sys.stderr", stream)
    monkeypatch.setattr("tqdm.std.time", itertools.count(0, 5).__next__)
    M3PLCV(kernel="linear", random_state=0).fit(*partial_labels()[:2])
    shown = stream.getvalue()
    assert ("Trying settings" in shown and "step 2" in shown) if is_terminal else not shown


def test_the_bar_appears_during_a_step_that_reports_nothing(monkeypatch):
    drawn = threading.Event()

    class Terminal(io.StringIO):
        def isatty(self):
            return True

        def write(self, text):
            if "00:" in text:
                drawn.set()

    monkeypatch.setattr("sys.stderr", Terminal())
    with messages.progress_shown():
        assert drawn.wait(60)
