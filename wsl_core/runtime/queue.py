"""A line in which whoever has used least lately goes next."""

import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_POLL_SECONDS = 0.25
_HALF_LIFE_SECONDS = 10.0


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
