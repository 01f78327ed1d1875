"""What Marty's own habits make of each move, before any search."""

from collections.abc import Sequence

from engine.cards import CardSet
from engine.marty import habits
from engine.marty.features import Sight
from engine.marty.habits import FOR_GIN, HABITS, POINT, STYLE_COUNT, STYLES
from engine.marty.masks import loose_cards
from engine.marty.terms import terms_of
from engine.marty.trail import read_trail
from engine.moves import TAKE, Action, Move
from engine.view import View

_USUAL = STYLE_COUNT + STYLES.index("master")
_FROM_A_MELD = -2.0  # his habits have no opinion of such a discard


def leanings(view: View, moves: Sequence[Move]) -> list[float]:
    """How many points each move seems to gain on a refusal, or on the best plain discard."""
    board, hand, terms = view.board, view.hand.mask, terms_of(view.board)
    tells = read_trail(board, view.score.points, board.turn).tells
    pile, need = CardSet.of(board.discards).mask, tells[board.turn].need
    sight = Sight(pile, tells[1 - board.turn], need, board.discard_count)
    own = _USUAL if terms.limit else FOR_GIN
    if TAKE in moves:
        top, loose = 1 << board.discards[-1], loose_cards(hand, False)
        score = habits.take_score(HABITS, own, top, hand, loose, sight, terms)
        return [score / POINT if move == TAKE else 0.0 for move in moves]
    loose = loose_cards(hand, True)
    scores = {
        move: habits.throw_score(HABITS, own, 1 << move.card, hand, loose, sight, terms.limit)
        for move in moves
        if move.action is Action.DISCARD and move.card and loose >> move.card & 1
    }
    best = max(scores.values(), default=0)
    others = {Action.DISCARD: _FROM_A_MELD}
    return [
        (scores[move] - best) / POINT if move in scores else others.get(move.action, 0.0)
        for move in moves
    ]
