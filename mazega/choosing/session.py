"""One person's screens and ratings, and what they can do next."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from mazega.choosing.wishes import Adjectives, Wish
from mazega.errors import InputError
from mazega.problems.clothing.catalogue import HIGHEST, SCREEN, Catalogue, Survey
from mazega.problems.clothing.quantification import RIDGE, quantify
lazy from mazega.choosing.breeder import Breeder, cosine_judge


@dataclass
class Page:
    """One screen: each garment's rating, or 0 for none yet."""

    ratings: dict[int, int]
    guesses: dict[int, float] = field(default_factory=dict)  # if the autonomous GA chose it


class Session:
    """Making one is quick. `prepare` loads the engine, and deals the first screen."""

    def __init__(self, catalogue: Catalogue, seed: int, settings: Mapping[str, Any]) -> None:
        self.catalogue, self.seed, self.settings = catalogue, seed, settings
        self.adjectives = Adjectives(catalogue)
        self.wish: Wish | None = None
        self.pages: list[Page] = []
        self.aside: dict[str, int] = {}
        """Ratings that were undone, or whose garments have left the catalogue, by key."""
        self.changed: Callable[[], object] = lambda: None
        self._breeder: Breeder | None = None
        self._alone: Iterator[dict[int, float]] | None = None

    def prepare(self) -> Breeder:
        if self._breeder is None:
            leaning = self.wish.leaning if self.wish else None
            self._breeder = Breeder(self.catalogue, leaning, self.settings)
        if not self.pages:
            self._turn_to(self._breeder.first(self.seed))
        return self._breeder

    @property
    def page(self) -> Page:
        return self.pages[-1]

    @property
    def autonomous(self) -> bool:
        return self._alone is not None

    def ratings(self, pages: slice = slice(None)) -> dict[int, int]:
        """Return each rated garment's latest rating, in the order of their first."""
        return {
            g: rating for page in self.pages[pages] for g, rating in page.ratings.items() if rating
        }

    def kept(self) -> set[int]:
        """Return the garments on this screen that passed on from the last."""
        return self.page.ratings.keys() & self.ratings(slice(-1)).keys()

    def unrated(self) -> list[int]:
        return [garment for garment, rating in self.page.ratings.items() if not rating]

    def exhausted(self) -> bool:
        return len(self.ratings()) == len(self.catalogue)

    def favourites(self) -> dict[int, int]:
        """Return all the 5s, newest first, made up to six with 4s. Failing those, the best."""
        ranked = sorted(self.ratings().items(), key=lambda entry: entry[1])[::-1]
        least = min(HIGHEST - 1, ranked[0][1]) if ranked else 0
        return {
            garment: rating
            for place, (garment, rating) in enumerate(ranked)
            if rating == HIGHEST or (rating >= least and place < SCREEN)
        }

    def likings(self) -> list[tuple[int, float]]:
        """Return the categories seen so far with their worths to this person, best first."""
        if not (ratings := self.ratings()):
            return []
        survey = Survey(np.array(list(ratings)), np.array(list(ratings.values()), float))
        worths = quantify(self.catalogue, survey, RIDGE).worths
        return [(int(k), float(worths[k])) for k in np.argsort(-worths) if abs(worths[k]) > 0.05]

    def rate(self, garment: int, rating: int) -> None:
        """Rate a garment on this screen. 0 takes a rating back."""
        if garment not in self.page.ratings or not 0 <= rating <= HIGHEST:
            raise InputError(f"Rate a garment on this screen from 1 to {HIGHEST}.")
        self.take_over()
        self.page.ratings[garment] = rating
        self.changed()

    def advance(self) -> None:
        """Breed the next screen from this one."""
        if left := len(self.unrated()):
            raise InputError(f"Rate the whole screen first: {left} to go.")
        self._require_unrated()
        self._turn_to(self.prepare().after(*self._position()))

    def undo(self) -> None:
        """Go back a screen. Ratings given on this one return if their garments do."""
        if len(self.pages) < 2:
            raise InputError("This is the first screen, so there is nothing to undo.")
        self.take_over()
        kept, keys = self.kept(), self.catalogue.keys
        undone = self.pages.pop().ratings.items()
        self.aside |= {keys[g]: rating for g, rating in undone if rating and g not in kept}
        self.changed()

    def make_wish(self, word: str | None) -> None:
        """Lean towards an adjective, or none. A screen not yet begun is picked again."""
        self.take_over()
        self.wish, self._breeder = self.adjectives.wish(word) if word else None, None
        if self.pages and self.ratings() == self.ratings(slice(-1)) and not self.exhausted():
            self.pages.pop()
            if self.ratings():
                self._turn_to(self.prepare().after(*self._position()))
            else:
                self.pages.clear()
                self.prepare()
        self.changed()

    def hand_over(self) -> None:
        """Let the autonomous GA go on. It breeds a generation now, and one at each `evolve`."""
        if not self.ratings():
            raise InputError("Rate a garment or two first: they are all that the GA has to go by.")
        self._require_unrated()
        judge = cosine_judge(self.catalogue, self.ratings())
        self._alone = self.prepare().alone(*self._position(), judge)
        self.pages.append(Page({}))
        self.evolve()

    def evolve(self) -> None:
        """Show the best that the autonomous GA has found, or hand back if it has settled."""
        if self._alone is None or (guesses := next(self._alone, None)) is None:
            self.take_over()
        else:
            self.pages[-1] = Page(dict.fromkeys(guesses, 0), guesses)
            self.changed()

    def take_over(self) -> None:
        self._alone = None

    def _require_unrated(self) -> None:
        if self.exhausted():
            raise InputError("You have rated every garment in the catalogue. See your favourites.")

    def _position(self) -> tuple[int, list[int], dict[int, int]]:
        """Return this step's seed, the parents, and all ratings."""
        rated = ([g for g, rating in page.ratings.items() if rating] for page in self.pages[::-1])
        seed = int(np.random.SeedSequence([self.seed, len(self.pages)]).generate_state(1)[0])
        return seed, next(filter(None, rated)), self.ratings()

    def _turn_to(self, garments: list[int]) -> None:
        ratings, keys = self.ratings(), self.catalogue.keys
        self.pages.append(Page({g: ratings.get(g) or self.aside.pop(keys[g], 0) for g in garments}))
        self.changed()
