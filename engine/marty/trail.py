"""What the table has seen of one seat's play in a round, in the form that kernels read."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.board import Board
from engine.compiled import kernel
from engine.marty.masks import ALL
from engine.moves import THROWS, Action

Turns: TypeAlias = NDArray[np.int64]  # one row for each `Turn`, oldest first

REMEMBERED = 16  # turns; this bounds the work, and keeps a product of chances above zero


class Turn(NamedTuple):
    """Masks, empty where a turn has no such card. A pass has only an offer."""

    offered: int = 0  # the top discard, if it could have been taken
    taken: int = 0
    drawable: int = 0  # after a draw from the stock, the cards that it might have been
    thrown: int = 0
    knocked: int = 0  # 1 for a knock, -1 where the rules forbade one
    gone: int = 0  # the cards that this seat could not hope to draw


@kernel
def turn_at(turns: Turns, index: int) -> Turn:
    return Turn(
        turns[index, 0],
        turns[index, 1],
        turns[index, 2],
        turns[index, 3],
        turns[index, 4],
        turns[index, 5],
    )


def read_trail(board: Board, seat: int) -> tuple[Turns, int]:
    """The seat's turns since the deal or the last reshuffle, and the cards that stock came from."""
    turns: list[Turn] = []
    source, known, knocked, passes = ALL, 0, False, 0
    top = gone = 1 << board.upcard
    for event in board.history:
        card, theirs = 1 << event.card if event.card else 0, event.seat == seat
        offered = top if passes < 2 else 0
        passes = passes + 1 if event.action is Action.PASS else 0
        if event.action in THROWS:
            if theirs:
                knock = -1 if knocked else int(event.action is Action.KNOCK)
                turns[-1] = turns[-1]._replace(thrown=card, knocked=knock)
                known = known & ~card | (event.shown.mask if event.shown else 0)
            top, gone, knocked = card, gone | card, event.action is Action.KNOCK
        elif theirs and event.action is Action.TAKE:
            turns.append(Turn(offered, taken=card, gone=gone))
            known |= card
        elif theirs and event.action is not Action.BIG_GIN:
            drawable = source & ~known & ~gone if event.action is Action.DRAW else 0
            turns.append(Turn(offered, drawable=drawable, gone=gone))
        if event.reshuffled:
            turns, source, gone = [], event.reshuffled.mask, gone & ~event.reshuffled.mask
    return np.array(turns[-REMEMBERED:], np.int64).reshape(-1, len(Turn._fields)), source
