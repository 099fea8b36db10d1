import numpy as np

from mazega.problems.diagnosis import DiagnosisProblem
from mazega.problems.diagnosis.model import generate_model
from mazega.study.experiments import diagnosis
from mazega.study.experiments.diagnosis_findings import Reliability, claims
from mazega.study.experiments.lab import Lab
from mazega.study.running.cases import Case
from mazega.study.running.runner import run_cases


def test_a_shared_batch_makes_the_runs_that_a_case_for_each_problem_would(monkeypatch):
    monkeypatch.setattr(diagnosis, "_RUNS_A_JOB", 40)
    model = generate_model()
    problems = [DiagnosisProblem(model, s) for s in diagnosis.symptom_sets(model, 0)[::40]]
    for problem in problems[3:6]:
        problem.products = None  # scored as a large model is
    changes = [{"population": 20}, {"population": 50}]
    shares = diagnosis.measure(Lab(seed=5), problems, changes, 4)
    assert 0.1 < shares.mean() < 0.9
    for change, measured in zip(changes, shares, strict=True):
        settings = {"preset": "source", **change}
        cases = [Case(problem, settings, 5 + 4 * k) for k, problem in enumerate(problems)]
        solved = [results["solved"] for results in run_cases(cases, 4)]
        assert np.array_equal(measured, np.mean(solved, axis=0))


def test_the_study_has_32_settings_five_plots_and_says_what_its_model_is(monkeypatch):
    monkeypatch.setattr(diagnosis, "SETS", 60)
    findings = diagnosis.reproduce(Lab(runs=2))
    assert [len(table.rows) for table in findings.tables] == [32, 4, 2]
    assert len(findings.plots) == 5 and findings.figures["runs"] == 36 * 2 * 60
    assert findings.claims[0].holds and "Tournaments" in findings.claims[0].text
    assert "not medical knowledge" in " ".join(findings.notes)
    assert "simulated patients" in " ".join(findings.notes)


def test_claims_follow_the_figures():
    grid = np.full((2, 2, 2, 2, 2, 10), 0.5)
    grid[0] += 0.2  # roulette wins
    grid[:, :, :, 1] += 0.1  # and so does more mutation
    falling = np.linspace(0.9, 0.6, 4)[:, None].repeat(10, axis=1)
    found = claims(Reliability(grid, falling, falling[:2], 1023))
    assert [claim.holds for claim in found] == [
        *(False, None, None, True, None),
        *(None, None, False, True, False),
    ]
