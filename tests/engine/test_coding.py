from itertools import accumulate
from operator import xor

import numpy as np
import pytest

from mazega.engine.bits import pack
from mazega.engine.coding import bits_for_precision, check_bounds, code_numbers, spread_bits
from mazega.errors import InputError


def code(lower, upper, **settings):
    bounds = np.array([lower, upper], float)
    check_bounds(bounds)
    return code_numbers(bounds, "bits", {"encoding": "binary", **settings})


def decode(bits, /, lower, upper, **settings):
    genome, decoder = code(lower, upper, **settings)
    assert genome.length == bits.shape[1]
    points = np.zeros((len(bits), decoder.width))
    decoder.decode(pack(bits), points, decoder.table)
    return points


def slow_decode(bits, low, high, encoding):
    digits = accumulate(bits.tolist(), xor) if "gray" in encoding else bits
    share = int("".join(map(str, digits)), 2) / (2 ** len(bits) - 1)
    return low * (high / low) ** share if "log" in encoding else low + (high - low) * share


@pytest.mark.parametrize("encoding", ["binary", "gray", "log", "gray-log"])
@pytest.mark.parametrize(
    ("variables", "length"), [(1, 1), (1, 52), (4, 64), (4, 128), (3, 65), (20, 400), (9, 460)]
)
def test_decoding_equals_the_formula(encoding, variables, length):
    rng = np.random.default_rng(length)
    bits = rng.integers(0, 2, (7, length), np.uint8)
    sides = rng.choice([-1, 1], variables)
    lower, upper = np.sort(rng.uniform(0.01, 50, (2, variables)) * sides, axis=0)
    cuts = np.cumsum(spread_bits(length, variables))[:-1]
    expected = [
        [
            slow_decode(*each, encoding)
            for each in zip(np.split(row, cuts), lower, upper, strict=True)
        ]
        for row in bits
    ]
    points = decode(bits, lower, upper, bits=length, encoding=encoding)
    np.testing.assert_allclose(points, expected, rtol=1e-12)


@pytest.mark.parametrize("encoding", ["binary", "log"])
def test_the_first_and_last_codes_are_the_bounds_and_never_past_them(encoding):
    lower, upper = np.sort(np.random.default_rng(0).uniform(0.1, 9, (2, 200)), axis=0)
    upper[0] = lower[0]
    ends = np.repeat([[0], [1]], 200 * 7, axis=1).astype(np.uint8)
    points = decode(ends, lower, upper, bits=1400, encoding=encoding)
    np.testing.assert_allclose(points, [lower, upper], rtol=1e-14)
    assert np.all((lower <= points) & (points <= upper))


def test_bits_from_a_precision():
    spans = np.array([2 * np.pi * 1e6, 3e4, 31, 32, 0])
    assert bits_for_precision(spans, 1).tolist() == [23, 15, 5, 6, 1]
    assert spread_bits(11, 3).tolist() == [4, 4, 3]


def test_a_precision_holds_at_the_coarse_end_of_a_log_scale():
    length = code([1], [1000], precision=0.01, encoding="log")[0].length
    last_two = np.ones((2, length), np.uint8)
    last_two[0, -1] = 0
    step = np.diff(decode(last_two, [1], [1000], precision=0.01, encoding="log")[:, 0])
    assert 0.005 < step <= 0.01


@pytest.mark.parametrize(
    ("bounds", "settings", "message"),
    [
        (([0, 0], [1, 1]), {"bits": 1}, "from 2 to 104, not 1"),
        (([0], [1]), {"bits": 53}, "from 1 to 52, not 53"),
        (([0], [1]), {"precision": 1e-300}, "finer than a float"),
        (([1, 0], [2, 1]), {"bits": 8, "encoding": "log"}, "variable 2 is from 0 to 1"),
        (([2], [1]), {"bits": 8}, "the lower first"),
        (([-1e308], [1e308]), {"bits": 8}, "must be finite"),
    ],
)
def test_refusals(bounds, settings, message):
    with pytest.raises(InputError, match=message):
        code(*bounds, **settings)
