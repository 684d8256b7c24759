"""An experiment's results as JSON lines: a header, then a line for each finished entry."""

import gzip
import hashlib
import io
import json
import math
import os
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from wsl_core.migrations import RESULTS_REVISION, results_line
from wsl_core.runs.problem import Scores
from wsl_core.studies.experiments.records import Entry, Record
from wsl_core.studies.measures import MEASURES

FORMAT, VERSION = "disambiguation-lab-results", 1
OURS = Path(__file__).parent / "ours"  # the runs that the manual reports
STUDY = "study"  # in place of an experiment, where `compare` or `sweep` keeps its fits
_MAX_BYTES = 64 * 2**20
_ENTRY_TYPES = (str, str, str, float, int, str)


class Results(NamedTuple):
    settings: dict[str, Any]
    records: list[Record]
    n_damaged: int  # lines that could not be read, as after a kill in mid-write


def loads(content: bytes, digests: Mapping[str, str] | None = None) -> Results:
    """A set's file may have changed between runs. Only the lines made from one version of it
    count: that in `digests`, or else the latest.
    """
    first, *lines = _unzipped(content).splitlines() or [b""]
    settings, parsed = _settings(first), [_parsed(line) for line in lines if line.strip()]
    sound = [each for each in parsed if each is not None]
    wanted = {record.entry.data: digest for record, digest in sound} | dict(digests or {})
    records = {each.entry: each for each, digest in sound if digest == wanted[each.entry.data]}
    return Results(settings, list(records.values()), len(parsed) - len(sound))


class ResultsFile:
    """Its name comes from the settings, so runs with other settings never share it."""

    def __init__(self, folder: Path, settings: dict[str, Any], digests: Mapping[str, str]) -> None:
        header = json.dumps({"format": FORMAT, "version": VERSION, "settings": settings})
        digest = hashlib.blake2b(header.encode(), digest_size=4).hexdigest()
        self.path, self._digests = folder / f"{settings['experiment']}-{digest}.jsonl", digests
        with self._writing():
            folder.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                draft = self.path.with_suffix(f".{os.getpid()}.part")
                draft.write_text(header + "\n", encoding="utf-8")
                draft.replace(self.path)
            content = self.path.read_bytes()
        if loads(content).settings != settings:
            raise ValueError(f"{self.path} holds results of other settings. Move it away.")
        if not content.endswith(b"\n"):
            self._append("")

    def records(self) -> list[Record]:
        return loads(self.path.read_bytes(), self._digests).records

    def scores(self) -> dict[Entry, Scores]:
        """Of the fits that need not be made again."""
        return {each.entry: each.scores for each in self.records() if each.failure is None}

    def add(self, record: Record) -> None:
        outcome = {"scores": record.scores, "failure": record.failure}
        origin = {"digest": self._digests[record.entry.data], "revision": RESULTS_REVISION}
        self._append(json.dumps(record.entry._asdict() | outcome | origin))

    def _append(self, line: str) -> None:
        with self._writing(), self.path.open("a", encoding="utf-8") as file:
            file.write(line + "\n")

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise ValueError(f"Cannot write to {self.path.parent}: {error.strerror}.") from None


def _unzipped(content: bytes) -> bytes:
    if content.startswith(b"\x1f\x8b"):
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(_MAX_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise ValueError("The results file is a damaged .gz.") from None
    if len(content) > _MAX_BYTES:
        raise ValueError(f"The results file is larger than {_MAX_BYTES // 2**20} MB.")
    return content


def _settings(line: bytes) -> dict[str, Any]:
    try:
        header = json.loads(line)
    except (ValueError, RecursionError):
        header = None
    is_ours = isinstance(header, dict) and header.get("format") == FORMAT
    if is_ours and header.get("version") != VERSION:
        raise ValueError(
            f"The results file has version {header.get('version')!r}, and this release reads "
            f"version {VERSION}. Upgrade Disambiguation Lab."
        )
    if not is_ours or not isinstance(header.get("settings"), dict):
        raise ValueError("This is not a results file of `disambig reproduce`.")
    return header["settings"]


def _parsed(line: bytes) -> tuple[Record, str] | None:
    try:
        fields = results_line(json.loads(line))
        entry = Entry._make(
            kind(fields[name]) for kind, name in zip(_ENTRY_TYPES, Entry._fields, strict=True)
        )
        scores = {
            name: float(fields["scores"][name]) for name in MEASURES if name in fields["scores"]
        }
        failure = None if fields["failure"] is None else str(fields["failure"])
        is_finite = all(map(math.isfinite, [entry.value, *scores.values()]))
        return (Record(entry, scores, failure), str(fields["digest"])) if is_finite else None
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
        return None
