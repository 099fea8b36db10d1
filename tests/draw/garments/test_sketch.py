import pygame
import pytest

from mazega.draw.garments.sketch import Look, look_of, sketch
from mazega.problems.clothing.bundled import WARDROBE

PLAIN = {"neckline": "crew", "sleeves": "cap", "skirt": "mini", "colour": "navy"}


@pytest.mark.parametrize("part", WARDROBE)
def test_every_category_has_a_picture_of_its_own(part):
    pictures = [sketch(look_of(PLAIN | {part: label}), 120) for label in WARDROBE[part]]
    assert {picture.size for picture in pictures} == {(60, 120)}
    assert len({pygame.image.tobytes(picture, "RGBA") for picture in pictures}) == len(pictures)


def test_a_print_covers_the_cloth_alone():
    plain, printed = (sketch(Look(colour="navy", print=name), 200) for name in ("", "polka dot"))
    assert plain.get_at((50, 24)) == printed.get_at((50, 24))  # the face
    brightest = [max(image.get_at((50, y)).r for y in range(90, 140)) for image in (plain, printed)]
    assert brightest[0] < 90 and brightest[1] > 200


def test_a_users_words_are_drawn_only_where_they_are_known():
    listing = {"NeckLine": "v-neck", "SleeveLength": "full", "Pattern Type": "animal"}
    assert look_of(listing) == Look("V", "long")
    assert look_of({"colour": "red", "heel": "high"}) is None
