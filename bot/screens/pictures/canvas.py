"""Sprites, and the palette image that they are pasted into."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numba
import numpy as np
from numpy.typing import NDArray

from bot.screens.pictures.palette import OPAQUE, Ink, Pixels, blends

WIDTH = 640
CENTRE = WIDTH // 2
_STRIDE = WIDTH + 1  # rows are kept as a PNG wants them, each after a filter byte of 0
_CLEAR = 255  # no colour of the palette


@dataclass(frozen=True, slots=True, eq=False)
class Sprite:
    """The solid pixels to copy, and the few along its edge that mix with the ground."""

    pixels: Pixels  # `_CLEAR` wherever it is not solid
    edge: NDArray[np.uint32]  # for each, its offset in a flattened canvas, and its coverage
    blends: Pixels  # of the edge's ink

    @classmethod
    def of(cls, shape: Pixels, ink: Ink) -> Sprite:
        """A shape, given as coverage from 0 to `OPAQUE`, in one ink."""
        rows, columns = np.nonzero((shape > 0) & (shape < OPAQUE))
        edge = np.column_stack([rows * _STRIDE + columns, shape[rows, columns]]).astype(np.uint32)
        return cls(np.where(shape == OPAQUE, ink, _CLEAR).astype(np.uint8), edge, blends(ink))

    @property
    def width(self) -> int:
        return int(self.pixels.shape[1])

    @property
    def height(self) -> int:
        return int(self.pixels.shape[0])

    def printed(self, shape: Pixels, ink: Ink, x: int, y: int) -> Sprite:
        """This sprite with a shape printed on its solid part, centred on `x` and `y`."""
        height, width = shape.shape
        left, top = x - width // 2, y - height // 2
        pixels = self.pixels.copy()
        area = pixels[top : top + height, left : left + width]
        np.copyto(area, blends(ink)[shape.astype(np.intp) * 256 + area], where=area != _CLEAR)
        return replace(self, pixels=pixels)

    def cut(self, width: int) -> Sprite:
        """Only the left of this sprite."""
        edge = self.edge[self.edge[:, 0] % _STRIDE < width]
        return Sprite(np.ascontiguousarray(self.pixels[:, :width]), edge, self.blends)


class Canvas:
    """A picture being painted. All have one width, so a sprite's offsets suit any of them."""

    def __init__(self, rows: bytearray, origin: int = 0) -> None:
        self.rows = rows
        self._origin = origin  # where its first row lies in the whole picture
        self._flat = np.frombuffer(rows, np.uint8)
        self.pixels = self._flat.reshape(-1, _STRIDE)[:, 1:]

    @classmethod
    def blank(cls, height: int, ink: Ink) -> Canvas:
        return cls(bytearray([0, *[ink] * WIDTH]) * height)

    def band(self, top: int, bottom: int) -> Canvas:
        """A copy of these rows, onto which sprites are pasted at their places in the whole."""
        start = (top - self._origin) * _STRIDE
        return Canvas(self.rows[start : start + (bottom - top) * _STRIDE], top)

    def snapshot(self, left: int, top: int, width: int, height: int) -> Sprite:
        """What has been painted there, ground and all, to be pasted at the same place."""
        top -= self._origin
        pixels = self.pixels[top : top + height, left : left + width].copy()
        return replace(Sprite.of(np.full_like(pixels, OPAQUE), Ink.FELT), pixels=pixels)

    def paste(self, sprite: Sprite, left: int, top: int) -> None:
        height, width = sprite.pixels.shape
        top -= self._origin
        if not (0 <= left <= WIDTH - width and 0 <= top <= len(self.pixels) - height):
            raise ValueError(f"a {width} by {height} sprite at {left}, {top} leaves the canvas")
        _paste(self._flat[top * _STRIDE + 1 + left :], sprite.pixels, sprite.edge, sprite.blends)

    def centre(self, sprite: Sprite, x: int, y: int) -> None:
        self.paste(sprite, x - sprite.width // 2, y - sprite.height // 2)

    def fill(self, ink: Ink, left: int, top: int, width: int, height: int) -> None:
        self.pixels[top : top + height, left : left + width] = ink


@numba.njit(cache=True)  # type: ignore[untyped-decorator]
def _paste(onwards: Pixels, sprite: Pixels, edge: NDArray[np.uint32], blends: Pixels) -> None:
    """`onwards` is the canvas from the sprite's corner. This is too brief to give up the GIL."""
    height, width = sprite.shape
    source = sprite.reshape(-1)
    for row in range(height):
        # Unsigned indexes spare numba a check for negative ones, so the copy can be vectorised.
        start, target = np.uint64(row * width), np.uint64(row * _STRIDE)
        for column in range(np.uint64(width)):
            pixel, ground = source[start + column], onwards[target + column]
            onwards[target + column] = ground if pixel == _CLEAR else pixel
    for index in range(len(edge)):
        offset, coverage = edge[index, 0], edge[index, 1]
        onwards[offset] = blends[coverage * 256 + onwards[offset]]
