"""What the table has seen of a round, in the form that kernels read."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.board import Board, Event
from engine.compiled import kernel
from engine.marty.features import Sight, Tells
from engine.marty.masks import ALL
from engine.moves import THROWS, Action

Turns: TypeAlias = NDArray[np.int64]  # one row for each `Turn` and its `Sight`, oldest first

REMEMBERED = 16  # turns; this bounds the work, and keeps a product of chances above zero
_COLUMNS = 13


class Turn(NamedTuple):
    """Masks, empty where a turn has no such card. A pass has only an offer."""

    offered: int = 0  # the top discard, if it could have been taken
    taken: int = 0
    drawable: int = 0  # after a draw from the stock, the cards that it might have been
    thrown: int = 0
    knocked: int = 0  # 1 for a knock, -1 on the last turn after one


class Trail(NamedTuple):
    turns: Turns  # one seat's, since the deal or the last reshuffle
    source: int  # the cards that the stock came from
    tells: list[Tells]  # by seat, as they are now


@kernel
def turn_at(turns: Turns, index: int) -> Turn:
    return Turn(turns[index, 0], turns[index, 1], turns[index, 2], turns[index, 3], turns[index, 4])


@kernel
def sight_at(turns: Turns, index: int) -> Sight:
    rival = Tells(
        turns[index, 5], turns[index, 6], turns[index, 7], turns[index, 8], turns[index, 9]
    )
    return Sight(turns[index, 10], rival, turns[index, 11], turns[index, 12])


def read_trail(board: Board, points: tuple[int, int], seat: int) -> Trail:
    """`points` is the score as the round began."""
    tells = [Tells(0, 0, 10, 10, (board.rules.target - won) // board.multiplier) for won in points]
    turns: list[list[int]] = []
    source, knocked, passes, discards = ALL, 0, 0, 0
    top = gone = 1 << board.upcard
    for event in board.history:
        action, card = event.action, 1 << event.card if event.card else 0
        if event.seat == seat and action in THROWS:
            turns[-1][3:5] = card, knocked or int(action is Action.KNOCK)
        elif event.seat == seat and action is not Action.BIG_GIN:
            drawable = source & ~tells[seat].known & ~gone if action is Action.DRAW else 0
            taken = card if action is Action.TAKE else 0
            turn = Turn(top if passes < 2 else 0, taken, drawable, 0, knocked)
            turns.append([*turn, *tells[1 - seat], gone, tells[seat].need, discards])
        passes = passes + 1 if action is Action.PASS else 0
        tells[event.seat] = _after(tells[event.seat], event)
        if action in THROWS:
            top, gone, discards = card, gone | card, discards + 1
            knocked = -(action is Action.KNOCK)
        elif action is Action.TAKE:
            gone &= ~card
        if event.reshuffled:
            turns, source, gone = [], event.reshuffled.mask, gone & ~event.reshuffled.mask
    return Trail(np.array(turns[-REMEMBERED:], np.int64).reshape(-1, _COLUMNS), source, tells)


def _after(tells: Tells, event: Event) -> Tells:
    if event.card is None or event.action is Action.PASS:
        return tells
    card = 1 << event.card
    if event.action is Action.TAKE:
        return Tells(tells.known | card, *tells[1:])
    known = tells.known & ~card | (event.shown.mask if event.shown else 0)
    return Tells(known, tells.thrown | card, event.card.value, tells.last, tells.need)
