"""The order of a hand, which the picture and the card buttons share."""

from dataclasses import dataclass
from enum import StrEnum

from engine.cards import Card, CardSet, by_rank
from engine.melds import Arrangement, arrange

# Black and red alternate, so that neighbouring suits are easy to tell apart.
_SUIT_PLACES = (0, 1, 3, 2)


class Sort(StrEnum):
    MELDS = "melds"
    SUIT = "suit"
    RANK = "rank"

    @property
    def next(self) -> "Sort":
        sorts = list(Sort)
        return sorts[(sorts.index(self) + 1) % len(sorts)]


@dataclass(frozen=True, slots=True)
class Layout:
    cards: tuple[Card, ...]  # left to right
    melds: tuple[CardSet, ...]
    loose: CardSet


def lay_out(hand: CardSet, sort: Sort) -> Layout:
    return lay_out_arrangement(arrange(hand), sort)


def lay_out_arrangement(arrangement: Arrangement, sort: Sort = Sort.MELDS) -> Layout:
    melds = arrangement.melds
    cards = [card for group in (*melds, arrangement.loose) for card in by_rank(group)]
    if sort is Sort.SUIT:
        cards.sort(key=lambda card: (_SUIT_PLACES[card.suit], card.rank))
    elif sort is Sort.RANK:
        cards = by_rank(cards)
    return Layout(tuple(cards), melds, arrangement.loose)
