"""Thirty visitors change settings at once, over the dashboard's own socket. Linux only."""

import math
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import count
from pathlib import Path
from statistics import median
from typing import NamedTuple

from streamlit.proto.BackMsg_pb2 import BackMsg  # noqa: TID251
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg  # noqa: TID251
from websockets.sync.client import ClientConnection, connect

from benchmarks.browser import Server, serving
from benchmarks.sets import Sets
from benchmarks.table import header, row
from wsl_core.scenes.result import Result
from wsl_core.setups import SETUPS

VISITORS, ROUNDS, ROUNDS_A_ROW = 30, 24, 4
MOST_LATE_GROWTH = 0.05  # of memory, over the last third of the rounds
_BY_PREFIX = {kind.prefix: kind for kind in SETUPS.values()}
_DIGEST_BYTES = 16


class Answer(NamedTuple):
    digest: bytes  # of the scene that was sent
    errors: int
    seconds: float  # until it came


class Visitor:
    def __init__(self, socket: ClientConnection, prefix: str) -> None:
        self.socket, self.kind = socket, _BY_PREFIX[prefix]
        self._seed_widget = ""

    def ask(self, seed: int | None) -> Answer:
        request, start = BackMsg(), time.perf_counter()
        request.rerun_script.page_name = self.kind.page
        if seed is not None:
            request.rerun_script.widget_states.widgets.add(id=self._seed_widget, double_value=seed)
        self.socket.send(request.SerializeToString())
        digest, errors, seconds = b"", 0, math.inf
        while not _ends_a_whole_run(message := self._next()):
            element = message.delta.new_element
            self._seed_widget = element.number_input.id or self._seed_widget
            if (scene := element.bidi_component.bytes) and not digest:
                digest, seconds = scene[:_DIGEST_BYTES], time.perf_counter() - start
            errors += element.HasField("exception") or element.alert.format == element.alert.ERROR
        return Answer(digest, errors, seconds)

    def is_due(self, seed: int, answer: Answer) -> bool:
        """Whether it is what this process gets for that seed, with nobody else about."""
        result = Result.of(self.kind({"seed": seed}))
        return result.packed_scene[:_DIGEST_BYTES] == answer.digest

    def _next(self) -> ForwardMsg:
        return ForwardMsg.FromString(bytes(self.socket.recv(timeout=300, decode=False)))


def _ends_a_whole_run(message: ForwardMsg) -> bool:
    is_early = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
    return message.HasField("script_finished") and not is_early


def run(sets: Sets) -> bool:
    header("changes", "errors", "wrong results", "median wait, s", "longest, s", "server, MiB")
    with serving() as server, _visiting(server) as (visitors, threads):
        fresh_seeds, faults, memory = count(1), 0, []
        for done in range(ROUNDS_A_ROW, ROUNDS + 1, ROUNDS_A_ROW):
            answers, wrong = [], 0
            for _ in range(ROUNDS_A_ROW):
                seeds = [next(fresh_seeds) for _ in visitors]
                answers += (latest := list(threads.map(Visitor.ask, visitors, seeds)))
                wrong += VISITORS - sum(map(Visitor.is_due, visitors, seeds, latest))
            errors, waits = sum(a.errors for a in answers), [a.seconds for a in answers]
            memory.append(_resident_mib(server.pid))
            figures = f"{median(waits):.1f}", f"{max(waits):.1f}", f"{memory[-1]:.0f}"
            row(*map(str, (done * VISITORS, errors, wrong)), *figures)
            faults += errors + wrong
    is_level = memory[-1] <= (1 + MOST_LATE_GROWTH) * memory[-1 - len(memory) // 3]
    return not faults and is_level


@contextmanager
def _visiting(server: Server) -> Iterator[tuple[list[Visitor], ThreadPoolExecutor]]:
    url = server.address.replace("http", "ws") + "/_stcore/stream"
    with ExitStack() as sockets, ThreadPoolExecutor(VISITORS) as threads:
        visitors = [
            Visitor(sockets.enter_context(connect(url, proxy=None, max_size=None)), prefix)
            for prefix in list(_BY_PREFIX) * (VISITORS // len(_BY_PREFIX))
        ]
        list(threads.map(lambda visitor: visitor.ask(None), visitors))
        yield visitors, threads


def _resident_mib(pid: int) -> float:
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmRSS:")[2].split()[0]) / 1024
