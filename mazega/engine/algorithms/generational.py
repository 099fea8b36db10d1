"""The textbook epoch, and the algorithms that only choose its operators and rates."""

from typing import Any

from mazega.engine.parts import Algorithm, Part, per_gene

EPOCH: tuple[Part, ...] = ("selection", "crossover", "mutation", "reinsertion")


def generational(genome: str, **settings: Any) -> Algorithm:
    return Algorithm(genome, {"reinsertion": "worst", **settings}, EPOCH)


# Buckland, AI Techniques for Game Programming, chapter 3.
CLASSIC = generational(
    "bits",
    population=140,
    selection="roulette",
    crossover="one-point",
    crossover_rate=0.7,
    mutation="bit-flip",
    mutation_rate=0.001,
    generations=1000,
)

SGA = generational(
    "bits",
    population=64,
    selection="roulette",
    crossover="one-point",
    crossover_rate=0.95,
    mutation="bit-flip",
    mutation_rate=0.05,
    elite=1,
    generations=1000,
    stall=30,
)

# The examples of the Sheffield GA toolbox (Chipperfield, Fleming, Pohlheim and Fonseca, 1994).
SHEFFIELD = generational(
    "bits",
    population=40,
    encoding="gray",
    selection="rank-sus",
    crossover="one-point",
    crossover_rate=0.7,
    mutation="bit-flip",
    mutation_rate=per_gene(0.7),
    gap=0.9,
    generations=500,
)

REAL = generational(
    "reals",
    population=100,
    selection="tournament",
    tournament_size=3,
    crossover="arithmetic",
    crossover_rate=0.9,
    mutation="polynomial",
    mutation_rate=per_gene(1),
    eta=20.0,
    generations=500,
)

REFINE = generational(
    "reals",
    population=40,
    selection="tournament",
    tournament_size=2,
    crossover="heuristic",
    mutation="non-uniform",
    elite=1,
    generations=1000,
)
