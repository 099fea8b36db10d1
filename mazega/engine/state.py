"""Everything that a run changes, as plain arrays, and the few things that steps do to it."""

import sys
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from mazega.engine.jit import Kernel, inline
from mazega.engine.lanes import LANES, load, store
from mazega.engine.lanes import Array as Array
from mazega.engine.pins import pin

Whole = int | np.integer[Any]
Settings = Mapping[str, Any]

NO_LIMIT = 2**62
LOWEST = -sys.float_info.max
"""The fitness of an infinitely bad score. Only NaN, with fitness -inf, ranks below it."""

CURVE_STEPS = 16
CURVE_MARKS = 2.0 ** (np.arange(32 * CURVE_STEPS) / CURVE_STEPS)
"""The numbers of evaluations at which `State.curve` samples the best score."""


def _record_type(fields: list[tuple[str, str]]) -> np.dtype[Any]:
    """Its fields are attributes both in Python and in kernels."""
    return np.dtype((np.record, np.dtype(fields, align=True)))


CLOCK = _record_type(
    [
        ("generation", "i8"),  # the last one finished; the random first population is 0
        ("evaluations", "i8"),
        ("nans", "i8"),  # evaluations that gave NaN
        ("phase", "i8"),  # how many of the plan's sequels have begun
        ("routine", "i8"),  # opening, breeding or rescoring
        ("step", "i8"),  # the next step of that routine
        ("cursor", "i8"),  # a step that leaves this non-zero is called again, after any scoring
        ("wanted", "i8"),  # children[scored:wanted] wait for their scores
        ("scored", "i8"),
        ("finished", "i8"),  # set by an algorithm that has its own reason to stop
        ("best_score", "f8"),
        ("best_fitness", "f8"),
        ("best_generation", "i8"),
        ("best_evaluation", "i8"),
        ("gain_fitness", "f8"),  # the best fitness, and the generation, when a stall was last reset
        ("gain_generation", "i8"),
    ]
)

RULES = _record_type(
    [
        ("length", "i8"),  # bits or genes in a chromosome
        ("variables", "i8"),  # numbers that a bit string codes; items that a subset is drawn from
        ("given", "i8"),  # chromosomes that the user gave to start from
        ("brood", "i8"),  # children bred in a generation
        ("newcomers", "i8"),  # how many of them enter the population
        ("horizon", "i8"),  # the last generation, for rates that follow a schedule
        ("sign", "f8"),  # 1 to maximise, -1 to minimise
        ("goal_fitness", "f8"),
        # The rest are settings of the same name.
        ("generations", "i8"),
        ("evaluations", "i8"),
        ("stall", "i8"),
        ("least_gain", "f8"),
        ("elite", "i8"),
        ("tournament_size", "i8"),
        ("cuts", "i8"),
        ("crossover_rate", "f8"),
        ("mutation_rate", "f8"),
        ("individual_rate", "f8"),
        ("inversion_rate", "f8"),
        ("fitness_offset", "f8"),
        ("pressure", "f8"),
        ("best_share", "f8"),
        ("eta", "f8"),
        ("shape", "f8"),
        ("inertia", "f8"),
        ("pull", "f8"),
    ]
)


class State(NamedTuple):
    """A run's arrays. A row of `genes` or `children` is one chromosome."""

    clock: Any  # one CLOCK record
    rng: Array
    genes: Array
    scores: Array  # in the problem's own units
    fitness: Array  # what selection sees: higher is better, and never NaN
    children: Array  # whatever is to be scored; it has at least 18 rows, and one more than `genes`
    child_scores: Array
    child_fitness: Array
    best: Array  # one row: the best chromosome ever scored
    curve: Array  # the best score at each of CURVE_MARKS where it changed, else NaN
    parents: Array  # children 2k and 2k+1 come from genes[parents[2k]] and genes[parents[2k+1]]
    cuts: Array  # the stretch that pair k exchanged: empty if not crossed, (-1, -1) if scattered
    places: Array  # the row of `genes` that each child takes, or -1
    weights: Array  # each individual's slice of the selection wheel
    order: Array  # individuals from best to worst, after `sort_population`
    # Fixed by the plan:
    rules: Any  # one RULES record
    bounds: Array  # real genes' lower and upper limits, as two rows
    # Room for any step to work in, kept for no longer than the step:
    counts: Array  # int64, at least as long as `children`
    guide: Array  # uint32: a power of two, at least twice as long as `genes`, and 17 to spare


