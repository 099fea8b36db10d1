"""`mazega choose --terminal`: the same session as the window's, in lines of text."""

import re
import sys
from collections.abc import Callable, Mapping
from pathlib import Path

from mazega.choosing.saving import Keeper
from mazega.choosing.storage import unused_name
from mazega.cli.console import plain, print_lines, print_table
from mazega.draw.garments.favourites import favourites_sheet, save_sheet
from mazega.errors import InputError
from mazega.files import check_writable
from mazega.problems.clothing.catalogue import Catalogue, Pair

HELP = """\
Type a rating from 1 (never) to 5 (love it) for each garment, such as 3 5 1 4 2 2, or:
  undo         go back a screen           wish WORD    lean to a style, or to none
  auto         let the GA go on alone     teach WORD   rate garments on a pair of words
  favourites   list the best so far       save FILE    keep the ratings in this file
  quit         end, with a picture of your favourites. First letters will do."""


def converse(keeper: Keeper, wish: str | None, lesson: Pair | None, picture: Path | None) -> None:
    """Take ratings and commands until the user quits or the input ends."""
    talk = _Conversation(keeper)
    try:
        _tell(keeper.take_notes())
        if lesson:
            talk.teach(str(lesson))
        if wish:
            talk.wish(wish)
        keeper.session.prepare()
        print(HELP)
        talk.show()
        while talk.obey(_ask(talk.prompt())):
            pass
        talk.finish(picture)
    finally:
        _tell([*keeper.take_notes(), *keeper.farewell()])


def _tell(lines: list[str]) -> None:
    if lines:
        print_lines(lines)


def _ask(prompt: str) -> str:
    try:
        return input(plain(prompt)).strip()
    except EOFError:
        print()
        return "quit"
    except UnicodeDecodeError:
        return "?"


def _read_ratings(line: str) -> list[int]:
    if not re.fullmatch(r"[1-5\s,;]*", line):
        raise InputError(f"{line[:40]!r} is neither ratings from 1 to 5 nor a command. Try help.")
    return [int(digit) for digit in re.findall("[1-5]", line)]


def _print_garments(catalogue: Catalogue, remarks: Mapping[int, str]) -> None:
    rows = [
        [str(place), catalogue.name(garment), *catalogue.describe(garment).values(), remark]
        for place, (garment, remark) in enumerate(remarks.items(), 1)
    ]
    header = ["", "garment", *catalogue.parts, "rating"]
    print_table(header, rows, left=len(header))


class _Conversation:
    def __init__(self, keeper: Keeper) -> None:
        self.keeper, self.session = keeper, keeper.session
        self.commands: dict[str, Callable[[str], None]] = {
            "undo": self.undo,
            "auto": self.auto,
            "favourites": self.favourites,
            "wish": self.wish,
            "teach": self.teach,
            "save": self.save,
            "help": lambda _: print(HELP),
        }

    def prompt(self) -> str:
        if left := len(self.session.unrated()):
            return f"{left} rating{'s' * (left > 1)}> "
        return "Enter to go on, or all the ratings again> "

    def obey(self, line: str) -> bool:
        """Do what a line says. Return whether to go on."""
        word, _, rest = ("help" if line == "?" else line).partition(" ")
        word = word.lower().replace("favori", "favouri")
        if word and ("quit".startswith(word) or word == "exit"):
            return False
        command = next((run for name, run in self.commands.items() if name.startswith(word)), None)
        page = self.session.page
        try:
            if word and command:
                command(rest.strip())
            else:
                self.rate(_read_ratings(line))
        except InputError as error:
            print(plain(str(error)), file=sys.stderr)
        _tell(self.keeper.take_notes())
        if self.session.page is not page:
            self.show()
        return True

    def show(self) -> None:
        session = self.session
        page, kept = session.page, session.kept()
        print(f"\nScreen {len(session.pages)}, {len(session.ratings())} rated so far")
        remarks = {g: f"{r}{' (kept)' * (g in kept)}" if r else "" for g, r in page.ratings.items()}
        remarks |= {g: f"guess {guess:.1f}" for g, guess in page.guesses.items() if not remarks[g]}
        _print_garments(session.catalogue, remarks)

    def rate(self, ratings: list[int]) -> None:
        """A rating for each garment rates them all. Fewer go to those not yet rated, in turn."""
        session = self.session
        shown, unrated = list(session.page.ratings), session.unrated()
        garments = shown if len(ratings) == len(shown) else unrated
        if len(ratings) > len(garments):
            mend = f"Give {len(shown)} for the whole screen"
            if 0 < len(unrated) < len(shown):
                mend += f", or up to {len(unrated)} for those not yet rated"
            raise InputError(f"Those ratings do not fit. None was taken. {mend}.")
        for garment, rating in zip(garments, ratings, strict=False):
            session.rate(garment, rating)
        if not session.unrated():
            session.advance()

    def undo(self, _: str) -> None:
        self.session.undo()

    def auto(self, _: str) -> None:
        self.session.hand_over()
        generations = 0
        while self.session.autonomous:
            self.session.evolve()
            generations += 1
        print(f"The GA bred {generations} generations alone. Rate its choice to take over again.")

    def favourites(self, _: str = "") -> None:
        if not (favourites := self.session.favourites()):
            raise InputError("Nothing has been rated yet.")
        print("\nYour favourites")
        _print_garments(self.session.catalogue, {g: str(r) for g, r in favourites.items()})

    def wish(self, word: str) -> None:
        if not word:
            raise InputError(
                f"Wish for one of: {', '.join([*self.session.adjectives.words(), 'none'])}."
            )
        self.session.make_wish(None if word.lower() == "none" else word)
        if wish := self.session.wish:
            print_lines([f"Wish: {wish.word}. {wish.account()}"])

    def teach(self, word: str) -> None:
        adjectives = self.session.adjectives
        pair = adjectives.pair(word)
        garments = adjectives.lesson(pair)
        print_lines([f"Rate each from 1 ({pair.low}) to 5 ({pair.high}). Enter alone stops."])
        _print_garments(self.session.catalogue, dict.fromkeys(garments, ""))
        while garments and (line := _ask(f"{len(garments)} on {pair}> ")) not in ("", "q", "quit"):
            try:
                if len(ratings := _read_ratings(line)) > len(garments):
                    raise InputError(f"That is more than {len(garments)} ratings. None was taken.")
                for rating in ratings:
                    adjectives.teach(pair, garments[0], rating)
                    del garments[0]
            except InputError as error:
                print(plain(str(error)), file=sys.stderr)
        if pair in adjectives.pairs():
            print_lines([f"{pair}: {adjectives.wish(pair.high).account()}"])
        if self.session.wish:
            self.session.make_wish(self.session.wish.word)

    def save(self, name: str) -> None:
        path = Path(name).expanduser() if name else self.keeper.path
        if path is None:
            raise InputError("Name the file, as in: save dresses.json")
        if path != self.keeper.path:
            if path.exists():
                raise InputError(f"{path} already exists. Choose another name.")
            check_writable(path, force=False)
        self.keeper.save_as(path)
        print_lines([f"Saved in {path}, as every further rating will be."])

    def finish(self, picture: Path | None) -> None:
        if favourites := self.session.favourites():
            self.favourites()
            path = picture or unused_name(Path("favourites.png"))
            save_sheet(favourites_sheet(self.session.catalogue, favourites), path)
            print_lines([f"Their picture is {path}."])
