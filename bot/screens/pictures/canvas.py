"""Sprites, and the palette image that they are pasted into."""

from __future__ import annotations

from dataclasses import dataclass, replace
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bot.screens.pictures.palette import OPAQUE, Ink, Pixels, blends, colours

WIDTH = 640
CENTRE = WIDTH // 2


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
        return cls(np.full(shape.shape, ink, np.uint8), ink, rows * WIDTH + columns, coverage * 256)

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


class Canvas:
    """A picture being painted. All have one width, so a sprite's offsets suit any of them."""

    def __init__(self, pixels: Pixels) -> None:
        self.pixels = pixels
        self._flat = pixels.reshape(-1)

    @classmethod
    def blank(cls, height: int, ink: Ink) -> Canvas:
        return cls(np.full((height, WIDTH), ink, np.uint8))

    def copy(self) -> Canvas:
        return Canvas(self.pixels.copy())

    def paste(self, sprite: Sprite, left: int, top: int) -> None:
        height, width = sprite.pixels.shape
        if not (0 <= left <= WIDTH - width and 0 <= top <= len(self.pixels) - height):
            raise ValueError(f"a {width} by {height} sprite at {left}, {top} leaves the canvas")
        onwards = self._flat[top * WIDTH + left :]
        soft = blends(sprite.ink)[sprite.soft_blends + onwards[sprite.soft_offsets]]
        self.pixels[top : top + height, left : left + width] = sprite.pixels
        onwards[sprite.soft_offsets] = soft

    def centre(self, sprite: Sprite, x: int, y: int) -> None:
        self.paste(sprite, x - sprite.width // 2, y - sprite.height // 2)

    def fill(self, ink: Ink, left: int, top: int, width: int, height: int) -> None:
        self.pixels[top : top + height, left : left + width] = ink

    def png(self) -> bytes:
        size = (WIDTH, len(self.pixels))
        image = Image.frombuffer("P", size, self.pixels, "raw", "P", 0, 1)
        image.putpalette(colours().tobytes())
        file = BytesIO()
        # Level 2 is as quick as level 1 and smaller; run-length coding is slower and much larger.
        image.save(file, "PNG", compress_level=2)
        return file.getvalue()
