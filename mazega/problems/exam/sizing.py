"""How many items a paper may have."""

import math

from mazega.errors import InputError
from mazega.problems.exam.brief import Brief
from mazega.problems.exam.programme import Programme
from mazega.tables import quote

MAX_PAPER = 1000


def paper_sizes(brief: Brief) -> tuple[int, int]:
    """Return the fewest and the most items that the search must allow for."""
    items = len(brief.bank)
    fewest, most = 1.0, math.inf
    for limit in (limit for rule in brief.rules for limit in rule.limits()):
        if len(limit.items) == items and limit.high > 0 and (limit.amounts == 1).all():
            fewest, most = max(fewest, limit.low), min(most, limit.high)
    if math.isinf(most):
        _check_limited(brief)
        fewest, most = Programme(brief.rules, items).count_range()
    largest = min(max(math.floor(most + 1e-6), 1), items)
    smallest = min(max(math.ceil(fewest - 1e-6), 1), largest)
    if smallest > MAX_PAPER:
        raise InputError(f"{brief.source}: a paper has at most {MAX_PAPER:,} items.")
    return smallest, min(largest, MAX_PAPER)


def _check_limited(brief: Brief) -> None:
    free = brief.usable.copy()
    for limit in (limit for rule in brief.rules for limit in rule.limits()):
        free[limit.items] &= math.isinf(limit.high)
    if free.any():
        raise InputError(
            f"{brief.source} does not limit the paper's length: it could have any number of items "
            f"like {quote(brief.bank.ids[free.argmax()])}. Add a rule such as `items: 20` or "
            "`marks: 100`."
        )
