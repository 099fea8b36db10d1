"""The modified relative likelihood L = L1·L2·L3 of a diagnosis, given the symptoms present.

    L1 = Π over symptoms present of (1 - Π over the diagnosis of (1 - strength))
    L2 = Π over symptoms absent, and over the diagnosis, of (1 - strength)
    L3 = Π over the diagnosis of prior / (1 - prior)

L2·L3 has one factor for each disorder, called its weight here.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazega.engine.jit import inline, kernel
from mazega.engine.problem import Decoder, Objective
from mazega.engine.state import Array
from mazega.problems.diagnosis.model import Model
from mazega.problems.sparse import SparseBits, take_last_one

NUDGE = 1e-7
"""The modification: L1 lifts a strength of 0 to this, so that a diagnosis which misses a symptom
can still be ranked. The published likelihoods are made so. L2 keeps strengths as far from 1."""

LOG_RANGE = 690.0
"""Within e to the plus or minus this, a float holds a likelihood."""


class Case(NamedTuple):
    """A model, narrowed to the symptoms that are present."""

    log_weights: Array
    misses: Array  # [disorder, symptom present]: the chance that it does not produce the symptom


def make_case(model: Model, present: Sequence[int]) -> Case:
    absent = np.delete(model.strengths, present, axis=0)
    log_odds = np.log(model.priors) - np.log1p(-model.priors)
    log_weights = log_odds + np.log1p(-np.minimum(absent, 1 - NUDGE)).sum(axis=0)
    misses = 1 - np.maximum(model.strengths[list(present)], NUDGE)
    return Case(log_weights, np.ascontiguousarray(misses.T))


def log_likelihood(case: Case, disorders: Sequence[int]) -> float:
    if not disorders:
        return -math.inf
    rows = list(disorders)
    return float(case.log_weights[rows].sum() + np.log1p(-case.misses[rows].prod(axis=0)).sum())


@inline
def to_score(log: float) -> float:
    """Return L. Where no float holds it, return a stand-in that keeps the order: ln L if tiny."""
    if log < -LOG_RANGE:
        return log
    return math.exp(min(log, LOG_RANGE)) * (1.0 + max(log - LOG_RANGE, 0.0) / LOG_RANGE)


def general_objective(case: Case) -> Objective:
    """Code a case of any size, with a bit for each disorder."""
    disorders, symptoms = case.misses.shape
    decoder = Decoder(multiply_out, case, symptoms + 1, np.float64)
    return Objective(SparseBits(disorders), score_multiplied, decoder=decoder)


@kernel
def multiply_out(genes: Array, points: Array, case: Case) -> None:
    """For each diagnosis: each symptom's chance of being missed, then the log of the weight."""
    symptoms = case.misses.shape[1]
    for row in range(len(genes)):
        missed, log_weight = points[row], 0.0
        for symptom in range(symptoms):
            missed[symptom] = 1.0
        for word in range(genes.shape[1]):
            bits = genes[row, word]
            while bits:
                place, bits = take_last_one(bits)
                disorder = 64 * word + place
                log_weight += case.log_weights[disorder]
                for symptom in range(symptoms):
                    missed[symptom] *= case.misses[disorder, symptom]
        missed[symptoms] = log_weight


@inline
def log_cover(missed: Array) -> float:
    """Return ln L1, with one logarithm for many symptoms and no underflow."""
    log, product = 0.0, 1.0
    for chance in missed:
        product *= 1.0 - chance
        if product < 1e-280:
            log, product = log + np.log(product), 1.0
    return log + math.log(product)


@kernel
def score_multiplied(points: Array, scores: Array, data: object) -> None:
    for row in range(len(points)):
        scores[row] = to_score(log_cover(points[row, :-1]) + points[row, -1])
