import numpy as np

from mazega import api
from mazega.study.experiments import examples, functions
from mazega.study.experiments.lab import Lab


def test_examples():
    findings = examples.reproduce(Lab(workers=1, runs=20))
    rows = {row[0]: row for row in findings.tables[0].rows}
    assert rows["sphere"][1:4] == ("sheffield", 40, 500) and rows["sine"][3] == 25
    assert all(row[-1].value >= 0.95 for row in rows.values())
    verdicts = {claim.text.split()[-1]: claim.holds for claim in findings.claims}
    assert verdicts["chromosomes."] and verdicts["xsinx-max."] and verdicts["sphere."] is False


def test_functions_reports_the_runs_that_solve_would_make():
    findings = functions.reproduce(Lab(workers=1, runs=20, seed=5))
    settings = {"preset": "source", "algorithm": "sga", "goal": None}
    runs = [api.start("ackley", settings | {"seed": seed}) for seed in range(5, 25)]
    for run in runs:
        run.advance()
    name, minimum, published, found, _, generations, *_ = findings.tables[1].rows[1]
    assert (name, published.value) == ("SGA", 1.3519)
    assert minimum.value == np.mean([run.best_score for run in runs])
    assert round(generations.value - found.value, 9) == 30
    verdicts = {claim.text: claim.holds for claim in findings.claims}
    assert verdicts["On Ackley's function, CAGA finds a lower minimum than SGA."] is True
    assert verdicts["On Ackley's function, CAGA finds a lower minimum than MAGA."] is False
