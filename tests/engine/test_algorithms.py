"""Each algorithm's own rules. What they all promise is in the contract suite."""

import numpy as np
import pytest
from scipy.stats import binomtest, kstest

from mazega import Function, api
from mazega.engine.algorithms.caga import crossing_chance
from mazega.engine.algorithms.lattice import best_neighbour, lattice_columns
from mazega.engine.bits import pack, unpack
from mazega.engine.breeding import breed


def happens(events, chance):
    return binomtest(int(np.sum(events)), np.size(events), chance).pvalue > 1e-4


@pytest.fixture
def reals():
    """Start a run on real genes. It returns the run, and the batches that it has had scored."""

    def start(algorithm, length=2, **settings):
        batches = []

        def score(points):
            batches.append(points.copy())
            return ((points - 1) ** 2).sum(1)

        problem = Function(score, [(-10, 10)] * length, batch=True)
        run = api.start(problem, {"algorithm": algorithm, "seed": 1, **settings})
        run.advance(0)
        batches.clear()
        return run, batches

    return start


def flips_by(run, mutate):
    run.state.children[:] = 0
    mutate()
    return unpack(run.state.children[: run.state.rules.brood], run.state.rules.length)


@pytest.mark.parametrize(
    ("fitness", "parent", "crossing", "flipping"),
    [
        ([10, 9, 5, 0], 0, 0, 0.005),
        ([10, 9, 5, 0], 1, 0.25, 0.125),
        ([10, 9, 5, 0], 2, 1, 0.5),
        ([0.1, 0.1, 0.1, 0.1], 2, 0, 0.005),
    ],
)
def test_aga_adapts_its_rates(toy, apply, fitness, parent, crossing, flipping):
    run = toy(algorithm="aga", population=2000, elite=0)
    state = run.state
    state.fitness[:] = np.tile(fitness, 500)
    state.parents[:2000] = np.tile([3, parent], 1000)
    apply(run, "crossover")()
    assert happens(state.cuts[:1000, 0] < 70, crossing)
    assert happens(flips_by(run, apply(run, "mutation"))[1::2], flipping)


@pytest.mark.parametrize(("generation", "apart"), [(0, 8), (49, 4), (98, 1)])
def test_hmga_redraws_close_mates(toy, apply, generation, apart):
    run = toy(algorithm="hmga", population=3000, bits=32, elite=0, generations=100)
    state, ones = run.state, np.repeat([0, 2, 5, 32], [2100, 300, 300, 300])
    state.genes[:] = pack((np.arange(32) < ones[:, None]).astype(np.uint8))
    state.fitness[:], state.clock.generation = 1, generation
    apply(run, "selection")()
    first, second = ones[state.parents[:3000].reshape(-1, 2).T]
    assert happens(first == 0, 0.7)
    assert happens(second[first == 0] < apart, np.mean(ones < apart) ** 11)


def test_fga_starts_with_the_extremes_after_the_given(toy):
    genes = unpack(toy(algorithm="fga", bits=70, initial=["01" * 35]).state.genes, 70)
    assert genes[:3].sum(1).tolist() == [35, 0, 70]


def test_fga_ranks_by_the_share_of_the_best(toy, apply):
    run = toy(algorithm="fga", population=4)
    run.state.fitness[:] = 1, 4, 2, 3
    apply(run, "selection")()
    np.testing.assert_allclose(run.state.weights, 0.4 * 0.6 ** np.array([3, 0, 2, 1]))


@pytest.mark.parametrize(("generation", "chance"), [(0, 50 / 99), (39, 11 / 60), (50, 0), (200, 0)])
def test_fga_goes_from_multi_point_to_uniform_crossover(toy, apply, generation, chance):
    run = toy(algorithm="fga", population=2, crossover_rate=1, generations=100)
    state, cross, few_cuts = run.state, apply(run, "crossover"), []
    state.parents[:2], state.clock.generation = (0, 1), generation  # all zeros and all ones
    for _ in range(1000):
        cross()
        few_cuts.append(np.count_nonzero(np.diff(unpack(state.children[0], 70))) <= 2)
    assert happens(few_cuts, chance)


@pytest.mark.parametrize("generation", [0, 89])
def test_fga_flips_a_bit_for_each_variable_at_a_rising_rate(apply, generation):
    settings = {"algorithm": "fga", "population": 9001, "bits": 12, "inversion_rate": 0}
    run = api.start("peak", settings | {"generations": 100, "seed": 1})
    run.state.clock.generation = generation
    flips = flips_by(run, apply(run, "mutation"))
    assert set(flips.sum(1)) == {0, 4}
    assert happens(flips.any(1), 0.1 + (0.8 / 3 - 0.1) * ((generation + 1) / 100) ** 4)
    assert all(happens(column, 4 / 12) for column in flips[flips.any(1)].T)


