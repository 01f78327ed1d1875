"""The empty table."""

from functools import cache

from bot.screens.pictures.canvas import WIDTH, Canvas
from bot.screens.pictures.palette import Ink
from bot.screens.pictures.shapes import panel

RIM = 4


@cache
def _table(height: int) -> Canvas:
    canvas = Canvas.blank(height, Ink.SHADE)
    canvas.paste(panel(WIDTH - 2 * RIM, height - 2 * RIM, 14, Ink.FELT), RIM, RIM)
    return canvas


def felt(height: int) -> Canvas:
    return _table(height).band(0, height)
