"""Random search, the baseline: every generation is drawn afresh, as the first one is."""

from mazega.engine.parts import RANDOMISE, Algorithm
from mazega.engine.replacement import admit_all, score_population

_STEPS = RANDOMISE, score_population, admit_all
RANDOM = tuple(
    Algorithm(genome, {"population": 140, "generations": 1000}, _STEPS)
    for genome in ("reals", "bits", "subset")
)
