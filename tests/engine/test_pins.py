from collections import namedtuple
from typing import Any, NamedTuple

import numpy as np

from mazega.engine.jit import Kernel, kernel
from mazega.engine.pins import pin
from mazega.engine.state import CLOCK


class Inner(NamedTuple):
    share: float
    column: Any


class Mixed(NamedTuple):
    count: int
    inner: Inner
    flag: bool
    clock: Any
    small: Any
    grid: Any
    empty: Any


@kernel
def unpack(mixed, out):
    out[0], out[1], out[2], out[3] = mixed.count, mixed.inner.share, mixed.flag, mixed.small
    out[4], out[5], out[6] = mixed.inner.column[2], mixed.grid[1, 2], mixed.empty.shape[0]
    mixed.clock.generation += 1


def test_a_kernel_sees_every_kind_of_field_and_changes_the_original():
    grid, clock, out = np.arange(12).reshape(3, 4), np.zeros(1, CLOCK)[0], np.zeros(7)
    inner = Inner(-0.25, grid[:, 1])
    pinned = pin(Mixed(-(2**50), inner, True, clock, np.uint8(200), grid.T, np.zeros((2, 0))))
    unpack(pinned, out)
    assert out.tolist() == [-(2**50), -0.25, 1, 200, 9, 9, 2] and clock.generation == 1
    grid[2, 1] = 77
    unpack(pinned, out)
    assert out[4:6].tolist() == [77, 77]


def test_pins_have_one_type_exactly_where_their_fields_do():
    def kind(column):
        return pin(Inner(1.0, column)).type

    assert kind(np.zeros(3)) is kind(np.ones(9))
    assert len({kind(a) for a in (np.zeros(3), np.zeros(3, int), np.zeros(6)[::2])}) == 3


def test_tuples_that_differ_only_in_their_fields_order_are_compiled_apart():
    first = Kernel(lambda pair: pair.first, foreign=True)
    for names, expected in (("first second", 1), ("second first", 2)):
        assert first(pin(namedtuple("Pair", names)(1, 2))) == expected
