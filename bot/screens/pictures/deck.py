"""The faces and backs of the cards."""

from functools import cache
from itertools import product
from typing import NamedTuple

from PIL import Image

from bot.screens.pictures.emblems import emblem, pip
from bot.screens.pictures.lettering import rank_shape
from bot.screens.pictures.palette import Ink, colour, quantised
from bot.screens.pictures.shapes import Sketch, rounded
from bot.screens.pictures.sprites import Sprite
from engine.cards import DECK, Card


class Size(NamedTuple):
    width: int
    height: int
    radius: int
    strip: int  # the least of a card that must show for its index to be read
    rank: int
    pip: int
    emblem: int  # 0 where there is no room for one


LARGE = Size(width=72, height=100, radius=8, strip=40, rank=31, pip=28, emblem=28)
SMALL = Size(width=44, height=64, radius=6, strip=32, rank=23, pip=22, emblem=0)

_TWO_COLOURS = (Ink.BLACK, Ink.RED, Ink.RED, Ink.BLACK)
_FOUR_COLOURS = (Ink.BLACK, Ink.RED, Ink.BLUE, Ink.GREEN)
_LATTICE = 12
_LOZENGE = (0.5, 0.1), (0.85, 0.5), (0.5, 0.9), (0.15, 0.5)


def suit_ink(card: Card, four_colour: bool) -> Ink:
    return (_FOUR_COLOURS if four_colour else _TWO_COLOURS)[card.suit]


def warm_up() -> None:
    """Draw every card now, so that no interaction waits for one."""
    for size in (LARGE, SMALL):
        back(size)
        for card, four_colour, covered in product(DECK, (False, True), (False, True)):
            face(card, size, suit_ink(card, four_colour), covered)


@cache
def blank(size: Size) -> Sprite:
    return _cut_out(_paper(size), size)


@cache
def face(card: Card, size: Size, ink: Ink, covered: bool) -> Sprite:
    """A card. One that will be `covered` has no emblem, which would peep out as a sliver."""
    image = _paper(size).copy()
    x = size.strip // 2 if covered or size.emblem else size.width // 2
    margin = size.rank // 4
    rank = rank_shape(card.label[:-1], size.rank, widest=size.strip * 4 // 5)
    _print(image, rank, ink, x, margin + size.rank // 2)
    pip_top = margin + size.rank * 4 // 3 + 1  # below the queen's tail
    _print(image, pip(card.suit, size.pip), ink, x, pip_top + size.pip // 2)
    if size.emblem and not covered:
        inset = size.emblem // 2 + 5
        shape = emblem(card.rank, card.suit, size.emblem)
        _print(image, shape, ink, size.width - inset, size.height - inset)
    return _cut_out(image, size)


@cache
def back(size: Size) -> Sprite:
    image, margin = _paper(size).copy(), size.radius // 2
    _inset(image, size, margin, Ink.BACK)
    columns, rows = ((side - 2 * margin - 2) // _LATTICE for side in image.size)
    lattice = Sketch(columns * _LATTICE, rows * _LATTICE, scale=_LATTICE)
    for x, y in product(range(columns), range(rows)):
        lattice.polygon((x + across, y + down) for across, down in _LOZENGE)
    _print(image, lattice.shape(), Ink.BACK_LIGHT, size.width // 2, size.height // 2)
    return _cut_out(image, size)


@cache
def backs(count: int, size: Size, step: int) -> Sprite:
    """A row of face-down cards."""
    one, extent = back(size), ((count - 1) * step + size.width, size.height)
    image, mask = Image.new("P", extent), Image.new("1", extent)
    for left in range(0, count * step, step):
        image.paste(one.image, (left, 0), one.mask)
        mask.paste(1, (left, 0), one.mask)
    return Sprite(image, mask)


@cache
def _paper(size: Size) -> Image.Image:
    image = Image.new("RGB", (size.width, size.height), colour(Ink.EDGE))
    _inset(image, size, 1, Ink.PAPER)
    return image


@cache
def _outline(size: Size) -> Image.Image:
    # A hard outline suits every ground, since the card's grey edge softens it.
    return rounded(size.width, size.height, size.radius).convert("1", dither=Image.Dither.NONE)


def _cut_out(image: Image.Image, size: Size) -> Sprite:
    return Sprite(quantised(image), _outline(size))


def _inset(image: Image.Image, size: Size, margin: int, ink: Ink) -> None:
    shape = rounded(size.width - 2 * margin, size.height - 2 * margin, size.radius - margin)
    image.paste(colour(ink), (margin, margin), shape)


def _print(image: Image.Image, shape: Image.Image, ink: Ink, x: int, y: int) -> None:
    image.paste(colour(ink), (x - shape.width // 2, y - shape.height // 2), shape)
