"""Nine test functions, each with its optimum, its source's settings and settings that solve it."""

import math

from mazega.engine.state import Settings
from mazega.problems.functions import formulas
from mazega.problems.functions.problem import FunctionProblem

SCHWEFEL_MINIMUM = -418.9828872724338
"""For each variable, at 420.968746."""

# The comparison of five GAs on Schwefel's and Ackley's functions.
_RIVAL = {"population": 64, "stall": 30}
_RIVALS: dict[str, Settings] = {
    "caga": _RIVAL | {"mutation_rate": 0.05},
    "sga": _RIVAL,
    "aga": _RIVAL | {"mutation_rate": 0.05},
    "hmga": _RIVAL,
    "maga": _RIVAL,
}


def _sheffield(dimensions: int = 1) -> dict[str, Settings]:
    return {"sheffield": {"population": 100, "generations": max(1000, 100 * dimensions)}}


def _simple(population: int, crossover_rate: float, mutation_rate: float) -> Settings:
    """The simple GA of the lecture notes, which runs to its last generation."""
    rates = {"crossover_rate": crossover_rate, "mutation_rate": mutation_rate}
    return {"population": population, "generations": 100, "stall": None, **rates}


def square() -> FunctionProblem:
    # The lecture breeds four children, and the better two replace the worse two parents.
    lecture = {**_simple(4, 1.0, 0.001), "elite": 0, "insertion_rate": 0.5}
    return FunctionProblem(
        name="square",
        formula=formulas.sphere,
        limits=(0, 31),
        optimum=961.0,
        maximise=True,
        bits_each=5,
        genomes=("bits",),
        source={"sga": lecture, "fga": {"bits": 5}},
        tuned={"sga": {"population": 8, "stall": None}, "fga": {"bits": 5}},
    )


def sine() -> FunctionProblem:
    return FunctionProblem(
        name="sine",
        formula=formulas.sine,
        limits=(-1, 2),
        optimum=3.8502737667680984,
        maximise=True,
        source={"sheffield": {"generations": 25}},
        tuned=_sheffield(),
    )


def _xsinx(name: str, optimum: float) -> FunctionProblem:
    # The source's fitness is x sin x + 6 to maximise, and 4 - x sin x to minimise.
    source = {**_simple(50, 0.75, 0.05), "bits": 23, "fitness_offset": 5.0}
    return FunctionProblem(
        name=name,
        formula=formulas.xsinx,
        limits=(0, 2 * math.pi),
        optimum=optimum,
        maximise=optimum > 0,
        source={"sga": source},
        tuned=_sheffield(),
    )


def xsinx_max() -> FunctionProblem:
    return _xsinx("xsinx-max", 2.819705741159653)


def xsinx_min() -> FunctionProblem:
    return _xsinx("xsinx-min", -3.8144698897122686)


def peak(dimensions: int = 4) -> FunctionProblem:
    return FunctionProblem(
        name="peak",
        formula=formulas.peak,
        limits=(-5, 5),
        optimum=1.0,
        maximise=True,
        dimensions=dimensions,
        source={"sga": _simple(50, 0.75, 0.05)},
        tuned=_sheffield(dimensions),
        settings={"dimensions": dimensions},
    )


def sphere(dimensions: int = 20) -> FunctionProblem:
    return FunctionProblem(
        name="sphere",
        formula=formulas.sphere,
        limits=(-512, 512),
        optimum=0.0,
        dimensions=dimensions,
        bits_each=20 if dimensions <= 1000 else 26,  # 20 bits miss 0 by 2.4e-7 a variable
        source={"sheffield": {}},
        tuned=_sheffield(dimensions),
        settings={"dimensions": dimensions},
    )


def shubert() -> FunctionProblem:
    return FunctionProblem(
        name="shubert",
        formula=formulas.shubert,
        limits=(-10, 10),
        optimum=-186.7309088310238,
        dimensions=2,
        bits_each=25,
        source={"sheffield": {"generations": 50}},
        tuned=_sheffield(),
    )


def schwefel(dimensions: int = 2) -> FunctionProblem:
    # Among many variables, some are left in the far valley, which bit flips seldom get them out of.
    many = {"gaot": {"generations": 500 * dimensions}} if dimensions > 3 else {}
    return FunctionProblem(
        name="schwefel",
        formula=formulas.schwefel,
        limits=(-500, 500),
        optimum=SCHWEFEL_MINIMUM * dimensions,
        dimensions=dimensions,
        source=_RIVALS,
        tuned={**many, **_sheffield(dimensions)},
        settings={"dimensions": dimensions},
    )


def ackley(dimensions: int = 2) -> FunctionProblem:
    return FunctionProblem(
        name="ackley",
        formula=formulas.ackley,
        limits=(-32, 32),
        optimum=0.0,
        dimensions=dimensions,
        source=_RIVALS,
        tuned=_sheffield(dimensions),
        settings={"dimensions": dimensions},
    )
