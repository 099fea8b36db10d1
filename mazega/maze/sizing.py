"""Which algorithm and chromosome a maze gets, from the length of its shortest route."""

TEXTBOOK_BITS = 70


def default_algorithm(shortest: int | None) -> str:
    """Return the first choice of `auto`."""
    return "classic" if shortest is None or 2 * shortest <= TEXTBOOK_BITS else "elites"


def default_bits(shortest: int | None, algorithm: str) -> int:
    """Return the textbook's length where the route fits, else room to wander."""
    if shortest is None:
        return TEXTBOOK_BITS
    if algorithm == "novelty":
        return 2 * 8 * shortest
    return TEXTBOOK_BITS if 2 * shortest <= TEXTBOOK_BITS else 2 * 4 * shortest
