"""What one seat may know. Screens, Marty and the coach get this and nothing else."""

from dataclasses import dataclass

from engine import legality
from engine.board import Board, Phase
from engine.cards import ALL_CARDS, Card, CardSet
from engine.melds import deadwood
from engine.moves import BIG_GIN, Action, Move
from engine.rules import Rules
from engine.scoring import Score


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None  # None for a spectator, whose hand is empty
    hand: CardSet
    drawn: Card | None  # the card that this seat has just drawn or taken
    board: Board
    score: Score

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @property
    def my_turn(self) -> bool:
        return self.seat == self.board.turn and self.board.phase is not Phase.OVER

    @property
    def opponent_holds(self) -> CardSet:
        """The cards that the opponent is known to hold."""
        return CardSet() if self.seat is None else self.board.known_cards(1 - self.seat)

    @property
    def unseen(self) -> CardSet:
        """The cards that may be in the stock or in the opponent's hand."""
        return ALL_CARDS - self.hand - self.opponent_holds - CardSet.of(self.board.discards)

    def legal_moves(self) -> list[Move]:
        return legality.legal_moves(self.board, self.hand) if self.my_turn else []

    def allows(self, move: Move) -> bool:
        return self.my_turn and legality.objection(self.board, self.hand, move) is None

    def discards(self) -> dict[Card, int]:
        """Each card that may be thrown now, with the deadwood that it leaves."""
        cards = legality.throwable(self.board, self.hand) if self.my_turn else []
        return {card: deadwood(self.hand.minus(card)) for card in cards}

    def best_discard(self) -> Card | None:
        """The card that leaves the least deadwood, and the highest card on a tie."""
        left = self.discards()
        return min(left, key=lambda card: (left[card], -card.rank), default=None)

    def best_ending(self) -> Move | None:
        """Big Gin, or else the lowest knock, where either is legal."""
        if self.allows(BIG_GIN):
            return BIG_GIN
        card = self.best_discard()
        if card and self.allows(knock := Move(Action.KNOCK, card)):
            return knock
        return None
