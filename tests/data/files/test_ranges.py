import re

import pytest

from wsl_core import read_data


def read(tmp_path, cells, **options):
    lines = [f"{number / 7},{cell}" for number, cell in enumerate(cells * 3)]
    (path := tmp_path / "ages.csv").write_text("\n".join(["size,label", *lines]), "utf-8")
    return read_data(path, **options)


def listed(data):
    return [
        [n for n, has in zip(data.class_names, row, strict=True) if has] for row in data.candidates
    ]


@pytest.mark.parametrize("joint", ["-", " - ", "–", "..", " to "])
def test_a_range_lists_every_number_in_it(tmp_path, joint):
    data = read(tmp_path, [f"8{joint}11", f"10{joint}12", "9", "NA"])
    everything = ["8", "9", "10", "11", "12"]
    assert listed(data)[:4] == [everything[:4], everything[2:], ["9"], everything]


def test_short_ranges_are_told_by_their_ends_or_by_the_classes(tmp_path):
    assert listed(read(tmp_path, ["1-2", "1", "2", "3"]))[0] == ["1", "2"]
    assert listed(read(tmp_path, ["1-3", "4"], classes=["1", "2", "3", "4"]))[0] == ["1", "2", "3"]


@pytest.mark.parametrize(
    "cells",
    [
        ["20-29", "30-39", "40-49"],
        ["0", "0-10", "10-20"],
        ["1-3", "2-1", "0-4"],
        ["1-5", "3-8", "9+"],
    ],
)
def test_bands_and_scores_are_classes(tmp_path, cells):
    assert sorted(read(tmp_path, cells).class_names) == sorted(cells)


@pytest.mark.parametrize("odd", ["45+", "25-20", "20-22|30", "20.5-22", "unknown"])
@pytest.mark.parametrize("options", [{}, {"classes": list(map(str, range(12, 46)))}])
def test_an_odd_cell_among_ranges_is_named(tmp_path, odd, options):
    with pytest.raises(ValueError, match=f"but also '{re.escape(odd)}'"):
        read(tmp_path, ["12-16", "14-21", "21-25", "20-30", odd], **options)


def test_leading_zeros_stay_unless_the_classes_are_spelt_without(tmp_path):
    assert listed(read(tmp_path, ["08-10", "09-11"]))[0] == ["08", "09", "10"]
    assert listed(read(tmp_path, ["08-09", "10"], classes=["8", "9", "10"]))[0] == ["8", "9"]


def test_a_range_past_the_limit_of_classes_is_refused(tmp_path):
    with pytest.raises(ValueError, match="over the limit of 1,000"):
        read(tmp_path, ["1-900000000", "5-7"])


def test_a_listed_class_that_is_no_number_leaves_the_ranges_whole(tmp_path):
    data = read(tmp_path, ["20-23", "22-25", "65+"], classes=[*map(str, range(20, 26)), "65+"])
    assert listed(data)[:3] == [["20", "21", "22", "23"], ["22", "23", "24", "25"], ["65+"]]


@pytest.mark.parametrize("options", [{}, {"classes": list(map(str, range(20, 25)))}])
def test_minus_one_among_ranges_is_no_label(tmp_path, options):
    data = read(tmp_path, ["20-22", "21-23", "22-24", "-1"], **options)
    assert listed(data)[3] == ["20", "21", "22", "23", "24"]


def test_many_distinct_ranges_are_found_by_their_heading(tmp_path):
    lines = [f"{n / 7},{n}-{n + 3},{'fm'[n % 2]}" for n in range(20, 80)]
    (path := tmp_path / "ages.csv").write_text("\n".join(["size,candidates,sex", *lines]), "utf-8")
    assert listed(read_data(path))[0] == ["20", "21", "22", "23"]
