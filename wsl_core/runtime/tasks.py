"""One piece of independent work, and how it ended."""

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


def attempt(
    work: Callable[[Task, Progress], Value], task: Task, progress: Progress
) -> Finished[Task, Value]:
    try:
        return Finished(task, work(task, progress), None)
    except FAILURES as error:
        return Finished(task, None, reason_for(error))
