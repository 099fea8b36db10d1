"""A chain of swaps that mends and improves one paper: drop an item, then add the best."""

import math
from typing import NamedTuple

import numpy as np

from mazega.engine.jit import inline
from mazega.engine.random import Generator, below, uniform
from mazega.engine.state import Array
from mazega.engine.subsets import replace_member
from mazega.problems.exam.scoring import Sheet, breach, enter, merit, total_breach, write_tally

SCANNED = 50
"""After this many candidates a scan begins to skip, so that a swap costs little in any bank."""

REFILLABLE = 0.3
"""The share of the harm of dropping an item that counts, since the next one added may undo it."""

CHEAPEST = 0.03
"""Each chain draws its price for a breach, from this much of the aim's spread to all of it."""


class Desk(NamedTuple):
    """Room to work on one paper."""

    members: Array
    tally: Array
    taken: Array  # marks the members, and those that this chain has dropped
    dropped: Array


@inline
def improve(sheet: Sheet, desk: Desk, rng: Generator, paper: Array, swaps: int) -> None:
    """Make so many swaps, for better or worse, and leave in `paper` the best one on the way."""
    members, tally = desk.members, desk.tally
    for slot in range(len(paper)):
        members[slot], desk.taken[paper[slot]] = paper[slot], True
    write_tally(sheet, members, tally)
    price = sheet.aim_spread * CHEAPEST ** uniform(rng)
    highest, added = -math.inf, len(desk.taken)  # no item yet
    for swap in range(swaps + 1):
        broken = total_breach(sheet, tally)
        value = merit(sheet, tally, broken)
        if value > highest:
            highest = value
            for slot in range(len(paper)):
                paper[slot] = members[slot]
        if swap < swaps:
            # A paper that meets every rule can only be left by a bolder choice.
            slot = _least_missed(sheet, desk, rng, added, price, 1.0 if broken else 8.0)
            desk.dropped[swap] = members[slot]
            enter(sheet, tally, members[slot], -1.0)
            added = _best_outsider(sheet, desk, rng, price, members[slot])
            enter(sheet, tally, added, 1.0)
            replace_member(members, slot, added)
            desk.taken[added] = True
    for item in members:
        desk.taken[item] = False
    for item in desk.dropped[:swaps]:
        desk.taken[item] = False


@inline
def _harm(sheet: Sheet, tally: Array, item: int, sign: float, share: float) -> float:
    """Return the change in breach from adding an item or taking it out. Rises count by `share`."""
    harm = 0.0
    for entry in range(sheet.item_starts[item], sheet.item_starts[item + 1]):
        limit, amount = int(np.int64(sheet.item_limits[entry])), sign * sheet.item_amounts[entry]
        if sheet.counted_in[limit] >= 0 and tally[limit] == (sign < 0):
            limit = sheet.counted_in[limit]
        change = breach(sheet, limit, tally[limit] + amount) - breach(sheet, limit, tally[limit])
        harm += min(change, share * change)
    return harm


@inline
def _least_missed(
    sheet: Sheet, desk: Desk, rng: Generator, kept: int, price: float, noise: float
) -> int:
    """Return the slot of the member to drop, which is not the item `kept`."""
    worst, lowest = 0, math.inf
    for slot in range(len(desk.members)):
        item = desk.members[slot]
        harm = _harm(sheet, desk.tally, item, -1.0, REFILLABLE) + noise * uniform(rng)
        loss = sheet.worth[item] + price * harm
        if loss < lowest and item != kept:
            worst, lowest = slot, loss
    return worst


@inline
def _best_outsider(sheet: Sheet, desk: Desk, rng: Generator, price: float, best: int) -> int:
    """Return the item of most worth, less the price of its harm; or `best`, if none is free."""
    tally, wanting, short, broken = desk.tally, len(sheet.low), 0, 0.0
    for limit in range(len(sheet.low)):
        broken += breach(sheet, limit, tally[limit])
        if tally[limit] < sheet.low[limit] and (
            sheet.limit_starts[limit] < sheet.limit_starts[limit + 1]
        ):
            short += 1  # only the helpers of one such limit, drawn evenly, are looked at
            wanting = limit if below(rng, short) == 0 else wanting
    highest = -math.inf
    for blank in range(sheet.items, len(desk.taken)):
        if not desk.taken[blank]:
            best, highest = blank, 0.0
            break
    place = first = sheet.limit_starts[wanting]
    while place < sheet.limit_starts[wanting + 1]:
        item = np.int64(sheet.helpers[place])
        if sheet.worth[item] + price * broken <= highest:
            break  # even by mending everything, no later item could win
        if not desk.taken[item]:
            gain = sheet.worth[item] - price * _harm(sheet, tally, int(item), 1.0, 1.0)
            if gain > highest:
                best, highest = int(item), gain
        place += 1 + below(rng, 1 + 2 * ((place - first) // SCANNED))
    return best
