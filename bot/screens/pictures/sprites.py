"""Small images that are drawn in full colour, reduced to the palette once, and then kept.

Palette images cannot be blended, so a sprite's soft edge is mixed beforehand with the colour that
it will lie on: its `ground`, a place in the palette.

Every paste hands Python's lock to another thread and waits to get it back. So whatever recurs is
kept as one sprite, however simple its parts.
"""

from functools import lru_cache
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from PIL import Image

from bot.screens.pictures.lettering import text_shape
from bot.screens.pictures.palette import Ink, colour, quantised
from bot.screens.pictures.shapes import rounded, triangle

_LABEL_BYTES = 20_000_000  # enough for the names of the players in a thousand matches
_PANEL_BYTES = 8_000_000


class Sprite(NamedTuple):
    image: Image.Image
    mask: Image.Image | None  # one bit deep; a plain rectangle has none


def tinted(shape: Image.Image, ink: Ink, ground: int) -> Sprite:
    image = Image.new("RGB", shape.size, colour(ground))
    image.paste(colour(ink), mask=shape)
    return Sprite(quantised(image), shape.point([0] + [255] * 255, "1"))


def _bytes_held(sprite: Sprite) -> int:
    # Pillow keeps a byte for each pixel of the mask too, and about 4 kB beside the pixels.
    return 2 * sprite.image.width * sprite.image.height + 4000


@cached(LRUCache(_LABEL_BYTES, _bytes_held), lock=Lock())
def label(words: str, size: int, ink: Ink, ground: int) -> Sprite:
    return tinted(text_shape(words, size), ink, ground)


@cached(LRUCache(_PANEL_BYTES, _bytes_held), lock=Lock())
def panel(width: int, height: int, radius: int, ink: Ink, ground: int) -> Sprite:
    return tinted(rounded(width, height, radius), ink, ground)


@lru_cache(maxsize=16)
def pointer(width: int, up: bool, ink: Ink, ground: int) -> Sprite:
    return tinted(triangle(width, up), ink, ground)
