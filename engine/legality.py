"""Which moves are legal, and why the others are not.

Legality depends on the board and the mover's own hand alone, so a refusal can leak nothing.
"""

from engine.board import Board, Phase
from engine.cards import Card, CardSet
from engine.melds import deadwood, melds_holding
from engine.moves import BIG_GIN, DRAW, PASS, TAKE, THROWS, Action, Move


def legal_moves(board: Board, hand: CardSet) -> list[Move]:
    """Every move open to the seat whose turn it is."""
    if board.phase is Phase.DISCARD:
        moves = [*(Move(action, card) for action in THROWS for card in hand), BIG_GIN]
    else:
        moves = [DRAW, TAKE, PASS]
    return [move for move in moves if objection(board, hand, move) is None]


def throwable(board: Board, hand: CardSet) -> list[Card]:
    """The cards that the mover may discard now."""
    if board.phase is not Phase.DISCARD:
        return []
    return [card for card in hand if not _objection_to_throw(board, hand, card)]


def objection(board: Board, hand: CardSet, move: Move) -> str | None:
    """The reason that the move is illegal, in words for the mover, or None if it is legal."""
    if board.phase in (Phase.OVER, Phase.RESHUFFLE):
        return "The round is over." if board.phase is Phase.OVER else "The stock is empty."
    if move.action is Action.BIG_GIN and not board.rules.big_gin:
        return "There is no Big Gin here; go gin by discarding a card."
    if board.phase is not Phase.DISCARD:
        return _objection_to_draw(board, hand, move.action)
    if move.action is Action.BIG_GIN:
        return _objection_to_knock(board) or _objection_to_big_gin(hand)
    if move.card is None:
        return "You have already drawn; now discard a card."
    if reason := _objection_to_throw(board, hand, move.card):
        return reason
    if move.action is Action.KNOCK:
        return _objection_to_knock(board) or _objection_to_count(board, hand.minus(move.card))
    return None


def _objection_to_draw(board: Board, hand: CardSet, action: Action) -> str | None:
    top = board.discards[-1]
    if board.phase is Phase.OFFER and action not in (Action.TAKE, Action.PASS):
        return f"The upcard is on offer first: take {top.label} or pass."
    if board.phase is Phase.STOCK_ONLY and action is not Action.DRAW:
        return f"You both passed on {top.label}, so you must draw from the stock."
    if action is Action.PASS:
        may_pass = board.phase in (Phase.OFFER, Phase.LAST_TURN)
        return None if may_pass else "You cannot pass now; draw a card."
    if action not in (Action.DRAW, Action.TAKE):
        return "Draw a card first."
    if action is Action.TAKE and board.rules.take_only_to_meld and not melds_holding(top, hand):
        return f"Here you may take the discard only into a meld. {top.label} makes none for you."
    return None


def _objection_to_throw(board: Board, hand: CardSet, card: Card) -> str | None:
    taken = board.taken
    if card not in hand:
        return f"You do not hold {card.label}; choose a card from your hand."
    if card == taken:
        return f"You took {card.label} this turn, so you cannot throw it back; choose another."
    if taken and board.rules.take_only_to_meld and not melds_holding(taken, hand.minus(card)):
        return (
            f"Here the card you took must stay in a meld, and {taken.label} needs {card.label}; "
            "choose another."
        )
    return None


def _objection_to_knock(board: Board) -> str | None:
    if board.knocker is not None:
        return "Here the defender cannot knock on the last turn; just discard."
    return None


def _objection_to_big_gin(hand: CardSet) -> str | None:
    if left := deadwood(hand):
        return f"Big Gin needs all 11 cards in melds; you have {left} deadwood."
    return None


def _objection_to_count(board: Board, kept: CardSet) -> str | None:
    left, limit = deadwood(kept), board.knock_limit
    if left <= limit:
        return None
    need = f"knocking needs {limit} or less" if limit else "only gin, with 0, ends the round"
    if board.rules.upcard_sets_limit:
        need += f", because the first upcard was {board.upcard.label}"
    elif not limit:
        need = f"here {need}"
    return f"That leaves {left} deadwood; {need}."
