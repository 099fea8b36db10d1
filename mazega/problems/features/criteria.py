"""The criteria. Each is J(S) = the merits of the columns in S, less their redundancy."""

import math

import numpy as np

from mazega.engine.state import Array

PUBLISHED = ("1", "2", "3")
ADJUSTED = "adjusted"
CRITERIA = (*PUBLISHED, ADJUSTED)
MERIT_WEIGHT = 4
"""Criterion 1 drops useful columns for being correlated. Beyond 4, accuracy hardly rises."""
LEAST_VARIANCE = 1e-6
"""As a share of a column's whole variance. It keeps a perfect separator's merit finite."""


def standardised(values: Array, like: Array | None = None) -> Array:
    """Shift and scale columns so that those of `like` have mean 0 and variance 1, or are all 0."""
    like = values if like is None else like
    low, high = like.min(axis=0), like.max(axis=0)
    # First to [-1, 1], so that squares neither overflow nor vanish whatever the units.
    middle, reach = low / 2 + high / 2, np.where(high > low, high / 2 - low / 2, np.inf)
    model = like - middle
    model /= reach
    mean = model.mean(axis=0)
    model -= mean
    spread = np.sqrt(np.einsum("ij,ij->j", model, model) / len(model))
    scaled: Array = model if like is values else (values - middle) / reach - mean
    scaled /= np.where(spread > 0, spread, 1.0)
    return scaled


def measure_columns(values: Array, classes: Array) -> tuple[Array, Array]:
    """Return a row of merits for each criterion, and the values less their class means."""
    _, sizes = np.unique(classes, return_counts=True)
    residuals = standardised(values[np.argsort(classes, kind="stable")])
    means, squares = np.zeros((2, len(sizes), values.shape[1]))
    for index, block in enumerate(np.split(residuals, np.cumsum(sizes)[:-1])):
        means[index] = block.mean(axis=0)
        block -= means[index]
        squares[index] = np.einsum("ij,ij->j", block, block)

    variances = squares / np.maximum(sizes - 1, 1)[:, None]
    # A class of one row has no variance of its own, so it gets that of the others.
    variances[sizes == 1] = squares.sum(axis=0) / max(len(values) - len(sizes), 1)
    merits = np.zeros((len(CRITERIA), values.shape[1]))
    for index in range(1, len(sizes)):
        spreads = np.maximum(variances[:index] + variances[index], LEAST_VARIANCE)
        ratios = (means[:index] - means[index]) ** 2 / spreads
        merits[0] += ratios.sum(axis=0)
        merits[1] += np.sqrt(ratios).sum(axis=0)
    merits /= max(len(sizes) * (len(sizes) - 1) // 2, 1)
    merits[2] = sizes @ means**2 / len(values)  # the share of the variance that classes explain
    merits[3] = MERIT_WEIGHT * (merits[0] - luck(sizes))
    return merits, residuals


def luck(sizes: Array) -> float:
    """Return a merit by criterion 1 that pure noise seldom reaches, given the classes' sizes.

    Noise averages the mean of 1/size. With two classes the bar is ln(rows) times that, as in the
    Bayesian information criterion. A mean over more pairs of classes strays less.
    """
    excess = max(math.log(sizes.sum()) - 1, 0) / math.sqrt(max(len(sizes) - 1, 1))
    return float(np.mean(1 / sizes) * (1 + excess))


def redundancy(residuals: Array) -> Array:
    """Return each pair of columns' squared correlation within classes, and 0 on the diagonal."""
    products: Array = residuals.T @ residuals
    squares = products.diagonal()
    # What is left of a column that is constant within each class is rounding error.
    squares = np.where(squares > 1e-18 * len(residuals), squares, np.inf)
    products **= 2
    products /= squares
    products /= squares[:, None]
    np.fill_diagonal(products, 0.0)
    return products


def greedy(merits: Array, pairs: Array, least: int, most: int) -> tuple[list[int], float]:
    """Select forwards: add the column that raises the score most, until none does."""
    gains, score = merits.copy(), 0.0
    chosen: list[int] = []
    while len(chosen) < most:
        column = int(gains.argmax())
        if gains[column] <= 0 and len(chosen) >= least:
            break
        chosen.append(column)
        score += gains[column]
        gains -= pairs[column]
        gains[column] = -np.inf
    return chosen, float(score)
