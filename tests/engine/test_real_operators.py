import numpy as np
import pytest
from scipy.stats import binomtest, kstest

from mazega import Function, api

SIZE = 4000
LOW, HIGH = -2.0, 6.0


@pytest.fixture
def bred(apply):
    """Apply one operator to many copies of two parents, of which the first is the fitter."""

    def breed(role, mother, father=None, generation=0, **settings):
        problem = Function(lambda x: x[:, 0], [(LOW, HIGH)] * len(mother), batch=True)
        run = api.start(
            problem,
            {"algorithm": "real", "population": SIZE, "seed": 1, "generations": 100} | settings,
        )
        state = run.state
        state.genes[:2], state.fitness[:2] = (mother, father or mother), (1, 0)
        state.parents[:SIZE] = np.arange(SIZE) % 2
        state.children[:], state.clock.generation = mother, generation
        apply(run, role)()
        return state.children[:SIZE]

    return breed


def follows(sample, distribution):
    return kstest(np.ravel(sample), distribution).pvalue > 1e-4


def happens(events, chance):
    return binomtest(int(events.sum()), events.size, chance).pvalue > 1e-4


@pytest.mark.parametrize("length", [1, 3, 4, 7])
def test_arithmetic_blends_all_genes_by_one_uniform_share(bred, length):
    mother = np.linspace(LOW, 1, length)
    children = bred("crossover", mother, [HIGH] * length, crossover_rate=0.6)
    shares = (children[::2] - mother) / (HIGH - mother)
    np.testing.assert_allclose(shares - shares[:, :1], 0, atol=1e-15)
    np.testing.assert_allclose(children[::2] + children[1::2] - mother, HIGH)
    crossed = shares[:, 0] > 0
    assert happens(crossed, 0.6) and follows(shares[crossed, 0], "uniform")


def test_simple_swaps_the_tails_after_an_even_cut(bred, fits):
    children = bred("crossover", [0] * 5, [1] * 5, crossover="simple", crossover_rate=0.8)
    assert np.all(np.diff(children[::2]) >= 0) and np.all(children[::2] + children[1::2] == 1)
    fits(np.bincount(children[::2].sum(1).astype(int), minlength=6), [0.2] * 5 + [0])


def test_heuristic_tries_three_times_to_pass_the_better_parent(bred):
    children = bred("crossover", [5, 1], [1, 0], crossover="heuristic", crossover_rate=1)
    assert np.all(children[1::2] == [5, 1])
    failed = np.all(children[::2] == [1, 0], axis=1)
    assert happens(failed, 0.75**3)  # only shares up to a quarter stay below HIGH
    shares = (children[::2][~failed] - [5, 1]) / [4, 1]
    np.testing.assert_allclose(shares[:, 0], shares[:, 1], atol=1e-15)
    assert follows(4 * shares[:, 0], "uniform")


@pytest.mark.parametrize("crossover", ["arithmetic", "simple", "heuristic"])
def test_no_crossover_copies(bred, crossover):
    children = bred("crossover", [0.1] * 5, [0.7] * 5, crossover=crossover, crossover_rate=0)
    assert np.all(children[::2] == 0.1) and np.all(children[1::2] == 0.7)


@pytest.mark.parametrize("mutation", ["boundary", "uniform", "non-uniform", "polynomial"])
@pytest.mark.parametrize("rate", [0, 0.2, 1])
def test_each_gene_mutates_with_the_rate(bred, mutation, rate):
    changed = bred("mutation", [0.0] * 3, mutation=mutation, mutation_rate=rate) != 0
    assert all(happens(column, rate) for column in changed.T)
    assert happens(changed[:, 0] & changed[:, 1], rate**2)


def test_boundary_and_uniform(bred):
    ends = bred("mutation", [0], mutation="boundary", mutation_rate=1)
    assert set(ends.flat) == {LOW, HIGH} and happens(ends == LOW, 0.5)
    drawn = bred("mutation", [0], mutation="uniform", mutation_rate=1)
    assert follows((drawn - LOW) / (HIGH - LOW), "uniform")


@pytest.mark.parametrize(("generation", "left"), [(0, 0.99), (59, 0.4), (500, 0.01)])
@pytest.mark.parametrize(
    "settings",
    [
        {"mutation": "non-uniform", "mutation_rate": 1},
        {"mutation": "multi-non-uniform", "individual_rate": 1},
    ],
)
def test_non_uniform_steps_shrink_with_time(bred, settings, generation, left):
    children = bred("mutation", [0, 0], generation=generation, **settings)
    shares = children / np.where(children > 0, HIGH, LOW)
    assert happens(children > 0, 0.5) and follows(np.cbrt(shares) / left, "uniform")


def test_multi_non_uniform_changes_whole_children(bred):
    changed = bred("mutation", [0] * 4, mutation="multi-non-uniform", individual_rate=0.3) != 0
    assert np.all(changed == changed[:, :1]) and happens(changed[:, 0], 0.3)


@pytest.mark.parametrize("eta", [0, 2, 20])
def test_polynomial_follows_debs_formula_and_stops_at_the_bounds(bred, eta):
    children = bred("mutation", [0, 0], mutation_rate=1, eta=eta)

    def below(value):
        share = value / (HIGH - LOW)
        tail = 0.5 * (1 - np.abs(share)) ** (eta + 1)
        return np.where(share < 0, tail, 1 - tail)

    assert happens(children == LOW, below(LOW)) and happens(children == HIGH, 1 - below(HIGH))
    inside = children[(children > LOW) & (children < HIGH)]
    assert follows((below(inside) - below(LOW)) / (below(HIGH) - below(LOW)), "uniform")
    assert len(inside) + np.isin(children, (LOW, HIGH)).sum() == children.size
