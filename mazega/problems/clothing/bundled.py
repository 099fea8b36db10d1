"""The bundled catalogue of dresses, and a simulated crowd's ratings of them."""

import random
from dataclasses import replace
from functools import cache

import numpy as np

from mazega.problems.clothing.catalogue import (
    HIGHEST,
    LOWEST,
    MIDDLE,
    Array,
    Catalogue,
    Pair,
    Survey,
    standardise,
)

GARMENTS = 200
CROWD, RATINGS_EACH = 50, 10
"""The size of the source's survey."""

PAIRS = (
    Pair("casual", "formal"),
    Pair("quiet", "bold"),
    Pair("tailored", "romantic"),
    Pair("wintry", "summery"),
)

# How far each category leans to the second word of each pair. No person was asked: these
# model-written figures are only what the simulated crowd believes.
WARDROBE = {
    "neckline": {
        "crew": (-1, -1, -1, 0),
        "scoop": (-1, 0, 0, 1),
        "V": (0, 1, 0, 1),
        "square": (0, 0, 0, 1),
        "boat": (2, -1, -1, 0),
        "sweetheart": (2, 1, 2, 1),
        "turtleneck": (0, -1, -1, -3),
        "shirt collar": (-1, 0, -2, 0),
        "round collar": (-1, 0, 1, -1),
        "wrap": (0, 0, 1, 0),
    },
    "sleeves": {
        "sleeveless": (0, 0, -1, 3),
        "cap": (1, -1, 0, 1),
        "short": (-2, -1, -1, 1),
        "puff": (-1, 1, 2, 1),
        "flutter": (-1, 0, 2, 2),
        "elbow": (1, -1, -1, -1),
        "long": (1, -1, -2, -3),
        "bell": (0, 2, 1, -1),
        "bishop": (1, 1, 2, -2),
        "cape": (2, 2, 0, -1),
    },
    "skirt": {
        "mini": (-3, 1, -1, 2),
        "skater": (-2, 0, 1, 2),
        "A-line": (-1, -2, 0, 0),
        "pencil": (1, -1, -3, -1),
        "pleated": (0, -1, 0, -1),
        "tiered": (-2, 1, 3, 2),
        "tulip": (0, 0, 0, 1),
        "peplum": (1, 1, -2, 0),
        "high-low": (1, 2, 1, 1),
        "column": (3, 0, -1, -1),
        "mermaid": (3, 3, 1, -1),
        "ball gown": (4, 3, 3, -1),
    },
    "colour": {
        "black": (3, -1, -2, -2),
        "ivory": (1, -2, 1, 2),
        "scarlet": (1, 4, 0, 0),
        "burgundy": (2, 0, 0, -3),
        "blush": (0, -2, 3, 1),
        "mustard": (-2, 2, -1, 0),
        "emerald": (2, 2, 0, -1),
        "sky blue": (-1, -1, 1, 2),
        "navy": (2, -2, -2, -1),
        "lavender": (0, -1, 2, 1),
        "polka dot": (-2, 2, 1, 1),
        "stripes": (-3, 1, -1, 2),
        "floral": (-2, 2, 3, 3),
        "tartan": (-2, 1, -1, -3),
    },
}


def deal_garments(count: int, seed: int) -> Catalogue:
    """Draw distinct dresses, with each category about equally often."""
    draw = random.Random(seed).random  # its sequence is the same in every release of Python
    labels = tuple(tuple(categories) for categories in WARDROBE.values())
    decks: list[list[int]] = [[] for _ in labels]
    dealt: dict[tuple[int, ...], None] = {}
    while len(dealt) < count:
        first = 0
        for deck, part in zip(decks, labels, strict=True):
            if not deck:
                deck.extend(sorted(range(first, first + len(part)), key=lambda _: draw()))
            first += len(part)
        dealt[tuple(deck.pop() for deck in decks)] = None
    return Catalogue(tuple(WARDROBE), labels, np.array(list(dealt), np.int32))


@cache
def bundled_catalogue() -> Catalogue:
    """Return the 200 dresses. Saved ratings refer to them, so their seed must never change."""
    catalogue, rng = deal_garments(GARMENTS, seed=46), np.random.default_rng(46)
    surveys = {}
    for pair in PAIRS:
        crowd = ask_crowd(catalogue, impression(catalogue, pair), rng)
        surveys[pair] = take_survey(crowd, np.arange(GARMENTS), rng)
    return replace(catalogue, surveys=surveys)


def impression(catalogue: Catalogue, pair: Pair) -> Array:
    """Return how far each of our dresses leans to the pair's second word, in standard units."""
    leanings = np.array([row for part in WARDROBE.values() for row in part.values()])
    return standardise(catalogue.total(leanings[:, PAIRS.index(pair)]))


def ask_crowd(catalogue: Catalogue, shared: Array, rng: np.random.Generator) -> Array:
    """Simulate [rater, garment] ratings: a shared impression, each rater's own view, and noise."""
    own = [standardise(catalogue.total(rng.normal(size=catalogue.bits))) for _ in range(CROWD)]
    noise = rng.normal(size=(CROWD, len(catalogue)))
    felt = shared + 0.4 * np.array(own) + 0.5 * noise
    ratings: Array = np.clip(np.round(MIDDLE + felt), LOWEST, HIGHEST)
    return ratings


def take_survey(crowd: Array, garments: Array, rng: np.random.Generator) -> Survey:
    """Have each of a crowd rate their own draw of ten from these garments."""
    asked = np.array([rng.choice(garments, RATINGS_EACH, replace=False) for _ in crowd])
    return Survey(asked.ravel(), np.take_along_axis(crowd, asked, axis=1).ravel())
