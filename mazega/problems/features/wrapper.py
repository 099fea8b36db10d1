"""Wrapper mode: a subset's score is how well a small RBF network classifies with it.

The network is written out here. A search trains thousands, and scikit-learn's checks of its
arguments would take longer than the training.
"""

import math
from functools import lru_cache

import numpy as np

from mazega.engine.state import Array
from mazega.problems.features.criteria import standardised
from mazega.problems.features.dataset import FOLDS, shuffled_by_class, thinned

MAX_ROWS = 1500
CENTRES = 40
SPREAD = 1.5
RIDGE = 0.01


def sharpness(columns: int) -> float:
    """Return g, such that a unit's answer exp(-g d²) is one half at a distance of SPREAD.

    The distance is a root mean square over standardised columns. With a plain sum, rows of many
    columns would be out of every unit's reach.
    """
    return math.log(2) / SPREAD**2 / columns


class Wrapper:
    """Scores points by cross-validation. Rows, folds and centres are the same for every subset."""

    def __init__(self, values: Array, classes: Array) -> None:
        rows = thinned(shuffled_by_class(classes, seed=0), MAX_ROWS)
        folds = [rows[fold::FOLDS] for fold in range(FOLDS)]
        rows, self.cuts = np.concatenate(folds), np.cumsum([len(fold) for fold in folds[:-1]])
        self.values = standardised(values[rows])
        names, self.classes = np.unique(classes[rows], return_inverse=True)
        self.targets = np.eye(len(names))[self.classes]
        self.centres = thinned(self.values, min(CENTRES + 2 * len(names), 200))
        # The last unit always answers 1. Its weight is the bias, which is hardly held back.
        self.ridge = np.diag([*[RIDGE] * len(self.centres), 1e-9])
        self._score = lru_cache(100_000)(self.score)

    def __call__(self, points: Array) -> Array:
        subsets = (np.sort(point[1 : point[0] + 1]).tolist() for point in points)
        return np.array([self._score(*subset) for subset in subsets])

    def score(self, *columns: int) -> float:
        """Return the share of rows that come out right, less up to half a row for size."""
        folds = np.split(self._hidden(columns), self.cuts)
        squares = [fold.T @ fold for fold in folds]
        targets = np.split(self.targets, self.cuts)
        products = [fold.T @ target for fold, target in zip(folds, targets, strict=True)]
        all_squares, all_products = sum(squares) + self.ridge, sum(products)
        outputs = [
            fold @ np.linalg.solve(all_squares - square, all_products - product)
            for fold, square, product in zip(folds, squares, products, strict=True)
        ]
        right = (np.concatenate(outputs).argmax(axis=1) == self.classes).sum()
        return float((right - len(columns) / self.values.shape[1] / 2) / len(self.values))

    def _hidden(self, columns: tuple[int, ...]) -> Array:
        rows, centres = self.values[:, columns], self.centres[:, columns]
        centres = np.vstack([centres, centres[:1]])
        hidden: Array = rows @ (2 * centres.T)
        hidden -= np.einsum("ij,ij->i", rows, rows)[:, None]
        hidden -= np.einsum("ij,ij->i", centres, centres)
        hidden *= sharpness(len(columns))
        np.exp(hidden, out=hidden)
        hidden[:, -1] = 1.0
        return hidden
