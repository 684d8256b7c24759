"""Excel workbooks, new and old, and .ods. Formulas give the values last saved for them."""

import io
import zipfile
from dataclasses import replace
from typing import Any

import python_calamine as calamine

from wsl_core.data.files.errors import BadFile
from wsl_core.data.files.formats import sheet_xml
from wsl_core.data.files.formats.grid import Grid
from wsl_core.data.files.formats.layout import Header, find_table
from wsl_core.data.files.sheet import Sheet, listed, quoted
from wsl_core.data.files.spelling import folded

_TOP_ROWS, _TABLE_ROWS = 200, 20
_UNSAVED = (
    "the formula has no saved value, as when a program wrote the file. "
    "Open the file in a spreadsheet and save it. Or leave the column out with `ignore=`."
)


def read_workbook(content: bytes, kind: str, wanted: str | None, header: Header) -> Sheet:
    archive = None if kind == "Excel 97" else zipfile.ZipFile(io.BytesIO(content))
    merges = sheet_xml.checked_ods_merges(archive) if archive and kind == "OpenDocument" else []
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
    except calamine.PasswordError:
        raise BadFile("The workbook has a password. Save a copy without one.") from None
    pages = [page for page in book.sheets_metadata if page.typ == calamine.SheetTypeEnum.WorkSheet]
    names = [page.name for page in pages]
    visible = [page.name for page in pages if page.visible == calamine.SheetVisibleEnum.Visible]
    choices = [n for n in names if folded(n) == folded(wanted)] if wanted else visible or names
    if not choices:
        raise BadFile(f"There is no sheet {wanted!r}. There are: {listed(names)}.")

    def grid_of(name: str, n_rows: int | None = None) -> Grid:
        xml = sheet_xml.of_xlsx(archive, name) if archive and kind == "Excel" else b""
        sheet_xml.check_xlsx(xml, name)
        page = book.get_sheet_by_name(name, load_merged_cells=kind != "OpenDocument")
        rows = page.to_python(skip_empty_area=False, nrows=n_rows)
        if n_rows is None:
            _restore(rows, sheet_xml.errors_and_unsaved_formulas(xml))
        merged = merges[book.sheet_names.index(name)] if merges else page.merged_cell_ranges
        return replace(Grid.of_values(rows), merged=merged or ())

    def merit(name: str) -> tuple[bool, int]:
        """The first with the label column wins, or else the first that is more than a cover."""
        top = grid_of(name, _TOP_ROWS).rows(0, _TOP_ROWS)
        wide_rows = sum(len(row.filled) > 1 for row in top)
        return any(map(header.is_in, top[:20])), min(wide_rows, _TABLE_ROWS)

    name = max(choices, key=merit) if len(choices) > 1 else choices[0]
    notes = [f"Read sheet {quoted(name)}, of {listed(names)}."] if len(names) > 1 else []
    return _with_unsaved_formulas(find_table(grid_of(name), header, notes))


def _restore(rows: list[list[Any]], cells: dict[tuple[int, int], Any]) -> None:
    """Put back the cells that calamine reads as empty."""
    if cells:
        width = max(j + 1 for _, j in cells)
        rows += [[] for _ in range(len(rows), max(i + 1 for i, _ in cells))]
        width = max(width, len(rows[0]))
        for row in rows:
            row += [""] * (width - len(row))
        for (i, j), value in cells.items():
            rows[i][j] = value


def _with_unsaved_formulas(sheet: Sheet) -> Sheet:
    faults = {}
    for name, column in sheet.columns.items():
        values = () if column.typed is None else column.typed
        unsaved = (i for i, value in enumerate(values) if isinstance(value, sheet_xml.Unsaved))
        if (row := next(unsaved, None)) is not None:
            faults[name] = str(sheet.fault(row, name, _UNSAVED))
    return replace(sheet, unreadable=faults)
