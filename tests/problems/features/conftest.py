import numpy as np
import pytest

from mazega.problems.features.dataset import Dataset


@pytest.fixture
def table():
    """Make correlated columns, each of which shifts a little with the class."""

    def make(columns=10, classes=2, rows=120, seed=0):
        rng = np.random.default_rng(seed)
        labels = rng.permutation(rows) % classes
        values = rng.normal(size=(rows, columns)) + rng.normal(size=(rows, 3)) @ rng.normal(
            size=(3, columns)
        )
        values += rng.normal(size=(classes, columns))[labels]
        names = tuple(f"c{column}" for column in range(columns))
        return Dataset("made up", values, labels, names, tuple("ABCDEFGH"[:classes]))

    return make
