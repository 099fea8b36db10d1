"""Particle swarm optimisation, in its global-best form with the constriction constants."""

import math
from typing import Any, NamedTuple

import numpy as np

from mazega.engine.genome import Genome
from mazega.engine.jit import kernel
from mazega.engine.parts import Algorithm, Context
from mazega.engine.random import local_generator, random_word, uniform
from mazega.engine.reals import clip, random_gene
from mazega.engine.replacement import admit_all, score_population
from mazega.engine.state import Array, Settings, State, copy_row


class Swarm(NamedTuple):
    """What the particles remember. Their positions are `state.genes`."""

    velocities: Array
    own_best: Array
    own_fitness: Array


def _swarm(genome: Genome, settings: Settings, data: Any) -> Swarm:
    shape = settings["population"], genome.length
    return Swarm(np.zeros(shape), np.zeros(shape), np.zeros(shape[0]))


@kernel
def launch(state: State, context: Context) -> None:
    """Each particle sets off to cover half the way to a random point."""
    rng, velocities = local_generator(random_word(state.rng)), context.memory.velocities
    for row in range(len(velocities)):
        for gene in range(velocities.shape[1]):
            way = random_gene(rng, state.bounds, gene) - state.children[row, gene]
            velocities[row, gene] = 0.5 * way


@kernel
def forget(state: State, context: Context) -> None:
    for row in range(len(state.genes)):
        context.memory.own_fitness[row] = -math.inf


@kernel
def fly(state: State, context: Context) -> None:
    """Pull each particle to its own best and the swarm's. One that hits a bound stops there."""
    rng, swarm = local_generator(random_word(state.rng)), context.memory
    inertia, pull = state.rules.inertia, state.rules.pull
    for row in range(len(state.genes)):
        for gene in range(state.genes.shape[1]):
            position = state.genes[row, gene]
            velocity = inertia * swarm.velocities[row, gene]
            velocity += pull * uniform(rng) * (swarm.own_best[row, gene] - position)
            velocity += pull * uniform(rng) * (state.best[0, gene] - position)
            reached = clip(position + velocity, state.bounds, gene)
            state.children[row, gene] = reached
            swarm.velocities[row, gene] = velocity if reached == position + velocity else 0.0


@kernel
def remember(state: State, context: Context) -> None:
    swarm = context.memory
    for row in range(len(state.genes)):
        if state.fitness[row] >= swarm.own_fitness[row]:
            swarm.own_fitness[row] = state.fitness[row]
            copy_row(state.genes, row, swarm.own_best, row)


PSO = Algorithm(
    "reals",
    {"population": 40, "inertia": 0.7298, "pull": 1.49618, "generations": 1000},
    (fly, score_population, admit_all),
    opening=(launch, forget),
    closing=(remember,),
    rescoring=(forget,),
    memory=_swarm,
)
