"""The faces and backs of the cards."""

from functools import cache
from typing import NamedTuple

import numpy as np

from bot.screens.pictures.canvas import Sprite
from bot.screens.pictures.emblems import emblem, pip
from bot.screens.pictures.lettering import index
from bot.screens.pictures.palette import Ink
from bot.screens.pictures.shapes import Sketch, panel, rounded
from engine.cards import Card


class Size(NamedTuple):
    width: int
    height: int
    radius: int
    strip: int  # the least of a card that must show for its index to be read
    rank: int
    pip: int
    emblem: int  # 0 where there is no room for one


LARGE = Size(width=72, height=112, radius=8, strip=40, rank=31, pip=28, emblem=32)
SMALL = Size(width=44, height=64, radius=6, strip=32, rank=23, pip=22, emblem=0)

_TWO_COLOURS = (Ink.BLACK, Ink.RED, Ink.RED, Ink.BLACK)
_FOUR_COLOURS = (Ink.BLACK, Ink.RED, Ink.BLUE, Ink.GREEN)
_LATTICE = 12


def suit_ink(card: Card, four_colour: bool) -> Ink:
    return (_FOUR_COLOURS if four_colour else _TWO_COLOURS)[card.suit]


def _inset(card: Sprite, size: Size, margin: int, ink: Ink) -> Sprite:
    shape = rounded(size.width - 2 * margin, size.height - 2 * margin, max(2, size.radius - margin))
    return card.printed(shape, ink, size.width // 2, size.height // 2)


@cache
def blank(size: Size) -> Sprite:
    return _inset(panel(size.width, size.height, size.radius, Ink.EDGE), size, 1, Ink.PAPER)


@cache
def face(card: Card, size: Size, ink: Ink, covered: bool) -> Sprite:
    """A card. One that will be `covered` has no emblem, which would peep out as a sliver."""
    x = size.strip // 2 if covered or size.emblem else size.width // 2
    margin = size.rank // 4
    rank = index(card.label[:-1], size.rank, widest=size.strip * 4 // 5)
    sprite = blank(size).printed(rank, ink, x, margin + size.rank // 2 + 1)
    pip_y = 2 * margin + size.rank + size.pip // 2 + 1
    sprite = sprite.printed(pip(card.suit, size.pip), ink, x, pip_y)
    if covered or not size.emblem:
        return sprite
    inset = size.emblem // 2 + 5
    shape = emblem(card.rank, card.suit, size.emblem)
    return sprite.printed(shape, ink, size.width - inset, size.height - inset)


@cache
def back(size: Size) -> Sprite:
    margin = size.radius // 2
    tile = Sketch(_LATTICE, _LATTICE, scale=_LATTICE)
    tile.polygon([(0.5, 0.1), (0.85, 0.5), (0.5, 0.9), (0.15, 0.5)])
    repeats = [(side - 2 * margin - 2) // _LATTICE for side in (size.height, size.width)]
    sprite = _inset(blank(size), size, margin, Ink.BACK)
    lattice = np.tile(tile.shape(), repeats)
    return sprite.printed(lattice, Ink.BACK_LIGHT, size.width // 2, size.height // 2)
