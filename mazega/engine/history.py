"""One row of figures for each generation."""

import math

import numpy as np

from mazega.engine.jit import call
from mazega.engine.state import Array, State, any_genome

COLUMNS = ("generation", "evaluations", "best", "mean", "best_ever", "diversity")
HISTORY = np.dtype([(name, "f8") for name in COLUMNS])
"""`best` and `mean` are the generation's scores, leaving out NaN."""


@any_genome
def summarise(state: State, row: Array, diversity: int) -> None:
    """Fill a row of HISTORY. `diversity` is the address of the genome's kernel for it."""
    sign, best, total, count = state.rules.sign, -math.inf, 0.0, 0
    for score in state.scores:
        if score == score:
            best = max(best, sign * score)
            total += score
            count += 1
    row[0], row[1] = state.clock.generation, state.clock.evaluations
    row[2], row[3], row[4] = sign * best, total / count, state.clock.best_score
    call(diversity, (state, row[5:]))
