"""A visitor's work, which their browser keeps. static/page/stored.js is the other half.

Both sides hold each record whole, and either may write to it. Of two entries of one name the later
wins, so tabs, a restarted server and a browser that was offline all come to agree.
"""

import time
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from wsl_core.ui.component import mount

_DELETED = "deleted"  # all that is older is gone


@dataclass
class StoredWork:
    """It must hold no cell of the visitor's rows."""

    name: str
    entries: dict[str, tuple[int, Any]] = field(default_factory=dict)  # a time and a value
    session: str = field(default_factory=lambda: uuid.uuid4().hex)

    @classmethod
    def named(cls, name: str) -> "StoredWork":
        return st.session_state.setdefault("records", {}).setdefault(name, cls(name))

    def get(self, key: str) -> Any:
        return self.entries.get(key, (0, None))[1]

    def put(self, key: str, value: Any, yields: bool = False) -> None:
        """An entry that `yields` gives way to one that the browser has yet to tell of."""
        earliest = self.entries.get(_DELETED, (0,))[0] + 1
        self._merge({key: (earliest if yields and key not in self.entries else self._now(), value)})

    def delete(self) -> None:
        self.put(_DELETED, True)

    def batches(self, topic: str) -> dict[str, dict[int, int]]:
        """The answers that were given together, by name, the earliest first."""
        names = sorted(key for key in self.entries if key.startswith(f"{topic} #"))
        return {name: dict(pairs) for name in names if (pairs := self.get(name))}

    def answers(self, topic: str) -> dict[int, int]:
        return {row: n for batch in self.batches(topic).values() for row, n in batch.items()}

    def add(self, topic: str, answers: Mapping[int, int]) -> str:
        self.put(name := f"{topic} #{self._now()}", list(answers.items()))
        return name

    def keep(self, keeper: str, key: str = "") -> None:
        """Exchange entries with the browser. Its news reruns the fragment or page that calls."""

        def hear(news: dict[str, Any]) -> None:
            StoredWork.named(news["name"])._merge(news["entries"])

        data = vars(self) | {"keeper": keeper}
        mount("page/stored.js:keep", data, f"unseen-keeper of the {key or keeper}", hear)

    def _now(self) -> int:
        """Later than every entry, even if the browser's clock runs ahead."""
        return max([time.time_ns() // 10**6, *(when + 1 for when, _ in self.entries.values())])

    def _merge(self, entries: Mapping[str, Any]) -> None:
        for key, (when, value) in entries.items():
            if when > self.entries.get(key, (-1,))[0]:
                self.entries[key] = when, value
        since = self.entries.get(_DELETED, (0,))[0]
        self.entries = {key: entry for key, entry in self.entries.items() if entry[0] >= since}
