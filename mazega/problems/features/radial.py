"""What the RBF network that measures accuracy has in common with the wrapper's."""

import math

SPREAD = 1.5
RIDGE = 0.01


def sharpness(columns: int) -> float:
    """Return g, such that a unit's answer exp(-g d²) is one half at a distance of SPREAD.

    The distance is a root mean square over standardised columns. With a plain sum, rows of many
    columns would be out of every unit's reach.
    """
    return math.log(2) / SPREAD**2 / columns
