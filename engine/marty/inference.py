"""A Markov chain over the opponent's hidden cards, the order they came in, and their style.

Each step proposes a small change and keeps it by the Metropolis rule, so the chain visits each
guess as often as it deserves. No move has zero likelihood, so no opponent can strand it.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.compiled import kernel
from engine.marty.dice import Dice, fraction, pick, pick_several, roll
from engine.marty.habits import STYLES, Style
from engine.marty.likelihood import Evidence, Masks, likelihood
from engine.marty.masks import above, below, ranks_of, size
from engine.marty.trail import turn_at
from engine.rules import HAND_SIZE
from engine.solver import ACES, suits_of

Weights: TypeAlias = NDArray[np.float64]

_SAMPLES_PER_STYLE = 3  # weighing every style costs as much as a dozen steps


class Puzzle(NamedTuple):
    evidence: Evidence
    certain: int  # the cards known to be in the hand
    pool: int  # the cards that may be in the hand or the stock
    prior: Weights  # for each style


class Effort(NamedTuple):
    samples: int
    steps: int  # between one sample and the next
    warm_up: int  # samples thrown away while the chain forgets where it began


class Guesses(NamedTuple):
    hands: Masks
    styles: NDArray[np.int64]  # for each hand, an index into `STYLES`
    style_weights: Weights  # the chance of each style


@kernel
def sample(puzzle: Puzzle, effort: Effort, dice: Dice) -> Guesses:
    hands, styles = np.empty(effort.samples, np.int64), np.empty(effort.samples, np.int64)
    weights, totals = np.zeros(len(STYLES)), np.zeros(len(STYLES))
    hand = puzzle.certain | pick_several(dice, puzzle.pool, HAND_SIZE - size(puzzle.certain))
    drawn = _any_order(hand, puzzle.evidence, dice)
    spare, style = np.empty(len(drawn), np.int64), 0
    for count in range(effort.warm_up + effort.samples):
        if count % _SAMPLES_PER_STYLE == 0:
            _weigh_styles(hand, drawn, puzzle, weights)
            style = _choose(weights, dice)
        hand = _walk(hand, drawn, spare, puzzle, STYLES[style], effort.steps, dice)
        if count >= effort.warm_up:
            hands[count - effort.warm_up], styles[count - effort.warm_up] = hand, style
            for index in range(len(STYLES)):
                totals[index] += weights[index] / effort.samples
    return Guesses(hands, styles, totals)


@kernel
def _walk(
    hand: int, drawn: Masks, spare: Masks, puzzle: Puzzle, style: Style, steps: int, dice: Dice
) -> int:
    """The hand after some steps. `drawn` is kept up to date, and `spare` is scratch space."""
    chance = likelihood(hand, drawn, puzzle.evidence, style, 0.0)
    for _ in range(steps):
        _copy(drawn, spare)
        proposed, odds = _propose(hand, spare, puzzle, dice)
        if odds:
            floor = fraction(dice) * chance / odds
            found = likelihood(proposed, spare, puzzle.evidence, style, floor)
            if found:
                hand, chance = proposed, found
                _copy(spare, drawn)
    return hand


@kernel
def _copy(source: Masks, target: Masks) -> None:
    for index in range(len(source)):  # a slice assignment takes seconds longer to compile
        target[index] = source[index]


@kernel
def _any_order(hand: int, evidence: Evidence, dice: Dice) -> Masks:
    """For each turn, a card from the stock that is possible, however unlikely."""
    drawn = np.zeros(len(evidence.turns), np.int64)
    for index in range(len(drawn) - 1, -1, -1):
        turn = turn_at(evidence.turns, index)
        drawn[index] = pick(dice, (hand | turn.thrown) & turn.drawable)
        hand = (hand | turn.thrown) & ~(turn.taken | drawn[index])
    return drawn


@kernel
def _weigh_styles(hand: int, drawn: Masks, puzzle: Puzzle, weights: Weights) -> None:
    total = 0.0
    for index in range(len(STYLES)):
        chance = likelihood(hand, drawn, puzzle.evidence, STYLES[index], 0.0)
        weights[index] = puzzle.prior[index] * chance
        total += weights[index]
    for index in range(len(STYLES)):
        weights[index] /= total


@kernel
def _choose(weights: Weights, dice: Dice) -> int:
    rest = fraction(dice)
    for index in range(len(weights) - 1):
        rest -= weights[index]
        if rest < 0:
            return index
    return len(weights) - 1


@kernel
def _propose(hand: int, drawn: Masks, puzzle: Puzzle, dice: Dice) -> tuple[int, float]:
    """A nearby guess, and the odds of proposing the way back against the way there."""
    hidden, stock = hand & puzzle.pool, puzzle.pool & ~hand
    kind = roll(dice, 4)
    if kind == 0 or not hidden or not stock:
        return hand, _reorder(hand, drawn, puzzle.evidence, dice)
    if kind < 3:
        leaving, coming, odds = pick(dice, hidden), pick(dice, stock), 1.0
    else:
        leaving, coming, odds = _trade_meld(hidden, stock, dice)
    _relabel(drawn, leaving, coming, dice)
    return hand ^ leaving ^ coming, odds


@kernel
def _reorder(hand: int, drawn: Masks, evidence: Evidence, dice: Dice) -> float:
    """Let one turn's card from the stock change places with a card that was already held."""
    if not len(drawn):
        return 0.0
    index = roll(dice, len(drawn))
    for later in range(len(drawn) - 1, index, -1):
        turn = turn_at(evidence.turns, later)
        hand = (hand | turn.thrown) & ~(turn.taken | drawn[later])
    turn = turn_at(evidence.turns, index)
    card = pick(dice, (hand | turn.thrown) & turn.drawable & ~drawn[index])
    if not card:
        return 0.0
    _relabel(drawn, card, drawn[index], dice)
    drawn[index] = card
    return 1.0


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


@kernel
def _relabel(drawn: Masks, leaving: int, coming: int, dice: Dice) -> None:
    """Give the turns on which the leaving cards were drawn to the coming cards."""
    for index in range(len(drawn)):
        if drawn[index] & leaving:
            drawn[index] = pick(dice, coming)
            coming ^= drawn[index]