LASTING = State._fields[: State._fields.index("rules")]
"""The fields that must be kept to copy or resume a run."""


def allocate(population: int, width: int, dtype: type, rules: Any, bounds: Array) -> State:
    """Make the state for a population of chromosomes that are `width` array elements wide."""
    rows = max(population + 1, 18)
    return State(
        clock=np.zeros(1, CLOCK)[0],
        rng=np.zeros(1, np.uint64),
        genes=np.zeros((population, width), dtype),
        scores=np.zeros(population),
        fitness=np.zeros(population),
        children=np.zeros((rows, width), dtype),
        child_scores=np.zeros(rows),
        child_fitness=np.zeros(rows),
        best=np.zeros((1, width), dtype),
        curve=np.zeros(len(CURVE_MARKS)),
        parents=np.zeros(rows, np.uint32),
        cuts=np.zeros((rows // 2, 2), np.int32),
        places=np.zeros(rows, np.int32),
        weights=np.zeros(population),
        order=np.zeros(population, np.uint32),
        rules=rules,
        bounds=bounds,
        counts=np.zeros(rows, np.int64),
        guide=np.zeros((2 << (rows - 1).bit_length()) + 17, np.uint32),
    )


_BIT_STATE = pin(allocate(1, 1, np.uint64, np.zeros(1, RULES)[0], np.zeros((2, 0)))).type


def any_genome[**P, R](function: Callable[P, R]) -> Kernel[P, R]:
    """Mark a kernel that takes the state first, and at most copies its genes.

    Every kind of gene is eight bytes, so it is compiled once, for bit strings, and serves all.
    """
    return Kernel(function, first_type=_BIT_STATE)


@inline
def copy_row(source: Array, row: int, target: Array, target_row: int) -> None:
    """Copy one chromosome."""
    origin, copy = source[np.uint64(row)], target[np.uint64(target_row)]
    if len(origin) < LANES:
        for column in range(min(len(origin), LANES - 1)):  # a known limit, so it is unrolled
            copy[column] = origin[column]
        return
    last = len(origin) - LANES  # the last four may overlap those before
    store(copy, 0, load(origin, 0))
    for column in range(LANES, last, LANES):
        store(copy, column, load(origin, column))
    store(copy, last, load(origin, last))


@inline
def given_rows(state: State) -> int:
    """Return how many children are the user's own: some of the first population, and none later."""
    return int(state.rules.given * (state.clock.evaluations == 0))


@inline
def ask_scores(state: State, count: int) -> None:
    """Have children[:count] scored as soon as this step returns."""
    state.clock.scored = 0
    state.clock.wanted = count


@inline
def adopt(state: State, child: int, row: int) -> None:
    """Put a scored child into the population."""
    copy_row(state.children, child, state.genes, row)
    state.scores[row] = state.child_scores[child]
    state.fitness[row] = state.child_fitness[child]


@inline
def progress(state: State) -> float:
    """Return t/T for the generation being bred. From the last one on it is 0.99, as in GAOT."""
    clock, rules = state.clock, state.rules
    share: float = (clock.generation + 1) / rules.horizon
    if rules.generations == NO_LIMIT and rules.evaluations < NO_LIMIT:
        share = clock.evaluations / rules.evaluations
    return share if share < 1.0 else 0.99
