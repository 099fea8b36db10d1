from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from scipy.stats import chisquare

from mazega.engine.state import RULES, allocate
from mazega.engine.subsets import (
    Subset,
    exchange_members,
    random_subsets,
    subset_diversity,
    swap_members,
)
from mazega.errors import InputError

DRAWS = 20_000


def make_state(size, items, **settings):
    rules = np.zeros(1, RULES)[0]
    for name, value in {"length": size, "variables": items, "brood": DRAWS, **settings}.items():
        rules[name] = value
    return allocate(DRAWS, size, np.int64, rules, np.zeros((2, 0)))


def drawn(rows):
    return Counter(map(tuple, rows.tolist()))


def test_every_subset_is_equally_likely_at_the_start():
    random_subsets(state := make_state(3, 6))
    counts = drawn(state.children[:DRAWS])
    assert sorted(counts) == list(combinations(range(6), 3))
    assert chisquare(list(counts.values())).pvalue > 0.001


def test_parents_exchange_some_but_not_all_of_what_they_do_not_share():
    state = make_state(5, 10, crossover_rate=1)
    state.genes[:2] = mother, father = [1, 2, 3, 4, 9], [1, 3, 5, 7, 8]
    state.parents[1::2] = 1
    exchange_members(state)
    pairs = drawn(state.children[:DRAWS].reshape(-1, 10))
    assert (1, 2, 3, 7, 9, 1, 3, 4, 5, 8) in pairs  # the source's own example
    for pair in pairs:
        assert sorted(pair) == sorted(mother + father)
        assert pair[:5] == tuple(sorted(set(pair[:5]))) and pair[5:] == tuple(sorted(set(pair[5:])))
        assert list(pair[:5]) not in (mother, father)
    assert len(pairs) == 18  # one of three from each, or two of three
    assert chisquare(list(pairs.values())).pvalue > 0.001


def test_the_crossover_rate_is_the_share_of_pairs_that_change():
    state = make_state(2, 4, crossover_rate=0.3)
    state.genes[:2], state.parents[1::2] = [[0, 1], [2, 3]], 1
    exchange_members(state)
    assert drawn(state.children[:DRAWS:2])[0, 1] / (DRAWS / 2) == pytest.approx(0.7, abs=0.02)


def test_a_swap_trades_any_member_for_any_outsider():
    state = make_state(3, 6, mutation_rate=0.02)
    state.children[:] = [0, 2, 5]
    swap_members(state)
    counts = drawn(state.children[:DRAWS])
    assert set(counts) <= set(combinations(range(6), 3))
    assert counts[0, 2, 5] / DRAWS == pytest.approx(0.98**3, abs=0.006)
    single = [count for subset, count in counts.items() if len({0, 2, 5} - set(subset)) == 1]
    assert len(single) == 9 and chisquare(single).pvalue > 0.001


def test_the_whole_set_cannot_mutate():
    random_subsets(state := make_state(3, 3, mutation_rate=1))
    swap_members(state)
    assert drawn(state.children[:DRAWS]) == {(0, 1, 2): DRAWS}


def test_diversity_runs_from_alike_to_random():
    state, out = make_state(4, 20), np.zeros(1)
    random_subsets(state)
    for genes, expected in ((state.children[:DRAWS], 1), (state.children[0], 0)):
        state.genes[:] = genes
        subset_diversity(state, out)
        assert out[0] == pytest.approx(expected, abs=0.01)


def test_users_number_items_from_one():
    genome = Subset(3, 9)
    assert genome.parse("9 1 4").tolist() == [0, 3, 8]
    assert genome.format(genome.parse([9, 1, 4])) == "1 4 9"
    for bad in ("1 2", "1 2 2", "1 2 2 3", "0 1 2", "1 2 10", "1 2 x"):
        with pytest.raises(InputError):
            genome.parse(bad)
