"""The names of problems, algorithms, operators and studies. Listing them does not load numba."""

from functools import cache
from importlib import import_module
from typing import Any, NamedTuple


class Entry(NamedTuple):
    """Where a definition is, as `module:name` inside the package, and one line about it."""

    reference: str
    about: str
    settings: tuple[str, ...] = ()  # a problem's own, which its loader takes as keywords
    family: str = ""  # keeps an algorithm for the problems of that family

    def load(self) -> Any:
        return _find(self.reference)


@cache
def _find(reference: str) -> Any:
    module, name = reference.split(":")
    return getattr(import_module(f"mazega.{module}"), name)


MAZE_SETTINGS = ("start", "exit", "wall")
_SIZED = ("dimensions",)

PROBLEMS = {
    "square": Entry("problems.functions:square", "maximise x² on the whole numbers 0 to 31"),
    "sine": Entry("problems.functions:sine", "maximise x·sin(10πx) + 2 on [-1, 2]"),
    "xsinx-max": Entry("problems.functions:xsinx_max", "maximise x·sin(x) + 1 on [0, 2π]"),
    "xsinx-min": Entry("problems.functions:xsinx_min", "minimise x·sin(x) + 1 on [0, 2π]"),
    "peak": Entry("problems.functions:peak", "maximise 1/(1 + Σx²) on [-5, 5]", _SIZED),
    "sphere": Entry("problems.functions:sphere", "minimise Σx² on [-512, 512]", _SIZED),
    "shubert": Entry("problems.functions:shubert", "minimise Shubert's function, with 18 minima"),
    "schwefel": Entry("problems.functions:schwefel", "minimise Schwefel's deceptive sum", _SIZED),
    "ackley": Entry("problems.functions:ackley", "minimise Ackley's rippled funnel", _SIZED),
    "diagnosis": Entry(
        "problems.diagnosis:load", "find the disorders that explain symptoms", ("data", "symptoms")
    ),
    "features": Entry(
        "problems.features:load",
        "choose the columns of a table that tell its classes apart",
        ("data", "label", "criterion", "features", "most_features", "classifier"),
    ),
    "exam": Entry(
        "problems.exam:load", "assemble an exam paper to a blueprint", ("data", "blueprint")
    ),
    "clothing": Entry(
        "problems.clothing:load",
        "find a simulated rater's favourite clothes",
        ("data", "parts", "rater"),
    ),
}

AUTO = "auto"
AUTO_ABOUT = "maze only: classic where its 70 bits hold the route; else, or if it fails, elites"

# An entry is an Algorithm, or a tuple of them with one for each kind of genome.
ALGORITHMS = {
    "classic": Entry("engine.algorithms.generational:CLASSIC", "the textbook GA"),
    "novelty": Entry(
        "maze.novelty:NOVELTY", "the textbook GA, rewarding rare endings", family="maze"
    ),
    "elites": Entry(
        "maze.elites:ELITES", "an archive of the shortest chromosome to each cell", family="maze"
    ),
    "sga": Entry("engine.algorithms.generational:SGA", "the simple GA, with one elite"),
    "aga": Entry("engine.algorithms.aga:AGA", "rates that adapt to each parent's fitness"),
    "hmga": Entry("engine.algorithms.hmga:HMGA", "mates kept apart by Hamming distance"),
    "maga": Entry("engine.algorithms.maga:MAGA", "agents that compete on a lattice"),
    "caga": Entry("engine.algorithms.caga:CAGA", "agents that compete on a ring"),
    "sheffield": Entry(
        "engine.algorithms.generational:SHEFFIELD", "Gray code, ranking and a generation gap"
    ),
    "gaot": Entry("engine.algorithms.gaot:GAOT", "the GAOT toolbox's mix of operators"),
    "fga": Entry("engine.algorithms.fga:FGA", "rank selection, rising mutation and inversion"),
    "real": Entry("engine.algorithms.generational:REAL", "a GA on real genes"),
    "refine": Entry(
        "engine.algorithms.generational:REFINE", "a GA on real genes whose steps shrink"
    ),
    "pso": Entry("engine.algorithms.pso:PSO", "a particle swarm"),
    "subset": Entry("engine.algorithms.subset:SUBSET", "a GA on subsets of a fixed size"),
    "memetic": Entry(
        "problems.exam.memetic:MEMETIC", "a subset GA whose mutation repairs", family="exam"
    ),
    "interactive": Entry(
        "problems.clothing.algorithm:INTERACTIVE", "a GA for a few ratings", family="clothing"
    ),
    "random": Entry("engine.algorithms.random_search:RANDOM", "random search, as a baseline"),
}

