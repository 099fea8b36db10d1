"""A user's catalogue: a table of categories, with names, pictures and ratings if it has them."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from mazega.errors import InputError
from mazega.problems.clothing.bundled import PAIRS, bundled_catalogue
from mazega.problems.clothing.catalogue import (
    HIGHEST,
    SCREEN,
    UNKNOWN,
    Array,
    Catalogue,
    Pair,
    Survey,
)
from mazega.tables import Categories, Table, fold, is_missing, quote, read_table

MAX_GARMENTS, MAX_PARTS, MAX_CATEGORIES = 100_000, 40, 500
OVERALL = Pair("unpopular", "popular")
"""What a column of plain ratings measures."""

_NAMES = ("name", "title", "garment", "item", "product", "id", "sku")
_PICTURES = ("picture", "pictures", "image", "images", "photo", "photos")
_RATINGS = ("rating", "ratings", "stars", "score")
_PICTURE_FILE = re.compile(r"\.(png|jpe?g|gif|webp|bmp|tiff?|avif)$", re.IGNORECASE)
_MOST_SIZES = 24
"""Whole numbers with no more values than this are categories, such as sizes."""


def open_catalogue(data: str | Path | None, parts: Sequence[str] = ()) -> Catalogue:
    """Return the user's catalogue if there is one, else ours."""
    if data is not None:
        return read_catalogue(Path(data), parts)
    if parts:
        raise InputError("--parts names columns of your own catalogue. Give it with --data.")
    return bundled_catalogue()


