"""What the commands say on standard error."""

import sys
import time
from contextlib import AbstractContextManager

from wsl_core.core.progress import Progress, progress_bar

_PROGRESS_SECONDS = 2


def say(*lines: str) -> None:
    for line in lines:
        print(line, file=sys.stderr, flush=True)


def progress_shown() -> AbstractContextManager[Progress]:
    """As a bar on a terminal, and elsewhere as a line now and then. Quick work shows neither."""
    due = time.monotonic() + _PROGRESS_SECONDS

    def in_lines(share: float, doing: str) -> None:
        nonlocal due
        if time.monotonic() >= due:
            say(f"  {doing}")
            due = time.monotonic() + _PROGRESS_SECONDS

    return progress_bar(otherwise=in_lines)
