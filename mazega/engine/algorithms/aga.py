"""AGA: rates that fall as fitness nears the best (Srinivas and Patnaik, 1994)."""

import math

from mazega.engine.jit import inline
from mazega.engine.state import LOWEST, Array


@inline
def best_and_mean(fitness: Array) -> tuple[float, float]:
    """The mean leaves out NaN and infinitely bad scores. If all are alike, it is the best."""
    best, shortfall, count = -math.inf, 0.0, 0
    for value in fitness:
        best = max(best, value)
    for value in fitness:
        if value > LOWEST:
            shortfall += best - value if value < best else 0.0
            count += 1
    return best, best - shortfall / max(count, 1)
