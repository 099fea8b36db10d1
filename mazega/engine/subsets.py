"""Subsets of a fixed size. A chromosome lists its members, from 0, in rising order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mazega.engine.crossover import SCATTERED, pair_count
from mazega.engine.genome import Genome
from mazega.engine.jit import inline, kernel
from mazega.engine.parts import Operator, per_gene
from mazega.engine.random import (
    Generator,
    below,
    local_generator,
    random_word,
    skip,
    skip_scale,
    uniform,
)
from mazega.engine.state import Array, State, copy_row, given_rows
from mazega.errors import InputError


@inline
def replace_member(members: Array, slot: int, item: int) -> None:
    """Drop the member in `slot` for an item that is not one, and keep the order."""
    while slot > 0 and members[slot - 1] > item:
        members[slot] = members[slot - 1]
        slot -= 1
    while slot + 1 < len(members) and members[slot + 1] < item:
        members[slot] = members[slot + 1]
        slot += 1
    members[slot] = item


@inline
def draw_outsider(rng: Generator, members: Array, items: int) -> int:
    """Draw evenly among the items that are not members. There must be one."""
    rank = below(rng, items - len(members))
    # members[k] - k outsiders come before member k, so bisection counts the members to step over.
    low, high = 0, len(members)
    while low < high:
        middle = (low + high) >> 1
        if members[middle] - middle <= rank:
            low = middle + 1
        else:
            high = middle
    return rank + low


@inline
def count_shared(first: Array, second: Array) -> int:
    """Count the members that two subsets have in common."""
    a = b = shared = 0
    while a < len(first) and b < len(second):
        x, y = first[a], second[b]
        shared += x == y
        a += x <= y
        b += y <= x
    return shared


@inline
def trade_members(state: State, rng: Generator, pair: int, unshared: int, traded: int) -> None:
    """Give both children the shared members, and have each parent pass `traded` others across."""
    mother, father = state.genes[state.parents[2 * pair]], state.genes[state.parents[2 * pair + 1]]
    daughter, son = state.children[2 * pair], state.children[2 * pair + 1]
    size = len(mother)
    a = b = in_daughter = in_son = 0
    mother_has = father_has = unshared
    mother_owes = father_owes = traded
    while a < size or b < size:  # a merge, which keeps the children in order
        if a < size and b < size and mother[a] == father[b]:
            item, to_daughter, to_son = mother[a], True, True
            a, b = a + 1, b + 1
        elif b == size or (a < size and mother[a] < father[b]):
            item, to_son = mother[a], below(rng, mother_has) < mother_owes
            to_daughter = not to_son
            a, mother_has, mother_owes = a + 1, mother_has - 1, mother_owes - to_son
        else:
            item, to_daughter = father[b], below(rng, father_has) < father_owes
            to_son = not to_daughter
            b, father_has, father_owes = b + 1, father_has - 1, father_owes - to_daughter
        if to_daughter:
            daughter[in_daughter] = item
            in_daughter += 1
        if to_son:
            son[in_son] = item
            in_son += 1


@kernel
def exchange_members(state: State) -> None:
    """The parents exchange some, but not all, of the members that they do not share."""
    rng, genes = local_generator(random_word(state.rng)), state.genes
    for pair in range(pair_count(state)):
        mother, father = state.parents[2 * pair], state.parents[2 * pair + 1]
        unshared = 0
        if uniform(rng) < state.rules.crossover_rate:
            unshared = genes.shape[1] - count_shared(genes[mother], genes[father])
        state.cuts[pair, 0] = state.cuts[pair, 1] = SCATTERED * (unshared > 1)
        if unshared > 1:
            trade_members(state, rng, pair, unshared, 1 + below(rng, unshared - 1))
        else:
            copy_row(genes, mother, state.children, 2 * pair)
            copy_row(genes, father, state.children, 2 * pair + 1)


@kernel
def swap_members(state: State) -> None:
    """Each gene, with chance `mutation_rate`, has a random member give way to an outsider."""
    rng, size = local_generator(random_word(state.rng)), state.rules.length
    if size == state.rules.variables:
        return
    scale = skip_scale(state.rules.mutation_rate)
    position = skip(rng, scale)
    while position < state.rules.brood * size:
        members = state.children[position // size]
        # The member is drawn afresh, since each swap moves the others along.
        replace_member(
            members, below(rng, size), draw_outsider(rng, members, state.rules.variables)
        )
        position += 1 + skip(rng, scale)


@kernel
def random_subsets(state: State) -> None:
    rng, size = local_generator(random_word(state.rng)), state.rules.length
    for row in range(given_rows(state), len(state.genes)):
        members = state.children[row]
        for count in range(size):
            item = draw_outsider(rng, members[:count], state.rules.variables)
            replace_member(members[: count + 1], count, item)


@kernel
def subset_diversity(state: State, out: Array) -> None:
    """The members that two individuals do not share, as a share of what chance would give.

    Each individual is compared with the next eight, as all pairs would take quadratic time.
    """
    genes, size = state.genes, state.rules.length
    others, unshared = min(8, len(genes) - 1), 0
    for row in range(len(genes)):
        for step in range(1, others + 1):
            unshared += size - count_shared(genes[row], genes[(row + step) % len(genes)])
    by_chance = len(genes) * others * size * (1.0 - size / state.rules.variables)
    out[0] = min(unshared / by_chance, 1.0) if unshared else 0.0


@dataclass(frozen=True)
class Subset(Genome):
    """Sets of `length` items out of `variables`. Users number the items from 1."""

    length: int
    variables: int

    kind = "subset"
    dtype = np.int64
    randomise = random_subsets
    diversity = subset_diversity

    def __post_init__(self) -> None:
        if not 1 <= self.length <= self.variables:
            raise InputError(f"Cannot choose {self.length:,} out of {self.variables:,}.")

    def parse(self, chromosome: str | Sequence[Any]) -> Array:
        words = chromosome.split() if isinstance(chromosome, str) else list(map(str, chromosome))
        for word in words:
            if not (re.fullmatch("[0-9]{1,18}", word) and 1 <= int(word) <= self.variables):
                raise InputError(f"{word!r} is not a whole number from 1 to {self.variables}.")
        members = np.unique(np.array(list(map(int, words)), np.int64))
        if not len(members) == len(words) == self.length:
            raise InputError(
                f"A chromosome is {self.length} different numbers here, with spaces between them."
            )
        return members - 1

    def format(self, row: Array) -> str:
        return " ".join(map(str, row + 1))


EXCHANGE = Operator("crossover", (exchange_members,), {"crossover_rate": 0.9}, ("subset",))
SWAP = Operator("mutation", (swap_members,), {"mutation_rate": per_gene(1)}, ("subset",))
