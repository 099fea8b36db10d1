import numpy as np

from mazega.problems.diagnosis import DiagnosisProblem
from mazega.problems.diagnosis.model import generate_model
from mazega.study.experiments import diagnosis, sweep
from mazega.study.experiments.reliability import Reliability, claims
from mazega.study.lab import Lab


def test_sweeps_make_the_same_runs_as_the_study_runner(monkeypatch):
    monkeypatch.setattr(sweep, "_RUNS_A_JOB", 40)
    model = generate_model()
    problems = [DiagnosisProblem(model, s) for s in diagnosis.symptom_sets(model, 0)[::40]]
    settings = [{"preset": "source", "population": size} for size in (20, 50)]
    by_sweeps = sweep.solved_by_sweeps(Lab(seed=5), problems, settings, 4)
    assert 0.1 < by_sweeps.mean() < 0.9
    assert np.array_equal(by_sweeps, sweep.solved_by_cases(Lab(seed=5), problems, settings, 4))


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
