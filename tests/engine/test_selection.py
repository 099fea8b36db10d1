import numpy as np
import pytest

INF, NAN = np.inf, np.nan


@pytest.fixture
def draws(toy, apply):
    """Select many times from a population with these scores, and return each time's counts."""

    def select(scores, maximise=True, times=2000, **settings):
        scores = np.array(scores, float)
        run = toy(lambda bits: scores, maximise, population=len(scores), **settings)
        step, counts = apply(run, "selection"), []
        for _ in range(times):
            step()
            counts.append(np.bincount(run.state.parents[: len(scores)], minlength=len(scores)))
        return np.array(counts)

    return select


@pytest.mark.parametrize("selection", ["roulette", "sus"])
@pytest.mark.parametrize(
    ("scores", "maximise", "odds"),
    [
        ([169, 576, 64, 361], True, [169, 576, 64, 361]),
        ([0, 1, 0, 3], True, [0, 1, 0, 3]),
        ([0, 0, 0, 0], True, [1, 1, 1, 1]),
        ([-2, 0, 2, 1], True, [0, 2, 4, 3]),
        ([-5, -5, -5, -5], True, [1, 1, 1, 1]),
        ([1, 2, 3, 5], False, [4, 3, 2, 0]),
        ([-1, -2, -3, -5], False, [0, 1, 2, 4]),
        ([1, INF, 3, INF], True, [0, 1, 0, 1]),
        ([1, -INF, 3, NAN], True, [1, 0, 3, 0]),
        ([0, NAN, 0, NAN], True, [1, 0, 1, 0]),
        ([1, INF, 3, 5], False, [4, 0, 2, 0]),
        ([-INF, NAN, -INF, NAN], True, [1, 0, 1, 0]),
        ([1e308, -1e308, 1e308, 0], True, [2, 0, 2, 1]),
        ([1e-310, 3e-310, 0, 0], True, [1, 3, 0, 0]),
    ],
)
def test_proportional_selection(draws, fits, selection, scores, maximise, odds):
    counts = draws(scores, maximise, selection=selection)
    assert (counts.sum(1) == len(scores)).all()
    fits(counts.sum(0), odds)


def test_roulette_with_one_huge_slice_among_many_small(draws, fits):
    scores = np.r_[np.linspace(0.5, 2, 150), 300, np.linspace(1, 3, 149)]
    fits(draws(scores).sum(0), scores)


def test_an_offset_replaces_the_shift(draws, fits):
    fits(draws([1, 2, 3, -1], False, fitness_offset=5).sum(0), [4, 3, 2, 6])


def test_universal_sampling_is_within_one_of_its_expectation(draws):
    scores = np.random.default_rng(0).random(30)
    counts = draws(scores, selection="sus", times=200)
    assert (abs(counts - 30 * scores / scores.sum()) < 1).all()


@pytest.mark.parametrize("maximise", [True, False])
@pytest.mark.parametrize("size", [1, 2, 5])
def test_tournament(draws, fits, maximise, size):
    scores = [NAN, 1, 2, 3, 4, 5] if maximise else [NAN, 5, 4, 3, 2, 1]
    counts = draws(scores, maximise, selection="tournament", tournament_size=size)
    fits(counts.sum(0), np.diff((np.arange(7) / 6) ** size))


@pytest.mark.parametrize("selection", ["rank", "rank-sus"])
def test_linear_rank(draws, fits, selection):
    fits(draws([3, 1, 2], False, selection=selection).sum(0), [0, 2, 1])
    fits(draws([7, NAN, 7, 9], selection=selection, pressure=1.6).sum(0), [1, 0.4, 1, 1.6])


def test_nonlinear_rank(draws, fits):
    size, pressure = 8, 3.0
    roots = np.roots([pressure - size, *[pressure] * (size - 1)])
    root = roots[abs(roots.imag) < 1e-9].real.max()
    counts = draws(range(size), selection="nonlinear-rank", pressure=pressure)
    fits(counts.sum(0), root ** np.arange(size))


def test_geometric_rank(draws, fits):
    fits(draws(range(20), False, selection="geometric").sum(0), 0.92 ** np.arange(20))
