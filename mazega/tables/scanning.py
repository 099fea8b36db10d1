"""A compiled reader of plain numbers, for tables on which numpy's takes seconds.

A number of up to 15 digits comes out exactly as Python reads it, since its digits and its power of
ten are both exact floats (Clinger, 1990). Others may differ in the last bit or two.
"""

import numpy as np
from numpy.typing import NDArray

from mazega.engine.jit import inline, kernel
from mazega.engine.state import Array

_POWERS = np.array([float(f"1e{power}") for power in range(280)])
_SPACE, _PLUS, _MINUS, _ZERO, _SMALL_E, _LARGE_E = b" +-0eE"


def scan(rows: list[str], joint: str, columns: Array, mark: str) -> NDArray[np.float64] | None:
    """Return these columns of the rows, if each of their cells is like -1.5e3."""
    text = np.frombuffer(joint.join([*rows, ""]).encode(), np.uint8)
    wanted = np.zeros(rows[0].count(joint) + 1, bool)
    wanted[columns] = True
    values = np.empty((len(rows), len(wanted)))
    plain = _scan(text, ord(joint), ord(mark), wanted, _POWERS, values)
    return values.take(columns, axis=1) if plain else None


@kernel
def _scan(text: Array, joint: int, mark: int, wanted: Array, powers: Array, values: Array) -> bool:
    """Every cell ends in a joint, which stops each loop before the end of the text."""
    place = 0
    for row in range(len(values)):
        for column in range(len(wanted)):
            if not wanted[column]:
                while text[place] != joint:
                    place += 1
                place += 1
                continue
            place, sign = _sign(text, _spaces(text, place))
            whole_end, digits, kept = _digits(text, place, 0)
            count, power, place = whole_end - place, whole_end - place - kept, whole_end
            if text[place] == mark:
                end, digits, kept = _digits(text, place + 1, digits)
                count, power, place = count + end - place - 1, power - kept, end
            if text[place] == _SMALL_E or text[place] == _LARGE_E:
                start, direction = _sign(text, place + 1)
                place, exponent, _ = _digits(text, start, 0)
                count, power = count * (place > start), power + direction * exponent
            place = _spaces(text, place)
            if text[place] != joint or not count or abs(power) >= len(powers):
                return False
            size = digits / powers[-power] if power < 0 else digits * powers[power]
            values[row, column] = sign * size
            place += 1
    return True


@inline
def _spaces(text: Array, place: int) -> int:
    while text[place] == _SPACE:
        place += 1
    return place


@inline
def _sign(text: Array, place: int) -> tuple[int, int]:
    negative = text[place] == _MINUS
    return place + (negative | (text[place] == _PLUS)), 1 - 2 * negative


@inline
def _digits(text: Array, place: int, value: int) -> tuple[int, int, int]:
    """Append digits to `value` while it has room. Return their end, it, and how many it took."""
    kept = 0
    while 0 <= text[place] - _ZERO <= 9:
        if value < 10**17:
            value, kept = 10 * value + (text[place] - _ZERO), kept + 1
        place += 1
    return place, value, kept
