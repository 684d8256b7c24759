"""How large a file may be. Each check comes before the work that it guards."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from wsl_core.data.files.errors import BadFile, Option

MAX_FILE_BYTES = 500 * 2**20
MAX_UNPACKED_BYTES = 500 * 2**20
MAX_ROWS = 1_000_000
MAX_COLUMNS = 10_000
MAX_CELLS = 30_000_000
MAX_CLASSES = 1_000


def check_file_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise BadFile(f"The file is over the limit of {MAX_FILE_BYTES // 2**20} MiB.")


def check_unpacked_size(size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // 2**20
        raise BadFile(f"Decompressed, the file is over the limit of {limit} MiB.")


def checked_members(content: bytes) -> list[str]:
    # zipfile never returns more than a member declares, so the declared sizes can be trusted.
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_unpacked_size(sum(member.file_size for member in archive.infolist()))
        return archive.namelist()


@contextmanager
def unless_damaged(kind: str) -> Iterator[None]:
    """Each library has its own dozen ways of failing on a damaged file."""
    try:
        yield
    except (BadFile, MemoryError):
        raise
    except BaseException as error:
        # A panic in a library that is written in Rust is no Exception, and has no class to import.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        if "limit exceeded" in str(error):  # calamine has a limit of its own, above ours
            check_shape(MAX_ROWS, MAX_COLUMNS, "Look for a stray cell far from the others.")
        raise BadFile(f"The {kind} file is damaged, and cannot be read: {error}") from error


def check_shape(n_rows: int, n_columns: int, cause: str = "") -> None:
    """`cause` is a sentence on what made the table so large."""
    for count, limit, what in [
        (n_rows, MAX_ROWS, "rows"),
        (n_columns, MAX_COLUMNS, "columns"),
        (n_rows * n_columns, MAX_CELLS, "cells (rows × columns)"),
    ]:
        if count > limit:
            raise BadFile(f"The table is over the limit of {limit:,} {what}. {cause}".strip())


def check_classes(n_classes: int, n_rows: int, column: str) -> None:
    if n_classes > MAX_CLASSES:
        raise BadFile(
            f"Column {column!r} names at least {n_classes:,} classes, "
            f"over the limit of {MAX_CLASSES:,}. Is it the label column?",
            Option("name the right one", "labels"),
        )
    if n_classes * n_rows > MAX_CELLS:
        raise BadFile(f"Rows × classes is over the limit of {MAX_CELLS:,}.")
