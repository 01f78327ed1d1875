"""Melds, and the best ways to arrange a hand into them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations

from engine.cards import DECK, Card, CardSet, by_rank, label_cards
from engine.solver import direct_solver

MOST_CARDS = 20  # the search grows sixfold with every four of a kind

_RUNS = [
    DECK[suit * 13 + low : suit * 13 + high]
    for suit in range(4)
    for low in range(11)
    for high in range(low + 3, 14)
]
_SETS = [
    cards for rank in range(13) for size in (3, 4) for cards in combinations(DECK[rank::13], size)
]
_MELDS = [CardSet.of(cards) for cards in sorted([*_RUNS, *_SETS], key=len, reverse=True)]
_MELDS_HOLDING = [[meld for meld in _MELDS if card in meld] for card in DECK]
_MELDS_FROM = [[meld for meld in _MELDS_HOLDING[card] if min(meld) == card] for card in DECK]


@dataclass(frozen=True, slots=True)
class Arrangement:
    """A hand laid out as melds and the loose cards left over."""

    melds: tuple[CardSet, ...]
    loose: CardSet

    @property
    def deadwood(self) -> int:
        return self.loose.value

    @property
    def label(self) -> str:
        """The hand on one line: melds in brackets, then the loose cards."""
        melds = [f"({label_cards(meld)})" for meld in self.melds]
        return " ".join([*melds, label_cards(by_rank(self.loose))]).strip()


def deadwood(cards: Iterable[Card]) -> int:
    """The lowest deadwood of all these cards, of which there may be up to 20."""
    mask = (cards if type(cards) is CardSet else CardSet.of(cards)).mask
    if mask.bit_count() > MOST_CARDS:
        raise ValueError(f"deadwood takes at most {MOST_CARDS} cards, not {mask.bit_count()}")
    return direct_solver()(mask)


def melds_holding(card: Card, hand: CardSet) -> list[CardSet]:
    """Every meld that the card could make with cards from the hand, longest first."""
    missing = ~hand.plus(card).mask
    return [meld for meld in _MELDS_HOLDING[card] if not meld.mask & missing]


def is_run(meld: CardSet) -> bool:
    return min(meld).suit == max(meld).suit


def best_arrangements(hand: CardSet) -> Iterator[Arrangement]:
    """Every arrangement that reaches the hand's lowest deadwood, those with long melds first."""
    for melds, loose in _search(hand.mask, deadwood(hand)):
        yield Arrangement(tuple(sorted(melds, key=_lowest_rank)), CardSet(loose))


def arrange(hand: CardSet) -> Arrangement:
    return next(best_arrangements(hand))


def _lowest_rank(meld: CardSet) -> int:
    return next(iter(meld)).rank


def _search(mask: int, lowest: int) -> Iterator[tuple[tuple[CardSet, ...], int]]:
    """Place the lowest card, following only the choices that the solver says lose nothing."""
    lowest_deadwood, skipped = direct_solver(), 0
    while mask:
        bit, missing = mask & -mask, ~mask
        card = DECK[bit.bit_length() - 1]
        for meld in _MELDS_FROM[card]:
            if not meld.mask & missing and lowest_deadwood(mask ^ meld.mask) == lowest:
                for melds, loose in _search(mask ^ meld.mask, lowest):
                    yield (meld, *melds), loose | skipped
        mask, skipped, lowest = mask ^ bit, skipped | bit, lowest - card.value
        if lowest_deadwood(mask) != lowest:
            return
    yield (), skipped


def meld_to_show(card: Card, hand: CardSet) -> CardSet:
    """The card's meld in a best arrangement, or else the highest-counting one that holds it."""
    for arrangement in best_arrangements(hand):
        for meld in arrangement.melds:
            if card in meld:
                return meld
    return max(melds_holding(card, hand), key=lambda meld: meld.value)
