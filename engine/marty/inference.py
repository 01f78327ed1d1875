"""A Markov chain over the opponent's hidden cards.

Each step proposes a small change and keeps it by the Metropolis rule, so the chain visits each
hand as often as its signs deserve. No hand has zero chance, so no opponent can strand it.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.compiled import kernel
from engine.marty.dice import Dice, fraction, pick, pick_several, roll
from engine.marty.habits import odds_of, style_at
from engine.marty.masks import above, below, ranks_of, size
from engine.marty.signs import KNOCK_ROW, SIGN_ROWS, SIGNS_PER_ROW, Clues, Grid, hand_score
from engine.rules import HAND_SIZE
from engine.solver import ACES, suits_of

Masks: TypeAlias = NDArray[np.int64]
Weights: TypeAlias = NDArray[np.float64]


class Puzzle(NamedTuple):
    clues: Clues
    certain: int  # the cards known to be in the hand
    pool: int  # the cards that may be in the hand or the stock


class Effort(NamedTuple):
    samples: int
    steps: int  # between one sample and the next
    warm_up: int  # steps in which the chain forgets where it began


class Guesses(NamedTuple):
    hands: Masks
    styles: NDArray[np.int64]  # the number of each hand's style
    style_weights: Weights  # the chance of each style


@kernel
def sample(puzzle: Puzzle, by_style: Grid, odds: Weights, effort: Effort, dice: Dice) -> Guesses:
    """`by_style` holds each style's weights for the signs. Each gets its share of the samples."""
    hands, styles = np.empty(effort.samples, np.int64), np.empty(effort.samples, np.int64)
    weights = np.empty((SIGN_ROWS, SIGNS_PER_ROW), np.int64)
    hand = puzzle.certain | pick_several(dice, puzzle.pool, HAND_SIZE - size(puzzle.certain))
    style, covered, offset = 0, odds[0], fraction(dice)
    for count in range(effort.samples):
        while covered * effort.samples < count + offset and style < len(odds) - 1:
            style += 1
            covered += odds[style]
        for row in range(SIGN_ROWS):
            habit = style_at(style).knocks if row == KNOCK_ROW else style_at(style).cards
            for index in range(SIGNS_PER_ROW):
                weights[row, index] = by_style[habit, row, index]
        hand = walk(hand, puzzle, weights, effort.steps if count else effort.warm_up, dice)
        hands[count], styles[count] = hand, style
    return Guesses(hands, styles, odds)


@kernel
def walk(hand: int, puzzle: Puzzle, weights: Grid, steps: int, dice: Dice) -> int:
    """The hand after some steps."""
    signs = np.empty((SIGN_ROWS, SIGNS_PER_ROW), np.int64)
    score = hand_score(hand, puzzle.clues, weights, signs)
    for _ in range(steps):
        leaving, coming, odds = _propose(hand & puzzle.pool, puzzle.pool & ~hand, dice)
        if leaving and coming:
            found = hand_score(hand ^ leaving ^ coming, puzzle.clues, weights, signs)
            if fraction(dice) < odds * odds_of(found - score):
                hand, score = hand ^ leaving ^ coming, found
    return hand


@kernel
def _propose(hidden: int, stock: int, dice: Dice) -> tuple[int, int, float]:
    """Cards to leave and to come, and the odds of proposing the way back against the way there."""
    kind = roll(dice, 8)
    if kind == 0:
        return _swap_melds(hidden, stock, dice)
    if kind < 3:
        return _trade_meld(hidden, stock, dice)
    return pick(dice, hidden), pick(dice, stock), 1.0


@kernel
def _swap_melds(hidden: int, stock: int, dice: Dice) -> tuple[int, int, float]:
    ways_there = _count_melds(hidden) * _count_melds(stock)
    if not ways_there:
        return 0, 0, 0.0
    leaving, coming = _any_meld(hidden, dice), _any_meld(stock, dice)
    changed = leaving | coming
    return (
        leaving,
        coming,
        ways_there / (_count_melds(hidden ^ changed) * _count_melds(stock ^ changed)),
    )


@kernel
def _trade_meld(hidden: int, stock: int, dice: Dice) -> tuple[int, int, float]:
    """Trade a whole meld for any three cards, or the reverse.

    One card at a time, the chain would seldom reach three kings, because the steps between look
    like a player hoarding high deadwood.
    """
    gaining = roll(dice, 2)
    giver, receiver = (stock, hidden) if gaining else (hidden, stock)
    choices, givers, receivers = _count_melds(giver), size(giver), size(receiver)
    if not choices or receivers < 3:
        return 0, 0, 0.0
    meld, others = _any_meld(giver, dice), pick_several(dice, receiver, 3)
    ways_there = choices * receivers * (receivers - 1) * (receivers - 2)
    ways_back = _count_melds(receiver ^ others ^ meld) * givers * (givers - 1) * (givers - 2)
    odds = ways_there / ways_back
    return (others, meld, odds) if gaining else (meld, others, odds)


@kernel
def _threes(cards: int) -> tuple[int, int]:
    """The middle card of each run of three, and for each set of three the card that it lacks."""
    spades, hearts, diamonds, clubs = suits_of(cards)
    black, red = spades & clubs, hearts & diamonds
    lacking = red & clubs | (black & diamonds) << 13 | (black & hearts) << 26 | (red & spades) << 39
    return cards & above(cards) & below(cards), lacking


@kernel
def _count_melds(cards: int) -> int:
    middles, lacking = _threes(cards)
    return size(middles) + size(lacking)


@kernel
def _any_meld(cards: int, dice: Dice) -> int:
    middles, lacking = _threes(cards)
    if roll(dice, _count_melds(cards)) < size(middles):
        return (pick(dice, middles) >> 1) * 7
    card = pick(dice, lacking)
    return ranks_of(card) * ACES ^ card
