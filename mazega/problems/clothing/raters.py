"""Simulated raters, whose tastes are hidden from the search and whose ratings are noisy."""

from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

import numpy as np

from mazega.problems.clothing.catalogue import (
    HIGHEST,
    LOWEST,
    MIDDLE,
    Array,
    Catalogue,
    standardise,
)

TOP_SHARE = 0.02
NOISE = 0.5
"""The spread of a rater's slips, in points. A taste's own spread is one point."""


class Rater(NamedTuple):
    """A simulated rater, who gives 5 to their top 2% of garments, and a noisy 1 to 4 to others."""

    number: int
    kind: str
    taste: Array  # for each garment, in standard units
    ratings: Array

    def beaten_by(self, garment: int) -> int:
        """Count the garments that the rater truly likes better."""
        return int((self.taste > self.taste[garment]).sum())


def _worths(catalogue: Catalogue, rng: np.random.Generator) -> Array:
    """Draw a liking for each category. Some parts matter up to three times as much as others."""
    care = rng.uniform(0.5, 1.5, len(catalogue.parts))
    return rng.normal(size=catalogue.bits) * care[catalogue.part_of]


def _additive(catalogue: Catalogue, rng: np.random.Generator) -> Array:
    """Likes a garment by the sum of its parts."""
    return standardise(catalogue.total(_worths(catalogue, rng)))


def _matching(catalogue: Catalogue, rng: np.random.Generator) -> Array:
    """Cares as much about how two parts go together as about the parts themselves."""
    suits, matches = rng.normal(size=(catalogue.bits, catalogue.bits)), np.zeros(len(catalogue))
    for first, second in combinations(catalogue.categories.T, 2):
        matches += suits[first, second]
    return _additive(catalogue, rng) + standardise(matches)


def _two_styles(catalogue: Catalogue, rng: np.random.Generator) -> Array:
    """Has two unrelated tastes, and likes whatever suits either."""
    return np.maximum(_additive(catalogue, rng), _additive(catalogue, rng))


def _fussy(catalogue: Catalogue, rng: np.random.Generator) -> Array:
    """Judges mostly by the part that they like least."""
    likings = _worths(catalogue, rng)[catalogue.categories]
    return np.asarray(likings.min(axis=1) + 0.25 * likings.mean(axis=1))


TASTES: dict[str, Callable[[Catalogue, np.random.Generator], Array]] = {
    "additive": _additive,
    "matching": _matching,
    "two-style": _two_styles,
    "fussy": _fussy,
}


def simulate_rater(catalogue: Catalogue, number: int, wish: Array | None = None) -> Rater:
    """Make the rater of this number. The four kinds of taste take turns.

    `wish` scores each garment on what the rater has in mind today, and is half of their taste.
    """
    rng, kind = np.random.default_rng(number), list(TASTES)[number % len(TASTES)]
    taste = standardise(TASTES[kind](catalogue, rng))
    if wish is not None:
        taste = standardise(taste + standardise(wish))
    felt = MIDDLE + taste + rng.normal(0, NOISE, len(taste))
    ratings = np.clip(np.floor(felt), LOWEST, HIGHEST - 1)
    ratings[taste >= np.sort(taste)[-max(1, round(TOP_SHARE * len(taste)))]] = HIGHEST
    return Rater(number, kind, taste, ratings)
