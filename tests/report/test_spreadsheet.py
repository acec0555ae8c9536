import csv

import pyarrow as pa
import pytest

from voxparity.database import connect
from voxparity.spreadsheet import write_csv


def written(tmp_path, **columns):
    write_csv(connect().from_arrow(pa.table(columns)), tmp_path / "table.csv")
    with (tmp_path / "table.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", "  =1", "\t1", "\r=1", "＝1", "-5\n=1"])
def test_a_formula_becomes_text(tmp_path, text):
    assert written(tmp_path, name=[text]) == [{"name": f"'{text}"}]


@pytest.mark.parametrize("text", ["Zoé", "a=b", "-5", "+0,25", 'a "b", c\nd', "'quoted"])
def test_other_text_is_unchanged(tmp_path, text):
    assert written(tmp_path, name=[text]) == [{"name": text}]


def test_numbers_keep_their_sign_and_rows_their_order(tmp_path):
    rows = written(tmp_path, **{'odd "name"': ["b", None], "gap": [-1e-7, -0.25]})
    assert [(row['odd "name"'], float(row["gap"])) for row in rows] == [("b", -1e-7), ("", -0.25)]
