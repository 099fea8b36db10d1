"""What the symbols of a grid mean: characters, digits and Pac-Man layouts."""

from mazega.errors import InputError
from mazega.maze.formats.grids.table import (
    DIGIT_ENDS,
    DIGIT_PAIRS,
    FLOORS,
    LETTER_ENDS,
    LETTER_PAIRS,
    MINUS_ONE,
    WALLS,
    Table,
    shown,
)
from mazega.maze.formats.reading import WALLED, Given, Sketch, WallsUnclear, border, has_route


def end_marks(present: set[str], pairs: tuple[str, ...], given: Given) -> tuple[str, str]:
    """Return the symbols of the start and of the exit. Either may be missing, and so empty."""
    marks = present & set("".join(pairs))
    for start, end in map(tuple, pairs):
        if marks <= {start, end}:
            return start * (start in marks), end * (end in marks)
    if given.both_ends:
        return "", ""
    starts = marks & {pair[0] for pair in pairs}
    if given.exits and len(starts) == 1:
        return starts.pop(), ""
    raise InputError(
        f"It is unclear which of {', '.join(sorted(marks))} mark the ends. "
        "Give --start ROW,COL and --exit ROW,COL."
    )


def read_symbols(table: Table, given: Given, ours: bool) -> Sketch:
    """Give the symbols their meaning. A file of `ours` needs no guess at its walls."""
    present = table.present
    if given.wall is not None:
        if present.isdisjoint(given.wall):
            raise InputError(
                f"--wall {shown(given.wall)!r} names no symbol of the grid, "
                f"which has {_listed(present)}."
            )
        return _sketch(table, given.wall, given)
    walls = _wall_symbols(table)
    mend = "Name the walls with --wall SYMBOLS; all else is then floor."
    if _is_pacman(table):
        table.refuse_others("%P. GO0123456789", mend)
        return _sketch(table, "%", given)
    digits = DIGIT_ENDS * (walls in ("", MINUS_ONE)) + "1" * (not walls)
    table.refuse_others(walls + FLOORS + LETTER_ENDS + digits + table.partner(walls or "1"), mend)
    sketch = _sketch(table, walls or "1", given)
    if ours:
        return sketch
    if len(walls) > 1 and "|" not in walls and not has_route(sketch, given):
        raise _unclear(f"{_listed(set(walls))} may not all be walls", walls[0], walls)
    if not walls and "1" not in present and len(floors := present & set(FLOORS)) > 1:
        raise _unclear("No symbol is a usual one for walls", *sorted(floors - {" "}))
    return _weigh_zero(table, sketch, given) if not walls and present >= {"0", "1"} else sketch


def _wall_symbols(table: Table) -> str:
    """Return the usual symbols for walls that are present, or else those of the outer wall."""
    present = table.present
    usual = "".join(sorted(present & set(WALLS), key=table.symbols.count, reverse=True))
    if "|" in present and (outer := table.outer_wall()):
        return outer + usual.replace(outer, "")
    if len(usual) == 2 and usual[1] in table.partner(usual[0]):  # as in: X marks the spot
        return usual[0]
    if usual or "1" in present:
        return usual
    return MINUS_ONE if MINUS_ONE in present else table.outer_wall()


def _is_pacman(table: Table) -> bool:
    return table.present >= {"%", "P"}


def _weigh_zero(table: Table, usual: Sketch, given: Given) -> Sketch:
    """Some files use 0 for walls. Suspect that of a grid with no outer wall of 1s."""
    ones = border(usual.walls)
    if min(usual.walls.shape) < 3 or ones.mean() >= WALLED:
        return usual
    opposite = _sketch(table, "0", given)
    if not has_route(opposite, given):
        return usual
    usual_has_route = has_route(usual, given)
    if not ones.any() and not usual_has_route:
        return opposite
    if usual_has_route and ones.sum() > min(2, ones.size // 10):
        return usual
    raise _unclear("With so many 0s on the border, either 0 or 1 may be the walls", "0", "1")


def _sketch(table: Table, walls: str, given: Given) -> Sketch:
    others = table.present - set(walls)
    numbers = f"0123456789{MINUS_ONE}"
    digits = table.present <= set(f"{numbers} {LETTER_ENDS}") and not set(walls).isdisjoint(numbers)
    if _is_pacman(table):
        kind, title, (start, end) = "pacman", "a Pac-Man layout", ("P", "." * ("." in others))
    else:
        kind, title = ("digits", "a grid of digits") if digits else ("characters", "characters")
        pairs = LETTER_PAIRS + DIGIT_PAIRS * (walls.isdigit() or others.isdisjoint(LETTER_ENDS))
        start, end = end_marks(
            others, (partner,) if (partner := table.partner(walls)) else pairs, given
        )
    if digits and table.present >= {"0", " "} and table.present & {"1", MINUS_ONE}:
        _refuse_holes(table)
    meanings = [("wall", "".join(s for s in walls if s in table.present)), ("start", start)]
    legend = [f"{shown(' '.join(s))} {role}" for role, s in (*meanings, ("exit", end)) if s]
    note = f"Read as {title}" + (f" ({', '.join(legend)})." if legend else ".")
    return Sketch(table.mask(walls), kind, note + table.note, table.cells(start), table.cells(end))


def _refuse_holes(table: Table) -> None:
    """Where 0 is floor a blank is not, so a short row or an empty cell is a slip."""
    blanks = table.mask(" ")
    odd = blanks != (blanks.mean(axis=0) > 0.5)  # where one row is too long, blame that row
    row, col = divmod(int((odd if odd.any() else blanks).argmax()), table.cols)
    raise InputError(
        f"line {table.lines[row]}: cell {col + 1} is {'missing' if blanks[row, col] else 'extra'}. "
        "Give every row the same number of digits."
    )


def _unclear(reason: str, *choices: str) -> WallsUnclear:
    options = " or ".join(f"--wall {c if c.isalnum() else repr(c)}" for c in choices)
    return WallsUnclear(f"{reason}. Say which are, with {options}.", choices)


def _listed(symbols: set[str]) -> str:
    return shown(" ".join(sorted(symbols - {" "})[:20]))
