"""The rules as an integer programme, to size a paper, price the limits and explain a failure."""

import time
from collections.abc import Sequence

import numpy as np
from scipy import optimize, sparse

from mazega.engine.state import Array
from mazega.problems.exam.rules import Rule

PATIENCE = 3.0
"""Seconds that may go into an explanation."""

SOLVED, INFEASIBLE = 0, 2  # scipy's statuses


class Programme:
    """Rows `matrix @ x <= bounds`, where x is 1 for a chosen item. Points to cover come last."""

    def __init__(self, rules: Sequence[Rule], items: int) -> None:
        rows = [(np.arange(items), -np.ones(items), -1.0)]
        self.items = variables = items
        for limit in (limit for rule in rules for limit in rule.limits()):
            covered = variables + np.arange(len(limit.points))
            for variable, point in zip(covered, limit.points, strict=True):
                # A point's variable is 1 just when one of its items is chosen.
                columns, ones = np.append(point, variable), np.ones(len(point))
                rows.append((columns, np.append(-ones, 1), 0.0))
                if np.isfinite(limit.high):
                    rows.append((columns, np.append(ones, -max(len(point), 1)), 0.0))
            columns = np.append(limit.items, covered)
            amounts = np.append(limit.amounts, np.ones(len(covered))) / limit.unit
            for sign, bound in ((1, limit.high), (-1, limit.low)):
                if np.isfinite(bound):
                    rows.append((columns, sign * amounts, sign * bound / limit.unit))
            variables += len(covered)
        indices, values, self.bounds = zip(*rows, strict=True)
        layout = np.concatenate(values), np.concatenate(indices), np.cumsum([0, *map(len, values)])
        self.matrix = sparse.csr_array(layout, shape=(len(rows), variables))

    def maximise(
        self, values: Array, whole: bool = False, seconds: float = np.inf
    ) -> optimize.OptimizeResult:
        """Maximise the chosen items' sum. Unless `whole`, parts of items may be chosen."""
        return optimize.linprog(
            np.pad(-values, (0, self.matrix.shape[1] - self.items)),
            self.matrix,
            self.bounds,
            bounds=(0, 1),
            integrality=int(whole),
            options={"mip_rel_gap": 0, "presolve": False, "time_limit": seconds},
        )

    def count_range(self) -> tuple[float, float]:
        """Return bounds on the number of items in a paper, or in one that comes near to it."""
        fewest, most = (self.maximise(np.full(self.items, sign)) for sign in (-1.0, 1.0))
        if fewest.status == most.status == SOLVED:
            return fewest.fun, -most.fun
        # Let every row be passed at a cost, and see how long the cheapest paper is.
        rows, variables = self.matrix.shape
        nearest = optimize.linprog(
            np.append(np.full(variables, 1e-4), np.ones(rows)),
            sparse.hstack([self.matrix, -sparse.eye_array(rows)]),
            self.bounds,
            bounds=[(0, 1)] * variables + [(0, None)] * rows,
            options={"presolve": False},
        )
        count = nearest.x[: self.items].sum() if nearest.status == SOLVED else 1
        return 0.8 * count, 1.2 * count + 1

    def worths(self, aim: Array, fixed_size: bool) -> Array:
        """Return each item's aim, less the mean's, less what it uses up of scarce limits.

        These are the relaxed programme's reduced costs. Chu and Beasley (1998) steer their GA's
        repair by the same prices.
        """
        gains = aim - aim.max()
        for _ in range(1 if fixed_size else 3):  # a mean is a ratio: Dinkelbach's iteration
            if (result := self.maximise(gains)).status != SOLVED:
                return np.asarray(aim - np.median(aim))
            worths = gains + (result.ineqlin.marginals @ self.matrix)[: self.items]
            gains = aim - np.average(aim, weights=result.x[: self.items])
        return np.asarray(worths)


def find_conflict(rules: Sequence[Rule], items: int) -> list[Rule] | None:
    """Return rules that no paper can meet together; none if one meets all; None if unknown.

    Each rule in turn is left out for good if the rest still conflict (Chinneck's deletion filter).
    """
    deadline, costs = time.monotonic() + PATIENCE, np.zeros(items)

    def status(some: Sequence[Rule], whole: bool) -> int:
        left = deadline - time.monotonic()
        return int(Programme(some, items).maximise(costs, whole, left).status) if left > 0 else -1

    whole = status(rules, whole=False) != INFEASIBLE  # the relaxed programme is far quicker
    if whole and (outcome := status(rules, whole)) != INFEASIBLE:
        return [] if outcome == SOLVED else None
    conflict = list(rules)
    for rule in reversed(rules):
        rest = [other for other in conflict if other is not rule]
        if status(rest, whole) == INFEASIBLE:
            conflict = rest
    return conflict
