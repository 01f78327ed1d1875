"""What a round's face-up moves say about a player's style, before any hand is shown."""

import numpy as np

from engine.marty.habits import STYLE_COUNT, learnt, odds_of
from engine.marty.inference import Weights
from engine.marty.masks import ranks_of
from engine.marty.signs import PERIODS, Clues
from engine.solver import ACES

COUNTS = 16
MANNERS = learnt("manners.txt").reshape(PERIODS, STYLE_COUNT, COUNTS)
# Ace to three, four to six, seven to nine, ten and jack, queen and king.
_BANDS = [
    ((1 << end) - (1 << start)) * ACES for start, end in ((0, 3), (3, 6), (6, 9), (9, 11), (11, 13))
]


def counts_of(clues: Clues) -> list[int]:
    heights, company, _, _, moves = clues.groups.tolist()
    over_lately, risky, safe = heights[5], company[6], company[7]
    last, lately, thrown, _, _, passed, *_ = moves
    low, high = _BANDS[0] | _BANDS[1], _BANDS[3] | _BANDS[4]
    groups = (
        *(thrown & band for band in _BANDS),
        *(lately & high, last & over_lately, thrown & safe, thrown & risky, ranks_of(thrown)),
        *(clues.known & low, clues.known & high, clues.known, passed & _BANDS[0], passed & low),
    )
    return [1, *(group.bit_count() for group in groups)]


def style_hints(clues: Clues, period: int) -> Weights:
    """For each style of discarding, how well it fits the round so far. The best has 1."""
    scores = MANNERS[period] @ np.array(counts_of(clues))
    return np.array([odds_of(score) for score in (scores - scores.max()).tolist()])
