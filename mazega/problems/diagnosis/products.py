"""Scoring a small model from tables of products, one for each byte of the chromosome."""

import math
from typing import NamedTuple

import numpy as np

from mazega.engine.jit import kernel
from mazega.engine.state import Array
from mazega.problems.diagnosis.likelihood import LOG_RANGE, NUDGE, Case

BYTES = 4


class Products(NamedTuple):
    """Entry 256·k + v is for the disorders that byte k holds when its value is v."""

    weights: Array
    misses: Array  # [entry, symptom present], with a column of zeros to make the number even


def make_products(case: Case) -> Products | None:
    """Return the tables, unless the model is too large, or a float might not hold its products."""
    disorders, symptoms = case.misses.shape
    extreme = np.abs(case.log_weights).sum() - symptoms * math.log(NUDGE)
    if disorders > 8 * BYTES or extreme >= LOG_RANGE:
        return None
    factors = np.ones((8 * BYTES, 1 + symptoms))
    factors[:disorders] = np.column_stack([np.exp(case.log_weights), case.misses])
    table = np.ones((BYTES, 1, 1 + symptoms))
    for bit in reversed(range(8)):  # each doubles the entries; the first disorder's is the highest
        table = np.concatenate([table, table * factors[bit::8, None]], axis=1)
    table = table.reshape(256 * BYTES, -1)
    misses = np.zeros((len(table), symptoms + symptoms % 2))
    misses[:, :symptoms] = table[:, 1:]
    return Products(table[:, 0].copy(), misses)


@kernel
def score_by_products(genes: Array, scores: Array, products: Products) -> None:
    weights, misses = products.weights, products.misses
    for row in range(len(genes)):
        word = genes[row, 0]
        a = word >> np.uint64(56)
        b = (word >> np.uint64(48) & np.uint64(255)) + np.uint64(256)
        c = (word >> np.uint64(40) & np.uint64(255)) + np.uint64(512)
        d = (word >> np.uint64(32) & np.uint64(255)) + np.uint64(768)
        even, odd = weights[a] * weights[b], weights[c] * weights[d]
        for pair in range(misses.shape[1] >> 1):  # two chains, which the processor overlaps
            i, j = np.uint64(2 * pair), np.uint64(2 * pair + 1)
            even *= 1.0 - (misses[a, i] * misses[b, i]) * (misses[c, i] * misses[d, i])
            odd *= 1.0 - (misses[a, j] * misses[b, j]) * (misses[c, j] * misses[d, j])
        scores[row] = even * odd
