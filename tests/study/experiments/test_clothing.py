import pytest

from mazega.study.experiments.clothing import reproduce
from mazega.study.experiments.lab import Lab


def test_the_three_experiments_say_that_their_raters_are_simulated():
    findings = reproduce(Lab(runs=16))
    prediction, first_screen, autonomy = findings.as_json()["tables"]
    assert all("simulated" in table.title for table in findings.tables)
    assert 0.1 < prediction["rows"][0][1] < 0.9 < prediction["rows"][1][1]
    assert first_screen["rows"][-1][2] < first_screen["rows"][0][2]
    assert [row[0] for row in autonomy["rows"]] == [2, 3, 4, 5, 6]
    assert autonomy["rows"][-1][-1] > 0.35


def test_a_users_ratings_are_fitted_too(shared):
    findings = reproduce(Lab(data=shared / "data/clothing/dresses.csv", runs=1))
    _, ratings, _, correlation, held_out = findings.as_json()["tables"][-1]["rows"][0]
    assert ratings == 380 and correlation > 0.337273
    assert held_out == pytest.approx(0, abs=0.2)
