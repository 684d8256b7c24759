"""Packs a scene into the one `bytes` value that static/unpack.js reads.

The layout is a 16-byte digest, then, deflated: the length of a JSON header in four bytes, the
header, and the arrays that it points to.
"""

import hashlib
import zlib
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from plotly.io.json import to_json_plotly

from wsl_core.scenes.charts.palette import INK, Style
from wsl_core.scenes.player.layers import Layer, Moving
from wsl_core.scenes.player.maths import Maths
from wsl_core.scenes.player.scene import Scene


def pack(scene: Scene, level: int = 1) -> bytes:
    arrays = _Arrays()
    header = to_json_plotly({**arrays.describe(scene), "ink": INK}, engine="json").encode()
    body = zlib.compress(len(header).to_bytes(4, "little") + header + arrays.buffer, level)
    return hashlib.blake2b(body, digest_size=16).digest() + body


class _Arrays:
    """Collects a scene's arrays in one buffer, and leaves a note of where each went."""

    def __init__(self) -> None:
        self.buffer = bytearray()
        self._offsets: dict[bytes, int] = {}

    def describe(self, value: Any) -> Any:
        if isinstance(value, Moving):
            return self._track(*_without_repeats(value))
        if isinstance(value, np.ndarray):
            return self._track(value[None], None)
        if isinstance(value, Style):
            return value._asdict()
        if isinstance(value, Maths):
            value = value.typeset()
        if is_dataclass(value):
            kind = {"kind": type(value).__name__} if isinstance(value, Layer) else {}
            return kind | {f.name: self.describe(getattr(value, f.name)) for f in fields(value)}
        if isinstance(value, dict):
            return {key: self.describe(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return [item if isinstance(item, str) else self.describe(item) for item in value]
        return value

    def _track(self, slices: NDArray[Any], index: list[int] | None) -> dict[str, Any]:
        slices = slices.astype(_smallest_type(slices))
        raw = slices.tobytes()
        if raw not in self._offsets:
            self._offsets[raw] = len(self.buffer)
            self.buffer += raw
        return {
            "dtype": slices.dtype.name,
            "offset": self._offsets[raw],
            "bytes": len(raw),
            "size": int(np.prod(slices.shape[1:])),
            "index": index,
        }


def _without_repeats(moving: Moving) -> tuple[NDArray[Any], list[int]]:
    """Most steps change one thing only, so a slice that repeats the last is not sent again."""
    values = moving.values.reshape(len(moving.values), -1)
    is_new = np.append(True, (values[1:] != values[:-1]).any(axis=1))
    index = np.arange(len(values)) if moving.index is None else moving.index
    return values[is_new], np.where(index < 0, -1, (np.cumsum(is_new) - 1)[index]).tolist()


def _smallest_type(values: NDArray[Any]) -> str:
    if values.dtype.kind == "f":
        return "<f4"
    low, high = values.min(initial=0), values.max(initial=0)
    return next(
        dtype
        for dtype in ("u1", "<i2", "<i4")
        if np.iinfo(dtype).min <= low and high <= np.iinfo(dtype).max
    )
