"""One piece of independent work, and how it ended."""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

from wsl_core.core.progress import Progress
from wsl_core.runtime.failures import FAILURES, reason_for

Task = TypeVar("Task", bound=Hashable)
Value = TypeVar("Value")


@dataclass(frozen=True)
class Finished(Generic[Task, Value]):
    task: Task
    value: Value | None
    failure: str | None  # why there is no value
    seconds: float


def attempt(
    work: Callable[[Task, Progress], Value], task: Task, progress: Progress
) -> Finished[Task, Value]:
    start, value, failure = time.perf_counter(), None, None
    try:
        value = work(task, progress)
    except FAILURES as error:
        failure = reason_for(error)
    return Finished(task, value, failure, time.perf_counter() - start)
