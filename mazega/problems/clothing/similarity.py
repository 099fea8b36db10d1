"""The autonomous mode's fitness: what the user would say, judging by what they have said."""

import numpy as np

from mazega.problems.clothing.catalogue import Array


def cosines(codes: Array, others: Array) -> Array:
    """Return the cosine between each row of `codes` and each row of `others`."""
    first, second = codes.astype(float), others.astype(float)
    lengths = np.outer(np.linalg.norm(first, axis=1), np.linalg.norm(second, axis=1))
    return np.asarray(first @ second.T / lengths)


def weighted_sum(similarities: Array, ratings: Array) -> Array:
    """The formula that the source prints."""
    return np.asarray(similarities @ ratings)


def weighted_average(similarities: Array, ratings: Array, caution: float = 0) -> Array:
    """What the source calls it. A garment like none that was rated gets the mean rating.

    The mean rating joins in with the weight `caution`. Without it, one part shared with a 5, and
    none with anything else, would make a perfect score.
    """
    mean, totals = ratings.mean(), similarities.sum(axis=1) + caution
    return np.asarray(mean + weighted_sum(similarities, ratings - mean) / np.maximum(totals, 1e-12))
