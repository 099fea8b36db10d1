"""A plan: one problem, algorithm and set of settings, ready to run with any seed."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np

from mazega.engine.loop import Stop
from mazega.engine.parts import Algorithm, Step
from mazega.engine.problem import Objective, Problem
from mazega.engine.replacement import admit_all, brood_sizes, recall_population, score_population
from mazega.engine.state import NO_LIMIT, RULES, Array, Settings, State, allocate

_RULE_NAMES = RULES.names or ()
DEFAULT_HORIZON = 1000
"""How many generations a schedule of rates is spread over when no budget says."""


class Staged(NamedTuple):
    """A step, and the role of the operator that it belongs to, if any."""

    step: Step
    role: str = ""


@dataclass(frozen=True, eq=False)
class Plan:
    """Made by `mazega.api.plan`. It does not change, and threads may share it."""

    problem: Problem
    objective: Objective
    algorithm: Algorithm
    settings: Settings  # every setting of the search but the seed, resolved
    opening: tuple[Staged, ...]
    generation: tuple[Staged, ...]
    closing: tuple[Staged, ...]
    rescoring: tuple[Staged, ...]
    initial: Array
    ignored: Stop
    sequel: Plan | None = None

    @cached_property
    def rules(self) -> Any:
        settings, genome = self.settings, self.objective.genome
        values: dict[str, Any] = dict.fromkeys(("generations", "evaluations", "stall"), NO_LIMIT)
        values |= {name: value for name, value in settings.items() if value is not None}
        brood, newcomers = brood_sizes(settings)
        by_evaluations = values["evaluations"] // brood if settings["evaluations"] else None
        horizon = settings["generations"] or by_evaluations or DEFAULT_HORIZON
        sign = 1 if self.problem.maximise else -1
        values |= {
            "length": genome.length,
            "variables": genome.variables,
            "given": len(self.initial),
            "brood": brood,
            "newcomers": newcomers,
            "horizon": horizon,
            "sign": sign,
            "goal_fitness": math.nan if settings["goal"] is None else sign * settings["goal"],
        }
        return np.array([tuple(map(values.get, _RULE_NAMES, repeat(0)))], RULES)[0]

    @property
    def routines(self) -> tuple[tuple[Staged, ...], ...]:
        """The steps of the loop's OPENING, BREEDING and RESCORING."""
        first = Staged(score_population), Staged(admit_all)
        return (
            (Staged(self.objective.genome.randomise), *self.opening, *first, *self.closing),
            (*self.generation, *self.closing),
            (*self.rescoring, Staged(recall_population), Staged(admit_all), *self.closing),
        )

    @property
    def breeding(self) -> tuple[object, ...]:
        """All that a generation under way relies on."""
        return self.generation, self.rules.brood, self.rules.newcomers

    def allocate(self) -> State:
        genome = self.objective.genome
        population = self.settings["population"]
        return allocate(population, genome.width, genome.dtype, self.rules, genome.bounds)
