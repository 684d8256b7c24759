"""Cells whose meaning is easily lost: dates, shares, money, years, formats."""

import io

import numpy as np
import openpyxl
import pandas as pd
import pytest

from tests.data.files.trees import SAMPLES, TEXTS, TREES
from tests.tables import read, to_csv
from wsl_core import read_data
from wsl_core.data.files.excel import to_xlsx
from wsl_core.data.files.opening import read_sheet
from wsl_core.data.files.writing import Cells


def with_column(cells, name="x"):
    return TREES.assign(**{name: np.resize(np.array(cells, dtype=object), 90)})


def dates_of(days):
    return pd.to_datetime(days, unit="D")


def test_years_of_two_digits_stay_together():
    years = dates_of(read_data(SAMPLES / "two-digit-years.csv").features["born"]).dt.year
    assert years.between(1950, 1999).all()


def test_a_month_keeps_its_year():
    days = read(with_column(["Dec-18", "Jan-19", "Jan-20"])).features["x"][:3]
    assert dates_of(days).astype(str).tolist() == ["2018-12-01", "2019-01-01", "2020-01-01"]


def test_a_percentage_is_its_share():
    assert read(with_column(["50%", "0.5", "0.25"])).features["x"][:3].tolist() == [0.5, 0.5, 0.25]
    data = read(with_column(["50%", "25%"]))
    np.testing.assert_allclose(data.transform(with_column([0.5, 0.25])), data.X)


def test_currencies_are_not_mixed():
    with pytest.raises(ValueError, match=r"column 'x'.*€.*\$"):
        read(with_column(["$3", "$4", "€3"]))
    with pytest.raises(ValueError, match=r"€.*\$"):
        read(with_column(["$3", "$4"])).transform(with_column(["€3"]))


def test_consecutive_years_are_a_feature():
    assert "year" in read(with_column(range(1931, 2021), "year")).features
    assert "n" not in read(with_column(range(1, 91), "n")).features


def test_a_constant_column_does_not_keep_the_text_from_being_used():
    table = pd.DataFrame({"source": "web", "version": 2, "text": TEXTS, "label": TREES["label"]})
    assert read(table).roles.features == {"text": "text"}


def test_formulas_that_were_never_calculated_are_not_zeros():
    with pytest.raises(ValueError, match="column 'leaf': the formula was never calculated"):
        read_data(SAMPLES / "uncalculated-formulas.xlsx")


def test_a_parquet_index_is_kept_as_the_identifier():
    data = read_data(SAMPLES / "index-as-id.parquet")
    written = pd.read_csv(io.StringIO(to_csv(data.cells_beside({}))))
    index = pd.read_parquet(SAMPLES / "index-as-id.parquet").index
    assert written["sample"].tolist() == index.tolist() and list(data.identifiers) == ["sample"]


def test_arff_keeps_its_names_and_numbers():
    lines = ["@relation r", "@attribute\t'due date left'\tnumeric", "@attribute n integer"]
    lines += ["@attribute c {a,b}", "@data", "% a remark", "1\t2.5\ta", "%", "2\t3\tb"]
    sheet = read_sheet("\n".join(lines).encode())
    assert list(sheet.columns) == ["due date left", "n", "c"] and sheet["n"].texts() == ["2.5", "3"]


def test_excel_output_keeps_number_formats():
    book = openpyxl.Workbook()
    for row in [["id", "label"], [463, "ash"], [17, "elm"]]:
        book.active.append(row)
    book.active["A2"].number_format = "00000"
    book.save(file := io.BytesIO())
    written = to_xlsx(Cells.beside(read_sheet(file.getvalue()), {}))
    cell = openpyxl.load_workbook(io.BytesIO(written)).active["A2"]
    assert (cell.value, cell.number_format) == (463, "00000")


def test_a_long_cell_with_escapes_comes_back_whole_from_excel():
    text = "a\x01_x0041_" * 3600
    content = to_xlsx(Cells(["note", "n"], [[text], np.ones(1)]))
    assert read_sheet(content).texts("note").tolist() == [text]


def test_no_damage_to_a_workbook_ends_in_a_panic():
    content, rng = (SAMPLES / "pets.xls").read_bytes(), np.random.default_rng(0)
    faults = 0
    for _ in range(60):
        damaged = np.frombuffer(content, np.uint8).copy()
        damaged[rng.integers(8, len(content), 20)] = rng.integers(0, 256, 20)
        try:
            read_sheet(damaged.tobytes())
        except ValueError:
            faults += 1
    assert faults > 10
