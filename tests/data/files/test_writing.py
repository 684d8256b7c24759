"""The user's cells come back as they were."""

import csv as csv_module
import datetime
import io
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tables import to_csv
from wsl_core.data.files.excel import to_xlsx
from wsl_core.data.files.opening import read_sheet
from wsl_core.data.files.writing import Cells, Dialect, has_formula_like_text

SAMPLES = Path(__file__).with_name("samples")


def cells_of(file, **added):
    return Cells.beside(read_sheet(file), added)


def excel_rows(content):
    return list(openpyxl.load_workbook(io.BytesIO(content)).active.values)


def typed(rows):
    return [[(type(value), value) for value in row] for row in rows]


def test_a_workbook_comes_back_cell_for_cell():
    content = (SAMPLES / "typed-cells.xlsx").read_bytes()
    assert typed(excel_rows(to_xlsx(cells_of(content)))) == typed(excel_rows(content))
    assert to_csv(cells_of(content)).splitlines()[1] == "1.10,2024-03-01,False,6.22,3.47,ash"


def test_a_frames_values_keep_their_types_where_excel_has_them():
    when = pd.Timestamp("2024-03-01 12:30")
    row = [when, when.tz_localize("UTC"), True, 2**60, np.inf, "007", None, np.float32(0.1)]
    frame = pd.DataFrame({2020 + n: [value] for n, value in enumerate(row)})
    header, written = excel_rows(to_xlsx(cells_of(frame)))
    moment = datetime.datetime(2024, 3, 1, 12, 30)
    assert header == tuple(range(2020, 2028))
    assert written == (moment, f"{moment}+00:00", True, str(2**60), "inf", "007", None, 0.1)


@pytest.mark.parametrize("name", ["hash-heading.csv", "dates.csv", "line-breaks.csv"])
def test_a_csv_comes_back_as_it_was(name):
    assert to_csv(cells_of(SAMPLES / name)).replace("\r\n", "\n") == (SAMPLES / name).read_text()


def test_codes_in_a_csv_stay_text_in_excel_and_numbers_become_numbers():
    content = b"a;b;c;d;e\n1,10;007;12E3;2,50;x\n1,1;12;15;NA;3\n"
    page = openpyxl.load_workbook(io.BytesIO(to_xlsx(cells_of(content)))).active
    assert list(page.values)[1:] == [
        ("1,10", "007", "12E3", 2.5, "x"),
        ("1,1", "12", "15", "NA", "3"),
    ]
    assert page["D2"].number_format == "0.00"


@pytest.mark.parametrize(
    ("content", "line"),
    [
        (b"kg;s\n3,5;a\n", "3,5;a;0,25"),
        (b"kg;s\n3.5;a\n4.5;b", "3.5;a;0.25"),
        (b"kg\ts\n3,5\ta\n", "3,5\ta\t0,25"),
    ],
)
def test_a_csv_can_keep_its_separator_and_decimal_mark(content, line):
    cells = cells_of(content, margin=np.full(len(read_sheet(content)), 0.25))
    assert to_csv(cells, cells.dialect).splitlines()[1] == line
    assert to_csv(cells).splitlines()[1].endswith(",a,0.25")


TEXTS = st.lists(
    st.text("a é😀,;\t\"'\r\n\x01_x0D", max_size=9).map("a{}".format), min_size=1, max_size=5
)


@settings(max_examples=100)
@given(TEXTS, st.sampled_from(",;\t|"))
def test_any_text_survives_csv(texts, separator):
    written = to_csv(Cells(["a", "b"], [texts, texts]), Dialect(separator))
    _, *rows = csv_module.reader(io.StringIO(written, newline=""), delimiter=separator)
    assert rows == [[text, text] for text in texts]


def test_awkward_text_survives_excel():
    texts = [" padded ", "a\r\nb", "_x000D_", "bell\x07", "=1+1", "#N/A", "😀"]
    content = to_xlsx(Cells(["note", "n"], [texts, np.arange(7.0)]))
    assert read_sheet(content, header=1).texts("note").tolist() == texts
    with pytest.raises(ValueError, match="'note' has a cell of 40,000 characters"):
        to_xlsx(Cells(["note"], [["a" * 40_000]]))


def test_only_formula_like_text_is_defused():
    formulas, others = ["=1+1", " @a", "-a", "+A1"], ["-1.5", "-1,5", "-5 €", "-", "a=b"]
    _, *rows = csv_module.reader(io.StringIO(to_csv(Cells(["a"], [formulas + others]))))
    assert [row[0] for row in rows] == [f"'{text}" for text in formulas] + others
    assert has_formula_like_text(Cells(["a"], [formulas]))
    assert not has_formula_like_text(Cells(["a"], [others]))
