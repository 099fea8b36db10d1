"""The best few diagnoses for certain, by branch and bound.

A node is a diagnosis, with a list of the disorders that may still join it. A disorder adds less to
ln L1 the more there are already, and together they cannot add more than all of them do. So a node
is bounded like a knapsack: buy gains in ln L1, cheapest first, at the price of the weights.
"""

import math
from typing import NamedTuple

import numpy as np

from mazega.engine.jit import inline, kernel
from mazega.engine.state import Array
from mazega.problems.diagnosis.likelihood import NUDGE, Case, log_cover

EFFORT = 150_000_000
"""The search gives up after about this many multiplications: some tenths of a second."""
MAX_DEPTH = 200
_SLACK = 1e-6  # keeps rounding from pruning a winner


class Ranking(NamedTuple):
    """Diagnoses from the best down. Unless `proven`, they are only the best that the search met."""

    diagnoses: list[tuple[int, ...]]
    log_likelihoods: list[float]
    proven: bool


class _Tree(NamedTuple):
    """The path from the root, with a row for each depth, and the best diagnoses so far."""

    missed: Array  # each symptom's chance of being missed
    log_weight: Array
    options: Array  # the disorders that may join, in the order in which they are tried
    bounds: Array  # on every diagnosis below each of those
    offered: Array  # how many options there are
    tried: Array
    gains: Array  # by disorder, at the node being opened
    prices: Array
    trial: Array
    best: Array  # rows of disorders, each ended by -1
    best_logs: Array


def best_diagnoses(case: Case, count: int = 3, effort: int = EFFORT) -> Ranking:
    disorders, symptoms = case.misses.shape
    depths = min(disorders, MAX_DEPTH) + 1
    tree = _Tree(
        missed=np.ones((depths, symptoms)),
        log_weight=np.zeros(depths),
        options=np.zeros((depths, disorders), np.int32),
        bounds=np.zeros((depths, disorders)),
        offered=np.zeros(depths, np.int64),
        tried=np.zeros(depths, np.int64),
        gains=np.zeros(disorders),
        prices=np.zeros(disorders),
        trial=np.zeros(symptoms),
        best=np.full((count, depths), -1),
        best_logs=np.full(count, -math.inf),
    )
    tree.options[0], tree.offered[0] = np.arange(disorders), disorders
    proven = _search(case, tree, effort)
    logs = [log for log in tree.best_logs.tolist() if log > -math.inf]
    found = [tuple(sorted(row[: row.index(-1)])) for row in tree.best[: len(logs)].tolist()]
    return Ranking(found, logs, proven)


@kernel
def _search(case: Case, tree: _Tree, effort: int) -> bool:
    symptoms, depth, fresh = case.misses.shape[1], 0, True
    while depth >= 0:
        if fresh:
            effort -= (tree.offered[depth] + 1) * (2 * symptoms + 40)
            _open(case, tree, depth)
            if effort < 0 or (tree.offered[depth] and depth + 1 == len(tree.offered)):
                return False
        slot, fresh = tree.tried[depth], False
        if slot == tree.offered[depth]:
            depth -= 1
            continue
        tree.tried[depth] += 1
        if tree.bounds[depth, slot] + _SLACK < tree.best_logs[-1]:
            continue
        disorder = tree.options[depth, slot]
        for symptom in range(symptoms):
            miss = case.misses[disorder, symptom]
            tree.missed[depth + 1, symptom] = tree.missed[depth, symptom] * miss
        tree.log_weight[depth + 1] = tree.log_weight[depth] + case.log_weights[disorder]
        tree.offered[depth + 1] = tree.offered[depth] - slot - 1
        for later in range(tree.offered[depth + 1]):
            tree.options[depth + 1, later] = tree.options[depth, slot + 1 + later]
        depth, fresh = depth + 1, True
    return True


@inline
def _open(case: Case, tree: _Tree, depth: int) -> None:
    """Score a new node, then order, thin out and bound its options."""
    missed, trial, options = tree.missed[depth], tree.trial, tree.options[depth]
    # The empty diagnosis has no logarithm. Any cover well below a single disorder's bounds it.
    cover = log_cover(missed) if depth else len(missed) * math.log(NUDGE / 100)
    log = tree.log_weight[depth] + cover
    if depth and log > tree.best_logs[-1]:
        _rank(tree, depth, log)
    count = tree.offered[depth]
    for disorder in options[:count]:
        for symptom in range(len(missed)):
            trial[symptom] = missed[symptom] * case.misses[disorder, symptom]
        tree.gains[disorder] = max(log_cover(trial) - cover, 1e-300)
        tree.prices[disorder] = -case.log_weights[disorder] / tree.gains[disorder]
    _sort(options[:count], tree.prices)

    bound, rate = _knapsack(case, tree, options[:count], -cover)
    kept = 0
    for disorder in options[:count]:
        loss = min(0.0, rate * tree.gains[disorder] + case.log_weights[disorder])
        options[kept] = disorder
        kept += log + bound + loss + _SLACK >= tree.best_logs[-1]
    tree.offered[depth], tree.tried[depth] = kept, 0

    for symptom in range(len(missed)):
        trial[symptom] = missed[symptom]
    for slot in range(kept - 1, -1, -1):  # below an option, only the later ones can join
        disorder = options[slot]
        for symptom in range(len(missed)):
            trial[symptom] *= case.misses[disorder, symptom]
        room = log_cover(trial) - cover
        gain = min(tree.gains[disorder], room)
        rest, _ = _knapsack(case, tree, options[slot + 1 : kept], room - gain)
        tree.bounds[depth, slot] = log + case.log_weights[disorder] + gain + rest


@inline
def _knapsack(case: Case, tree: _Tree, options: Array, room: float) -> tuple[float, float]:
    """Return the most that options can add to ln L, if to ln L1 only `room`; and the last price."""
    total = 0.0
    for disorder in options:
        price, gain = tree.prices[disorder], tree.gains[disorder]
        if price >= 1.0:
            break
        if price > 0.0 and gain >= room:
            return total + room * (1.0 - price), price * (room > 0.0)
        total += min(gain, room) + case.log_weights[disorder]
        room -= min(gain, room)
    return total, 1.0 * (room > 0.0)


@inline
def _sort(options: Array, prices: Array) -> None:
    """Shell sort, cheapest first."""
    gap = 1
    while 3 * gap < len(options):
        gap = 3 * gap + 1
    while gap:
        for slot in range(gap, len(options)):
            moving = options[slot]
            while slot >= gap and prices[options[slot - gap]] > prices[moving]:
                options[slot] = options[slot - gap]
                slot -= gap
            options[slot] = moving
        gap //= 3


@inline
def _rank(tree: _Tree, depth: int, log: float) -> None:
    """Enter the present node among the best."""
    place = len(tree.best_logs) - 1
    while place and tree.best_logs[place - 1] < log:
        tree.best_logs[place] = tree.best_logs[place - 1]
        for level in range(tree.best.shape[1]):
            tree.best[place, level] = tree.best[place - 1, level]
        place -= 1
    tree.best_logs[place] = log
    for level in range(depth):
        tree.best[place, level] = tree.options[level, tree.tried[level] - 1]
    tree.best[place, depth] = -1
