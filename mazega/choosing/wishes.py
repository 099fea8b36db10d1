"""Wishes such as "formal", and the ratings on adjective pairs that users add."""

import hashlib
import random
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mazega.choosing.storage import checked_ratings, own_folder, read_document, write_document
from mazega.errors import InputError
from mazega.problems.clothing.catalogue import SCREEN, Array, Catalogue, Pair, Survey
from mazega.problems.clothing.quantification import RIDGE, correlate, quantify

TAUGHT_WEIGHT = 5
"""A person's rating counts for this many simulated ones."""


class Wish(NamedTuple):
    """An adjective, and Quantification Theory I's fit to the ratings on its pair."""

    word: str
    pair: Pair
    leaning: Array  # each category's worth, scaled so that garments spread by one point
    correlation: float
    left_out: float  # how well each rating is predicted by the others, as a correlation
    basis: str

    def account(self) -> str:
        return (
            f"Multiple correlation r = {self.correlation:.2f} ({self.left_out:.2f} on held-out "
            f"ratings), from {self.basis}."
        )


class Adjectives:
    """A catalogue's own ratings on adjective pairs, and those taught on this machine."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self._taught = self._read()

    def pairs(self) -> list[Pair]:
        taught = (pair for pair, ratings in self._taught.items() if ratings)
        return list(dict.fromkeys([*self.catalogue.surveys, *taught]))

    def words(self) -> list[str]:
        return [word for pair in self.pairs() for word in pair]

    def pair(self, text: str) -> Pair:
        """Find a pair by either of its words, or make one of "plain/fancy"."""
        words = [word.strip().lower() for word in text.split("/")]
        for pair in self.pairs():
            if set(words) <= set(pair):
                return pair
        if len(words) == len(set(words) - {"", *self.words()}) == 2:
            return Pair(*words)
        raise InputError(f"{self._unknown(text)} Name a new pair as in plain/fancy.")

    def wish(self, word: str) -> Wish:
        word, catalogue = word.strip().lower(), self.catalogue
        pair = next((pair for pair in self.pairs() if word in pair), None)
        if pair is None:
            raise InputError(f"{self._unknown(word)} Teach a pair first, with --teach plain/fancy.")
        given = catalogue.surveys.get(pair, Survey(np.zeros(0, int), np.zeros(0)))
        taught = self.taught(pair)
        if not taught and not len(given.ratings):
            raise InputError(f"No garment that was rated on {pair} is left in the catalogue.")
        survey = Survey(
            np.array([*given.garments, *taught]), np.array([*given.ratings, *taught.values()])
        )
        counts = [len(given.ratings), len(taught)]
        weights = np.repeat([1, 1 if catalogue.path else TAUGHT_WEIGHT], counts)
        fit = quantify(catalogue, survey, RIDGE, weights)
        leaning = fit.leaning(catalogue) * (1 if word == pair.high else -1)
        kinds = ("ratings in the catalogue" if catalogue.path else "simulated ratings", "of yours")
        basis = " and ".join(f"{n:,} {kind}" for n, kind in zip(counts, kinds, strict=True) if n)
        exact = quantify(catalogue, survey, 0, weights).correlation
        return Wish(word, pair, leaning, exact, correlate(fit.left_out, survey.ratings), basis)

    def taught(self, pair: Pair) -> dict[int, int]:
        by_key, stored = self.catalogue.by_key, self._taught.get(pair, {})
        return {by_key[key]: rating for key, rating in stored.items() if key in by_key and rating}

    def lesson(self, pair: Pair) -> list[int]:
        """Pick a screen of garments to rate on a pair, if possible new ones."""
        fresh = sorted(set(range(len(self.catalogue))) - self.taught(pair).keys())
        pool = fresh or range(len(self.catalogue))
        return random.sample(pool, min(SCREEN, len(pool)))

    def teach(self, pair: Pair, garment: int, rating: int) -> None:
        """Add a rating, or with 0 take it back, and store it at once."""
        self._taught = self._read()  # another window may have added some
        self._taught.setdefault(pair, {})[self.catalogue.keys[garment]] = rating
        pairs = [{"pair": pair, "ratings": ratings} for pair, ratings in self._taught.items()]
        source = self.catalogue.path and str(self.catalogue.path.resolve())
        write_document(self._path(), "adjectives", {"catalogue": source, "pairs": pairs})

    def _unknown(self, word: str) -> str:
        known = f"Those known are {', '.join(self.words())}." if self.words() else "It has none."
        return f"The catalogue has no ratings on {word!r}. {known}"

    def _path(self) -> Path:
        source = self.catalogue.path
        name = hashlib.sha256(bytes(source.resolve())).hexdigest()[:16] if source else "bundled"
        return own_folder("adjectives") / f"{name}.json"

    def _read(self) -> dict[Pair, dict[str, int]]:
        if not (path := self._path()).exists():
            return {}
        with read_document(path, "adjectives") as document:
            return {
                Pair(*map(str, entry["pair"])): checked_ratings(entry["ratings"])
                for entry in document["pairs"]
            }
