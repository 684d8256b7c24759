"""Where a page's controls stand: as the visitor left them, or as a link or a file sets them."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import streamlit as st

from wsl_core.core import links
from wsl_core.ui.shell.address import Query, Visit, current_visit, write_address

Value = TypeVar("Value")


@dataclass
class Memory:
    """What one visitor's page knows of its settings, for saving and loading them."""

    shown: dict[str, Any] = field(default_factory=dict)
    earlier: dict[str, Any] = field(default_factory=dict)  # also of controls not drawn since
    automatic: dict[str, float] = field(default_factory=dict)  # what "auto" last stood for
    orders: dict[str, Sequence[Any]] = field(default_factory=dict)  # of sliders, as last drawn
    defaults: dict[str, Any] = field(default_factory=dict)
    visit: Visit | None = None  # in which they were last drawn
    linked: dict[str, list[str]] = field(default_factory=dict)  # until its control is drawn
    loading: dict[str, Any] | None = None  # each widget takes its own value when it is drawn
    restoring: dict[str, Any] = field(default_factory=dict)
    renewals: Counter[str] = field(default_factory=Counter)
    is_from_file: bool = False
    has_picked_method: bool = False
    loaded: set[str] = field(default_factory=set)
    refused: list[str] = field(default_factory=list)
    not_followed: list[str] = field(default_factory=list)  # of a link's parameters


@dataclass(frozen=True)
class Positions:
    """Of one page's controls. Without its prefix, a key would carry its value to other pages."""

    prefix: str

    @property
    def memory(self) -> Memory:
        # Never kept on this object, which may serve every visitor.
        return st.session_state.setdefault(f"{self.prefix}:memory", Memory())

    def name(self, key: str) -> str:
        """Of the widget. It is that of its URL parameter, until it is renewed."""
        return f"{self.prefix}_{key}" + "+" * self.memory.renewals[key]

    def renew(self, key: str, value: Any) -> None:
        """Like `move`, but with a new widget, so that no late word of the old one can undo it."""
        self.memory.renewals[key] += 1
        self.memory.shown[key] = value  # which `resume` falls back on, after a run was cut short
        self.move({key: value})

    def moved_from(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """What the browser has sent for those of these controls that now stand elsewhere."""
        sent = {key: st.session_state.get(self.name(key), values[key]) for key in values}
        return {key: value for key, value in sent.items() if value != values[key]}

    def move(self, values: Mapping[str, Any]) -> None:
        """Set controls that this run has yet to draw. A link or a file that is loading wins."""
        st.session_state.update({self.name(key): value for key, value in values.items()})

    def restore(self, keys: Iterable[str]) -> None:
        """Set controls that were out of sight as they were left, at their next drawing."""
        memory = self.memory
        memory.restoring = {key: memory.earlier[key] for key in keys if key in memory.earlier}

    def resume(self) -> None:
        """Call before the first control. They follow a link, or else are as they were left."""
        memory, visit = self.memory, current_visit()
        memory.earlier |= memory.shown
        last, memory.visit = memory.visit, visit
        has_arrived = last is None or last.arrival != visit.arrival
        # Streamlit forgets the widgets that a run leaves out, but not if that run was cut short.
        is_forgotten = any(self.name(key) not in st.session_state for key in memory.shown)
        was_away = last is not None and (has_arrived or (last.run < visit.run - 1 and is_forgotten))
        if has_arrived and visit.link is not None:
            self.follow(visit.link)
        elif was_away and memory.loading is None:
            self.load(memory.earlier)
        memory.shown.clear()

    def load(self, values: Mapping[str, Any], is_from_file: bool = False) -> None:
        """Set every control at its next drawing: to its entry in `values`, or to its default."""
        self.memory.loading, self.memory.is_from_file = dict(values), is_from_file
        self.memory.loaded.clear()
        self.memory.linked.clear()

    def follow(self, link: Query) -> None:
        """Like `load`, from a link's parameters."""
        self.load({})
        start = f"{self.prefix}_"
        self.memory.linked = {
            name.removeprefix(start): texts
            for name, texts in link.items()
            if name.startswith(start)
        }

    def change(self, values: Mapping[str, Any]) -> None:
        """Like `load`, but the other controls stay as they are."""
        self.load({**self.memory.shown, **values})

    def finish_loading(self, is_complete: bool) -> list[str]:
        """Call once, after the last control. Returns the keys of a file that no control would take.

        While the data is missing, some controls are not drawn, and their values wait.
        """
        memory = self.memory
        if memory.loading is not None and is_complete:
            memory.refused += [key for key in memory.loading if key not in memory.loaded]
            memory.loading = None
        self._write_address({} if is_complete else memory.linked)
        if memory.not_followed:
            names = ", ".join(f"`{name}`" for name in memory.not_followed)
            said = f"This page does not offer the link's value for {names}, so it uses the default."
            st.toast(said, duration="infinite")
            memory.not_followed.clear()
        refused, memory.refused = memory.refused, []
        return refused if memory.is_from_file else []

    def _start(
        self,
        key: str,
        default: Any,
        allows: Callable[[Any], bool],
        read: Callable[[list[str]], Any],
    ) -> Any:
        """Call before drawing a widget. Gives it a loaded value, or drops a stale one."""
        name, memory = self.name(key), self.memory
        memory.defaults[key] = default
        earlier = memory.restoring.pop(key, default)
        if key in memory.linked:
            memory.loaded.add(key)
            value = read(memory.linked.pop(key))
            if not allows(value):
                value = default
                memory.not_followed.append(f"{self.prefix}_{key}")
            _set(name, value, default)
        elif memory.loading is not None and key not in memory.loaded:
            memory.loaded.add(key)
            if allows(value := memory.loading.get(key, default)):
                _set(name, value, default)
            else:
                memory.refused.append(key)
        elif earlier != default and allows(earlier):
            _set(name, earlier, default)
        if name in st.session_state and not allows(st.session_state[name]):
            st.session_state[name] = default
        # A widget that loads late misses a value that is set only once, so it also starts there.
        return st.session_state.get(name, default)

    def _kept(self, key: str, value: Value) -> Value:
        self.memory.shown[key] = value
        return value

    def _write_address(self, waiting: Query) -> None:
        memory = self.memory
        changed = {
            key: links.as_texts(value)
            for key, value in memory.shown.items()
            if value != memory.defaults.get(key)
        }
        query = {f"{self.prefix}_{key}": texts for key, texts in {**waiting, **changed}.items()}
        write_address(self.prefix, query)


def _set(name: str, value: Any, default: Any) -> None:
    st.session_state[name] = float(value) if isinstance(default, float) else value
