"""`classic` Marty: always the least deadwood, and a knock as soon as he can."""

from random import Random

from engine.board import Phase
from engine.melds import deadwood, melds_holding
from engine.moves import DRAW, PASS, TAKE, Action, Move
from engine.view import View


def choose(view: View, _generator: Random) -> Move:
    if view.board.phase is Phase.DISCARD:
        return view.best_ending() or Move(Action.DISCARD, view.best_discard())
    if view.allows(TAKE) and _deadwood_after_taking(view) < deadwood(view.hand):
        return TAKE
    # On a last turn he never passes: a card from the stock can always be thrown back.
    return PASS if view.board.phase is Phase.OFFER else DRAW


def _deadwood_after_taking(view: View) -> int:
    top = view.board.discards[-1]
    hands = [view.hand.plus(top).minus(card) for card in view.hand]
    if view.rules.take_only_to_meld:
        hands = [hand for hand in hands if melds_holding(top, hand)]
    return min(map(deadwood, hands))
