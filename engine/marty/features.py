"""What a player weighs in each decision, as small whole numbers.

A decision is a row and its features. The row names the situation, such as a discard late in the
round with two melds made, and a habit has one weight for each feature in each row.
"""

from typing import NamedTuple, TypeAlias

from engine.compiled import kernel
from engine.marty.masks import (
    above,
    below,
    gin_outs,
    in_runs,
    in_sets,
    outs,
    ranks_of,
    size,
    top_rank,
    top_value,
    value,
)
from engine.marty.terms import Terms
from engine.solver import ACES

Four: TypeAlias = tuple[int, int, int, int]
Features: TypeAlias = tuple[Four, Four, Four, Four]

WIDTH = 16
THROW_ROWS, TAKE_ROWS, KNOCK_ROWS, BREAK_ROW, ROWS = 0, 12, 24, 33, 34  # where each kind begins
_NEARLY_WON = 30  # points


class Tells(NamedTuple):
    """What the table knows of one player."""

    known: int  # the cards that they took or showed, and still hold
    thrown: int
    last: int  # the value of their last discard
    before_last: int
    need: int  # the points, before any doubling, that would win them the match


class Sight(NamedTuple):
    """What a player knows beside their own hand."""

    gone: int  # the cards that neither player can hope to draw
    rival: Tells
    need: int
    discards: int  # so far in the round, by both


@kernel
def after_throwing(tells: Tells, card: int) -> Tells:
    return Tells(tells.known & ~card, tells.thrown | card, top_value(card), tells.last, tells.need)


@kernel
def _stage(loose: int) -> int:
    """From 0 with three melds among eleven cards, to 3 with none."""
    return (size(loose) > 3) + (size(loose) > 5) + (size(loose) > 8)


@kernel
def _period(sight: Sight) -> int:
    return (sight.discards >= 6) + (sight.discards >= 12)


@kernel
def _runs_with(card: int, cards: int) -> int:
    """In how many ways two of the cards make a run with this one."""
    joined = cards | card
    return size(joined & above(joined) & below(joined) & (card | above(card) | below(card)))


@kernel
def throw_row(loose: int, sight: Sight) -> int:
    return THROW_ROWS + 3 * _stage(loose) + _period(sight)


@kernel
def of_throw(card: int, hand: int, loose: int, sight: Sight, limit: int) -> Features:
    """Throwing one loose card of eleven: the card, the hand that is left, and the risk."""
    points, rest, known = top_value(card), loose ^ card, sight.rival.known
    live = ~(hand | sight.gone | known)
    mates = ranks_of(card) * ACES & (live | known)
    wanted = outs(rest) & live
    idle = rest & ~(in_runs(rest | wanted) | in_sets(rest | wanted))
    finishing = size(gin_outs(hand ^ card, rest) & live)
    one_short = value(idle) - top_value(idle) <= limit
    # A player seldom collects beside a card that they threw.
    thrown = sight.rival.thrown
    unshunned = live & ~(above(thrown) | below(thrown)) | known
    pairs = size(mates) * (size(mates) - 1) >> 1
    runs = _runs_with(card, live | known)
    with_known = runs - _runs_with(card, live) + (pairs > 0 and mates & known != 0)
    return (
        (points, max(top_rank(card) - 9, 0), max(5 - points, 0), int(value(rest) <= limit)),
        (size(wanted), value(wanted), finishing, size(wanted) * one_short),
        (size(idle), size(mates), runs, int(outs(known) & card != 0)),
        (
            with_known,
            _runs_with(card, unshunned),
            pairs * (not ranks_of(card) & ranks_of(thrown)),
            value(idle),
        ),
    )


@kernel
def is_useless(card: int, loose: int, after: int) -> bool:
    """Whether a card on offer neither melds, nor sheds deadwood, nor makes a pair to draw to."""
    return (
        after & card != 0 and top_value(card) >= top_value(loose) and not outs(after) & ~outs(loose)
    )


@kernel
def take_row(card: int, loose: int, after: int) -> int:
    """`after` is what is loose with the card, which stays loose, lengthens a meld or makes one."""
    use = 0 if after & card else 1 if size(after) >= size(loose) else 2
    return TAKE_ROWS + 3 * _stage(after) + use


@kernel
def of_take(card: int, hand: int, loose: int, after: int, sight: Sight, limit: int) -> Features:
    live = ~(hand | card | sight.gone | sight.rival.known)
    before, left = value(loose), value(after) - top_value(after & ~card)
    gain, had, has = before - left, size(outs(loose) & live), size(outs(after) & live)
    new_outs = size(outs(after) & ~outs(loose) & live)
    return (
        (1, gain, int(gain > 0), max(gain - 5, 0)),
        (top_value(card), had, has - had, int(new_outs > 1)),
        (int(left <= limit < before), int(before <= limit), int(left == 0), size(loose)),
        (
            min(sight.discards, 20),
            int(sight.discards == 0),
            size(gin_outs(hand, loose) & live),
            int(gain < 0),
        ),
    )


@kernel
def knock_row(loose: int, sight: Sight) -> int:
    return KNOCK_ROWS + 3 * (min(size(loose), 3) - 1) + _period(sight)


@kernel
def of_knock(hand: int, loose: int, sight: Sight, terms: Terms) -> Features:
    """Knocking with these ten cards, which are not gin."""
    rival, left = sight.rival, min(value(loose), 12)
    finishing = size(gin_outs(hand, loose) & ~(sight.gone | rival.known))
    lead = min(max(rival.need - sight.need, -100), 100) // 10
    mine, theirs = max(_NEARLY_WON - sight.need, 0), max(_NEARLY_WON - rival.need, 0)
    return (
        (1, left, max(left - 5, 0), min(sight.discards, 30)),
        (finishing, int(finishing > 0), int(terms.layoffs), int(terms.last_turn)),
        (size(rival.known), rival.last, rival.before_last, min(terms.limit, 10)),
        (lead, mine, max(mine - _NEARLY_WON // 2, 0), theirs),
    )
