import csv
import math

import numpy as np
import pytest

from mazega.tables import read_table, write_table


def test_written_text_is_never_a_formula_and_reads_back(tmp_path):
    texts = ["=1+1", "+A1", "-x", "@SUM(A1)", "\t=1", " =1", "-0.5", "题"]
    rows = [[text, -1.5, None, math.nan, np.True_] for text in texts]
    write_table(tmp_path / "t.csv", ["=a", "b", "c", "d", "e"], rows, bom=True)
    with (tmp_path / "t.csv").open(encoding="utf-8-sig", newline="") as file:
        header, *written = csv.reader(file)
    assert [header[0]] + [row[0] for row in written] == [
        *(f"'{text}" for text in ["=a", *texts[:-2]]),
        *texts[-2:],
    ]
    assert written[0][1:] == ["-1.5", "", "", "true"]
    assert read_table(tmp_path / "t.csv").texts(0) == [text.strip() for text in texts]


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (path := tmp_path / "t.csv").write_text("old")
    with pytest.raises(ZeroDivisionError):
        write_table(path, ["a"], ([1 / n] for n in (1, 0)))
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
