import math
import re

import numpy as np

from mazega.study.report.findings import (
    BarPlot,
    Claim,
    Figure,
    Findings,
    HeatMap,
    Line,
    LinePlot,
    Table,
    shown,
)
from mazega.study.report.page import write_report, write_tables

NASTY = "=<script>$x^{</script>"


def test_cells_read_well():
    cells = None, math.nan, math.inf, np.int64(12345), 1 / 3, Figure(0.889, ".1%")
    assert [*map(shown, cells)] == ["–", "–", "∞", "12,345", "0.333333", "88.9%"]


def test_the_page_stands_alone_and_users_text_stays_text(tmp_path):
    plots = [
        LinePlot(NASTY, "x", "y", [Line(NASTY, [1, 2], [0, math.nan]), Line("b", [], [])], True),
        BarPlot("Bars", "y", [NASTY], {"a": [0.5]}, True),
        HeatMap("Heat", "x", "y", [1, NASTY], [1], [[1, math.nan]]),
    ]
    table = Table(NASTY, ["Name", "Share"], [[NASTY, Figure(0.25, ".0%")]], NASTY)
    findings = Findings(NASTY, NASTY, [table], [Claim(NASTY, np.False_, NASTY)], plots, [NASTY])
    write_report(findings, tmp_path, {NASTY: NASTY})
    write_tables(findings.tables, tmp_path)

    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<script" not in page
    assert "does not hold" in page
    assert re.findall(r'(?:src|href)="(\w+)', page) == ["data"] * 3
    assert len(list((tmp_path / "plots").iterdir())) == 6
    assert next(tmp_path.glob("table-1-*.csv")).read_text().splitlines()[1] == f"'{NASTY},0.25"
