"""A decision as a table, with one line of features for each choice."""

import numpy as np

from engine.compiled import kernel
from engine.marty import features, rollout
from engine.marty.features import KNOCK_ROWS, ROWS, TAKE_ROWS, WIDTH
from engine.marty.masks import highest, loose_with, value

MOST_CHOICES = 11
NO_DECISION = -1, 0
# Rows that are alike lend each other evidence: all throws, each use of a take, and all knocks.
KINDS = np.array([0 if r < TAKE_ROWS else 1 + r % 3 if r < KNOCK_ROWS else 4 for r in range(ROWS)])


def new_table():
    """For each choice its features, and its action and card."""
    return np.zeros((MOST_CHOICES, WIDTH)), np.zeros((MOST_CHOICES, 2), np.int64)


@kernel
def _write(table, line, found, action, card):
    for group in range(4):
        for index in range(4):
            table[0][line, 4 * group + index] = found[group][index]
    table[1][line, 0], table[1][line, 1] = action, card


@kernel
def _write_refusal(table, action):
    nothing = 0, 0, 0, 0
    _write(table, 1, (nothing, nothing, nothing, nothing), action, 0)


@kernel
def takes(spot, setting, table):
    """Like the other two, this fills the table and gives the row and the number of choices."""
    (hand, loose, _), sight, terms = spot.mover, rollout.sight_of(spot, setting), setting.terms
    after = loose_with(hand, loose, spot.top)
    if features.is_useless(spot.top, loose, after) or (terms.melds_only and after & spot.top != 0):
        return NO_DECISION
    _write(
        table,
        0,
        features.of_take(spot.top, hand, loose, after, sight, terms.limit),
        rollout.TAKE,
        0,
    )
    _write_refusal(table, rollout.DRAW)
    return features.take_row(spot.top, loose, after), 2


@kernel
def knocks(spot, setting, table):
    (hand, loose, _), sight = spot.mover, rollout.sight_of(spot, setting)
    card = highest(loose & ~spot.top)
    if loose == card or not card or value(loose ^ card) > setting.terms.limit:
        return NO_DECISION
    _write(
        table,
        0,
        features.of_knock(hand ^ card, loose ^ card, sight, setting.terms),
        rollout.KNOCK,
        card,
    )
    _write_refusal(table, rollout.DISCARD)
    return features.knock_row(loose ^ card, sight), 2


@kernel
def throws(spot, setting, table):
    (hand, loose, _), sight = spot.mover, rollout.sight_of(spot, setting)
    cards, count = loose & ~spot.top, 0
    while cards:
        card = cards & -cards
        found = features.of_throw(card, hand, loose, sight, setting.terms.limit)
        _write(table, count, found, rollout.DISCARD, card)
        cards, count = cards ^ card, count + 1
    return features.throw_row(loose, sight), count
