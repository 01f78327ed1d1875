"""Random numbers for kernels, in integer arithmetic that is the same on every machine."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.compiled import kernel
from engine.marty.masks import size

Dice: TypeAlias = NDArray[np.uint64]  # one word: the state of a SplitMix64 generator

SEED_BITS = 62  # leaves room to add an index within a signed word
_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIX = np.uint64(0x94D049BB133111EB)


def new_dice(seed: int) -> Dice:
    return np.array([seed], np.uint64)


@kernel
def _word(dice: Dice) -> int:
    """32 random bits."""
    dice[0] += _STEP
    mixed = (dice[0] ^ dice[0] >> np.uint64(30)) * _FIRST_MIX
    mixed = (mixed ^ mixed >> np.uint64(27)) * _SECOND_MIX
    return int(np.int64(mixed >> np.uint64(32)))


@kernel
def roll(dice: Dice, sides: int) -> int:
    return _word(dice) * sides >> 32


@kernel
def fraction(dice: Dice) -> float:
    return _word(dice) / (1 << 32)


@kernel
def pick(dice: Dice, cards: int) -> int:
    """One of the cards, or none if there are none."""
    for _ in range(roll(dice, size(cards))):
        cards &= cards - 1
    return cards & -cards


@kernel
def pick_several(dice: Dice, cards: int, count: int) -> int:
    picked = 0
    for _ in range(count):
        picked |= pick(dice, cards & ~picked)
    return picked
