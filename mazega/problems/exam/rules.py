"""The kinds of rule. Each gives the search linear limits, and a teacher a verdict."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from mazega.engine.state import Array
from mazega.problems.exam.blueprint import Range

TOLERANCE = 1e-9
"""A limit may be passed by this share of an item's usual amount, for the sake of rounding."""


class Limit(NamedTuple):
    """low <= the sum of `amounts` over those of `items` that are in the paper <= high.

    Each of `points` that the paper has an item of adds 1 to the sum as well.
    """

    items: Array
    amounts: Array
    low: float
    high: float
    points: Sequence[Array] = ()

    @property
    def unit(self) -> float:
        """What one item usually adds."""
        return float(np.abs(self.amounts).mean()) if self.amounts.any() else 1.0

    def total(self, chosen: Array) -> float:
        covered = sum(chosen[point].any() for point in self.points)
        return float(self.amounts[chosen[self.items]].sum() + covered)

    def holds(self, chosen: Array) -> bool:
        slack = TOLERANCE * self.unit
        return self.low - slack <= self.total(chosen) <= self.high + slack


class Part(ABC):
    """A rule, or its share for one value of a `per` column. `chosen` marks the paper's items."""

    @abstractmethod
    def limits(self) -> list[Limit]: ...

    @abstractmethod
    def actual(self, chosen: Array) -> str:
        """Say what the paper has."""


@dataclass(frozen=True)
class Total(Part):
    items: Array
    amounts: Array
    wanted: Range

    def limits(self) -> list[Limit]:
        return [Limit(self.items, self.amounts, self.wanted.low, self.wanted.high)]

    def actual(self, chosen: Array) -> str:
        return f"{self.limits()[0].total(chosen):.10g}"


@dataclass(frozen=True)
class Average(Part):
    """A weighted mean. A share of the paper is the mean of 1s and 0s."""

    items: Array
    values: Array
    weights: Array
    wanted: Range

    def limits(self) -> list[Limit]:
        # The mean is at least `low` just when the weighted differences from `low` add up to 0.
        limits = [
            Limit(self.items, sign * self.weights * (self.values - bound), 0, math.inf)
            for sign, bound in ((1, self.wanted.low), (-1, self.wanted.high))
            if math.isfinite(bound)
        ]
        return [*limits, Limit(self.items, 1.0 * (self.weights > 0), 1, math.inf)]

    def actual(self, chosen: Array) -> str:
        inside = chosen[self.items]
        if not self.weights[inside].any():
            return "no such items"
        mean = np.average(self.values[inside], weights=self.weights[inside])
        return f"{100 * mean:.4g}%" if self.wanted.share else f"{mean:.5g}"


@dataclass(frozen=True)
class Cover(Part):
    points: dict[str, Array]
    wanted: Range

    def limits(self) -> list[Limit]:
        points = list(self.points.values())
        if self.wanted.low == len(points):  # then each can be asked for, which guides better
            return [Limit(items, np.ones(len(items)), 1, math.inf) for items in points]
        return [Limit(np.zeros(0, np.int64), np.zeros(0), *self.wanted[:2], points)]

    def actual(self, chosen: Array) -> str:
        lacking = [name for name, items in self.points.items() if not chosen[items].any()]
        which = f" (not {', '.join(lacking)})" if 0 < len(lacking) <= 5 else ""
        return f"{len(self.points) - len(lacking)} of {len(self.points)}{which}"


@dataclass(frozen=True)
class Together(Part):
    items: Array

    def limits(self) -> list[Limit]:
        return [
            Limit(np.array(pair), np.array([sign, -sign]), 0, math.inf)
            for pair in pairwise(self.items)
            for sign in (1.0, -1.0)
        ]

    def actual(self, chosen: Array) -> str:
        return f"{chosen[self.items].sum()} of {len(self.items)}"


class Verdict(NamedTuple):
    line: int
    rule: str
    met: bool
    actual: str


@dataclass(frozen=True)
class Rule:
    """A line of the blueprint. Without `per` it has one part, whose name is empty."""

    line: int
    text: str
    parts: dict[str, Part]
    firm: bool = False  # where rules conflict, others give way first

    def limits(self) -> list[Limit]:
        return [limit for part in self.parts.values() for limit in part.limits()]

    def judge(self, chosen: Array) -> Verdict:
        unmet = [
            name
            for name, part in self.parts.items()
            if not all(limit.holds(chosen) for limit in part.limits())
        ]
        names = unmet or list(self.parts)
        actual = [
            f"{name}{': ' * bool(name)}{self.parts[name].actual(chosen)}" for name in names[:8]
        ]
        if len(names) > 8:
            actual = [*actual, f"{len(names) - 8:,} more"] if unmet else [f"in all {len(names):,}"]
        return Verdict(self.line, self.text, not unmet, "; ".join(actual) or "no such items")
