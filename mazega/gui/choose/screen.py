"""The screen of `mazega choose`: its actions, and where its parts go."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from mazega.choosing.saving import Keeper
from mazega.draw.garments.favourites import favourites_sheet, save_sheet
from mazega.errors import InputError
from mazega.gui import dialogs, layout
from mazega.gui.actions import Action, Callback
from mazega.gui.bar import button_places
from mazega.gui.choose import bars, files, panels
from mazega.gui.choose.cards import VERDICTS, Portraits, Row
from mazega.gui.help import show_help
from mazega.gui.ui import Ui
from mazega.gui.window import Screen
from mazega.problems.clothing.catalogue import Pair

SECONDS_A_GENERATION = 0.7

ABOUT = {
    "Your taste is the fitness": "A garment is a string of bits, one for each neckline, sleeve, "
    "skirt and colour. Those that you give 1 drop out, 5s stay, and the rest breed. Each child "
    "becomes the nearest garment in the catalogue, and a fit to your ratings picks which you see.",
    "Wishes": "Quantification Theory I works out what each part adds to a word such as formal. "
    "The ratings that come with mazega are simulated. Teach adds your own.",
    "Tired?": "Hand over, and the GA scores garments by their likeness to those that you rated. "
    "Rate one to take over again. Every rating is saved as you give it.",
}


class ChooseScreen(Screen):
    """While `lesson` is set, the cards are rated on its pair of words, not on liking."""

    def __init__(
        self,
        ui: Ui,
        keeper: Keeper,
        wish: str | None = None,
        lesson: Pair | None = None,
        picture: Path | None = None,
    ) -> None:
        self.ui, self._picture = ui, picture
        self.lesson: Pair | None = None
        self._lesson_ratings: dict[int, int] = {}
        self._due = 0.0
        self._table = {action.label: action for action in self._make_actions()}
        self.actions = list(self._table.values())
        self._adopt(keeper, wish, lesson)

    def _adopt(self, keeper: Keeper, wish: str | None = None, lesson: Pair | None = None) -> None:
        """Show a session, once a thread has loaded the engine for it."""
        self.keeper, self.session, self.ready, self.lesson = keeper, keeper.session, False, None
        self.row = Row(Portraits(self.ui, self.session.catalogue), self._rate)
        self._pictured: dict[int, int] = {}
        self._summed_up: dict[int, int] = {}
        self._likings: list[tuple[int, float]] = []

        def prepare() -> None:
            if wish:
                keeper.session.make_wish(wish)
            keeper.session.prepare()

        def begin(_: None) -> None:
            self.ready = True
            if lesson:
                self._begin_lesson(lesson)

        self.ui.jobs.add(prepare, begin)

    def _make_actions(self) -> list[Action]:
        def when(test: Callable[[], object]) -> Callable[[], bool]:
            return lambda: self.ready and not self.lesson and bool(test())

        def ready() -> bool:
            return self.ready

        rated, idle = when(lambda: self.session.ratings()), when(lambda: True)
        return [
            *(
                Action(verdict, str(point), partial(self._rate_marked, point), enabled=ready)
                for point, verdict in enumerate(VERDICTS, 1)
            ),
            Action("Take a rating back", "Backspace Delete 0", lambda: self.row.erase(), "", ready),
            Action("Garment to the left", "Left", lambda: self.row.move(-1), "", ready, True),
            Action("Garment to the right", "Right", lambda: self.row.move(1), "", ready, True),
            Action("Next six", "Enter Space", self._next, "Breed from your ratings.", ready),
            Action(
                "Undo",
                "Ctrl+Z U",
                lambda: self.session.undo(),
                "Go back a screen.",
                when(lambda: self.session.pages[1:]),
            ),
            Action("Hand over", "A", self._hand_over, "The GA goes on alone, or stops.", rated),
            Action(
                "Teach", "T", self._ask_lesson, "Add your own ratings on a pair of words.", idle
            ),
            Action("Done teaching", "Esc", self._end_lesson, enabled=lambda: bool(self.lesson)),
            Action("Finish", "F Ctrl+E", self._finish, "See and save your favourites.", rated),
            Action("Open", "Ctrl+O", self._offer_saved, "Earlier ratings, or a catalogue.", ready),
            Action("Save as", "Ctrl+S", lambda: files.save_as(self.ui, self.keeper), "", ready),
            Action("Help", "F1 ?", lambda: show_help(self.ui, {"Keys": self.actions}, ABOUT)),
        ]

    def _rate_marked(self, point: int) -> None:
        self.row.rate(point)

    def _rate(self, garment: int, rating: int) -> None:
        if self.lesson:
            self.session.adjectives.teach(self.lesson, garment, rating)
            self._lesson_ratings[garment] = rating
        else:
            self.session.rate(garment, rating)
        self.ui.stale = True  # the next key must see this rating

    def _next(self) -> None:
        if self.lesson:
            self._begin_lesson(self.lesson)
        elif left := len(self.session.unrated()):
            self.ui.toast(f"Rate the whole screen first: {left} to go.")
        elif self.session.exhausted():
            self.ui.toast("You have rated every garment in the catalogue.")
            self._finish()
        else:
            self.session.advance()
        self.ui.stale = True

    def _hand_over(self) -> None:
        if self.session.autonomous:
            self.session.take_over()
        else:
            self.session.hand_over()
            self._due = self.ui.now + SECONDS_A_GENERATION
        self.ui.stale = True

    def _wish(self, option: str) -> None:
        if self.ready:
            page = self.session.page
            self.session.make_wish(None if option == panels.NO_WISH else option)
            if self.session.page is page:
                self.ui.toast("Your wish counts from the next screen on.")

    def _ask_lesson(self) -> None:
        adjectives, wish = self.session.adjectives, self.session.wish
        pair = wish.pair if wish else next(iter(adjectives.pairs()), "plain/fancy")
        dialogs.form(
            self.ui,
            "Teach a pair of words",
            [dialogs.Entry("Opposites", str(pair))],
            lambda values: self._begin_lesson(adjectives.pair(values["Opposites"])),
            "Begin",
            "Rate some garments between two words, known or new. Wishes learn from your ratings.",
        )

    def _begin_lesson(self, pair: Pair) -> None:
        self.session.take_over()
        self.lesson = pair
        self._lesson_ratings = dict.fromkeys(self.session.adjectives.lesson(pair), 0)

    def _end_lesson(self) -> None:
        pair, self.lesson, adjectives = self.lesson, None, self.session.adjectives
        self.ui.stale = True
        if pair and adjectives.taught(pair):
            self.ui.toast(adjectives.wish(pair.high).account())
        if wish := self.session.wish:
            self.session.make_wish(wish.word if wish.pair in adjectives.pairs() else None)

    def _finish(self, leave: Callback | None = None) -> None:
        self.session.take_over()

        def saved() -> None:
            self._pictured = self.session.favourites()
            if leave:
                leave()

        files.Finale(self.ui, self.keeper, self._picture).offer(saved, leave)

    def _offer_saved(self) -> None:
        files.offer_saved(self.ui, button_places(self.ui)[0], self.keeper, self.drop)

    def drop(self, path: Path) -> None:
        """Open saved ratings, or begin on a catalogue."""
        if self.keeper.failing:
            raise InputError("Your ratings are not saved yet. Use Save as first.")
        if self.ready:
            self._picture = None  # it was named for the ratings that are being left
            load = partial(files.open_any, path, self.session.settings)
            dialogs.wait(self.ui, f"Opening {path.name}", load, self._adopt)

    def request_close(self, close: Callback) -> None:
        if self.keeper.failing:
            options = {"Save as": self._table["Save as"].run, "Quit anyway": close}
            dialogs.choice(self.ui, "Your ratings are not saved", "Name a file for them.", options)
        elif not self.ready or self.session.favourites() in ({}, self._pictured):
            close()
        elif self._picture:
            path, self._picture = self._picture, None  # if this fails, the next try asks
            save_sheet(favourites_sheet(self.session.catalogue, self.session.favourites()), path)
            close()
        else:
            self._finish(close)

    def update(self, seconds: float) -> bool:
        if not self.ready:
            return False
        session, ui = self.session, self.ui
        if session.autonomous and ui.now >= self._due and not ui.overlays:
            self._due = ui.now + SECONDS_A_GENERATION
            session.evolve()
            if not session.autonomous:
                ui.toast("The GA has settled on these. Rate them to take over again.")
        if notes := self.keeper.take_notes():
            dialogs.message(ui, "Please note", "\n\n".join(notes))
        if (ratings := session.ratings()) != self._summed_up:
            self._summed_up, self._likings = ratings, session.likings()
        return False

    def draw(self, ui: Ui, area: pygame.Rect) -> None:
        gap, session = ui.px(12), self.session
        cards = layout.under_bar(ui)
        height = max(ui.px(130), round(cards.height * 0.21))
        foot = layout.cut_bottom(cards, ui.px(56), gap)
        strip = layout.cut_bottom(cards, height, gap)
        bars.draw_top(ui, session, self._table)
        if self.lesson:
            self.row.show(self._lesson_ratings, {}, self.lesson)
        elif self.ready:
            badges = {g: f"Guess {guess:.1f}" for g, guess in session.page.guesses.items()}
            self.row.show(
                session.page.ratings, badges | dict.fromkeys(session.kept(), "Kept"), None
            )
        self.row.draw(ui, cards, marking=not session.autonomous)
        wish, taste, favourites = layout.columns(strip, 3, gap)
        panels.draw_wish(ui, wish, session, self._wish, self._table["Teach"])
        panels.draw_taste(ui, taste, session.catalogue, self._likings)
        best = session.favourites() if self.ready else {}
        panels.draw_favourites(ui, favourites, self.row.portraits, best)
        complete = self.ready and all(card.rating for card in self.row.cards)
        status = bars.status(session, self.lesson) if self.ready else bars.WAITING
        bars.draw_foot(ui, foot, self._table, status, complete, session.autonomous)
