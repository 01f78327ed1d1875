"""Reading the opponent: their style from earlier rounds, and their hand from this one."""

import math
from functools import lru_cache

import numpy as np

from engine.board import Board
from engine.cards import CardSet
from engine.compiled import kernel
from engine.marty.dice import new_dice
from engine.marty.habits import STYLES
from engine.marty.inference import Effort, Guesses, Puzzle, Weights, sample
from engine.marty.likelihood import Evidence, Masks
from engine.marty.masks import extensions, loose_cards, number, outs, value
from engine.marty.plan import Outlook, PerCard
from engine.marty.trail import read_trail
from engine.rules import HAND_SIZE
from engine.scoring import RoundResult, Score
from engine.view import View

_HINDSIGHT = Effort(samples=48, steps=8, warm_up=12)
_ROUNDS_REMEMBERED = 12
_DOUBT = 0.02  # no one round rules a style out
_CHANGE = 0.03  # the chance that a player changes style between rounds
_TIED_UP = 0.4


def guess_hands(view: View, effort: Effort, seed: int) -> Guesses:
    """Hands that the mover's opponent may hold, each as often as the evidence favours it."""
    opponent, unseen = 1 - view.board.turn, view.unseen.mask
    evidence, source = _evidence(view.board, opponent)
    # An unseen card that was not reshuffled into the stock can only be in their hand.
    certain = view.opponent_holds.mask | unseen & ~source
    puzzle = Puzzle(evidence, certain, unseen & source, style_odds(view.score, opponent))
    return sample(puzzle, effort, new_dice(seed))


def style_odds(score: Score, seat: int) -> Weights:
    """The chance of each of `STYLES`, judged by the rounds whose hands have been shown."""
    odds = [1 / len(STYLES)] * len(STYLES)
    for result in score.results[-_ROUNDS_REMEMBERED:]:
        hand = _final_hand(result, seat)
        if len(hand) == HAND_SIZE:
            fits = _style_fits(result.board, seat, hand.mask)
            odds = [chance * (fit + _DOUBT) for chance, fit in zip(odds, fits, strict=True)]
            total = math.fsum(odds)  # `sum` rounds differently from one Python to the next
            odds = [(1 - _CHANGE) * chance / total + _CHANGE / len(odds) for chance in odds]
    return np.array(odds)


def _final_hand(result: RoundResult, seat: int) -> CardSet:
    hand = result.hands[seat].loose
    for meld in result.hands[seat].melds:
        hand |= meld
    for layoff in result.layoffs if seat != result.board.knocker else ():
        hand |= layoff.cards
    return hand


@lru_cache(maxsize=2048)  # every move of a match asks about the same finished rounds
def _style_fits(board: Board, seat: int, hand: int) -> tuple[float, ...]:
    puzzle = Puzzle(_evidence(board, seat)[0], hand, 0, np.ones(len(STYLES)))
    return tuple(sample(puzzle, _HINDSIGHT, new_dice(0)).style_weights.tolist())


def _evidence(board: Board, seat: int) -> tuple[Evidence, int]:
    turns, source = read_trail(board, seat)
    return Evidence(turns, board.knock_limit, board.rules.take_only_to_meld), source


@kernel
def survey(hands: Masks, needed: float) -> Outlook:
    """What the guessed hands say on average."""
    danger, melded, deadwood, tied_up = np.zeros(52), np.zeros(52), 0, 0
    for hand in hands:
        loose = loose_cards(hand, False)
        deadwood += value(loose)
        _tally(outs(loose) | extensions(hand ^ loose), danger)
        _tally(hand ^ loose, melded)
    for card in range(52):
        danger[card] /= len(hands)
        if melded[card] > _TIED_UP * len(hands):
            tied_up |= 1 << card
    return Outlook(danger, tied_up, deadwood / len(hands), needed)


@kernel
def _tally(cards: int, counts: PerCard) -> None:
    while cards:
        counts[number(cards & -cards)] += 1
        cards &= cards - 1
