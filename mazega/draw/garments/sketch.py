"""A fashion sketch of a dress, from the names of its parts."""

import io
import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

import pygame

from mazega.draw.garments.bodices import ARMS, BELT, FIGURE, NECKLINES, SLEEVES
from mazega.draw.garments.fabrics import CALICO, COLOURS, PRINTS
from mazega.draw.garments.outlines import Piece, svg_path
from mazega.draw.garments.skirts import SKIRTS
from mazega.draw.theme import hex_of

WIDTH, HEIGHT, TOP = 100, 200, -24

_OTHER_NAMES = {
    "oneck": "crew",
    "round": "crew",
    "vneck": "V",
    "boatneck": "boat",
    "slashneck": "boat",
    "squarecollar": "square",
    "turndowncollar": "shirt collar",
    "peterpancollar": "round collar",
    "none": "sleeveless",
    "full": "long",
    "half": "elbow",
    "threequarter": "elbow",
    "butterfly": "flutter",
    "petal": "cap",
    "maxi": "column",
    "midi": "pleated",
    "white": "ivory",
    "red": "scarlet",
    "pink": "blush",
    "yellow": "mustard",
    "green": "emerald",
    "blue": "sky blue",
    "purple": "lavender",
    "dot": "polka dot",
    "striped": "stripes",
    "plaid": "tartan",
}


class Look(NamedTuple):
    """What a sketch shows. The defaults stand in for what a user's catalogue does not say."""

    neckline: str = "crew"
    sleeves: str = "sleeveless"
    skirt: str = "A-line"
    colour: str = ""
    print: str = ""


def look_of(parts: Mapping[str, str]) -> Look | None:
    """Find the parts that can be drawn. Unless the cut is among them, this may be no dress."""
    found = {}
    for field, columns, names in (
        ("neckline", "neck|collar", NECKLINES),
        ("sleeves", "sleeve", SLEEVES),
        ("skirt", "skirt|silhouette", SKIRTS),
        ("colour", "colou?r", COLOURS),
        ("print", "colou?r|pattern|print", PRINTS),
    ):
        for part, label in parts.items():
            if re.search(columns, part, re.IGNORECASE) and (name := _known(label, names)):
                found[field] = name
    has_cut = any(re.search("neck|skirt", part, re.IGNORECASE) for part in parts)
    return Look(**found) if has_cut and found else None


def _known(label: str, names: Iterable[str]) -> str | None:
    letters = re.sub("[^a-z]", "", label.lower())
    spelled = {re.sub("[^a-z]", "", name.lower()): name for name in names}
    other = _OTHER_NAMES.get(letters)
    return spelled.get(letters, other if other in spelled.values() else None)


@lru_cache(maxsize=64)
def sketch(look: Look, height: int) -> pygame.Surface:
    """Return a figure in the dress, on a clear ground that is half as wide as it is high."""
    ground = COLOURS.get(look.colour) or (PRINTS[look.print].ground if look.print else CALICO)
    skirt = SKIRTS[look.skirt]
    pieces = [
        *(piece for piece in skirt if piece.material == "lining"),
        *FIGURE,
        *(piece for piece in skirt if piece.material != "lining"),
        *ARMS,
        *NECKLINES[look.neckline],
        *SLEEVES[look.sleeves],
        *BELT,
    ]
    if not look.print:
        return _render(_dress(pieces, ground, ground), height)
    tone = COLOURS.get(look.colour) or PRINTS[look.print].tone
    # SDL's SVG cannot clip. But a dress in white, less the same in black, is just where the
    # cloth shows and how brightly, and that can be multiplied by the print.
    image = _render(_dress(pieces, "#000000", tone), height)
    cloth = _render(_dress(pieces, "#ffffff", tone), height)
    cloth.blit(image, (0, 0), special_flags=pygame.BLEND_RGB_SUB)
    cloth.blit(_printed(look.print, ground, height), (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    image.blit(cloth, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    return image


@lru_cache(maxsize=16)
def _printed(name: str, ground: str, height: int) -> pygame.Surface:
    sheet = f'<rect x="-60" y="-30" width="120" height="220" fill="{ground}"/>'
    return _render(sheet + PRINTS[name].draw(), height)


def _dress(pieces: Iterable[Piece], cloth: str, tone: str) -> str:
    """Write the pieces as SVG. Seams, belt, lining and shoes are shades of `tone`."""
    colour = pygame.Color(tone)
    dark = colour.grayscale().r < 60
    edge, deep = (hex_of(colour.lerp("#17121c", share)) for share in (0.6, 0.35))
    seam = hex_of(colour.lerp("#ffffff", 0.25)) if dark else edge
    line = f'stroke="{edge}" stroke-width="0.5"'
    styles = {
        "skin": ['fill="#dcb699" stroke="#b78d70" stroke-width="0.35"'],
        "hair": ['fill="#4a3129"'],
        "shoe": [f'fill="{edge}"'],
        "cloth": [f'fill="{cloth}"', f'fill="url(#round)" {line}'],
        "lining": [f'fill="{deep}" {line}'],
        "belt": [f'fill="{seam if dark else deep}" {line}'],
        "trim": [f'fill="#fffdf7" {line}'],
        "fold": [f'fill="{"#ffffff" if dark else "#1c1020"}" fill-opacity="0.17"'],
        "seam": [f'fill="none" stroke="{seam}" stroke-width="0.4" stroke-opacity="0.7"'],
        "edge": [f'fill="none" stroke="{seam}" stroke-width="0.55"'],
    }
    paths = (
        f'<path d="{svg_path(outline)}" {style} stroke-linejoin="round" stroke-linecap="round"/>'
        for material, outline in pieces
        for style in styles[material]
    )
    return _ROUNDNESS + _SHADOW + "".join(paths)


_SHADOW = '<ellipse cx="0" cy="170.5" rx="24" ry="3" fill="#30241c" fill-opacity="0.1"/>'
_ROUNDNESS = (
    '<defs><linearGradient id="round" gradientUnits="userSpaceOnUse" x1="-42" x2="42" y1="0" '
    'y2="0"><stop offset="0" stop-color="#140c20" stop-opacity="0.14"/>'
    '<stop offset="0.3" stop-color="#140c20" stop-opacity="0"/>'
    '<stop offset="0.43" stop-color="#ffffff" stop-opacity="0.1"/>'
    '<stop offset="0.55" stop-color="#140c20" stop-opacity="0.02"/>'
    '<stop offset="1" stop-color="#140c20" stop-opacity="0.26"/></linearGradient></defs>'
)


def _render(shapes: str, height: int) -> pygame.Surface:
    scale = max(height, 2) / HEIGHT
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{round(WIDTH * scale)}" '
        f'height="{round(HEIGHT * scale)}"><g transform="scale({scale}) '
        f'translate({WIDTH / 2} {-TOP})">{shapes}</g></svg>'
    )
    return pygame.image.load(io.BytesIO(document.encode()), "sketch.svg")
