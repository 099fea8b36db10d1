"""The textbook epoch on subsets of a fixed size."""

from mazega.engine.algorithms.generational import generational
from mazega.engine.parts import per_gene

SUBSET = generational(
    "subset",
    population=100,
    selection="tournament",
    tournament_size=3,
    crossover="exchange",
    crossover_rate=0.9,
    mutation="swap",
    mutation_rate=per_gene(0.7),
    elite=1,
    generations=2000,
    stall=200,
)
