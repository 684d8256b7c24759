"""How a long run reports on itself."""

import multiprocessing
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

# Takes the share done and a few words. It may raise, which stops the run.
Progress = Callable[[float, str], None]

_USUAL_STEPS = 6  # a method does not say how many it will take
_QUICK_SECONDS, _TICK_SECONDS = 2, 0.5


def unreported(share: float, doing: str) -> None:
    """The `Progress` of a run that nobody watches."""


def report_step(progress: Progress, number: int) -> None:
    progress(number / (number + _USUAL_STEPS), f"Fitting: step {number}")


@contextmanager
def progress_bar(otherwise: Progress = unreported) -> Iterator[Progress]:
    """On a terminal or in a notebook, for work that is not quick. It leaves nothing behind."""
    if not _is_watched():
        yield otherwise
        return
    look, ended = "{bar:30} {elapsed}  {desc}", threading.Event()
    with tqdm(total=1.0, bar_format=look, delay=_QUICK_SECONDS, leave=False, miniters=0) as bar:

        def report(share: float, doing: str) -> None:
            bar.set_description_str(doing, refresh=False)
            bar.update(min(share, 1.0) - bar.n)

        def tick() -> None:
            """Some steps are long and report nothing, and the clock shows that work goes on."""
            while not ended.wait(_TICK_SECONDS):
                bar.update(0)

        (thread := threading.Thread(target=tick, daemon=True)).start()
        try:
            yield report
        finally:
            ended.set()
            thread.join()


def _is_watched() -> bool:
    """Workers share the terminal, and their bars would overwrite each other."""
    is_main = threading.current_thread() is threading.main_thread()
    in_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    has_screen = in_notebook or (sys.stderr is not None and sys.stderr.isatty())
    return is_main and has_screen and multiprocessing.parent_process() is None
