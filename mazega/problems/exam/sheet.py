"""From a brief's rules to the arrays that kernels read."""

import math

import numpy as np

from mazega.problems.exam.brief import Brief
from mazega.problems.exam.programme import Programme
from mazega.problems.exam.rules import TOLERANCE, Limit
from mazega.problems.exam.scoring import Sheet

FIRM = 50.0
"""How much more a firm rule's breach weighs."""


def make_sheet(brief: Brief, blanks: int) -> Sheet:
    count = len(brief.bank)
    limits, weights, counted_in = _flatten(brief)
    sign = -1.0 if brief.aim and not brief.aim.maximise else 1.0
    aim = sign * brief.aim.values if brief.aim else np.zeros(count)
    worth = Programme(brief.rules, count).worths(aim, not blanks) if brief.aim else aim
    rank = np.argsort(np.argsort(-worth, kind="stable"))

    units = np.array([limit.unit for limit in limits])
    items = np.concatenate([limit.items for limit in limits])
    owners = np.repeat(np.arange(len(limits)), [len(limit.items) for limit in limits])
    amounts = np.concatenate([limit.amounts for limit in limits]) / units[owners]
    by_item = np.argsort(items, kind="stable")

    raising = [
        np.unique(np.concatenate([limit.items[limit.amounts > 0], *limit.points]))
        for limit in limits
    ]
    usable = [some[brief.usable[some]] for some in (*raising, np.arange(count))]
    return Sheet(
        np.searchsorted(items[by_item], np.arange(count + blanks + 1)).astype(np.uint32),
        owners[by_item].astype(np.uint32),
        amounts[by_item],
        np.cumsum([0, *map(len, usable)]),
        np.concatenate([some[np.argsort(rank[some])] for some in usable]).astype(np.uint32),
        np.array([limit.low for limit in limits]) / units - TOLERANCE,
        np.array([limit.high for limit in limits]) / units + TOLERANCE,
        np.array(weights),
        np.array(counted_in),
        np.append(aim, np.zeros(blanks)),
        np.append(worth, np.zeros(blanks)),
        float(aim.std()) or 1.0,
        float(aim.min()),
        sign,
        count,
    )


def _flatten(brief: Brief) -> tuple[list[Limit], list[float], list[int]]:
    """List every limit, and a limitless one for each point, with its weight and its counter."""
    limits: list[Limit] = []
    weights: list[float] = []
    counted_in: list[int] = []
    for rule in brief.rules:
        for limit in rule.limits():
            points = [Limit(p, np.ones(len(p)), -math.inf, math.inf) for p in limit.points]
            counted_in += [-1] + [len(limits)] * len(points)
            weights += [FIRM if rule.firm else 1.0] * (1 + len(points))
            limits += [limit, *points]
    return limits, weights, counted_in
