"""Habits of play, learnt by `python -m tests.training`. They explain moves and play rollouts.

A habit gives each choice a score. A choice that leads by `DOUBLING` is twice as likely.
"""

import math
from importlib.resources import files
from itertools import accumulate
from operator import mul
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.compiled import kernel
from engine.marty import features
from engine.marty.features import ROWS, WIDTH, Features, Four, Sight
from engine.marty.masks import loose_with
from engine.marty.terms import Terms

Habits: TypeAlias = NDArray[np.int64]  # by habit, row and feature

DOUBLING = 1024
NEVER = -12 * DOUBLING
POINT = 1280  # in Marty's own habits, the score of a choice that is better by one point

# Powers of two in eighths, standing in for `exp`, whose last bit differs between machines.
_STEP, _MOST_STEPS = DOUBLING // 8, 255
_EIGHTH = math.sqrt(math.sqrt(math.sqrt(2.0)))
_GROWTH = np.array(list(accumulate([_EIGHTH] * 2 * _MOST_STEPS, mul, initial=1.0)))
_GROWTH /= _GROWTH[_MOST_STEPS]

# The first habits are the styles that an opponent may have. Marty's own follow: his answer to each
# style of knocking, and then his play where only gin ends a round.
STYLES = (
    "classic",
    "easy",
    "simple",
    "sharp",
    "hunter",
    "builder",
    "defender",
    "ambusher",
    "casual",
    "master",
)
STYLE_COUNT = len(STYLES)
FOR_GIN = 2 * STYLE_COUNT


class Style(NamedTuple):
    """A player may draw and discard in one style, and knock in another."""

    cards: int
    knocks: int


def learnt(name: str) -> NDArray[np.int64]:
    return np.loadtxt(
        files("engine.marty").joinpath(name).read_text("utf-8").splitlines(), np.int64
    )


HABITS = learnt("habits.txt").reshape(-1, ROWS, WIDTH)


@kernel
def style_at(number: int) -> Style:
    return Style(number // STYLE_COUNT, number % STYLE_COUNT)


@kernel
def odds_of(score: int) -> float:
    steps = (score + _STEP // 2) // _STEP
    return float(_GROWTH[_MOST_STEPS + min(max(steps, -_MOST_STEPS), _MOST_STEPS)])


@kernel
def chance_of(score: int) -> float:
    """Of a choice whose one alternative scores 0."""
    return 1 / (1 + odds_of(-score))


@kernel
def _weigh_four(habits: Habits, habit: int, row: int, start: int, four: Four) -> int:
    total = 0
    for index in range(4):  # short enough for the compiler to unroll, as sixteen is not
        total += habits[habit, row, start + index] * four[index]
    return total


@kernel
def _weigh(habits: Habits, habit: int, row: int, found: Features) -> int:
    return (
        _weigh_four(habits, habit, row, 0, found[0])
        + _weigh_four(habits, habit, row, 4, found[1])
        + _weigh_four(habits, habit, row, 8, found[2])
        + _weigh_four(habits, habit, row, 12, found[3])
    )


@kernel
def throw_score(
    habits: Habits, habit: int, card: int, hand: int, loose: int, sight: Sight, limit: int
) -> int:
    found = features.of_throw(card, hand, loose, sight, limit)
    return _weigh(habits, habit, features.throw_row(loose, sight), found)


@kernel
def best_throw(
    habits: Habits, habit: int, choices: int, hand: int, loose: int, sight: Sight, limit: int
) -> int:
    best, highest = 0, 0
    while choices:
        card = choices & -choices
        choices ^= card
        score = throw_score(habits, habit, card, hand, loose, sight, limit)
        if not best or score > highest:
            best, highest = card, score
    return best


@kernel
def take_score(
    habits: Habits, habit: int, card: int, hand: int, loose: int, sight: Sight, terms: Terms
) -> int:
    after = loose_with(hand, loose, card)
    if features.is_useless(card, loose, after) or (terms.melds_only and after & card != 0):
        return NEVER
    found = features.of_take(card, hand, loose, after, sight, terms.limit)
    return _weigh(habits, habit, features.take_row(card, loose, after), found)


@kernel
def knock_score(
    habits: Habits, habit: int, hand: int, loose: int, sight: Sight, terms: Terms
) -> int:
    found = features.of_knock(hand, loose, sight, terms)
    return _weigh(habits, habit, features.knock_row(loose, sight), found)
