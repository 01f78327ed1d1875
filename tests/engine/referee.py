"""A slow, plain search that shares nothing with the engine. A card is `suit * 13 + rank`."""

from functools import cache
from itertools import combinations


def count(cards):
    return sum(min(card % 13 + 1, 10) for card in cards)


def is_meld(cards):
    if len(cards) < 3:
        return False
    if len({card % 13 for card in cards}) == 1:
        return True
    return len({card // 13 for card in cards}) == 1 and max(cards) - min(cards) == len(cards) - 1


@cache
def arrangements(hand):
    """Every way to lay out a frozenset of cards, as its melds and its loose cards."""
    if not hand:
        return [((), frozenset())]
    first = min(hand)
    found = [(melds, loose | {first}) for melds, loose in arrangements(hand - {first})]
    kin = [card for card in hand - {first} if card % 13 == first % 13 or card // 13 == first // 13]
    for size in range(2, len(kin) + 1):
        for others in combinations(kin, size):
            if is_meld(meld := frozenset((first, *others))):
                found += [((meld, *melds), loose) for melds, loose in arrangements(hand - meld)]
    return found


def lowest(hand):
    return min(count(loose) for _, loose in arrangements(frozenset(hand)))


def lowest_with_layoffs(hand, melds):
    """Lay off one card after another, in every order, and stop anywhere."""
    counts = [lowest(hand)]
    for meld in melds:
        for card in hand:
            if is_meld(meld | {card}):
                grown = [other | {card} if other == meld else other for other in melds]
                counts.append(lowest_with_layoffs(hand - {card}, grown))
    return min(counts)


def showdown(knocker, defender):
    """Both players' deadwood when both play perfectly."""
    knocker, defender, least = frozenset(knocker), frozenset(defender), lowest(knocker)
    shown = [melds for melds, loose in arrangements(knocker) if count(loose) == least]
    return least, max(lowest_with_layoffs(defender, melds) for melds in shown)
