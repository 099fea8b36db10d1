"""The paper's two networks. Both take standardised rows, and have an output for each class."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from sklearn import config_context
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neural_network import MLPClassifier

from mazega.engine.state import Array
from mazega.problems.features.wrapper import RIDGE, sharpness

GOAL_ERROR = 0.01
MAX_HIDDEN = 101
MAX_EPOCHS = 200
PATIENCE = 5
LEAST_FALL = 0.0005
BATCH = 128

MAX_CENTRES = 300


class Network(NamedTuple):
    outputs: Callable[[Array], Array]
    steps: int = 1  # passes over the training rows


class _Perceptron(MLPClassifier):  # type: ignore[misc]
    """Checks its rows once. They are the same at each pass, and a check costs more than a pass."""

    _checked = None

    def _validate_input(self, *arguments: Any, **keywords: Any) -> Any:
        self._checked = self._checked or super()._validate_input(*arguments, **keywords)
        return self._checked


def train_bp(values: Array, classes: Array, class_count: int, seed: int) -> Network:
    """Train m inputs and 2m + 1 hidden units by back-propagation, to a mean squared error of 0.01.

    Classes that overlap allow that only by learning the rows by heart. So training also ends once
    the error on a tenth of the rows, held back, has stopped falling, and goes back to its lowest.
    """
    rng = np.random.default_rng(seed)
    order = rng.permutation(len(values))
    inputs, classes = values[order].astype(np.float32), classes[order]
    held_count = len(order) // 10 if len(order) >= 200 else 0  # fewer would tell too little
    taught, held = slice(held_count, None), slice(held_count or None)
    network = _Perceptron(
        (min(2 * values.shape[1] + 1, MAX_HIDDEN),),
        "tanh",
        batch_size=min(BATCH, -(-len(order) // 4)),
        learning_rate_init=0.1 / math.sqrt(values.shape[1]),
        shuffle=False,
        random_state=np.random.RandomState(rng.integers(2**32)),
    )
    targets = np.eye(class_count)[classes]
    lowest, lowest_step, kept = math.inf, 0, (list[Array](), list[Array]())
    with config_context(assume_finite=True, skip_parameter_validation=True):
        for step in range(1, MAX_EPOCHS + 1):
            names = np.arange(class_count) if step == 1 else None
            network.partial_fit(inputs[taught], classes[taught], classes=names)
            # Half the sum over the outputs is their mean where there are two, as in the paper.
            errors = ((network.predict_proba(inputs) - targets) ** 2).sum(axis=1) / 2
            reached = errors[taught].mean() <= GOAL_ERROR
            if reached or errors[held].mean() < lowest - LEAST_FALL:
                lowest, lowest_step = errors[held].mean(), step
                kept = [*map(np.copy, network.coefs_)], [*map(np.copy, network.intercepts_)]
            if reached or step >= lowest_step + PATIENCE:
                break
    network.coefs_, network.intercepts_ = kept
    return Network(network.predict_proba, lowest_step)


def train_rbf(values: Array, classes: Array, class_count: int, seed: int) -> Network:
    """Centre Gaussian units on a sample of the rows, and fit the outputs by least squares."""
    centres = values[np.random.default_rng(seed).permutation(len(values))[:MAX_CENTRES]]
    hidden = partial(rbf_kernel, Y=centres, gamma=sharpness(values.shape[1]))
    layer = Ridge(RIDGE).fit(hidden(values), np.eye(class_count)[classes])
    return Network(lambda rows: layer.predict(hidden(rows)))


NETWORKS = {"bp": train_bp, "rbf": train_rbf}
