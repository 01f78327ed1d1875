"""Styles of play that people have, for measuring Marty against. The bot never plays them."""

from random import Random

from engine.board import Phase
from engine.cards import Card
from engine.marty.masks import extensions, loose_cards, outs
from engine.melds import melds_holding
from engine.moves import DRAW, PASS, TAKE, Action, Move
from engine.view import View


def simple(view: View, generator: Random) -> Move:
    """Takes the discard only into a meld, keeps the least deadwood, and knocks at once."""
    if view.board.phase is not Phase.DISCARD:
        return _take_to_meld(view)
    left = view.discards()
    tied = [card for card in left if left[card] == min(left.values())]
    return view.best_ending() or Move(Action.DISCARD, tied[int(generator.random() * len(tied))])


def hunter(view: View, _generator: Random) -> Move:
    """Builds melds whatever the cards count, and ends a round only with gin."""
    if view.board.phase is not Phase.DISCARD:
        return _take_to_meld(view)
    left, ending = view.discards(), view.best_ending()
    if ending and not min(left.values()):
        return ending
    if view.board.knocker is not None:
        return Move(Action.DISCARD, view.best_discard())
    return Move(Action.DISCARD, min(left, key=lambda card: (_way_to_gin(view, card), left[card])))


def _take_to_meld(view: View) -> Move:
    if view.allows(TAKE) and melds_holding(view.board.discards[-1], view.hand):
        return TAKE
    return PASS if view.board.phase is Phase.OFFER else DRAW


def _way_to_gin(view: View, thrown: Card) -> tuple[int, int]:
    """Fewer loose cards first, then more live cards that would meld."""
    kept = view.hand.minus(thrown).mask
    loose = loose_cards(kept, False)
    helpful = (outs(loose) | extensions(kept ^ loose)) & view.unseen.mask
    return loose.bit_count(), -helpful.bit_count()
