import json
from pathlib import Path

import numpy as np
import pytest

from mazega.choosing.saving import Keeper, recent_choices, resume
from mazega.choosing.session import Session
from mazega.choosing.wishes import Adjectives
from mazega.errors import InputError
from mazega.problems.clothing.bundled import PAIRS, bundled_catalogue, impression
from mazega.problems.clothing.raters import simulate_rater
from mazega.problems.clothing.reading import read_catalogue

CATALOGUE = bundled_catalogue()
MIXED = (5, 1, 3, 4, 2, 3)
SAVED = Path("mine.json")


def begin(catalogue=CATALOGUE, seed=1, path=None):
    keeper = Keeper(Session(catalogue, seed, {}), path)
    keeper.session.prepare()
    return keeper


def rate(session, ratings=MIXED):
    for garment, rating in zip(session.unrated(), ratings, strict=False):
        session.rate(garment, rating)


def step(session, ratings=MIXED):
    rate(session, ratings)
    session.advance()
    return list(session.page.ratings)


def shop(names="ABCDEFGH", path="shop.csv"):
    rows = (f"{name},{'red' if name < 'E' else 'blue'},{'ab'[ord(name) % 2]}\n" for name in names)
    Path(path).write_text("name,colour,cut\n" + "".join(rows))
    return read_catalogue(Path(path))


def test_undoing_and_resuming_give_the_unbroken_screens():
    whole, broken = begin().session, begin(path=SAVED).session
    screens = [step(whole) for _ in range(4)]
    step(broken), step(broken), rate(broken, MIXED[:2])
    broken.undo()
    resumed = resume(SAVED).session
    assert step(resumed) == screens[1]
    assert len(resumed.ratings()) == 6 + 5 + 2  # the two that were undone are back
    assert [step(resumed, MIXED[2:]), step(resumed)] == screens[2:]


def test_all_fives_keep_half_the_screen_and_every_favourite():
    session = begin().session
    for _ in range(3):
        assert len(step(session, [5] * 6)) == 6
        assert len(session.kept()) == len(session.unrated()) == 3
    assert len(session.favourites()) == 12


def test_a_kept_garment_can_be_rated_down():
    session = begin().session
    step(session)
    (kept,) = session.kept()
    session.rate(kept, 1)
    assert kept not in step(session, [3] * 5)
    assert kept not in session.favourites()


def test_a_small_catalogue_of_twins_runs_out_gracefully():
    session = begin(shop()).session
    assert len(step(session, [3] * 6)) == 2
    rate(session)
    assert len(session.ratings()) == 8
    for action in (session.advance, session.hand_over):
        with pytest.raises(InputError, match="every garment"):
            action()


def test_steps_out_of_turn_are_refused():
    session = begin().session
    for action in (session.advance, session.undo, session.hand_over):
        with pytest.raises(InputError):
            action()
    assert len(session.pages) == 1 and not recent_choices()


def test_the_autonomous_ga_finds_liked_garments_and_adds_no_ratings():
    tastes = []
    for number in range(12):
        session, rater = Session(CATALOGUE, number, {}), simulate_rater(CATALOGUE, number)
        session.prepare()
        for _ in range(2):
            step(session, rater.ratings[session.unrated()].astype(int).tolist())
        before = session.ratings()
        session.hand_over()
        while session.autonomous:
            session.evolve()
        assert session.ratings() == before and len(session.unrated()) == 6
        tastes.append(rater.taste[session.unrated()].mean())
        assert len(step(session)) == 6
    assert np.mean(tastes) > 0.4  # browsing gives 0


@pytest.mark.parametrize(("word", "sign"), [("Formal", 1), ("casual", -1)])
def test_a_wish_picks_the_first_screen(word, sign):
    session = begin().session
    session.make_wish(word)
    assert len(session.pages) == 1
    assert (sign * impression(CATALOGUE, PAIRS[0])[session.unrated()] > 1).all()
    assert "r = 0.8" in session.wish.account() and "simulated" in session.wish.account()


def test_a_wish_leaves_a_begun_screen_alone():
    session = begin().session
    rate(session, [4])
    page = session.page
    session.make_wish("bold")
    assert session.page is page


def test_wishes_learn_from_ratings_that_users_add():
    adjectives, black = Adjectives(CATALOGUE), CATALOGUE.all_labels.index("black")
    before = adjectives.wish("formal").leaning[black]
    for garment in np.flatnonzero(CATALOGUE.code()[:, black])[:8]:
        adjectives.teach(PAIRS[0], garment, 1)
    Adjectives(CATALOGUE).teach(adjectives.pair("plain / fancy"), 0, 5)
    later = Adjectives(CATALOGUE)
    assert later.wish("formal").leaning[black] < 0 < before
    assert "8 of yours" in later.wish("formal").basis and "fancy" in later.words()


def test_every_rating_is_on_disk_at_once():
    session = begin().session
    rate(session, [4])
    (path,) = recent_choices()
    assert resume(path).session.page == session.page


def test_two_sessions_on_one_file_lose_nothing():
    first = begin(path=SAVED)
    second = resume(SAVED)
    rate(first.session, [5]), rate(second.session, [2])
    assert "changed by something else" in second.take_notes()[0]
    assert [[*resume(k.path).session.ratings().values()] for k in (first, second)] == [[5], [2]]


def test_a_file_that_cannot_be_written_is_replaced_by_one_that_can():
    keeper = begin(path=Path("gone/mine.json"))
    rate(keeper.session, [4])
    assert "Cannot write" in keeper.take_notes()[0]
    assert resume(keeper.path).session.ratings() == keeper.session.ratings()


def test_ratings_outlast_edits_to_the_catalogue():
    session = begin(shop(), path=SAVED).session
    rate(session)
    rated = {session.catalogue.name(g): rating for g, rating in session.ratings().items()}
    gone = next(iter(rated))
    Path("shop.csv").unlink()
    with pytest.raises(InputError, match="--data"):
        resume(SAVED)
    shop("ZHGFEDCBA".replace(gone, ""), "moved.csv")
    keeper = resume(SAVED, "moved.csv")
    keeper.save()
    found = {keeper.session.catalogue.name(g): r for g, r in keeper.session.ratings().items()}
    assert found | json.loads(SAVED.read_text())["set_aside"] == rated
    assert gone not in found and "no longer" in keeper.take_notes()[0]


def test_a_file_of_version_1_opens():
    SAVED.write_text(
        '{"format": "mazega choices", "version": 1, "catalogue": null, "parts": [], "seed": 3, '
        '"settings": {}, "wish": "bold", "set_aside": {}, '
        '"screens": [{"scoop, puff, skater, floral": 5}]}'
    )
    session = resume(SAVED).session
    assert session.ratings() == {173: 5} and session.wish.word == "bold"
    assert 173 in step(session)


def test_damage_to_any_entry_is_a_clear_message_or_harmless():
    step(begin(path=SAVED).session)
    good, refused = json.loads(SAVED.read_text()), 0
    for key in good:
        for value in (None, 7, "x", [1], [{"a": 9}], {"a": "b"}, ["a", 1]):
            SAVED.write_text(json.dumps(good | {key: value}))
            try:
                assert len(resume(SAVED).session.ratings()) == 6
            except InputError:
                refused += 1
    assert refused > 35
    SAVED.write_text(json.dumps(good | {"version": 2}))
    with pytest.raises(InputError, match="later mazega"):
        resume(SAVED)
