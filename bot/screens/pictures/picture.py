"""A picture that is described at once and painted only when it is sent."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from bot.screens.pictures import png
from bot.screens.pictures.canvas import WIDTH, Canvas
from bot.screens.pictures.palette import colours

_BANDS_KEPT = 3000  # about 4 kB each


class Part(NamedTuple):
    """A band across a picture, as the call that paints it."""

    painter: Callable[..., Canvas]
    arguments: tuple[Any, ...]
    recurs: bool = False  # it often outlasts a move, so is worth keeping; `arguments` must hash

    def paint(self) -> Canvas:
        return self.painter(*self.arguments)

    def compress(self) -> png.Band:
        return png.compress(self.paint().rows)


_compress_once = lru_cache(_BANDS_KEPT)(Part.compress)


@dataclass(frozen=True, slots=True)
class Picture:
    alt: str
    parts: tuple[Part, ...] = field(repr=False)  # from the top
    slow: bool = False  # drawn afresh, not pasted from sprites

    def paint(self) -> Canvas:
        return Canvas(bytearray().join(part.paint().rows for part in self.parts))

    def render(self) -> bytes:
        """The picture as a PNG: the same bytes every time, from any thread."""
        bands = [_compress_once(part) if part.recurs else part.compress() for part in self.parts]
        return png.encode(bands, WIDTH, colours().tobytes())
