"""How the opponent's hand looks from across the table."""

from typing import NamedTuple

from engine.board import Phase
from engine.cards import CardSet
from engine.moves import Action
from engine.rules import HAND_SIZE
from engine.view import View


class Opponent(NamedTuple):
    hidden: int  # cards that show their backs
    loose: CardSet  # known, and in no face-up meld
    melds: tuple[CardSet, ...]


def opponent_of(view: View) -> Opponent:
    if view.seat is None:
        raise ValueError("a spectator has no hand to picture")
    board, seat, known = view.board, 1 - view.seat, view.opponent_holds
    big_gin = board.phase is Phase.OVER and board.history[-1].action is Action.BIG_GIN
    holds_extra = board.turn == seat and (board.phase is Phase.DISCARD or big_gin)
    melds = tuple(board.shown_melds(seat))
    loose = known - CardSet.of(card for meld in melds for card in meld)
    return Opponent(HAND_SIZE + holds_extra - len(known), loose, melds)
