"""Laying off after a knock, with both sides played perfectly."""

from dataclasses import dataclass
from itertools import product

from engine.cards import DECK, Card, CardSet
from engine.melds import Arrangement, arrange, best_arrangements, deadwood, is_run


@dataclass(frozen=True, slots=True)
class Layoff:
    """The defender's `cards`, added to the knocker's `meld`."""

    cards: CardSet
    meld: CardSet


@dataclass(frozen=True, slots=True)
class Showdown:
    knocker: Arrangement
    defender: Arrangement  # without the cards laid off
    layoffs: tuple[Layoff, ...]


def show_down(knocker: CardSet, defender: CardSet) -> Showdown:
    """The knocker's lowest-deadwood arrangement that leaves the defender most, and the reply."""
    replies = (_best_reply(shown, defender) for shown in best_arrangements(knocker))
    return max(replies, key=lambda showdown: showdown.defender.deadwood)


def _best_reply(shown: Arrangement, defender: CardSet) -> Showdown:
    def kept(additions: tuple[CardSet, ...]) -> CardSet:
        return defender - CardSet.of(card for cards in additions for card in cards)

    def cost(additions: tuple[CardSet, ...]) -> tuple[int, int]:
        # On a tie, lay off as little as possible: it is easier to follow.
        return deadwood(kept(additions)), sum(map(len, additions))

    choices = product(*(_additions(meld, defender) for meld in shown.melds))
    best = min((choice for choice in choices if _disjoint(choice)), key=cost)
    layoffs = (Layoff(cards, meld) for cards, meld in zip(best, shown.melds, strict=True) if cards)
    return Showdown(shown, arrange(kept(best)), tuple(layoffs))


def _disjoint(additions: tuple[CardSet, ...]) -> bool:
    cards = [card for added in additions for card in added]
    return len(cards) == len(set(cards))


def _additions(meld: CardSet, hand: CardSet) -> list[CardSet]:
    """Every group of cards from the hand that the meld can take, the empty one included."""
    low, high = min(meld), max(meld)
    if not is_run(meld):
        return _chains([card for card in DECK[low.rank :: 13] if card not in meld], hand)
    ace = low.suit * 13
    below = _chains(list(reversed(DECK[ace:low])), hand)
    above = _chains(list(DECK[high + 1 : ace + 13]), hand)
    return [lower | upper for lower in below for upper in above]


def _chains(outwards: list[Card], hand: CardSet) -> list[CardSet]:
    chains = [CardSet()]
    for card in outwards:
        if card not in hand:
            break
        chains.append(chains[-1].plus(card))
    return chains
