"""Smooth shapes, as coverage: each is drawn large and reduced once."""

import math
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

import numpy as np
from PIL import Image, ImageDraw

from bot.screens.pictures.canvas import Sprite
from bot.screens.pictures.palette import OPAQUE, Ink, Pixels

Point = tuple[float, float]

OVERSAMPLING = 4
_STEPS = [round(level * OPAQUE / 255) for level in range(256)]


def coverage(image: Image.Image) -> Pixels:
    """A greyscale image in the steps that the palette can show."""
    return np.asarray(image.point(_STEPS))


class Sketch:
    """A shape being drawn, in units of `scale` pixels."""

    def __init__(self, width: int, height: int, scale: float = 1) -> None:
        self._image = Image.new("L", (width * OVERSAMPLING, height * OVERSAMPLING))
        self._draw = ImageDraw.Draw(self._image)
        self._scale = scale * OVERSAMPLING

    def polygon(self, points: Iterable[Point], erase: bool = False) -> None:
        self._draw.polygon(self._enlarged(points), fill=0 if erase else 255)

    def disc(self, x: float, y: float, radius: float, erase: bool = False) -> None:
        corners = self._enlarged([(x - radius, y - radius), (x + radius, y + radius)])
        self._draw.ellipse(corners, fill=0 if erase else 255)

    def line(self, points: Sequence[Point], width: float) -> None:
        self._draw.line(self._enlarged(points), fill=255, width=round(width * self._scale))
        for x, y in points:
            self.disc(x, y, width / 2)

    def shape(self) -> Pixels:
        return coverage(self._image.reduce(OVERSAMPLING))

    def _enlarged(self, points: Iterable[Point]) -> list[tuple[int, int]]:
        scale = self._scale
        return [(round(x * scale - 0.5), round(y * scale - 0.5)) for x, y in points]


def curve(*points: Point) -> list[Point]:
    """Points along cubic Bézier curves: a start, then two handles and an end for each."""
    weights = np.array(
        [
            [math.comb(3, k) * t**k * (1 - t) ** (3 - k) for k in range(4)]
            for t in np.linspace(0, 1, 16)
        ]
    )
    spans = (weights @ points[start : start + 4] for start in range(0, len(points) - 1, 3))
    return [(x, y) for span in spans for x, y in span.tolist()]


def mirrored(half: Sequence[Point]) -> list[Point]:
    """The whole outline of a symmetrical figure in the unit square."""
    return [*half, *((1 - x, y) for x, y in reversed(half))]


@cache
def _corner(radius: int) -> Pixels:
    sketch = Sketch(2 * radius, 2 * radius)
    sketch.disc(radius, radius, radius)
    return sketch.shape()[:radius, :radius]


def rounded(width: int, height: int, radius: int) -> Pixels:
    shape = np.full((height, width), OPAQUE, np.uint8)
    for flipped in (shape, shape[::-1], shape[:, ::-1], shape[::-1, ::-1]):
        flipped[:radius, :radius] = _corner(radius)
    return shape


@lru_cache(maxsize=512)
def panel(width: int, height: int, radius: int, ink: Ink) -> Sprite:
    return Sprite.of(rounded(width, height, radius), ink)


@cache
def pointer(width: int, ink: Ink, up: bool) -> Sprite:
    """A triangle, half as tall as it is wide."""
    sketch = Sketch(width, width // 2, scale=width)
    sketch.polygon([(0, 0), (1, 0), (0.5, 0.5)])
    return Sprite.of(sketch.shape()[:: -1 if up else 1], ink)
