"""Random search, the baseline: every generation is drawn afresh."""

from mazega.engine.bits import Bits
from mazega.engine.parts import Algorithm
from mazega.engine.reals import Reals
from mazega.engine.replacement import admit_all, score_population
from mazega.engine.subsets import Subset

RANDOM = tuple(
    Algorithm(
        genome.kind,
        {"population": 140, "generations": 1000},
        (genome.randomise, score_population, admit_all),
    )
    for genome in (Reals, Bits, Subset)
)
