import numpy as np
import pytest

from mazega import api
from mazega.engine.bits import Bits, unpack
from mazega.engine.jit import call, kernel
from mazega.engine.pins import pin
from mazega.engine.problem import Objective, Problem
from mazega.engine.run import Run


class Toy(Problem):
    """Bit strings scored in Python, by default by their ones."""

    name, algorithm = "toy", "classic"

    def __init__(self, function=None, maximise=True):
        self.function, self.maximise = function or (lambda bits: bits.sum(1)), maximise

    def coding(self, genome, algorithm):
        return {"bits": 70}

    def objective(self, genome, settings):
        length = settings["bits"]
        return Objective(Bits(length), lambda genes: self.function(unpack(genes, length)))

    def solution(self, best):
        return {}

    def report(self, best):
        return []


@pytest.fixture
def toy():
    """Start a run on a toy problem, and bring it to generation 0."""

    def start(function=None, maximise=True, seed=1, **settings):
        run = Run(api.plan(Toy(function, maximise), settings), seed)
        run.advance(0)
        return run

    return start


@kernel
def _call(address, state):
    call(address, (state,))


@pytest.fixture
def apply():
    """Return a function that runs a plan's steps of one role on its run's state."""

    def prepare(run, role):
        state = pin(run.state)
        addresses = [step.address(state.type) for step, own in run.plan.generation if own == role]
        return lambda: [_call(address, state) for address in addresses]

    return prepare


@pytest.fixture
def fits():
    """Pearson's test of counts against probabilities. Impossible outcomes must not occur."""
    from scipy.stats import chisquare

    def check(counts, odds):
        counts, odds = np.asarray(counts, float), np.asarray(odds, float)
        assert not counts[odds == 0].any()
        counts, odds = counts[odds > 0], odds[odds > 0]
        if len(odds) > 1:
            assert chisquare(counts, odds / odds.sum() * counts.sum()).pvalue > 1e-4

    return check
