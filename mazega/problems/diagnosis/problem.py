"""Fault diagnosis as a problem for the engine."""

import math
from collections.abc import Iterable, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

import numpy as np

from mazega.engine.bits import Bits, unpack
from mazega.engine.parts import per_gene
from mazega.engine.problem import NO_SETTINGS, Best, Objective, Problem
from mazega.engine.state import Settings
from mazega.problems.diagnosis.exact import best_diagnoses
from mazega.problems.diagnosis.likelihood import (
    LOG_RANGE,
    general_objective,
    log_likelihood,
    make_case,
    to_score,
)
from mazega.problems.diagnosis.model import (
    GENERATED_NOTE,
    GENERATED_SYMPTOMS,
    Model,
    generate_model,
)
from mazega.problems.diagnosis.products import make_products, score_by_products
from mazega.problems.diagnosis.reading import read_model
from mazega.values import Items

SHOWN = 3
SAME = 1e-7
"""Likelihoods whose logarithms are this close are equal. A missed symptom costs seven digits."""

SOURCE_SETTINGS = {
    "population": 160,
    "selection": "tournament",
    "tournament_size": 2,
    "crossover": "two-point",
    "crossover_rate": 0.8,
    "mutation_rate": 0.011,
    "elite": 1,
    "generations": 30,
    "stall": None,
}
"""What the source text recommends, in our reading: its table of settings is lost."""

Diagnosis = tuple[int, ...]


class DiagnosisProblem(Problem):
    """A bit for each disorder. The exact search sets the goal and grades; no algorithm sees it."""

    name = "diagnosis"
    algorithm = source_algorithm = "sga"

    def __init__(
        self, model: Model, present: Sequence[int], settings: Settings = NO_SETTINGS
    ) -> None:
        self.model, self.present, self.settings = model, list(present), dict(settings)
        self.case = make_case(model, present)
        self.products = make_products(self.case)
        self.exact = best_diagnoses(self.case, SHOWN)
        if self.exact.proven:
            log = self.exact.log_likelihoods[0]
            self.optimum = to_score(log)
            self.tolerance = self.optimum - to_score(log - SAME)

    def preset(self, algorithm: str, source: bool) -> Settings:
        if algorithm != "sga":
            return NO_SETTINGS
        if source:
            return SOURCE_SETTINGS
        return {
            "population": 400,
            "selection": "tournament",
            "tournament_size": 2,
            "crossover": "uniform",
            "crossover_rate": 0.9,
            "mutation_rate": per_gene(min(1.0, len(self.model.disorders) / 4)),
            "generations": 20_000,
            "stall": 2000,
        }

    def objective(self, genome: str, settings: Settings) -> Objective:
        if self.products is None:
            return general_objective(self.case)
        return Objective(Bits(len(self.model.disorders)), score_by_products, self.products)

    def diagnosis(self, best: Best) -> Diagnosis:
        return tuple(np.flatnonzero(unpack(best.genes, len(self.model.disorders))).tolist())

    def ranking(self, found: Diagnosis) -> list[tuple[Diagnosis, float]]:
        """Return the best few known diagnoses, and `found` in any case, with their ln L."""
        known = {found, *self.exact.diagnoses}
        if not self.exact.proven:
            known.update(self._neighbours(found))
        logs = {diagnosis: log_likelihood(self.case, diagnosis) for diagnosis in sorted(known)}
        ranked = sorted(logs, key=lambda diagnosis: -logs[diagnosis] - SAME * (diagnosis == found))
        return [(d, logs[d]) for place, d in enumerate(ranked) if place < SHOWN or d == found]

    def solution(self, best: Best) -> dict[str, Any]:
        found = self.diagnosis(best)
        return {
            **self._describe(found, log_likelihood(self.case, found)),
            "symptoms": _labels(self.model.symptoms, self.present),
            "ranking": [self._describe(*entry) for entry in self.ranking(found)],
            "exact": self.exact.proven,
        } | ({} if "data" in self.settings else {"note": GENERATED_NOTE})

    def report(self, best: Best) -> list[str]:
        found, model = self.diagnosis(best), self.model
        lines = [
            f"Symptoms: {_joined(model.symptoms, self.present)}",
            f"Diagnosis: {_joined(model.disorders, found)}",
            "",
            "The best diagnoses, by exact search:"
            if self.exact.proven
            else "The best diagnoses known (the case is too large for an exact search):",
            f"  {'Likelihood':<13} Disorders",
        ]
        for diagnosis, log in self.ranking(found):
            notes = ["evolved"] * (diagnosis == found)
            if missed := self._unexplained(diagnosis):
                notes.append(f"does not explain {_joined(model.symptoms, missed)}")
            remark = f"  ({'; '.join(notes)})" if notes else ""
            lines.append(f"  {_format(log):<13} {_joined(model.disorders, diagnosis)}{remark}")
        return lines + ([] if "data" in self.settings else ["", GENERATED_NOTE])

    def _describe(self, diagnosis: Diagnosis, log: float) -> dict[str, Any]:
        return {
            "disorders": _labels(self.model.disorders, diagnosis),
            "likelihood": math.exp(log) if log < LOG_RANGE else None,
            "log_likelihood": log if diagnosis else None,
            "unexplained": _labels(self.model.symptoms, self._unexplained(diagnosis)),
        }

    def _unexplained(self, diagnosis: Diagnosis) -> list[int]:
        return [s for s in self.present if not self.model.strengths[s, list(diagnosis)].any()]

    def _neighbours(self, found: Diagnosis) -> list[Diagnosis]:
        """Return the best few diagnoses with one disorder dropped, added or exchanged."""
        bases = [found, *(found[:k] + found[k + 1 :] for k in range(min(len(found), 50)))]
        near = [base for base in bases if base]
        for base in bases:
            missed = self.case.misses[list(base)].prod(axis=0) * self.case.misses
            logs = self.case.log_weights + np.log1p(-missed).sum(axis=1)
            added = np.argsort(-logs)[: len(found) + SHOWN].tolist()
            near += [tuple(sorted((*base, new))) for new in added if new not in found][:SHOWN]
        return near


def _labels(names: Sequence[str], indices: Iterable[int]) -> list[int | str]:
    as_numbers = all(name.isdecimal() and len(name) < 16 for name in names)
    return [int(names[index]) if as_numbers else names[index] for index in indices]


def _joined(names: Sequence[str], indices: Iterable[int]) -> str:
    return ", ".join(names[index] for index in indices) or "none"


def _format(log: float) -> str:
    return f"{math.exp(log) if abs(log) < LOG_RANGE else Decimal(log).exp():.6g}"


def load(
    data: str | Path | None = None, symptoms: str | Iterable[object] | None = None
) -> DiagnosisProblem:
    """Load the model in the folder `data`, or else a generated one, with the symptoms present."""
    settings: dict[str, Any] = {}
    if data is None:
        model = generate_model()
        symptoms = GENERATED_SYMPTOMS if symptoms is None else symptoms
    else:
        model = read_model(Path(data))
        settings["data"] = str(Path(data).absolute())
    settings["symptoms"] = Items().read(() if symptoms is None else symptoms)
    return DiagnosisProblem(model, model.find_symptoms(settings["symptoms"]), settings)
