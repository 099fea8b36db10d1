"""The memetic algorithm for exams: a subset GA whose mutation repairs.

Crossover keeps the items that both parents have, but seldom the rules. A short chain of swaps then
mends the child, which competes with its own parent alone, so that the population stays varied.
"""

import numpy as np

from mazega.engine.genome import Genome
from mazega.engine.jit import kernel
from mazega.engine.parts import Algorithm, Context, Operator, per_gene
from mazega.engine.random import local_generator, random_word, uniform
from mazega.engine.replacement import score_brood
from mazega.engine.state import Settings, State, adopt, any_genome
from mazega.problems.exam.repair import Desk, improve
from mazega.problems.exam.scoring import Sheet


def _make_desk(genome: Genome, settings: Settings, sheet: Sheet) -> Desk:
    members, dropped = np.zeros((2, genome.length), np.int64)
    return Desk(members, np.zeros(len(sheet.low) + 2), np.zeros(genome.variables, bool), dropped)


@kernel
def drop_and_add(state: State, context: Context) -> None:
    """Give each child one swap for each gene that `mutation_rate` picks."""
    rng, rules = local_generator(random_word(state.rng)), state.rules
    for row in range(rules.brood):
        swaps = 0
        for _ in range(rules.length):
            swaps += uniform(rng) < rules.mutation_rate
        improve(context.data, context.memory, rng, state.children[row], swaps)


@any_genome
def replace_parents(state: State) -> None:
    """Each child takes the place of its first parent, unless it is worse than who is there."""
    for child in range(state.rules.brood):
        row = np.int64(state.parents[child])
        state.places[child] = -1
        if state.child_fitness[child] >= state.fitness[row]:
            adopt(state, child, int(row))
            state.places[child] = row


MEMETIC = Algorithm(
    "subset",
    {
        "population": 100,
        "selection": "tournament",
        "tournament_size": 2,
        "crossover": "exchange",
        "crossover_rate": 0.9,
        "mutation_rate": per_gene(5),
        "generations": 2000,
        "stall": 100,
    },
    (
        "selection",
        "crossover",
        Operator("mutation", (drop_and_add,)),
        Operator("reinsertion", (score_brood, replace_parents)),
    ),
    memory=_make_desk,
    stops_at_goal=False,
)
