"""A picture that is described at once and painted only when it is sent."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.screens.pictures.canvas import Canvas


@dataclass(frozen=True, slots=True)
class Picture:
    alt: str
    paint: Callable[[], Canvas] = field(repr=False)
    slow: bool = False  # drawn afresh, not pasted from sprites

    def render(self) -> bytes:
        """The picture as a PNG: the same bytes every time, from any thread."""
        return self.paint().png()
