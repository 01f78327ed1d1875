"""`easy` Marty: `classic`'s plan with a beginner's slips.

He overlooks a discard, clings to a high card or is slow to knock. He never breaks a meld, takes
a useless card or misses gin.
"""

from random import Random

from engine.board import Phase
from engine.cards import by_rank
from engine.marty import classic
from engine.melds import arrange, deadwood
from engine.moves import DRAW, PASS, TAKE, Action, Move
from engine.view import View

OVERLOOKS_A_TAKE = 0.2
OVERLOOKS_A_KNOCK = 0.2
CLINGS_TO_A_HIGH_CARD = 0.3
CLINGS_WITHIN = 3  # points: he may throw a seven and keep a king, but never a two


def choose(view: View, generator: Random) -> Move:
    move = classic.choose(view, generator)
    if move == TAKE and generator.random() < OVERLOOKS_A_TAKE:
        return PASS if view.board.phase is Phase.OFFER else DRAW
    if move.card is None or not deadwood(view.hand.minus(move.card)):
        return move
    if move.action is Action.KNOCK:
        overlooked = generator.random() < OVERLOOKS_A_KNOCK
        return Move(Action.DISCARD, move.card) if overlooked else move
    if view.board.knocker is None and generator.random() < CLINGS_TO_A_HIGH_CARD:
        return _second_best_discard(view, move) or move
    return move


def _second_best_discard(view: View, best: Move) -> Move | None:
    left, loose = view.discards(), arrange(view.hand).loose
    most = min(left.values()) + CLINGS_WITHIN
    others = [card for card in left if card in loose and card != best.card and left[card] <= most]
    return Move(Action.DISCARD, by_rank(others)[-1]) if others else None
