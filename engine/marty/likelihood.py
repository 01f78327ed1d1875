"""How well a guess at the opponent's cards explains the moves that the table saw."""

import math
from itertools import accumulate
from operator import mul
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.compiled import kernel
from engine.marty.habits import Style, loose_with, urge_to_throw, wants
from engine.marty.masks import loose_cards, top_value, value
from engine.marty.trail import Turn, Turns, turn_at

Masks: TypeAlias = NDArray[np.int64]

# Powers of two in quarter steps, standing in for `exp`, whose last bit differs between machines.
_STEPS_PER_DOUBLING, _MOST_STEPS = 4, 127
_QUARTER = math.sqrt(math.sqrt(2.0))
_GROWTH = np.array(list(accumulate([_QUARTER] * 2 * _MOST_STEPS, mul, initial=1.0)))
_GROWTH /= _GROWTH[_MOST_STEPS]
_BREAKS_A_MELD = 0.03  # as a share of a player's slips; passing up gin is as rare
_FALSE_KNOCK = 0.01


class Evidence(NamedTuple):
    turns: Turns
    limit: int
    melds_only: bool


@kernel
def likelihood(hand: int, drawn: Masks, evidence: Evidence, style: Style, floor: float) -> float:
    """The chance of the seen moves, given the hand now and each turn's card from the stock.

    The latest turns say most, so it works backwards, and gives up with 0 once below `floor`.
    """
    chance, loose = 1.0, loose_cards(hand, False)
    for index in range(len(drawn) - 1, -1, -1):
        turn = turn_at(evidence.turns, index)
        if turn.thrown:
            loose, came = loose_with(hand, loose, turn.thrown), turn.taken | drawn[index]
            chance *= _chance_of_throw(hand | turn.thrown, loose, turn, evidence.limit, style)
            if chance <= floor:
                return 0.0
            hand = (hand | turn.thrown) ^ came
            loose = loose ^ came if loose & came else loose_cards(hand, False)
        if turn.offered:
            wanted = wants(hand, loose, turn.offered, style, evidence.limit, evidence.melds_only)
            chance *= 1 - style.slips if wanted == (turn.taken != 0) else style.slips
    return chance if chance > floor else 0.0


@kernel
def _chance_of_throw(hand: int, loose: int, turn: Turn, limit: int, style: Style) -> float:
    if turn.knocked > 0:
        return _chance_of_knock(value(loose_cards(hand ^ turn.thrown, False)), limit, style)
    left = value(loose) - top_value(loose)
    chance = _chance_of_card(turn.thrown, loose, turn.taken, ~(turn.gone | hand), style)
    if left > limit or turn.knocked < 0:
        return chance
    return chance * (1 - style.knocks if left else style.slips * _BREAKS_A_MELD)


@kernel
def _chance_of_knock(left: int, limit: int, style: Style) -> float:
    if left <= limit:
        return style.knocks if left else 1.0
    # Impossible, but a steep slope leads the chain back to what is possible, as zero would not.
    return _FALSE_KNOCK / _power_of_two(0.75 * (left - limit))


@kernel
def _chance_of_card(thrown: int, loose: int, taken: int, live: int, style: Style) -> float:
    """Mostly a soft choice by urge. A slip is half as likely for each card that looked better."""
    if not thrown & loose:
        return style.slips * _BREAKS_A_MELD
    urge = urge_to_throw(thrown, loose, live, style)
    rivals, odds, slip = loose & ~(thrown | taken), 1.0, 0.5
    while rivals:
        card = rivals & -rivals
        rivals ^= card
        lead = urge_to_throw(card, loose, live, style) - urge
        odds += _power_of_two(lead * style.focus)
        slip *= 0.5 if lead > 0 else 1.0
    return (1 - style.slips) / odds + style.slips * slip


@kernel
def _power_of_two(exponent: float) -> float:
    steps = int(exponent * _STEPS_PER_DOUBLING)
    return float(_GROWTH[_MOST_STEPS + min(max(steps, -_MOST_STEPS), _MOST_STEPS)])
