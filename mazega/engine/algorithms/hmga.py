"""A stand-in for HMGA (Gong, Sun and Guo, 2002), of which we know little but the name.

It is the simple GA, with mates that must differ in enough bits.
"""

from mazega.engine.algorithms.generational import SGA
from mazega.engine.bits import hamming
from mazega.engine.crossover import pair_count
from mazega.engine.jit import inline, kernel
from mazega.engine.parts import Algorithm, Operator
from mazega.engine.random import Generator, below, local_generator, random_word
from mazega.engine.selection import ROULETTE, WHEEL_BITS, lay_out_wheel
from mazega.engine.state import Array, State, progress

REDRAWS = 10


@inline
def least_distance(length: int, elapsed: float) -> int:
    """A quarter of the bits at first, falling to one."""
    return max(1, int(length / 4 * (1.0 - elapsed) + 0.5))


@inline
def _spin(rng: Generator, edges: Array) -> int:
    ball, owner, size = below(rng, 1 << WHEEL_BITS), 0, len(edges)
    while size > 1:
        half = size >> 1
        owner += half * (edges[owner + half - 1] <= ball)
        size -= half
    return owner


@kernel
def redraw_close_mates(state: State) -> None:
    """Spin again for a mate that is too close. If all are, take the most distant one seen."""
    rng = local_generator(random_word(state.rng))
    genes, parents = state.genes, state.parents
    wanted = least_distance(state.rules.length, progress(state))
    lay_out_wheel(state)
    for pair in range(pair_count(state)):
        farthest = hamming(genes, parents[2 * pair], parents[2 * pair + 1])
        for _ in range(REDRAWS):
            if farthest >= wanted:
                break
            mate = _spin(rng, state.counts[: len(genes)])
            distance = hamming(genes, parents[2 * pair], mate)
            if distance > farthest:
                parents[2 * pair + 1], farthest = mate, distance


HMGA = Algorithm(
    "bits",
    {key: value for key, value in SGA.settings.items() if key != "selection"}
    | {**ROULETTE.settings},
    (
        Operator("selection", (*ROULETTE.parts, redraw_close_mates)),
        "crossover",
        "mutation",
        "reinsertion",
    ),
)