OPERATORS = {
    "selection": {
        "roulette": Entry("engine.selection:ROULETTE", "in proportion to fitness"),
        "tournament": Entry("engine.selection:TOURNAMENT", "the fittest of a few"),
        "rank": Entry("engine.selection:RANK", "roulette on linear ranks"),
        "nonlinear-rank": Entry("engine.selection:NONLINEAR_RANK", "roulette on non-linear ranks"),
        "sus": Entry("engine.selection:SUS", "stochastic universal sampling on fitness"),
        "rank-sus": Entry("engine.selection:RANK_SUS", "the same on linear ranks"),
        "geometric": Entry("engine.selection:GEOMETRIC", "normalised geometric ranking"),
    },
    "crossover": {
        "one-point": Entry("engine.crossover:ONE_POINT", "bits: swap the tails after a cut"),
        "two-point": Entry("engine.crossover:TWO_POINT", "bits: swap the stretch between two cuts"),
        "multi-point": Entry("engine.crossover:MULTI_POINT", "bits: swap every other stretch"),
        "uniform": Entry("engine.crossover:UNIFORM", "bits: swap each with chance one half"),
        "arithmetic": Entry("engine.real_crossover:ARITHMETIC", "reals: blend the parents"),
        "heuristic": Entry("engine.real_crossover:HEURISTIC", "reals: go past the better parent"),
        "simple": Entry("engine.real_crossover:SIMPLE", "reals: swap the tails after a cut"),
        "exchange": Entry("engine.subsets:EXCHANGE", "subsets: trade some unshared members"),
    },
    "mutation": {
        "bit-flip": Entry("engine.mutation:BIT_FLIP", "bits: flip each by chance"),
        "inversion": Entry("engine.mutation:INVERSION", "bits: reverse a stretch"),
        "boundary": Entry("engine.real_mutation:BOUNDARY", "reals: jump to a bound"),
        "uniform": Entry("engine.real_mutation:UNIFORM", "reals: draw the gene again"),
        "non-uniform": Entry("engine.real_mutation:NON_UNIFORM", "reals: steps that shrink"),
        "multi-non-uniform": Entry(
            "engine.real_mutation:MULTI_NON_UNIFORM", "reals: the same on all of a child's genes"
        ),
        "polynomial": Entry("engine.real_mutation:POLYNOMIAL", "reals: mostly small steps"),
        "swap": Entry("engine.subsets:SWAP", "subsets: trade a member for an outsider"),
    },
    "reinsertion": {
        "worst": Entry("engine.replacement:WORST", "children replace the least fit"),
        "random": Entry("engine.replacement:RANDOM", "children replace anyone but the elite"),
    },
}

STUDIES = {
    "examples": Entry("study.experiments.examples:reproduce", "the small function examples"),
    "functions": Entry("study.experiments.functions:reproduce", "five GAs on Schwefel and Ackley"),
    "features": Entry("study.experiments.features:reproduce", "feature selection with five GAs"),
    "diagnosis": Entry("study.experiments.diagnosis:reproduce", "32 settings on fault diagnosis"),
    "clothing": Entry("study.experiments.clothing:reproduce", "choosing clothes, simulated"),
}
