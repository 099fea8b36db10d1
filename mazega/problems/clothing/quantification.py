"""Hayashi's Quantification Theory I: a rating as the sum of one worth for each category."""

from typing import NamedTuple

import numpy as np

from mazega.problems.clothing.catalogue import Array, Catalogue, Survey

RIDGE = 1.0
"""Shrinkage for predictions, which lets ten ratings serve for 46 categories."""


class Fit(NamedTuple):
    """A garment's predicted rating is `mean` plus the `worths` of its categories."""

    mean: float
    worths: Array
    correlation: float  # the multiple correlation r
    rank: int  # of the matrix that was inverted
    left_out: Array  # each rating, as predicted by the others

    def predict(self, catalogue: Catalogue) -> Array:
        return self.mean + catalogue.total(self.worths)

    def leaning(self, catalogue: Catalogue) -> Array:
        """Return the worths, shifted and scaled so that garments average 0 and spread by 1."""
        totals = catalogue.total(self.worths)
        centred = self.worths - totals.mean() / len(catalogue.parts)
        return np.asarray(centred / max(totals.std(), 1e-6))


def quantify(
    catalogue: Catalogue, survey: Survey, ridge: float = 0.0, weights: Array | None = None
) -> Fit:
    """Fit y = Xb by least squares, X being the rated garments' codes.

    The source inverts XᵀX, which cannot be done: each part's columns add up to 1. The
    pseudo-inverse gives the shortest b of all that fit best.
    """
    bits, columns = catalogue.bits, catalogue.categories[survey.garments].T
    weights = np.ones(columns.shape[1]) if weights is None else weights
    mean = float(np.average(survey.ratings, weights=weights))
    centred = survey.ratings - mean
    gram, moments = ridge * np.eye(bits), np.zeros(bits)
    for first in columns:  # X itself could be too large to build
        moments += np.bincount(first, weights * centred, bits)
        for second in columns:
            np.add.at(gram, (first, second), weights)
    inverse = np.linalg.pinv(gram, rtol=1e-10, hermitian=True)
    worths = inverse @ moments
    fitted = worths[columns].sum(axis=0)
    spread = weights @ centred**2
    correlation = float(np.sqrt(weights @ fitted**2 / spread)) if spread > 1e-12 else 0.0
    leverage = weights * sum(inverse[first, columns].sum(axis=0) for first in columns)
    left_out = survey.ratings - (centred - fitted) / np.maximum(1 - leverage, 1e-9)
    return Fit(mean, worths, correlation, round(float((inverse * gram).sum())), left_out)


def correlate(first: Array, second: Array) -> float:
    """Return Pearson's correlation, or 0 where either side does not vary."""
    if min(first.std(), second.std()) < 1e-9:
        return 0.0
    return float(np.corrcoef(first, second)[0, 1])
