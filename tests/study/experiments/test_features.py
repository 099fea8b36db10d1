import json

import numpy as np
import pytest

from mazega.problems.features.dataset import waveform
from mazega.study.experiments.features import reproduce
from mazega.study.experiments.features_findings import _leads, _ranges
from mazega.study.experiments.lab import Lab
from mazega.tables import write_table


def test_every_table_is_filled_from_a_users_data(tmp_path):
    data, path = waveform(40, classes=3), tmp_path / "waves.csv"
    rows = np.c_[data.values[:, 6:14], data.classes].tolist()
    write_table(path, [*data.columns[6:14], "class"], rows)
    findings = reproduce(Lab(data=path, runs=1, workers=1))
    assert [table.title[:7] for table in findings.tables] == ["Table 4", "Table 5", "Table 6"]
    for table in findings.tables:
        assert [len(row) for row in table.rows] == [len(table.header)] * 5
    assert all(0.4 < row[-1].value <= 1 for table in findings.tables[1:] for row in table.rows)
    # One run can show no difference.
    assert [claim.holds for claim in findings.claims[:6]] == [None] * 6
    assert "17.9449" in json.dumps(findings.as_json())


@pytest.mark.parametrize(
    ("shifts", "holds"), [((-20, -20), True), ((-20, 0), None), ((-20, 20), False)]
)
def test_a_lead_must_be_clear_and_over_every_rival(shifts, holds):
    own = np.arange(10.0)
    samples = {"own": own, "first": own + shifts[0], "second": own + shifts[1]}
    assert _leads("", samples, ".1f").holds is holds
    negated = {name: -sample for name, sample in samples.items()}
    assert _leads("", negated, ".1f", highest=False).holds is holds


def test_subsets_are_written_as_in_the_paper():
    assert _ranges(np.array([4, 6, 7, 8, 9, 10, 11, 13, 14, 15])) == "5,7-12,14-16"
