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


@dataclass(frozen=True, slots=True, eq=False)
class Sprite:
    """A block of pixels to copy, and the few of them through which the ground shows."""

    pixels: Pixels
    ink: Ink  # of the outline
    soft_offsets: NDArray[np.intp]  # from the sprite's corner, in a flattened canvas
    soft_blends: NDArray[np.intp]  # where each one's row of `blends(ink)` starts

    @classmethod
    def of(cls, shape: Pixels, ink: Ink) -> Sprite:
        """A shape, given as coverage from 0 to `OPAQUE`, in one ink."""
        rows, columns = np.divmod(np.flatnonzero(shape < OPAQUE), shape.shape[1])
        coverage = shape[rows, columns].astype(np.intp)
        return cls(
            np.full(shape.shape, ink, np.uint8), ink, rows * _STRIDE + columns, coverage * 256
        )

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
        area[:] = blends(ink)[shape.astype(np.intp) * 256 + area]
        return replace(self, pixels=pixels)

    def cut(self, width: int) -> Sprite:
        """Only the left of this sprite."""
        kept = self.soft_offsets % _STRIDE < width
        pixels = np.ascontiguousarray(self.pixels[:, :width])
        return Sprite(pixels, self.ink, self.soft_offsets[kept], self.soft_blends[kept])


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

    def copy(self) -> Canvas:
        return Canvas(self.rows.copy(), self._origin)

    def band(self, top: int, bottom: int) -> Canvas:
        """A copy of these rows, onto which sprites are pasted at their places in the whole."""
        return Canvas(self.rows[top * _STRIDE : bottom * _STRIDE], top)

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
        soft = sprite.soft_offsets, sprite.soft_blends, blends(sprite.ink)
        _paste(self._flat[top * _STRIDE + 1 + left :], sprite.pixels, *soft)

    def centre(self, sprite: Sprite, x: int, y: int) -> None:
        self.paste(sprite, x - sprite.width // 2, y - sprite.height // 2)

    def fill(self, ink: Ink, left: int, top: int, width: int, height: int) -> None:
        self.pixels[top : top + height, left : left + width] = ink


@numba.njit(cache=True)  # type: ignore[untyped-decorator]
def _paste(
    onwards: Pixels,
    sprite: Pixels,
    soft_offsets: NDArray[np.intp],
    soft_blends: NDArray[np.intp],
    blend_table: Pixels,
) -> None:
    """`onwards` is the canvas from the sprite's corner. This is too brief to give up the GIL."""
    # Unsigned indexes spare numba a check for negative ones, so the copy can be vectorised.
    soft = np.empty(len(soft_offsets), np.uint8)
    for index, offset in enumerate(soft_offsets):
        soft[index] = blend_table[soft_blends[index] + onwards[offset]]
    height, width = sprite.shape
    source = sprite.reshape(-1)
    for row in range(height):
        start, target = np.uint64(row * width), np.uint64(row * _STRIDE)
        for column in range(np.uint64(width)):
            onwards[target + column] = source[start + column]
    for index, offset in enumerate(soft_offsets):
        onwards[offset] = soft[index]
