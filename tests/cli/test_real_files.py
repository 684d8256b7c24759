"""Files whose columns would mislead the resolver, labelled with nothing set."""

import re

import numpy as np
import pandas as pd
import pytest

from wsl_core import read_data
from wsl_core.cli import main


@pytest.fixture
def summary_of(tmp_path, capsys):
    def run(table, *options):
        table.to_csv(tmp_path / "in.csv", index=False)
        main(["label", str(tmp_path / "in.csv"), "-o", str(tmp_path / "out.csv"), *options])
        return capsys.readouterr().err

    return run


def interval_in(summary):
    return [int(n) for n in re.search(r"are positive \((\d+) to (\d+)\)", summary).groups()]


def orders(rows_each=5, customers=200):
    """A customer's rows are alike, but too loosely to pass for copies. Marks go by the customer."""
    rng = np.random.default_rng(0)
    buys = rng.random(customers) < 0.35
    centres = rng.normal(size=(customers, 8)) + 1.2 * buys[:, None]
    is_marked = buys & (rng.random(customers) < 0.4)
    customer = rng.permutation(np.repeat(np.arange(customers), rows_each))
    table = pd.DataFrame(centres[customer] + 0.35 * rng.normal(size=(len(customer), 8)))
    table = table.add_prefix("x").assign(customer_id=customer + 1000, marked=is_marked[customer])
    return table, int(np.sum((buys & ~is_marked)[customer]))


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("customer_id", []),
        ("customer_id", ["--ignore", "customer_id"]),
        ("Household", []),
        ("who", ["--group", "who"]),
    ],
)
def test_a_customers_rows_are_held_out_together(summary_of, name, options):
    table, hidden = orders()
    summary = summary_of(table.rename(columns={"customer_id": name}), *options)
    low, high = interval_in(summary)
    assert low <= hidden <= high and f"holds out whole: '{name}'" in summary


def test_an_identifier_is_no_rival_to_marks_that_have_no_telling_name():
    table = orders()[0].rename(columns={"marked": "bought"})
    table["bought"] = np.where(table["bought"], "yes", "")
    assert read_data(table[[*table.columns.drop("customer_id"), "customer_id"]]).task == "pu"


def test_where_the_marks_may_be_biased_the_first_ranks_settle_the_count(summary_of, tmp_path):
    rng = np.random.default_rng(0)
    kind = np.sort(rng.choice(3, 600, p=[0.5, 0.2, 0.3]))
    table = pd.DataFrame(rng.normal(size=(600, 3)) + 5 * np.eye(3)[kind]).add_prefix("x")
    table["marked"] = 1 * ((kind == 1) & (rng.random(600) < 0.95))
    assert "At least" in summary_of(table, "--details")
    asked = pd.read_csv(tmp_path / "out.csv").nsmallest(100, "review_rank").index
    answers = pd.DataFrame({"row": asked + 2, "answer": 1 * (kind[asked] > 0)})
    answers.to_csv(tmp_path / "answers.csv", index=False)
    low, high = interval_in(summary_of(table, "--answers", str(tmp_path / "answers.csv")))
    assert low <= np.sum((kind > 0) & (table["marked"] == 0)) <= high < 2 * low


def test_the_group_is_the_identifier_that_the_marks_follow():
    table, _ = orders()
    rng = np.random.default_rng(1)
    others = {"order_id": np.arange(1000), "product_id": rng.integers(50, size=1000)}
    data = read_data(pd.DataFrame(others).join(table).assign(shop_id=table["marked"] + 1))
    assert data.roles.group == "customer_id"
    assert (pd.factorize(data.groups)[0] == pd.factorize(table["customer_id"])[0]).all()
    assert read_data(table.assign(customer_id=np.arange(1000))).groups is None
    assert read_data(table, categories="customer_id").groups is None


def test_rows_with_a_blank_identifier_are_not_one_group():
    table, _ = orders()
    table["customer_id"] = table["customer_id"].where(table.index >= 100)
    groups = read_data(table.to_csv(index=False).encode()).groups
    assert (np.bincount(groups)[groups[:100]] == 1).all()


@pytest.mark.parametrize("giveaway", ["source", "paid_on"])
def test_a_column_that_gives_the_marks_away_is_named_as_the_file_names_it(summary_of, giveaway):
    table, hidden = orders(rows_each=1, customers=600)
    rng, marked = np.random.default_rng(1), table["marked"]
    days = pd.Timestamp("2024-01-01") + pd.to_timedelta(rng.integers(300, size=600), unit="D")
    columns = {
        "source": np.where(marked, "crm", rng.choice(["web", "shop"], 600)),
        "paid_on": days.strftime("%Y-%m-%d").where(marked, ""),
    }
    table = table.assign(town=rng.choice(["Ely", "Rye"], 600), **{giveaway: columns[giveaway]})
    summary = summary_of(table, "--labels", "marked")
    low, high = interval_in(summary)
    assert low <= hidden <= high and f"Left out “{giveaway}”," in summary


def test_each_feature_is_traced_to_the_column_that_moves_it():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "town": [f"town {n}" for n in rng.integers(130, size=400)],
            "place": [str(each) for each in rng.normal(size=(400, 3)).tolist()],
            "remark": [" ".join(rng.choice(["red", "old", "big", "wet"], 5)) for _ in range(400)],
            "size": rng.choice(["S", "M", None], 400),
            "age": rng.normal(size=400),
        }
    )
    data = read_data(table.assign(s=np.arange(400) % 4 == 0), text="remark")
    for name in table:
        moved = data.transform(table.assign(**{name: table[name].to_numpy()[::-1]})) != data.X
        assert set(np.array(data.feature_names)[moved.any(axis=0)]) == {name}
