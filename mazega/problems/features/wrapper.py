"""Wrapper mode: a subset's score is how well a small RBF network classifies with it."""

from functools import lru_cache

import numpy as np
from sklearn import config_context

from mazega.engine.state import Array
from mazega.problems.features.criteria import standardised
from mazega.problems.features.dataset import FOLDS, shuffled_by_class, thinned
from mazega.problems.features.networks import output_layer, radial_layer

MAX_ROWS = 1500
CENTRES = 40


class Wrapper:
    """Scores points by cross-validation. Rows, folds and centres are the same for every subset."""

    def __init__(self, values: Array, classes: Array) -> None:
        rows = thinned(shuffled_by_class(classes, seed=0), MAX_ROWS)
        self.values = standardised(values[rows])
        names, self.classes = np.unique(classes[rows], return_inverse=True)
        self.targets = np.eye(max(len(names), 2))[self.classes]
        self.centres = thinned(self.values, min(CENTRES + 2 * len(names), 200))
        self.folds = [np.arange(len(rows)) % FOLDS == fold for fold in range(min(FOLDS, len(rows)))]
        self._score = lru_cache(100_000)(self.score)

    def __call__(self, points: Array) -> Array:
        with config_context(assume_finite=True, skip_parameter_validation=True):
            return np.array([self._score(*np.sort(p[1 : p[0] + 1]).tolist()) for p in points])

    def score(self, *columns: int) -> float:
        """The share of rows that come out right. All columns together cost half a row."""
        hidden = radial_layer(self.values[:, columns], self.centres[:, columns])
        right = 0
        for tested in self.folds:
            layer = output_layer(hidden[~tested], self.targets[~tested])
            right += int((layer(hidden[tested]).argmax(axis=1) == self.classes[tested]).sum())
        return float((right - len(columns) / self.values.shape[1] / 2) / len(self.values))