def test_gaot_changes_a_few_and_keeps_the_previous_best(reals):
    run, batches = reals("gaot", length=5)
    for _ in range(20):
        events = breed(run)
        changed = np.any(events.children != events.genes[events.parents], axis=1)
        assert not changed[len(batches[-1]) :].any() and 12 < len(batches[-1]) <= 12 + 18
        assert np.all(events.cuts[6:] == 0) and np.all(events.cuts[:6, 0] != 0)
        entered = events.places >= 0
        assert np.array_equal(run.state.genes[events.places[entered]], events.children[entered])
        dropped = ((events.children[~entered] - 1) ** 2).sum()
        assert entered.sum() == 79 and dropped >= run.state.scores.max()
        best = events.scores.argmin()
        assert np.array_equal(run.state.genes[best], events.genes[best])
        np.testing.assert_allclose(run.state.scores, ((run.state.genes - 1) ** 2).sum(1))


def test_cagas_crossing_chance():
    assert crossing_chance(own=9, best=10, mean=6, distance=2) == 0.5
    assert crossing_chance(own=5, best=10, mean=6, distance=2) == 1
    assert crossing_chance(own=6, best=6, mean=6, distance=2) == 1
    assert crossing_chance(own=5, best=10, mean=6, distance=0) == 0


def test_caga_merges_losers_in_turn_and_sees_each_result(toy):
    scored = []
    run = toy(lambda bits: scored.append(bits) or bits.sum(1), algorithm="caga", population=200)
    ring = scored.pop()
    while run.state.clock.step == 0:
        run.step()
    kept = []
    for agent, own in enumerate(ring):
        rival = max(ring[agent - 1], ring[(agent + 1) % 200], key=np.sum)
        if own.sum() <= rival.sum():
            (child,) = scored.pop(0)
            assert np.all((child == own)[own == rival])
            kept += (child == own)[own != rival].tolist()
            ring[agent] = child
    assert not scored and np.array_equal(unpack(run.state.genes, 70), ring) and happens(kept, 0.5)


def test_caga_crosses_with_the_fitter_neighbour_and_keeps_the_fitter_child(toy):
    run = toy(algorithm="caga", population=50)
    state = run.state
    state.clock.step, before = 1, unpack(state.genes, 70)
    run.step()
    count, children = int(state.clock.wanted), unpack(state.children, 70)
    pairs = state.parents[:count].reshape(-1, 2).astype(int)
    run.step()
    assert len(pairs) > 15
    for (agent, mate), twins in zip(pairs, children[:count].reshape(-1, 2, 70), strict=True):
        assert before[mate].sum() == before[[agent - 1, agent + 1]].sum(1).max()
        assert np.array_equal(twins.sum(0), before[agent] + before[mate])
        assert state.scores[agent] == twins.sum(1).max()


@pytest.mark.parametrize("algorithm", ["sga", "aga", "hmga", "gaot", "caga", "maga"])
def test_elitist_algorithms_never_lose_their_best(toy, algorithm):
    history = toy(algorithm=algorithm, population=9, stall=None).record(40)
    assert np.array_equal(history["best"], history["best_ever"])


@pytest.mark.parametrize(("size", "columns"), [(64, 8), (9, 3), (12, 3), (7, 1), (2, 1)])
def test_the_lattice_wraps_around(size, columns):
    assert lattice_columns(size) == columns
    fitness = np.random.default_rng(0).random(size)
    places = np.arange(size).reshape(-1, columns)
    around = np.array([np.roll(places, way, axis).ravel() for way in (1, -1) for axis in (0, 1)])
    for agent in range(size):
        best = max(set(around[:, agent]) - {agent}, key=fitness.__getitem__)
        assert best_neighbour(fitness, agent, columns) == best


def test_magas_newcomers_occupy_or_reverse(reals):
    run, batches = reals("maga", length=3, population=2500)
    genes, fitness = run.state.genes.copy(), run.state.fitness.copy()
    run.step()
    rivals = np.array([best_neighbour(fitness, agent, 50) for agent in range(2500)])
    lost = fitness <= fitness[rivals]
    losers, winners, newcomers = genes[lost], genes[rivals[lost]], batches[0]
    orders = [[0, 1, 2], [1, 0, 2], [0, 2, 1], [2, 1, 0]]
    matches = np.array([np.isclose(newcomers, winners[:, order]).all(1) for order in orders])
    assert all(map(happens, matches, 0.8 * np.array([3, 2, 2, 2]) / 9, strict=True))
    free = ~matches.any(0)[:, None] & (np.abs(winners) + np.abs(winners - losers) < 10)
    shares = ((newcomers - winners) / (winners - losers))[free]
    assert kstest(shares, "uniform", (-1, 2)).pvalue > 1e-4


