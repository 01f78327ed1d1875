"""The exact deadwood solver, on 52-bit masks.

Runs never cross suits, so one table gives each suit's deadwood under runs alone. That leaves only
the choice of sets to search, and eleven cards hold three sets at most.
"""

import numpy as np
from numpy.typing import NDArray

from engine.compiled import direct, kernel

SUIT = (1 << 13) - 1
ACES = 1 | 1 << 13 | 1 << 26 | 1 << 39
IMPOSSIBLE = 999


def _suit_tables() -> tuple[NDArray[np.int16], NDArray[np.int16]]:
    """For every holding in one suit: its deadwood, and what its best discard adds to that."""
    holdings = np.arange(SUIT + 1)
    starts = holdings & holdings >> 1 & holdings >> 2
    loose = holdings & ~(starts | starts << 1 | starts << 2)
    deadwood = np.sum([(loose >> rank & 1) * min(rank + 1, 10) for rank in range(13)], axis=0)
    changes = [
        np.where(holdings >> rank & 1, deadwood[holdings ^ 1 << rank] - deadwood, IMPOSSIBLE)
        for rank in range(13)
    ]
    return deadwood.astype(np.int16), np.min(changes, axis=0).astype(np.int16)


RUN_DEADWOOD, DISCARD_CHANGE = _suit_tables()


@kernel
def suits_of(hand: int) -> tuple[int, int, int, int]:
    return hand & SUIT, hand >> 13 & SUIT, hand >> 26 & SUIT, hand >> 39 & SUIT


@kernel
def _runs_only(hand: int, discarding: bool) -> int:
    total, change = 0, IMPOSSIBLE
    for holding in suits_of(hand):
        total += RUN_DEADWOOD[holding]
        if discarding:
            change = min(change, DISCARD_CHANGE[holding])
    return total + change if discarding else total


@kernel
def _solve(hand: int, discarding: bool) -> int:
    spades, hearts, diamonds, clubs = suits_of(hand)
    set_ranks = spades & hearts & (diamonds | clubs) | diamonds & clubs & (spades | hearts)
    best = _runs_only(hand, discarding)
    choice = 1
    while set_ranks:
        # Each digit of `choice` settles one rank: no set, all its cards, or four less one suit.
        digits, ranks, rest = choice, set_ranks, hand
        while ranks:
            rank = ranks & -ranks
            ranks ^= rank
            column = rank * ACES
            options = 6 if hand & column == column else 2
            digits, option = divmod(digits, options)
            if option:
                rest &= ~column
            if option >= 2:
                rest |= rank << 13 * (option - 2)
        if digits:
            break
        best = min(best, _runs_only(rest, discarding))
        choice += 1
    return best


@kernel
def lowest_deadwood(hand: int) -> int:
    return _solve(hand, False)


@direct
def direct_solver(hand: int) -> int:
    """`lowest_deadwood` at half the cost of a call from Python."""
    return _solve(hand, False)


@kernel
def lowest_after_discard(hand: int) -> int:
    """The lowest deadwood that any one discard leaves."""
    return _solve(hand, True)
