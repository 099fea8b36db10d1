"""Bit strings, packed 64 to a word with the first bit highest. Unused bits are always 0."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from mazega.engine.genome import Genome
from mazega.engine.jit import inline, kernel, primitive
from mazega.engine.random import local_generator, random_word
from mazega.engine.state import Array, State, given_rows
from mazega.errors import InputError

ALL = np.uint64(2**64 - 1)
FIRST = np.uint64(2**63)


def pack(bits: Array) -> Array:
    """Turn 0s and 1s along the last axis into words."""
    padding = [(0, 0)] * (bits.ndim - 1) + [(0, -bits.shape[-1] % 64)]
    return np.packbits(np.pad(bits, padding), axis=-1).view(">u8").astype(np.uint64)


def unpack(words: Array, length: int) -> Array:
    """Turn words along the last axis into `length` 0s and 1s."""
    return np.unpackbits(words.astype(">u8").view(np.uint8), axis=-1, count=length)


def parse_bits(text: str) -> Array:
    """Read 0s and 1s, with any spaces between them."""
    digits = "".join(text.split())
    if stray := re.search("[^01]", digits):
        raise InputError(
            f"A chromosome is 0s and 1s, but character {stray.start() + 1} is {stray[0]!r}."
        )
    return np.frombuffer(digits.encode(), np.uint8) - np.uint8(ord("0"))


def format_bits(bits: Array) -> str:
    return (bits.astype(np.uint8) + np.uint8(ord("0"))).tobytes().decode()


@inline
def tail_mask(cut: int, word: int) -> np.uint64:
    """Return the part of a word that lies after the chromosome's first `cut` bits."""
    before = cut - 64 * word
    return ALL >> np.uint64(max(before, 0)) if before < 64 else np.uint64(0)


@inline
def get_bit(genes: Array, row: int, bit: int) -> bool:
    return bool(genes[row, bit >> 6] & (FIRST >> np.uint64(bit & 63)))


@inline
def flip_bit(genes: Array, row: int, bit: int) -> None:
    genes[np.uint64(row), np.uint64(bit >> 6)] ^= FIRST >> np.uint64(bit & 63)


@primitive
def count_ones(typing: Any, word: Any) -> Any:
    """Count the set bits of a word."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return typing.resolve_value_type(0)(word), emit


@inline
def hamming(genes: Array, first: int, second: int) -> int:
    """Count the bits in which two rows differ."""
    distance = 0
    for word in range(genes.shape[1]):
        distance += count_ones(genes[first, word] ^ genes[second, word])
    return distance


@kernel
def random_bits(state: State) -> None:
    rng = local_generator(random_word(state.rng))
    children, length = state.children, state.rules.length
    for row in range(given_rows(state), len(state.genes)):
        for word in range(children.shape[1]):
            children[row, word] = random_word(rng) & ~tail_mask(length, word)


@kernel
def bit_diversity(state: State, out: Array) -> None:
    """The mean over bits of 4p(1 - p), p being the share of ones."""
    genes, ones = state.genes, state.counts
    size, total = len(genes), 0.0
    for word in range(genes.shape[1]):
        used = ~tail_mask(state.rules.length, word)
        for shift in range(8):
            lowest = (used >> np.uint64(shift)) & np.uint64(0x0101010101010101)
            for lane in range(8):
                ones[lane] = 0
            # Eight bits are counted at once, in the bytes of a word, which hold up to 255.
            for first in range(0, size, 255):
                lanes = np.uint64(0)
                for row in range(np.uint64(first), np.uint64(min(first + 255, size))):
                    lanes += (genes[row, word] >> np.uint64(shift)) & lowest
                for lane in range(8):
                    ones[lane] += np.int64(lanes >> np.uint64(8 * lane)) & 255
            for lane in range(8):
                total += ones[lane] * (size - ones[lane])
    out[0] = 4.0 * total / size / size / state.rules.length


@dataclass(frozen=True)
class Bits(Genome):
    """Strings of `length` bits, which code `variables` numbers."""

    length: int
    variables: int = 1

    kind = "bits"
    dtype = np.uint64
    randomise = random_bits
    diversity = bit_diversity

    @property
    def width(self) -> int:
        return -(-self.length // 64)

    def parse(self, chromosome: str | Sequence[Any]) -> Array:
        text = chromosome if isinstance(chromosome, str) else "".join(f"{b:g}" for b in chromosome)
        bits = parse_bits(text)
        if len(bits) != self.length:
            raise InputError(f"A chromosome has {self.length} bits here, not {len(bits)}.")
        return pack(bits)

    def format(self, row: Array) -> str:
        return format_bits(unpack(row, self.length))
