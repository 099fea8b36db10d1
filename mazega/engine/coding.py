"""Coding numbers between bounds: as real genes, or as bits in binary or Gray code."""

import numpy as np

from mazega.engine.bits import Bits
from mazega.engine.decoding import decode_linear, decode_logarithmic, lay_out
from mazega.engine.genome import Genome
from mazega.engine.problem import NO_SETTINGS, Decoder
from mazega.engine.reals import Reals
from mazega.engine.state import Array, Settings
from mazega.errors import InputError

DEFAULT_BITS = 20
MAX_BITS = 52
"""The most bits for one variable. A float has no more digits to fill."""


def coding_defaults(genome: str, variables: int, bits_each: int = DEFAULT_BITS) -> Settings:
    """Return what `Problem.coding` gives for a problem that uses `code_numbers`."""
    if genome != "bits":
        return NO_SETTINGS
    return {"bits": bits_each * variables, "precision": None, "encoding": "binary"}


def check_bounds(bounds: Array) -> None:
    with np.errstate(over="ignore", invalid="ignore"):
        spans = bounds[1] - bounds[0]
    _require(np.isfinite(spans) & (spans >= 0), bounds, "Bounds must be finite, the lower first")


def code_numbers(bounds: Array, genome: str, settings: Settings) -> tuple[Genome, Decoder | None]:
    """Return the genome for numbers between two rows of checked bounds, and any decoder."""
    if genome == "reals":
        return Reals(bounds), None

    encoding, scale = settings["encoding"], bounds
    if logarithmic := encoding.endswith("log"):
        one_sign = (bounds[0] > 0) | (bounds[1] < 0)
        _require(one_sign, bounds, f"--encoding {encoding} needs bounds on one side of 0")
        scale = np.log(np.abs(bounds))
    if (precision := settings.get("precision")) is None:
        widths = spread_bits(settings["bits"], bounds.shape[1])
    else:
        # A log scale's steps are widest at the bound that is farthest from 0.
        reach = np.abs(scale[1] - scale[0]) * (np.abs(bounds).max(0) if logarithmic else 1)
        widths = bits_for_precision(reach, precision)
    table = lay_out(widths, bounds, scale, encoding.startswith("gray"))
    decode = decode_logarithmic if logarithmic else decode_linear
    return Bits(int(widths.sum()), len(widths)), Decoder(decode, table, len(widths), np.float64)


def spread_bits(total: int, variables: int) -> Array:
    """Share bits evenly. The first variables get any that are left over."""
    if not variables <= total <= MAX_BITS * variables:
        raise InputError(
            f"--bits is the whole chromosome's length, and a variable takes 1 to {MAX_BITS}. "
            f"Give from {variables:,} to {MAX_BITS * variables:,}, not {total:,}."
        )
    each, left = divmod(total, variables)
    return np.array([each + 1] * left + [each] * (variables - left), np.int64)


def bits_for_precision(spans: Array, precision: float) -> Array:
    """Return the fewest bits that cut each span into steps of at most `precision`."""
    finest = spans.max() / (2**MAX_BITS - 1)
    if precision < finest:
        raise InputError(
            f"--precision {precision:g} needs more than {MAX_BITS} bits for a variable, which is "
            f"finer than a float. Give at least {1.1 * finest:.2g}."
        )
    widths: Array = np.ceil(np.log2(spans / precision + 1)).astype(np.int64)
    return widths.clip(1, MAX_BITS)


def _require(sound: Array, bounds: Array, rule: str) -> None:
    if not sound.all():
        index = int(sound.argmin())
        low, high = bounds[:, index]
        raise InputError(f"{rule}, but variable {index + 1} is from {low:g} to {high:g}.")
