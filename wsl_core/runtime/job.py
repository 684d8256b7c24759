"""Tasks that run in the background, for a page that looks in on them from time to time."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Generic

from joblib import cpu_count

from wsl_core.core.progress import Progress
from wsl_core.runtime.cache import Cache
from wsl_core.runtime.queue import Usage
from wsl_core.runtime.scheduler import on_a_core
from wsl_core.runtime.tasks import Finished, Task, Value, attempt

# A browser wakes a hidden tab only once a minute.
PATIENCE_SECONDS = 75.0


class _Stopped(BaseException):
    """Not an Exception, so that no task mistakes it for a failure of its own."""


class Job(Generic[Task, Value]):
    """Keeps what has finished through every stop. It stops by itself when nobody looks at it.

    Results also go into `kept`, by their task, where any later job finds them. Failures do not,
    since they may pass.
    """

    def __init__(
        self,
        work: Callable[[Task, Progress], Value],
        tasks: Iterable[Task],
        kept: Cache | None = None,
        patience: float = PATIENCE_SECONDS,
        workers: int | None = None,
        is_large: bool = False,
    ) -> None:
        self.tasks = tuple(dict.fromkeys(tasks))
        self._work, self._patience, self._workers = work, patience, workers or cpu_count()
        self._kept, self._is_large = kept or Cache(), is_large
        self._finished: dict[Task, Finished[Task, Value]] = {}
        for task in self.tasks:
            self._recall(task)
        self._ended = threading.Event()
        self._ended.set()
        self._last_look = time.monotonic()

    @property
    def is_running(self) -> bool:
        return not self._ended.is_set() and not self.is_complete

    @property
    def is_complete(self) -> bool:
        return len(self._finished) == len(self.tasks)

    def finished(self) -> list[Finished[Task, Value]]:
        """So far, in the order of `tasks`."""
        self._last_look = time.monotonic()
        return [self._finished[task] for task in self.tasks if task in self._finished]

    def start(self) -> None:
        """Or go on, with the tasks that are left."""
        if self.is_running or self.is_complete:
            return
        self._last_look, self._ended = time.monotonic(), threading.Event()
        shared = iter(self.tasks), Usage(), self._ended
        for _ in range(self._workers):
            threading.Thread(target=self._work_through, args=shared, daemon=False).start()

    def stop(self) -> None:
        """Tasks in flight end when they next report progress."""
        self._ended.set()

    def wait(self, seconds: float) -> None:
        """Until it stops, but no longer than this."""
        self._ended.wait(seconds)

    def _work_through(self, tasks: Iterator[Task], usage: Usage, ended: threading.Event) -> None:
        def check(share: float = 0, doing: str = "") -> None:
            is_forgotten = time.monotonic() - self._last_look > self._patience
            if is_forgotten or not threading.main_thread().is_alive():
                ended.set()
            if ended.is_set():
                raise _Stopped

        with suppress(_Stopped):
            for task in tasks:
                if self._recall(task):  # another job may have finished it meanwhile
                    continue
                with on_a_core(check, self._is_large, usage) as progress:
                    check()
                    result = attempt(self._work, task, progress)
                if result.failure is None:
                    self._kept.put(tuple, task, (result.value,))  # boxed, as a value may be None
                self._finished[task] = result
        if self.is_complete:
            ended.set()

    def _recall(self, task: Task) -> bool:
        """Whether the task is finished, here or by an earlier job."""
        if task not in self._finished and (earlier := self._kept.get(tuple, task)):
            self._finished[task] = Finished(task, earlier[0], None)
        return task in self._finished
