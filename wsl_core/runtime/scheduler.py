"""The one scheduler. All work takes turns on the cores, so a long run delays a short one little."""

import math
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from typing import TypeVar

from joblib import cpu_count
from threadpoolctl import ThreadpoolController

from wsl_core.core.progress import Progress

_SLICE_SECONDS = 0.5
_POLL_SECONDS = 0.25
_HALF_LIFE_SECONDS = 10.0
_OVERDUE_SECONDS = 2.0
_CROWD = 4  # in line, beside those that go ahead
_CROWD_SECONDS = 30.0  # those served still have their pages drawn, and will soon ask again

Value = TypeVar("Value")


class Usage:
    """How long one page's or one job's work has had its turn. What is long past counts less."""

    def __init__(self) -> None:
        self._seconds, self._as_of = 0.0, time.monotonic()

    def at(self, now: float) -> float:
        return self._seconds * 0.5 ** ((now - self._as_of) / _HALF_LIFE_SECONDS)

    def add(self, seconds: float, now: float) -> None:
        self._seconds, self._as_of = self.at(now) + seconds, now


class Queue:
    """`width` may go ahead at once. Next is whoever has used least, and of equals the earliest.

    Some fits never pause. While all places have been held for over `overdue` seconds, one more
    may go ahead, so that such fits cannot shut everyone else out.
    """

    def __init__(self, width: int, overdue: float = math.inf) -> None:
        self._width, self._overdue = width, overdue
        self._line: dict[object, Usage] = {}
        self._ahead_since: dict[object, float] = {}
        self._crowded_at = -math.inf
        self._moved = threading.Condition()

    @contextmanager
    def turn(
        self, waiting: Callable[[], None], usage: Usage | None = None
    ) -> Iterator[Callable[[], None]]:
        """Calls `waiting` until it is time. Gives a function that joins the line again."""
        ticket, own = object(), usage or Usage()

        def queue_up() -> None:
            with self._moved:
                self._leave(ticket, own)
                self._line[ticket] = own
                if self.n_present >= self._width + _CROWD:
                    self._crowded_at = time.monotonic()
            while True:
                with self._moved:
                    self._admit()
                    if self._moved.wait_for(lambda: ticket in self._ahead_since, _POLL_SECONDS):
                        return
                waiting()

        try:
            queue_up()
            yield queue_up
        finally:
            with self._moved:
                self._leave(ticket, own)
                self._admit()

    def was_crowded_within(self, seconds: float) -> bool:
        return time.monotonic() - self._crowded_at <= seconds

    @property
    def n_present(self) -> int:
        """Whether ahead or in line."""
        with self._moved:
            return len(self._line) + len(self._ahead_since)

    def _leave(self, ticket: object, usage: Usage) -> None:
        self._line.pop(ticket, None)
        if ticket in self._ahead_since:
            now = time.monotonic()
            usage.add(now - self._ahead_since.pop(ticket), now)

    def _admit(self) -> None:
        now = time.monotonic()
        while self._line and self._has_room(now):
            ticket = min(self._line, key=lambda each: self._line[each].at(now))
            del self._line[ticket]
            self._ahead_since[ticket] = now
            self._moved.notify_all()

    def _has_room(self, now: float) -> bool:
        if len(self._ahead_since) != self._width:
            return len(self._ahead_since) < self._width
        return now - max(self._ahead_since.values()) > self._overdue


class _OneThreadEach:
    """While any work has a core, BLAS keeps to one thread. Its limit is the whole process's."""

    def __init__(self) -> None:
        # threadpoolctl lets only the thread that set a limit lift it, so one thread does both.
        self._owner = ThreadPoolExecutor(1)
        self._n_working = 0
        self._limit = ExitStack()

    @contextmanager
    def held(self) -> Iterator[None]:
        pools = thread_pools()
        self._owner.submit(self._begin, pools).result()
        try:
            # Unlike BLAS's, OpenMP's limit belongs to the thread that sets it.
            with pools.select(user_api="openmp").limit(limits=1):
                yield
        finally:
            self._owner.submit(self._end).result()

    def _begin(self, pools: ThreadpoolController) -> None:
        if self._n_working == 0:
            self._limit.enter_context(pools.select(user_api="blas").limit(limits=1))
        self._n_working += 1

    def _end(self) -> None:
        self._n_working -= 1
        if self._n_working == 0:
            self._limit.close()


def thread_pools() -> ThreadpoolController:
    """Finding the pools is slow, and only an import can bring a new one."""
    return _thread_pools(len(sys.modules))


@lru_cache(maxsize=1)
def _thread_pools(n_modules: int) -> ThreadpoolController:
    return ThreadpoolController()


_cores = Queue(cpu_count(), _OVERDUE_SECONDS)
_one_thread_each = _OneThreadEach()
_large_runs = Queue(2)  # each may need a gigabyte or two
_large_tasks = Queue(1)
_background = ThreadPoolExecutor(1)


@contextmanager
def on_a_core(progress: Progress, usage: Usage | None = None) -> Iterator[Progress]:
    """Gives a `progress` that also lets others have the core, when they have waited for long."""
    share = 0.0
    with (
        _cores.turn(lambda: progress(share, "Waiting for other visitors' runs"), usage) as give_way,
        _one_thread_each.held(),
    ):
        due = time.thread_time() + _SLICE_SECONDS

        def report(done: float, doing: str) -> None:
            nonlocal share, due
            share = done
            progress(done, doing)
            if time.thread_time() >= due:
                give_way()
                due = time.thread_time() + _SLICE_SECONDS

        yield report


def is_alone() -> bool:
    """For work that has a core: whether no other work has one, or waits for one."""
    return _cores.n_present <= 1


def is_crowded() -> bool:
    """Whether so much work waits for a core, or lately did, that other processes pay."""
    return _cores.was_crowded_within(_CROWD_SECONDS)


def in_the_background(work: Callable[[], Value]) -> Future[Value]:
    """For work that cannot give way. It has a line of its own, so that no run waits behind it."""

    def on_one_thread() -> Value:
        with _one_thread_each.held():
            return work()

    return _background.submit(on_one_thread)


@contextmanager
def with_room_for_a_large_run(progress: Progress) -> Iterator[None]:
    with _large_runs.turn(lambda: progress(0, "Waiting for other visitors' large runs")):
        yield


@contextmanager
def with_room_for_a_large_task(progress: Progress) -> Iterator[None]:
    """Background work takes one place at most, which leaves one for a visitor who is waiting."""
    with _large_tasks.turn(lambda: progress(0, "")), with_room_for_a_large_run(progress):
        yield
