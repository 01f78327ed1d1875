"""`master` Marty."""

from random import Random

from engine.marty import sharp
from engine.moves import Move
from engine.view import View


def choose(view: View, generator: Random) -> Move:
    return sharp.choose(view, generator)