def test_maga_crosses_by_an_orthogonal_array_and_keeps_the_best(reals):
    run, batches = reals("maga", length=8, crossover_rate=1)
    state = run.state
    parents = state.genes[[0, best_neighbour(state.fitness, 0, 8)]]
    state.clock.step = 2
    run.step()
    run.step()
    levels = 2 * (batches[0] - parents.min(0)) / np.ptp(parents, axis=0)
    np.testing.assert_allclose(levels, np.rint(levels), atol=1e-9)
    assert np.array_equal(np.rint(levels[:, ::2]), np.rint(levels[:, 1::2]))
    groups = np.rint(levels[:, ::2]).T
    assert all(len(set(3 * groups[a] + groups[b])) == 9 for a in range(4) for b in range(a))
    assert state.scores[0] == ((batches[0] - 1) ** 2).sum(1).min()


def test_magas_noise_shrinks_with_the_generation(reals):
    run, batches = reals("maga", length=4, population=4000, individual_rate=0.5)
    state = run.state
    state.genes[:], state.clock.step, state.clock.generation = 0, 3, 9
    run.step()
    noise = batches[0]
    assert happens(np.arange(4000) < len(noise), 0.5) and happens(noise != 0, 1 / 4)
    assert kstest(10 * noise[noise != 0], "norm").pvalue > 1e-4


def test_magas_best_agent_learns_from_a_small_lattice(reals):
    run, batches = reals("maga")
    state = run.state
    state.clock.step, learner, before = 5, state.fitness.argmax(), state.genes.copy()
    while state.clock.step == 5:
        run.step()
    assert len(batches[0]) == 8 and np.all(np.abs(batches[0] / before[learner] - 1) <= 0.2)
    assert 11 <= len(batches) <= 21
    assert np.flatnonzero(np.any(state.genes != before, axis=1)).tolist() == [learner]
    assert state.scores[learner] == ((np.concatenate(batches) - 1) ** 2).sum(1).min()


@pytest.mark.parametrize("pulled_by", ["own best", "swarm's best"])
def test_particles_keep_some_speed_and_are_pulled(reals, pulled_by):
    run, _ = reals("pso", population=2000)
    state, swarm = run.state, run.context.memory
    state.genes[:], swarm.velocities[:] = 0, (1, 100)
    swarm.own_best[:], state.best[:] = (2, 0) if pulled_by == "own best" else (0, 2)
    run.advance(1)
    assert kstest((state.genes[:, 0] - 0.7298) / (2 * 1.49618), "uniform").pvalue > 1e-4
    assert np.array_equal(swarm.velocities[:, 0], state.genes[:, 0])
    assert np.all(state.genes[:, 1] == 10) and not swarm.velocities[:, 1].any()


def test_particles_remember_their_best_places(reals):
    run, batches = reals("pso")
    first = run.state.genes.copy()
    run.advance(10)
    places = np.array([first, *batches])
    best = ((places - 1) ** 2).sum(2).argmin(0)
    assert np.array_equal(run.context.memory.own_best, places[best, np.arange(40)])


def test_random_search_draws_everyone_afresh(toy):
    run = toy(algorithm="random", initial=["1" * 70])
    before = unpack(run.state.genes, 70)
    run.advance(1)
    after = unpack(run.state.genes, 70)
    assert happens(before == after, 0.5) and before[0].all() and not after[0].all()


@pytest.mark.parametrize("algorithm", ["sga", "aga", "hmga", "fga", "gaot", "caga", "maga"])
@pytest.mark.parametrize("bad", [np.nan, -np.inf, np.inf])
def test_bit_algorithms_bear_scores_that_are_not_numbers(toy, algorithm, bad):
    def score(bits):
        return np.where(bits[:, :2].all(1), bad, bits.sum(1) - 40.0)

    run = toy(score, algorithm=algorithm, stall=None)
    first = run.best_score
    run.advance(20)
    assert run.generation == 20 and run.best_score >= first
    np.testing.assert_array_equal(run.state.scores, score(unpack(run.state.genes, 70)))
