"""Writes the command's table: whole or not at all, and never over an input."""

import codecs
import errno
import os
import shutil
import signal
import sys
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from wsl_core.cli.messages import progress_shown, say
from wsl_core.data.files.excel import to_xlsx
from wsl_core.data.files.formats import SUFFIXES
from wsl_core.data.files.writing import (
    FORMULA_NOTE,
    Cells,
    csv_chunks,
    has_formula_like_text,
)


def check_destination(output: Path | None, inputs: list[Path], same_dialect: bool = False) -> None:
    """Called before the fit, so that a slip costs no time."""
    if output is None and sys.stdout is None:
        raise ValueError("Cannot write the output: standard output is closed.")
    for source in inputs:
        with suppress(OSError):  # one of the two does not exist
            target = os.fstat(sys.stdout.fileno()) if output is None else output.stat()
            if source.is_file() and os.path.samestat(target, source.stat()):
                raise ValueError(f"The output would overwrite the input {source}. Name another.")
    if output is None:
        return
    written = ("csv", "txt", "xlsx", "tsv") if same_dialect else ("csv", "txt", "xlsx")
    if output.suffix[1:].lower() in set(SUFFIXES) - set(written):
        raise ValueError(f"Cannot write {output}: the output is .csv or .xlsx.")
    with explaining(output):
        if output.is_dir() or not output.resolve().parent.is_dir():
            raise ValueError(f"Cannot write {output}: it must be a file in a folder that exists.")
        if output.is_file():  # Windows refuses this while Excel has the file open
            output.open("r+b").close()
        elif output.exists() and not os.access(output, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        if not _is_stream(output):
            with _draft_for(output.resolve()) as draft:
                draft.write_bytes(b"\n")


def write(cells: Cells, output: Path | None, same_dialect: bool = False) -> None:
    """CSV is UTF-8 with commas; with `same_dialect`, as a spreadsheet opened the input."""
    is_excel = output is not None and output.suffix.lower() == ".xlsx"
    if not is_excel and has_formula_like_text(cells):
        say(FORMULA_NOTE)
    with explaining(output):
        chunks: Iterable[bytes]
        if is_excel:
            chunks = [to_xlsx(cells)]
        elif same_dialect:
            chunks = chain([codecs.BOM_UTF8], csv_chunks(cells, cells.dialect))
        else:
            chunks = csv_chunks(cells)
        if output is None:
            sys.stdout.flush()
            # Past the buffer, which would fail once more when Python exits.
            _write_all(getattr(sys.stdout.buffer, "raw", sys.stdout.buffer), chunks)
        elif _is_stream(output):
            with output.open("wb", buffering=0) as stream:
                _write_all(stream, chunks)
        else:
            with progress_shown() as progress:
                progress(1, "Writing")
                _replace(output.resolve(), chunks)


def write_text(text: str, output: Path) -> None:
    with explaining(output):
        _replace(output.resolve(), [text.encode(errors="replace")])


def _is_stream(output: Path) -> bool:
    """A pipe or a device."""
    return output.exists() and not output.is_file()


def _write_all(stream: BinaryIO, chunks: Iterable[bytes]) -> None:
    """An unbuffered stream may take only a part, and tells so only by the count."""
    for chunk in chunks:
        rest = memoryview(chunk)
        while rest:
            count = stream.write(rest)
            if not count:
                raise BlockingIOError(errno.EAGAIN, os.strerror(errno.EAGAIN))
            rest = rest[count:]


def _replace(target: Path, chunks: Iterable[bytes]) -> None:
    with _draft_for(target) as draft:
        with draft.open("wb", buffering=0) as stream:
            _write_all(stream, chunks)
            os.fsync(stream.fileno())  # some disks report only now that they are full
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)


@contextmanager
def _draft_for(target: Path) -> Iterator[Path]:
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    # By default these signals end the process at once, and would leave the draft behind.
    endings = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
    endings = [each for each in endings if signal.getsignal(each) == signal.SIG_DFL]
    for each in endings:
        signal.signal(each, lambda number, _: sys.exit(128 + number))
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()
        for each in endings:
            signal.signal(each, signal.SIG_DFL)


@contextmanager
def explaining(output: Path | None) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        problem = f"Cannot write {output or 'the output'}: {error.strerror or error}."
        if isinstance(error, PermissionError) and sys.platform == "win32":
            problem += " Is it open in Excel?"
        if output is None:
            problem += " What was written is incomplete."
        raise ValueError(problem) from None