def read_catalogue(path: Path, parts: Sequence[str] = ()) -> Catalogue:
    """Read a table with a row for each garment. `parts` overrides which columns describe one."""
    table = read_table(
        path, (*parts, *_NAMES, *_PICTURES, *_RATINGS, "neckline", "colour", "color")
    )
    if not SCREEN <= len(table) <= MAX_GARMENTS:
        raise InputError(
            f"{path} has {len(table):,} garments, but a catalogue needs from {SCREEN} to "
            f"{MAX_GARMENTS:,}: a row for each, under a row of column names."
        )
    chosen = list(dict.fromkeys(table.column(name, asked="--parts") for name in parts))
    free = [column for column in range(len(table.header)) if column not in chosen]
    samples = [*zip(*map(table.row, range(0, len(table), 1 + len(table) // 500)), strict=True)]
    picture = next((c for c in free if _holds_pictures(table.header[c], samples[c])), None)
    pairs = {column: pair for column in free if (pair := _pair(table, column))}
    free = [column for column in free if column != picture and column not in pairs]
    name = _name_column(table, {column: samples[column] for column in free})
    others = [column for column in free if column != name and column not in table.unnamed]
    columns, notes = _read_parts(table, chosen or others, certain=bool(chosen))
    _check_parts(table, columns)

    pictures, warnings = _read_pictures(table, picture)
    labels = tuple(tuple(names) for names, _ in columns.values())
    firsts = np.cumsum([0, *map(len, labels[:-1])])
    categories = np.column_stack([codes for _, codes in columns.values()]) + firsts
    surveys = {pair: _read_survey(table, column) for column, pair in pairs.items()}
    return Catalogue(
        parts=tuple(table.header[column] for column in columns),
        labels=labels,
        categories=categories.astype(np.int32),
        names=() if name is None else tuple(table.texts(name)),
        pictures=pictures,
        surveys={pair: survey for pair, survey in surveys.items() if len(survey.ratings)},
        path=path,
        notes=(*warnings, *notes),
    )


def _holds_pictures(title: str, sample: Sequence[str]) -> bool:
    return fold(title) in _PICTURES or any(map(_PICTURE_FILE.search, sample))


def _pair(table: Table, column: int) -> Pair | None:
    """Return what a column of ratings measures: "rating", "plain/fancy" or "formal", say."""
    title = table.header[column].strip().lower()
    if title in _RATINGS:
        return OVERALL
    if not table.is_numeric(column):
        return None
    words = re.split(r"\s*/\s*|\s+vs\.?\s+", title)
    if len(words) == len(set(words) - {""}) == 2:
        return Pair(*words)
    for pair in (*PAIRS, *(Pair(high, low) for low, high in PAIRS)):
        if fold(title) in (pair.high, fold(pair.low + pair.high)):
            return pair
    return None


def _name_column(table: Table, samples: Mapping[int, Sequence[str]]) -> int | None:
    """Prefer a column that is called a name, or ends in "id", to any other unique text."""
    unique = [column for column, cells in samples.items() if len(set(cells)) > 0.9 * len(cells)]
    for wanted in _NAMES:
        for column in samples if wanted in ("name", "title") else unique:
            if fold(table.header[column]) == wanted:
                return column
        for column in unique:
            if re.split(r"[\s_-]", table.header[column].lower())[-1] == wanted:
                return column
    # In a short table, a column of colours may well be all different.
    return next((c for c in unique if len(table) > 50 and not table.is_numeric(c)), None)


def _read_parts(
    table: Table, columns: Sequence[int], certain: bool
) -> tuple[dict[int, Categories], list[str]]:
    """Return those of the columns that are parts, and a note on any others but row numbers."""
    parts, unused = {}, []
    for column, read in zip(columns, table.each_categories(columns, UNKNOWN), strict=True):
        labels, codes = _merge_unknowns(*read)
        if certain or _is_part(table, column, labels):
            parts[column] = labels, codes
        elif not (len(labels) == len(table) and labels[0].isdigit()):
            unused.append(table.header[column])
    note = f"Columns of {table.path.name} that are not categories: {', '.join(unused)}."
    return parts, [note] if unused else []


def _merge_unknowns(spelled: Sequence[str], codes: Array) -> Categories:
    """Blanks, "null" and the like are one category."""
    labels = [UNKNOWN if is_missing(name) else name for name in spelled]
    places = {label: place for place, label in enumerate(dict.fromkeys(labels))}
    return list(places), np.array([places[label] for label in labels])[codes]


def _is_part(table: Table, column: int, labels: Sequence[str]) -> bool:
    if table.is_numeric(column):
        whole = all(label.isdigit() or label == UNKNOWN for label in labels)
        return whole and 1 < len(labels) <= min(_MOST_SIZES, len(table) - 1)
    return 1 < len(labels) <= max(50, min(len(table) // 2, MAX_CATEGORIES))


def _check_parts(table: Table, columns: Mapping[int, Categories]) -> None:
    categories = sum(len(labels) for labels, _ in columns.values())
    if not columns:
        raise InputError(
            f"{table.path} has no column of categories, such as neckline or colour. Its columns "
            f"are {', '.join(table.header[:12])}. Add some, or name them with --parts."
        )
    if len(columns) > MAX_PARTS or categories > MAX_CATEGORIES:
        raise InputError(
            f"{table.path} has {len(columns)} parts with {categories:,} categories, and the limits "
            f"are {MAX_PARTS} and {MAX_CATEGORIES}. Name fewer columns with --parts."
        )


def _read_pictures(table: Table, column: int | None) -> tuple[tuple[Path | None, ...], list[str]]:
    if column is None:
        return (), []
    cells, folder = table.texts(column), table.path.resolve().parent
    paths = tuple(folder / cell.replace("\\", "/") if cell else None for cell in cells)
    missing = [row for row, path in enumerate(paths) if path and not path.is_file()]
    if not missing:
        return paths, []
    first = missing[0]
    return paths, [
        f"Pictures that are missing: {len(missing):,}, the first being {quote(cells[first])} "
        f"({table.path.name}, row {table.lines[first]}). They must be files, named from the "
        "catalogue's folder. Their garments can still be rated."
    ]


def _read_survey(table: Table, column: int) -> Survey:
    """Shops write 0 for "not rated"."""
    ratings = table.numbers([column], missing=0.0, low=0, high=HIGHEST)[:, 0]
    return Survey(np.flatnonzero(ratings), ratings[ratings > 0])
