import numpy as np
import pytest
from scipy.stats import binom

from mazega.engine.bits import pack, unpack


@pytest.fixture
def masks(toy, apply):
    """Cross zeros with ones, so that each first child shows the bits that were exchanged."""

    def cross(bits, **settings):
        run = toy(population=20_000, bits=bits, **settings)
        state = run.state
        state.genes[:2] = pack(np.repeat([[0], [1]], bits, axis=1))
        state.parents[:] = np.arange(len(state.parents)) % 2
        apply(run, "crossover")()
        children = unpack(state.children[:20_000], bits)
        assert (children[::2] != children[1::2]).all()
        assert (pack(children) == state.children[:20_000]).all()
        return children[::2].astype(int), state.cuts[:10_000]

    return cross


@pytest.mark.parametrize("bits", [2, 5, 64, 70, 128, 200])
def test_one_point_swaps_the_tail_after_an_even_cut(masks, fits, bits):
    swapped, cuts = masks(bits, crossover_rate=0.7)
    assert (swapped == (np.arange(bits) >= cuts[:, :1])).all()
    fits(np.bincount(cuts[:, 0], minlength=bits + 1), [0, *[0.7 / (bits - 1)] * (bits - 1), 0.3])


def test_the_lectures_crossover(toy, apply):
    parents = ["10001001110010010", "01010001001000011"]
    run = toy(population=400, bits=17, initial=parents, crossover_rate=1)
    run.state.parents[:] = np.arange(401) % 2
    apply(run, "crossover")()
    pair = np.flatnonzero(run.state.cuts[:, 0] == 9)[0]
    children = map(run.plan.objective.genome.format, run.state.children[2 * pair : 2 * pair + 2])
    assert list(children) == ["10001001101000011", "01010001010010010"]


@pytest.mark.parametrize("bits", [6, 70, 130])
def test_two_point_swaps_between_two_different_cuts(masks, fits, bits):
    swapped, cuts = masks(bits, crossover="two-point", crossover_rate=1)
    assert (swapped == (cuts[:, :1] <= np.arange(bits)) & (np.arange(bits) < cuts[:, 1:])).all()
    fits(np.bincount(cuts[:, 1] - cuts[:, 0], minlength=bits), [0, *range(bits - 2, -1, -1)])


def test_multi_point_alternates_at_its_cuts(masks, fits):
    swapped, _ = masks(200, crossover="multi-point", cuts=3, crossover_rate=1)
    changes = abs(np.diff(swapped, prepend=0))
    assert set(changes.sum(1)) == {1, 3}
    fits(changes.sum(0), [0] + [1] * 199)


def test_uniform_swaps_each_bit_evenly(masks, fits):
    swapped, cuts = masks(70, crossover="uniform", crossover_rate=0.6)
    crossed = cuts[:, 0] == -1
    fits(np.bincount(crossed), [0.4, 0.6])
    assert not swapped[~crossed].any()
    fits(np.bincount(swapped[crossed][:, 60:].sum(1)), binom.pmf(range(11), 10, 0.5))


@pytest.mark.parametrize("bits", [1, 70, 200])
@pytest.mark.parametrize("rate", [0, 0.001, 0.02, 0.3, 1])
def test_each_bit_flips_with_the_rate(toy, apply, fits, bits, rate):
    run = toy(population=20_000, bits=bits, mutation_rate=rate)
    run.state.children[:] = 0
    apply(run, "mutation")()
    flips = unpack(run.state.children, bits)
    assert (pack(flips) == run.state.children).all()
    assert not flips[20_000:].any()
    fits(np.bincount(flips[:20_000].ravel(), minlength=2), [1 - rate, rate])
    if rate:
        fits(flips.sum(0), np.ones(bits))
    none = (1 - rate) ** min(bits, 10)
    fits(np.bincount(flips[:20_000, :10].any(1), minlength=2), [none, 1 - none])


def test_inversion_reverses_a_stretch_between_two_even_positions(toy, apply, fits):
    text = "0010111"
    run = toy(population=20_000, bits=7, mutation="inversion", inversion_rate=0.6)
    run.state.children[:] = run.plan.objective.genome.parse(text)
    apply(run, "mutation")()
    odds = np.zeros(128)
    odds[int(text, 2)] = 0.4
    for low, high in (sorted(pair) for pair in np.ndindex(7, 7)):
        odds[int(text[:low] + text[low : high + 1][::-1] + text[high + 1 :], 2)] += 0.6 / 49
    fits(np.bincount((run.state.children[:20_000, 0] >> 57).astype(int), minlength=128), odds)
