"""Text, set from ready glyphs of the font that Pillow bundles."""

from enum import IntEnum
from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from bot.screens.pictures.canvas import Sprite
from bot.screens.pictures.palette import Ink, Pixels
from bot.screens.pictures.shapes import coverage

_MASTER_SIZE = 120
_MASTER_STROKE = 3  # the font has no bold
_MASTER_CAPITALS = 90  # their height, stroke included
_MASTER_MARGIN = 27  # room for tails below the capitals; as much above keeps them centred


class Type(IntEnum):
    """The height of a capital. `LABEL` is the least that reads at 300 pixels wide."""

    LABEL = 16
    HEADING = 23
    FIGURE = 36


@cache
def _font() -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(_MASTER_SIZE)


@lru_cache(maxsize=256)
def _master(character: str) -> Image.Image:
    if character == "×":  # not in the font
        plus = _master("+")
        left, top, right, bottom = plus.getbbox() or (0, 0, 0, 0)
        return plus.rotate(45, center=((left + right) / 2, (top + bottom) / 2))
    width = round(_font().getlength(character)) + 2 * _MASTER_STROKE
    image = Image.new("L", (width, _MASTER_CAPITALS + 2 * _MASTER_MARGIN))
    origin = (_MASTER_STROKE, _MASTER_MARGIN + _MASTER_CAPITALS - _MASTER_STROKE)
    ImageDraw.Draw(image).text(origin, character, 255, _font(), "ls", stroke_width=_MASTER_STROKE)
    return image


def _reduced(image: Image.Image, size: int, widest: int | None = None) -> Pixels:
    width, height = (max(1, round(side * size / _MASTER_CAPITALS)) for side in image.size)
    return coverage(image.resize((min(width, widest or width), height), Image.Resampling.HAMMING))


@lru_cache(maxsize=512)
def _glyph(character: str, size: int) -> Pixels:
    return _reduced(_master(character), size)


@lru_cache(maxsize=1024)
def text(words: str, size: Type, ink: Ink) -> Sprite:
    return Sprite.of(np.hstack([_glyph(character, size) for character in words or " "]), ink)


@cache
def index(rank: str, size: int, widest: int) -> Pixels:
    """A card's rank, set tight and narrowed if need be to stay clear of the next card."""
    trim = _MASTER_MARGIN // 2  # only the queen has a tail, and it is short
    columns = [np.asarray(_master(character))[trim:-trim] for character in rank]
    inked = [column[:, column.any(axis=0)] for column in columns]
    spaced = np.hstack([np.pad(glyph, ((0, 0), (3, 3))) for glyph in inked])
    return _reduced(Image.fromarray(spaced), size, widest)
