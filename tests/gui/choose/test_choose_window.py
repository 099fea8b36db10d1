from pathlib import Path

import pytest
from PIL import Image

from mazega.choosing.saving import Keeper, recent_choices, resume
from mazega.choosing.session import Session
from mazega.gui.choose.screen import ChooseScreen
from mazega.problems.clothing.reading import open_catalogue


@pytest.fixture
def choose(drive, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / ".data")

    def start(**options):
        keeper = Keeper(Session(open_catalogue(None), 1, {}))
        driver = drive(lambda ui: ChooseScreen(ui, keeper, **options))
        driver.settle()
        return driver

    return start


def ratings(driver):
    return list(driver.app.session.page.ratings.values())


def test_rating_by_keys_and_mouse_then_undoing(choose):
    d = choose()
    d.key("5", "1", "2", "Backspace", "3", "Enter")
    assert ratings(d) == [5, 1, 3, 0, 0, 0] and "3 to go" in d.ui.toasts[-1].text
    d.click("Rate 6 as 4")
    d.type("22")
    d.click("Next six")
    assert d.shows("Screen 2") and d.shows("Kept") and ratings(d) == [5, 0, 0, 0, 0, 0]
    d.key("Ctrl+Z")
    assert ratings(d) == [5, 1, 3, 2, 2, 4]
    assert resume(recent_choices()[0]).session.page == d.app.session.page


def test_a_wish_and_a_lesson(choose):
    d = choose()
    before = d.app.session.unrated()
    d.click("Wish")
    d.click("Formal")
    assert d.shows("Multiple correlation") and d.app.session.unrated() != before
    d.key("T")
    d.click("Begin")
    d.key("1", "5", "Esc")
    assert d.shows("simulated ratings and 2 of yours") and not d.app.session.ratings()


def test_handing_over_and_taking_over(choose):
    d = choose()
    d.key("5", "1", "A")
    d.frame(2, seconds=1)
    assert d.shows("The GA is choosing") and d.shows("Guess")
    d.key("4")
    assert d.shows("3 rated") and not d.app.session.autonomous
    d.key("A")
    d.frame(50, seconds=1)
    assert not d.app.session.autonomous


def test_quitting_offers_the_picture(choose):
    d = choose()
    d.key("5", "4", "Ctrl+Q")
    assert d.window.open and d.shows("Your favourites")
    d.click("Save picture")
    d.key("Enter")
    assert not d.window.open and Image.open("favourites.png").width > 600


def test_a_named_picture_is_written_without_asking(choose):
    d = choose(picture=Path("best.png"))
    d.key("3", "Ctrl+Q")
    assert not d.window.open and Path("best.png").exists()


def test_dropped_catalogues_good_and_bad_lose_no_rating(choose):
    d = choose()
    d.key("4")
    Path("bad.csv").write_text("colour,cut\nred,long\n")
    d.drop("bad.csv")
    d.settle()
    assert d.shows("a catalogue needs") and ratings(d)[0] == 4
    d.key("Enter")
    Path("shop.csv").write_text("colour,photo\n" + "red,red.png\nblue,blue.png\n" * 3)
    Image.new("RGB", (30, 60), "red").save("red.png")
    d.drop("shop.csv")
    d.settle()
    d.settle()
    assert d.shows("Pictures that are missing: 3") and d.shows("blue.png is missing")
    d.key("Enter")
    centres = (d.ui.regions[f"Garment {place}"].rect.center for place in range(1, 7))
    assert sum(d.ui.surface.get_at(centre).g < 9 for centre in centres) == 3
    d.drop(recent_choices()[0])
    d.settle()
    assert ratings(d) == [4, 0, 0, 0, 0, 0]
