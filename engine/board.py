"""The face-up part of a round: all that someone watching the table could know."""

from enum import Enum, auto
from typing import NamedTuple

from engine.cards import SPADES, Card, CardSet
from engine.moves import THROWS, Action, Move
from engine.rules import Rules


class Phase(Enum):
    OFFER = auto()  # take the upcard or pass
    STOCK_ONLY = auto()  # both passed, so the first player draws from the stock
    DRAW = auto()
    LAST_TURN = auto()  # the defender may draw, take or pass
    DISCARD = auto()
    RESHUFFLE = auto()  # waiting for the dealer
    OVER = auto()


class Event(NamedTuple):
    """A move as the table saw it."""

    seat: int
    action: Action
    card: Card | None = None  # the card taken, thrown or passed on; never one from the stock
    shown: CardSet | None = None  # a meld turned face up after this discard
    reshuffled: CardSet | None = None  # the discards that became the stock after this move

    @property
    def move(self) -> Move:
        return Move(self.action, self.card if self.action in THROWS else None)


class Board(NamedTuple):
    rules: Rules
    first: int
    upcard: Card  # the card turned up at the deal
    turn: int
    phase: Phase
    discards: tuple[Card, ...]  # the top card is last
    stock_size: int
    history: tuple[Event, ...] = ()
    discard_count: int = 0
    knocker: int | None = None

    @property
    def top(self) -> Card | None:
        return self.discards[-1] if self.discards else None

    @property
    def taken(self) -> Card | None:
        """The card taken from the discard pile in this turn."""
        if self.history and self.history[-1].action is Action.TAKE:
            return self.history[-1].card
        return None

    @property
    def knock_limit(self) -> int:
        if not self.rules.upcard_sets_limit:
            return self.rules.knock_limit
        return self.upcard.value if self.upcard.value > 1 else 0

    @property
    def multiplier(self) -> int:
        return 2 if self.rules.spade_doubles and self.upcard.suit == SPADES else 1

    def known_cards(self, seat: int) -> CardSet:
        """The cards that this seat took or showed, and has not thrown since."""
        known = 0
        for mover, action, card, shown, _ in self.history:
            if mover == seat and card is not None:
                if action in THROWS:
                    known = known & ~(1 << card) | (shown.mask if shown else 0)
                elif action is Action.TAKE:
                    known |= 1 << card
        return CardSet(known)

    def shown_melds(self, seat: int) -> list[CardSet]:
        """This seat's face-up melds that are still whole. A later one replaces any it overlaps."""
        melds: list[CardSet] = []
        if not self.rules.take_only_to_meld:
            return melds
        for event in self.history:
            if event.seat == seat and event.action in THROWS:
                melds = [meld for meld in melds if event.card not in meld]
                if event.shown:
                    melds = [*(meld for meld in melds if not meld & event.shown), event.shown]
        return melds
