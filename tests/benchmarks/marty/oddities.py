"""Moves at which somebody watching over the player's shoulder would laugh, or raise an eyebrow."""

from engine.board import Phase
from engine.marty.masks import loose_cards, outs
from engine.melds import arrange, deadwood, melds_holding
from engine.moves import PASS, TAKE, Action, IllegalMove

ABSURD = (
    "turned down a card that gave gin",
    "did not declare gin",
    "turned down a card that made a new meld",
    "took a card that was of no use",
    "broke up a meld for nothing",
    "wasted a last turn",
)
DOUBTFUL = (  # each of these is sometimes the best move
    "threw a card that he took a turn before, with nothing gained",
    "threw a card that melds with two that he saw taken",
    "let the round die when he could knock",
)


def oddities(match, move):
    """The kinds, from `ABSURD` and `DOUBTFUL`, that this move is of."""
    view = match.view(match.turn)
    judge = _of_discard if view.board.phase is Phase.DISCARD else _of_draw
    return [kind for kind, found in judge(match, view, move) if found]


def _of_draw(match, view, move):
    try:
        taken = match.play(TAKE).view(view.seat)
    except IllegalMove:
        return
    before, left, top = deadwood(view.hand), min(taken.discards().values()), view.board.top
    loose, after = loose_cards(view.hand.mask, False), loose_cards(taken.hand.mask, True)
    if view.board.knocker is not None:
        yield ABSURD[5], move == PASS or (move == TAKE and left >= before > 0)
    elif move == TAKE:
        new_outs = outs(after) & ~outs(loose) & view.unseen.mask
        yield ABSURD[3], left >= before > 0 and not new_outs and not melds_holding(top, view.hand)
    else:
        yield ABSURD[0], not left
        yield ABSURD[2], left < before and after.bit_count() < loose.bit_count() - 1


def _of_discard(match, view, move):
    left = view.discards()
    least = min(left.values())
    if move.action is not Action.DISCARD:
        return
    if view.board.knocker is not None:
        yield ABSURD[5], left[move.card] > least
        return
    yield ABSURD[1], not least
    kept, best = view.hand.minus(move.card), view.hand.minus(view.best_discard())
    fewer_melds = len(arrange(kept).melds) < len(arrange(best).melds)
    yield ABSURD[4], fewer_melds and len(arrange(kept).loose) > len(arrange(best).loose) + 1
    takes = [
        e.card for e in view.board.history[-5:-1] if e.seat == view.seat and e.action is Action.TAKE
    ]
    yield (
        DOUBTFUL[0],
        move.card in takes and left[move.card] >= deadwood(view.hand.minus(view.drawn)),
    )
    yield DOUBTFUL[1], bool(melds_holding(move.card, view.opponent_holds))
    yield DOUBTFUL[2], view.best_ending() and match.play(move).round.board.phase is Phase.OVER
