"""The paper's two networks. Both take standardised rows, and have an output for each class."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from sklearn import config_context
from sklearn.linear_model import ridge_regression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neural_network import MLPClassifier

from mazega.engine.state import Array

GOAL_ERROR = 0.01
MAX_HIDDEN = 101
MAX_EPOCHS = 200
PATIENCE = 8
BATCH = 128

SPREAD = 1.5
MAX_CENTRES = 300
RIDGE = 0.01


class Network(NamedTuple):
    outputs: Callable[[Array], Array]
    steps: int = 1  # passes over the training rows


def train_bp(values: Array, classes: Array, class_count: int, seed: int) -> Network:
    """Train m inputs and 2m + 1 hidden units by back-propagation, to a mean squared error of 0.01.

    Classes that overlap allow that only by learning the rows by heart. So training also ends once
    the error on a tenth of the rows, held back, has stopped falling, and goes back to its lowest.
    """
    rng = np.random.default_rng(seed)
    order = rng.permutation(len(values))
    held = order[: len(order) // 10] if len(order) >= 200 else order
    taught = order[len(held) :] if len(held) < len(order) else order
    inputs, targets = values.astype(np.float32), np.eye(class_count)[classes]
    network = MLPClassifier(
        (min(2 * values.shape[1] + 1, MAX_HIDDEN),),
        "tanh",
        batch_size=min(BATCH, -(-len(taught) // 4)),
        learning_rate_init=min(0.02, 0.1 / math.sqrt(values.shape[1])),
        random_state=np.random.RandomState(rng.integers(2**32)),
    )
    lowest, lowest_step, kept = math.inf, 0, ([], [])
    with config_context(assume_finite=True, skip_parameter_validation=True):
        for step in range(1, MAX_EPOCHS + 1):
            network.partial_fit(inputs[taught], classes[taught], classes=np.arange(class_count))
            # Half the sum over the outputs is their mean where there are two, as in the paper.
            errors = ((network.predict_proba(inputs) - targets) ** 2).sum(axis=1) / 2
            reached = errors[taught].mean() <= GOAL_ERROR
            if reached or errors[held].mean() < lowest:
                lowest, lowest_step = errors[held].mean(), step
                kept = [*map(np.copy, network.coefs_)], [*map(np.copy, network.intercepts_)]
            if reached or step >= lowest_step + PATIENCE:
                break
    network.coefs_, network.intercepts_ = kept
    return Network(network.predict_proba, lowest_step)


def radial_layer(values: Array, centres: Array) -> Array:
    """Return each unit's answer to each row: one half at a distance of SPREAD.

    The distance is a root mean square over the columns. With a sum, as in the paper, rows of many
    columns are out of every unit's reach.
    """
    return np.asarray(rbf_kernel(values, centres, math.log(2) / SPREAD**2 / values.shape[1]))


def output_layer(hidden: Array, targets: Array) -> Callable[[Array], Array]:
    """Fit a linear layer by least squares."""
    middle, bias = hidden.mean(axis=0), targets.mean(axis=0)
    weights = ridge_regression(hidden - middle, targets - bias, RIDGE, check_input=False)
    return lambda answers: (answers - middle) @ weights.T + bias


def train_rbf(values: Array, classes: Array, class_count: int, seed: int) -> Network:
    """Train a radial basis network whose centres are a random sample of the rows."""
    centres = values[np.random.default_rng(seed).permutation(len(values))[:MAX_CENTRES]]
    layer = output_layer(radial_layer(values, centres), np.eye(class_count)[classes])
    return Network(lambda rows: layer(radial_layer(rows, centres)))


NETWORKS = {"bp": train_bp, "rbf": train_rbf}
