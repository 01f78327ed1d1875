"""Quick rules of thumb for a turn. They play out rollouts and explain an opponent's moves."""

from typing import NamedTuple

from engine.compiled import kernel
from engine.marty.masks import (
    loose_cards,
    neighbours,
    outs,
    size,
    top_rank,
    top_value,
    value,
)

NEVER = 99.0  # a `take_gain` for a player who takes only into a meld, even to knock
LATE = 5  # loose cards among eleven, once two melds are made


class Taste(NamedTuple):
    """What a player will pay for the promise in a loose card, in points of deadwood."""

    out: float  # for each live card that would meld it
    out_per_point: float  # more for each out and each point that the meld would hide
    neighbour: float  # for each live card that would pair it or sit beside it
    take_gain: float  # the least fall in deadwood for which to take a card that does not meld


class Style(NamedTuple):
    early: Taste
    late: Taste  # with two melds made
    court_order: float  # how much more readily a king goes than a queen, and so on down to a ten
    focus: float  # how strongly the best-looking discard is preferred to the next
    slips: float  # the share of moves made against these habits
    knocks: float  # the chance of knocking when it is allowed


_GREEDY, _MELDS_ONLY = Taste(0.0, 0.0, 0.0, 1.0), Taste(0.0, 0.0, 0.0, NEVER)
_BUILDING, _FINISHING = Taste(1.2, 0.2, 0.4, NEVER), Taste(1.0, 0.2, 0.3, 8.0)
_HUNTING, _CASUAL = Taste(5.0, 0.0, 0.1, NEVER), Taste(0.3, 0.05, 0.0, 3.0)

# The kinds of opponent that `master` can imagine. He holds a mixture of them, never just one.
STYLES = (
    Style(_GREEDY, _GREEDY, court_order=1.0, focus=4.0, slips=0.01, knocks=0.99),
    Style(_MELDS_ONLY, _MELDS_ONLY, court_order=0.0, focus=4.0, slips=0.01, knocks=0.99),
    Style(_BUILDING, _FINISHING, court_order=0.1, focus=0.9, slips=0.04, knocks=0.97),
    Style(_BUILDING, _FINISHING, court_order=0.1, focus=0.8, slips=0.04, knocks=0.4),
    Style(_HUNTING, _HUNTING, court_order=0.1, focus=0.9, slips=0.04, knocks=0.03),
    Style(_CASUAL, _CASUAL, court_order=0.3, focus=0.8, slips=0.2, knocks=0.75),
)


@kernel
def taste_for(style: Style, loose: int) -> Taste:
    return style.late if size(loose) <= LATE else style.early


@kernel
def promise(card: int, loose: int, live: int, taste: Taste) -> float:
    """What keeping this loose card is worth."""
    lost = size(outs(loose) & ~outs(loose ^ card) & live)
    near = size(neighbours(card) & live)
    return lost * (taste.out + taste.out_per_point * top_value(card)) + near * taste.neighbour


@kernel
def urge_to_throw(card: int, loose: int, live: int, style: Style) -> float:
    taste = taste_for(style, loose)
    urge = top_value(card) + style.court_order * max(top_rank(card) - 9, 0)
    return urge - promise(card, loose, live, taste) if taste.out else urge


@kernel
def loose_with(hand: int, loose: int, card: int) -> int:
    """A hand's loose cards once this card joins it. Most cards meld nothing, which is quick."""
    return loose_cards(hand | card, True) if card & outs(hand) else loose | card


@kernel
def wants(hand: int, loose: int, card: int, style: Style, limit: int, melds_only: bool) -> bool:
    """Whether to take this card from the discard pile."""
    after = loose_with(hand, loose, card)
    before, left = value(loose), value(after) - top_value(after)
    if not after & card:
        return left < before
    take_gain = taste_for(style, after).take_gain
    if melds_only or take_gain == NEVER:
        return False
    return before - left >= take_gain or left <= limit < before
