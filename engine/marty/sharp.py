"""`sharp` Marty: he counts live outs, with no search."""

from random import Random

from engine.board import Phase
from engine.cards import Card
from engine.melds import melds_holding
from engine.moves import DRAW, PASS, TAKE, Action, Move
from engine.solver import lowest_after_discard, lowest_deadwood
from engine.view import View


def choose(view: View, _generator: Random) -> Move:
    def outlook(card: Card) -> int:
        kept = view.hand.minus(card).mask
        return sum(lowest_after_discard(kept | 1 << drawn) for drawn in view.unseen)

    if view.board.phase is Phase.DISCARD:
        return view.best_ending() or Move(Action.DISCARD, min(view.discards(), key=outlook))
    top, hand = view.board.discards[-1], view.hand
    gains = lowest_after_discard(hand.plus(top).mask) < lowest_deadwood(hand.mask)
    if view.allows(TAKE) and gains and melds_holding(top, hand):
        return TAKE
    return PASS if view.board.phase is Phase.OFFER else DRAW
