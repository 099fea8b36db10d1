"""A function of a few numbers, with a known optimum, as a problem for the engine."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mazega.engine.coding import DEFAULT_BITS, code_numbers, coding_defaults
from mazega.engine.jit import Kernel
from mazega.engine.problem import NO_SETTINGS, Best, Objective, Problem
from mazega.engine.state import Array, Settings
from mazega.problems.functions.report import coordinates, report_best


@dataclass(eq=False, kw_only=True)
class FunctionProblem(Problem):
    """Every variable has the same `limits`. `source` and `tuned` hold settings by algorithm."""

    name: str
    formula: Kernel[..., None]
    limits: tuple[float, float]
    optimum: float
    maximise: bool = False
    dimensions: int = 1
    bits_each: int = DEFAULT_BITS
    genomes: tuple[str, ...] = ("bits", "reals")
    source: Mapping[str, Settings]  # the first is the source's own algorithm
    tuned: Mapping[str, Settings]  # the first is the default
    settings: Settings = field(default_factory=dict)

    family = "function"
    tolerance = 1e-3

    def __post_init__(self) -> None:
        self.algorithm, self.source_algorithm = next(iter(self.tuned)), next(iter(self.source))

    @property
    def bounds(self) -> Array:
        """The lower and the upper bounds, as two rows."""
        return np.array(self.limits, float).repeat(self.dimensions).reshape(2, -1)

    def coding(self, genome: str, algorithm: str) -> Settings:
        return coding_defaults(genome, self.dimensions, self.bits_each)

    def preset(self, algorithm: str, source: bool) -> Settings:
        return (self.source if source else self.tuned).get(algorithm, NO_SETTINGS)

    def objective(self, genome: str, settings: Settings) -> Objective:
        coded, decoder = code_numbers(self.bounds, genome, settings)
        return Objective(coded, self.formula, decoder=decoder)

    def gap(self, score: float) -> float:
        return abs(score - self.optimum)

    def solution(self, best: Best) -> dict[str, Any]:
        found = {"x": best.point.tolist(), "optimum": self.optimum, "gap": self.gap(best.score)}
        genome = best.objective.genome
        return found | ({"chromosome": genome.format(best.genes)} if genome.kind == "bits" else {})

    def report(self, best: Best) -> list[str]:
        return report_best(self, best, coordinates(best.point))

    def measures(self, best: Best) -> dict[str, float]:
        return {"gap_to_optimum": self.gap(best.score)}
