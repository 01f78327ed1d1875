"""`master` Marty: he infers the hidden hand, plays out his best few moves, and plays the match."""

import math
from random import Random

import numpy as np

from engine.board import Phase
from engine.marty.habits import LATE
from engine.marty.masks import loose_cards, outs, top_value, value
from engine.marty.plan import Outlook, throw_score
from engine.marty.search import Chances, Search
from engine.moves import BIG_GIN, DRAW, PASS, TAKE, Action, Move
from engine.solver import lowest_after_discard
from engine.view import View

BATCHES = (64, 64, 128, 256, 384)  # worlds; moves that fall behind drop out after each batch
CONFIDENCE = 1.8  # the standard errors by which a move must trail to drop out
HANDS_FOR_A_DRAW, HANDS_FOR_A_DISCARD = 128, 256
LOOSE_DISCARDS, MELDED_DISCARDS = 5, 2
_REARRANGING_COST = 6  # the most deadwood that he will add to throw from a meld
_TEMPTING_GAIN, _TEMPTING_OUTS = 5, 2  # what makes a card that does not meld worth a thought


def choose(view: View, generator: Random) -> Move:
    if move := obvious_move(view):
        return move
    discarding = view.board.phase is Phase.DISCARD
    search = Search(view, generator, HANDS_FOR_A_DISCARD if discarding else HANDS_FOR_A_DRAW)
    return race(search, candidates(view, search.outlook))


def obvious_move(view: View) -> Move | None:
    """The move, where a search would be wasted."""
    if view.board.phase is not Phase.DISCARD:
        return _obvious_draw(view)
    if view.board.knocker is not None:
        return Move(Action.DISCARD, view.best_discard())
    # The solver's quick answer comes first, but it may throw a card that the rules would not.
    is_gin = not lowest_after_discard(view.hand.mask) and not min(view.discards().values())
    return view.best_ending() if is_gin or view.allows(BIG_GIN) else None


def _obvious_draw(view: View) -> Move | None:
    if not view.allows(TAKE):
        return _refusal(view)
    hand, top = view.hand.mask, 1 << view.board.discards[-1]
    before, after = loose_cards(hand, False), loose_cards(hand | top, True)
    gain = value(before) - value(after) + top_value(after)
    if top & outs(hand):
        makes_a_meld = gain > 0 and after.bit_count() < before.bit_count() - 1
        return TAKE if makes_a_meld else None
    # A take costs no draw at the opening offer, and near the end every point counts.
    cheap = view.board.phase is Phase.OFFER or after.bit_count() <= LATE
    new_outs = (outs(after) & ~outs(before) & view.unseen.mask).bit_count()
    tempting = gain >= (1 if cheap else _TEMPTING_GAIN) or new_outs >= _TEMPTING_OUTS
    return None if tempting else _refusal(view)


def _refusal(view: View) -> Move:
    return PASS if view.board.phase is Phase.OFFER else DRAW


def candidates(view: View, outlook: Outlook) -> list[Move]:
    """The moves worth playing out, the most promising first."""
    if view.board.phase is not Phase.DISCARD:
        return [move for move in (_refusal(view), TAKE) if view.allows(move)]
    hand, live, limit = view.hand.mask, view.unseen.mask, view.board.knock_limit
    left, loose = view.discards(), loose_cards(hand, True)
    spare = [card for card in left if loose >> card & 1]
    spare.sort(key=lambda card: -throw_score(1 << card, loose, live, outlook, limit))
    # Another arrangement, or the end of a long meld, can leave more ways to improve.
    most = min(left.values()) + _REARRANGING_COST
    melded = [card for card in left if card not in spare and left[card] <= most]
    melded.sort(key=left.__getitem__)
    cards = spare[:LOOSE_DISCARDS] + melded[:MELDED_DISCARDS]
    ending = view.best_ending() if min(left.values()) <= limit else None
    return ([ending] if ending else []) + [Move(Action.DISCARD, card) for card in cards]


def race(search: Search, moves: list[Move]) -> Move:
    """The move most likely to win the match. Close calls get the most worlds."""
    chances = np.empty((len(moves), 0))
    for worlds in BATCHES:
        if len(moves) == 1:
            break
        chances = np.hstack([chances, search.evaluate(moves, worlds, chances.shape[1]).chances])
        rows = _contenders(chances)
        moves, chances = [moves[row] for row in rows], chances[rows]
    return moves[0]


def _contenders(chances: Chances) -> list[int]:
    """The leading row, then those that are within the noise of it."""
    totals = chances.sum(axis=1).tolist()
    leader, *others = sorted(range(len(totals)), key=lambda row: -totals[row])
    squares = np.square(chances - chances[leader]).sum(axis=1).tolist()

    def is_close(row: int) -> bool:
        gap: float = totals[leader] - totals[row]
        return gap < CONFIDENCE * math.sqrt(max(squares[row] - gap * gap / chances.shape[1], 0))

    return [leader, *filter(is_close, others)]
