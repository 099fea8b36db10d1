"""Zhang Shu's study of GA settings on multiple fault diagnosis.

Its table of settings and its figures are lost, so the grid is our reading. Its claims remain.
"""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from mazega import api
from mazega.engine.state import Array, Settings
from mazega.errors import InputError
from mazega.problems.diagnosis import DiagnosisProblem
from mazega.problems.diagnosis.model import GENERATED_NOTE, Model, generate_model
from mazega.problems.diagnosis.problem import SOURCE_SETTINGS
from mazega.problems.diagnosis.reading import read_model
from mazega.study.experiments.diagnosis_findings import (
    GRID,
    POPULATIONS,
    TOURNAMENTS,
    Reliability,
    claims,
    plots,
    tables,
)
from mazega.study.experiments.lab import Lab
from mazega.study.report.findings import Findings
from mazega.study.running.batch import Batch
from mazega.study.running.runner import check_seeds

RUNS = 10
SETS = 1023
_RUNS_A_JOB = 500


def reproduce(lab: Lab) -> Findings:
    model = generate_model() if lab.data is None else read_model(lab.data)
    sets = symptom_sets(model, lab.seed)
    graded = lab.map("Exact search", lambda present: DiagnosisProblem(model, present), sets)
    problems = [problem for problem in graded if problem.exact.proven]
    if not problems:
        raise InputError(
            f"The model in {lab.data} is too large for the exact search to grade runs."
        )
    runs = lab.runs(RUNS)
    grid = [dict(zip(GRID, values, strict=True)) for values in product(*GRID.values())]
    sizes = [{"tournament_size": size} for size in TOURNAMENTS[1:]]
    populations = [{"population": size} for size in POPULATIONS[:-1]]
    shares = measure(lab, problems, [*grid, *sizes, *populations], runs)
    recommended = shares[grid.index({name: SOURCE_SETTINGS[name] for name in GRID})]
    reliability = Reliability(
        shares[: len(grid)].reshape(*map(len, GRID.values()), runs),
        np.vstack([recommended, shares[len(grid) : -len(populations)]]),
        np.vstack([shares[-len(populations) :], recommended]),
        len(problems),
    )
    return Findings(
        "GA settings on multiple fault diagnosis",
        f"{len(grid)} settings × {runs} runs × {len(problems):,} symptom sets, on "
        f"{len(model.disorders)} disorders. Reliability is the share of the sets for which a run "
        "finds the diagnosis that an exact search proves best.",
        tables(reliability),
        claims(reliability),
        plots(reliability),
        _notes(lab, model, len(sets), len(problems)),
        {"symptom_sets": len(problems), "runs": shares.size * len(problems)},
    )


def symptom_sets(model: Model, seed: int) -> list[list[int]]:
    """Return every set but the empty one; or, of too many, those that seeded patients show."""
    count = len(model.symptoms)
    if 2**count - 1 <= SETS:
        # The first symptom is the highest bit, as in the published table.
        return [
            [symptom for symptom in range(count) if mask >> (count - 1 - symptom) & 1]
            for mask in range(1, 2**count)
        ]
    rng, sets, odds = np.random.default_rng(seed), [], model.priors / model.priors.sum()
    for _ in range(SETS):
        disorders = rng.choice(len(model.priors), rng.integers(1, 4), p=odds)
        shown = (rng.random((count, len(disorders))) < model.strengths[:, disorders]).any(axis=1)
        sets.append(np.flatnonzero(shown).tolist() or [int(rng.integers(count))])
    return sets


def measure(
    lab: Lab, problems: Sequence[DiagnosisProblem], changes: Sequence[dict[str, Any]], runs: int
) -> Array:
    """Return the reliability of each run, for each change to the source's settings."""
    check_seeds(lab.seed, runs * len(problems))
    step = max(1, _RUNS_A_JOB // runs)

    def sweep(job: tuple[dict[str, Any], int]) -> Array:
        change, first = job
        some = problems[first : first + step]
        return _solved(some, {"preset": "source", **change}, lab.seed + runs * first, runs)

    solved = lab.map("Evolving", sweep, product(changes, range(0, len(problems), step)))
    return np.asarray(np.concatenate(solved).reshape(len(changes), -1, runs).mean(axis=1))


def _solved(
    problems: Sequence[DiagnosisProblem], settings: Settings, seed: int, runs: int
) -> Array:
    """Run each problem so many times, with seeds that go on from one problem to the next.

    They share one batch: a case for each would take about as long to set up as its ten runs.
    """
    plan = api.plan(problems[0], settings)
    batch = Batch(plan, range(seed, seed + runs * len(problems)))
    for problem in problems:
        assert problem.optimum is not None  # it is proven
        batch.switch(problem.objective("bits", plan.settings), problem.optimum - problem.tolerance)
        batch.run(runs)
    return np.array(batch.tally.runs["solved"])


def _notes(lab: Lab, model: Model, sets: int, graded: int) -> list[str]:
    notes = [
        "The source's table of settings and its reliability figures are lost, so there are no "
        "published numbers to print. The grid, the population of 160 and the 30 generations are "
        "our reading.",
        "A run counts the best diagnosis that it ever scored, and stops once that is the optimum.",
    ]
    if lab.data is None:
        notes.append(f"{GENERATED_NOTE} Give Potter's own with --data.")
    if sets < 2 ** len(model.symptoms) - 1:
        notes.append(
            "The symptom sets are those of simulated patients with one to three disorders."
        )
    if graded < sets:
        notes.append(
            f"{sets - graded:,} sets were too large for the exact search, and are left out."
        )
    return notes
