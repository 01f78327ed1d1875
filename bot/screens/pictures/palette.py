"""The one palette of every picture, and how its colours mix at a soft edge."""

from enum import IntEnum
from functools import cache

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]

OPAQUE = 4  # coverage runs from 0 to this; more steps look no smoother and compress worse


class Ink(IntEnum):
    """A flat colour, numbered by its place in the palette."""

    FELT = 0
    FELT_LIGHT = 1
    SHADE = 2
    RAIL = 3
    MIST = 4
    PAPER = 5
    EDGE = 6
    BLACK = 7
    RED = 8
    BLUE = 9
    GREEN = 10
    GOLD = 11
    MELD = 12
    DEADWOOD = 13
    BACK = 14
    BACK_LIGHT = 15
    SKY = 16


_COLOURS = {
    Ink.FELT: "0f4d3a",
    Ink.FELT_LIGHT: "155c46",
    Ink.SHADE: "093226",
    Ink.RAIL: "2a7a60",
    Ink.MIST: "b4dccb",
    Ink.PAPER: "fffdf7",
    Ink.EDGE: "8d9490",
    Ink.BLACK: "171a21",
    Ink.RED: "d3172f",
    Ink.BLUE: "1560d4",
    Ink.GREEN: "0b8038",
    Ink.GOLD: "ffc845",
    Ink.MELD: "52dc8b",
    Ink.DEADWOOD: "d93a40",
    Ink.BACK: "1f3a78",
    Ink.BACK_LIGHT: "4f74c4",
    Ink.SKY: "7cc8ff",
}

# The colours that meet along an edge get shades between them. Other pairs borrow the nearest.
_NEIGHBOURS = {
    Ink.PAPER: (
        *(Ink.BLACK, Ink.RED, Ink.BLUE, Ink.GREEN, Ink.GOLD, Ink.EDGE),
        *(Ink.BACK, Ink.DEADWOOD, Ink.FELT, Ink.SHADE),
    ),
    Ink.FELT: (Ink.MELD, Ink.DEADWOOD, Ink.GOLD, Ink.MIST, Ink.RAIL, Ink.SHADE),
    Ink.SHADE: (Ink.MELD, Ink.GOLD, Ink.SKY, Ink.MIST),
    Ink.BACK: (Ink.BACK_LIGHT, Ink.GOLD),
    Ink.EDGE: (Ink.MELD, Ink.DEADWOOD),
    Ink.GOLD: (Ink.BLACK, Ink.RED, Ink.BLUE, Ink.GREEN),
}


@cache
def colours() -> Pixels:
    """Red, green and blue for each place in the palette."""
    flat = [np.array(list(bytes.fromhex(_COLOURS[ink]))) for ink in Ink]
    shades = [
        (flat[ink] * step + flat[ground] * (OPAQUE - step)) // OPAQUE
        for ground, inks in _NEIGHBOURS.items()
        for ink in inks
        for step in range(1, OPAQUE)
    ]
    return np.array([*flat, *shades], np.uint8)


@cache
def blends(ink: Ink) -> Pixels:
    """What this ink makes of the colour under it, at index `coverage * 256 + colour`."""
    palette = colours().astype(np.int32)
    table = np.tile(np.arange(256, dtype=np.uint8), (OPAQUE + 1, 1))
    for step in range(1, OPAQUE):
        mixed = (palette[ink] * step + palette * (OPAQUE - step)) // OPAQUE
        # Squared distance, without the term that is the same for every candidate.
        distances = (palette**2).sum(axis=1) - 2 * mixed @ palette.T
        table[step, : len(palette)] = distances.argmin(axis=1)
    table[OPAQUE] = ink
    return table.ravel()
