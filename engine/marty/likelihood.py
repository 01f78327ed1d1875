"""How well each style explains a round's moves, once the hand has been shown."""

from typing import NamedTuple

import numpy as np

from engine.compiled import kernel
from engine.marty.dice import Dice, fraction, pick, roll
from engine.marty.features import BREAK_ROW, Sight
from engine.marty.habits import (
    STYLE_COUNT,
    Habits,
    Style,
    chance_of,
    knock_score,
    odds_of,
    style_at,
    take_score,
    throw_score,
)
from engine.marty.inference import Masks, Weights
from engine.marty.masks import highest, loose_cards, size, value
from engine.marty.terms import Terms
from engine.marty.trail import Turn, Turns, sight_at, turn_at

_SLIPS = 0.006  # the share of moves made at random, whatever the habit
_PASSES_UP_GIN = 0.0005
_WARM_UP, _SWEEPS, _STEPS = 4, 12, 24


class Evidence(NamedTuple):
    turns: Turns
    terms: Terms
    habits: Habits


@kernel
def fit_styles(hand: int, evidence: Evidence, dice: Dice) -> Weights:
    """The chance of each style, if all were as likely before.

    Nobody saw which card came on which turn, so a Markov chain samples that too.
    """
    drawn, spare = _any_order(hand, evidence.turns, dice), np.empty(len(evidence.turns), np.int64)
    fits, totals = np.empty((2, STYLE_COUNT)), np.zeros(STYLE_COUNT * STYLE_COUNT)
    for sweep in range(_WARM_UP + _SWEEPS):
        for habit in range(STYLE_COUNT):
            fits[0, habit], fits[1, habit] = explain(hand, drawn, evidence, Style(habit, habit))
        style = Style(_choose(fits[0], dice), _choose(fits[1], dice))
        chance = 0.0  # so that the first step, which changes nothing, is kept
        for step in range(_STEPS if len(drawn) else 0):
            _copy(drawn, spare)
            if step:
                _reorder(hand, spare, evidence.turns, dice)
            cards, knocks = explain(hand, spare, evidence, style)
            if cards * knocks > fraction(dice) * chance:
                chance = cards * knocks
                _copy(spare, drawn)
        for number in range(len(totals) if sweep >= _WARM_UP else 0):
            style = style_at(number)
            totals[number] += fits[0, style.cards] * fits[1, style.knocks] / _SWEEPS
    return totals


@kernel
def _choose(weights: Weights, dice: Dice) -> int:
    """Scale the weights to add up to 1, and pick an index by them."""
    total, rest, chosen = 0.0, fraction(dice), 0
    for weight in weights:
        total += weight
    for index in range(len(weights)):
        weights[index] /= total
        chosen = index if rest >= 0 else chosen
        rest -= weights[index]
    return chosen


@kernel
def _copy(source: Masks, target: Masks) -> None:
    for index in range(len(source)):  # a slice assignment takes seconds longer to compile
        target[index] = source[index]


@kernel
def _any_order(hand: int, turns: Turns, dice: Dice) -> Masks:
    """For each turn, a card from the stock that is possible, however unlikely."""
    drawn = np.zeros(len(turns), np.int64)
    for index in range(len(drawn) - 1, -1, -1):
        turn = turn_at(turns, index)
        drawn[index] = pick(dice, (hand | turn.thrown) & turn.drawable)
        hand = (hand | turn.thrown) & ~(turn.taken | drawn[index])
    return drawn


@kernel
def _reorder(hand: int, drawn: Masks, turns: Turns, dice: Dice) -> None:
    """Let one turn's card from the stock change places with a card that was already held."""
    index = roll(dice, len(drawn))
    for later in range(len(drawn) - 1, index, -1):
        turn = turn_at(turns, later)
        hand = (hand | turn.thrown) & ~(turn.taken | drawn[later])
    turn = turn_at(turns, index)
    card = pick(dice, (hand | turn.thrown) & turn.drawable & ~drawn[index])
    if card:
        for earlier in range(index):
            if drawn[earlier] == card:
                drawn[earlier] = drawn[index]
        drawn[index] = card


@kernel
def explain(hand: int, drawn: Masks, evidence: Evidence, style: Style) -> tuple[float, float]:
    """The chance of the takes and discards, and of the choices to knock or play on.

    It works backwards from the final hand, given each turn's card from the stock.
    """
    cards, knocks, habits, terms = 1.0, 1.0, evidence.habits, evidence.terms
    for index in range(len(drawn) - 1, -1, -1):
        turn, sight = turn_at(evidence.turns, index), sight_at(evidence.turns, index)
        if turn.thrown:
            hand |= turn.thrown
            loose = loose_cards(hand, True)
            if turn.knocked >= 0:
                knocks *= _chance_of_ending(habits, style.knocks, hand, loose, turn, sight, terms)
            if not turn.knocked:
                cards *= _chance_of_throw(habits, style.cards, hand, loose, turn, sight, terms)
            hand ^= turn.taken | drawn[index]
        if turn.offered and turn.knocked >= 0:
            loose = loose_cards(hand, False)
            score = take_score(habits, style.cards, turn.offered, hand, loose, sight, terms)
            cards *= _with_slips(chance_of(score if turn.taken else -score), 2)
    return cards, knocks


@kernel
def _with_slips(chance: float, choices: int) -> float:
    return (1 - _SLIPS) * chance + _SLIPS / choices


@kernel
def _chance_of_ending(
    habits: Habits,
    habit: int,
    hand: int,
    loose: int,
    turn: Turn,
    sight: Sight,
    terms: Terms,
) -> float:
    """Of the knock, or of playing on."""
    card = highest(loose & ~turn.taken)
    if value(loose ^ card) > terms.limit:
        return 1.0
    if loose == card:
        return 1.0 if turn.knocked else _PASSES_UP_GIN
    score = knock_score(habits, habit, hand ^ card, loose ^ card, sight, terms)
    return _with_slips(chance_of(score if turn.knocked else -score), 2)


@kernel
def _chance_of_throw(
    habits: Habits, habit: int, hand: int, loose: int, turn: Turn, sight: Sight, terms: Terms
) -> float:
    if not turn.thrown & loose:
        return chance_of(habits[habit, BREAK_ROW, 0]) / size(hand ^ loose)
    own = throw_score(habits, habit, turn.thrown, hand, loose, sight, terms.limit)
    rivals, odds = loose & ~(turn.thrown | turn.taken), 1.0
    while rivals:
        card = rivals & -rivals
        rivals ^= card
        odds += odds_of(throw_score(habits, habit, card, hand, loose, sight, terms.limit) - own)
    return _with_slips(1 / odds, size(loose))
