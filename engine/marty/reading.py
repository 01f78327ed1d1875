"""Reading the opponent: their style from earlier rounds, and their hand from this one."""

import math
from functools import lru_cache

import numpy as np

from engine.board import Board
from engine.cards import CardSet
from engine.compiled import kernel
from engine.marty.dice import new_dice
from engine.marty.habits import HABITS, STYLES
from engine.marty.inference import Effort, Guesses, Masks, Puzzle, Weights, sample
from engine.marty.likelihood import Evidence, fit_styles
from engine.marty.manners import style_hints
from engine.marty.masks import ALL, extensions, loose_cards, number, outs, value
from engine.marty.plan import Outlook, PerCard
from engine.marty.signs import PERIOD_AFTER, SIGNS, Clues, mark_groups
from engine.marty.terms import terms_of
from engine.marty.trail import Trail, read_trail
from engine.rules import HAND_SIZE
from engine.scoring import RoundResult, Score
from engine.view import View

_ROUNDS_REMEMBERED = 12
_DOUBT = 0.0005  # no one round rules a style out
_CHANGE = 0.03  # the chance that a player changes style between rounds
_TIED_UP = 0.4
# How common each style is taken to be. Expecting patience of a hasty player costs little, and the
# reverse costs undercuts.
_COMMONNESS = {"classic": 1, "easy": 1, "simple": 1, "sharp": 4, "defender": 4}
_COMMONNESS |= {"hunter": 6, "master": 6, "builder": 2, "ambusher": 2, "casual": 2}
_USUAL = np.array([_COMMONNESS[style] for style in STYLES]) / sum(_COMMONNESS.values())
_CONSISTENT = 0.85  # the share of players who knock in the style in which they draw and discard
_PRIOR = (_CONSISTENT * np.diag(_USUAL) + (1 - _CONSISTENT) * np.outer(_USUAL, _USUAL)).ravel()


def guess_hands(view: View, trail: Trail, effort: Effort, seed: int) -> Guesses:
    """Hands that the mover's opponent may hold, each as often as their trail favours it."""
    puzzle, period = puzzle_of(view, trail), period_of(view.board)
    hints = style_hints(puzzle.clues, period)
    both = np.outer(hints, np.sqrt(hints)).ravel()  # they say half as much about knocking
    odds = _shares(style_odds(view.score, 1 - view.board.turn) * both)
    return sample(puzzle, np.ascontiguousarray(SIGNS[:, period]), odds, effort, new_dice(seed))


def _shares(weights: Weights) -> Weights:
    return weights / math.fsum(weights.tolist())  # numpy's sum rounds differently between machines


def period_of(board: Board) -> int:
    return PERIOD_AFTER[min((board.discard_count + 1) // 2, len(PERIOD_AFTER) - 1)]


def puzzle_of(view: View, trail: Trail) -> Puzzle:
    board, unseen = view.board, view.unseen.mask
    own, theirs = trail.tells[board.turn], trail.tells[1 - board.turn]
    live = ALL & ~(CardSet.of(board.discards).mask | own.known)
    groups = mark_groups(trail.turns, theirs.known, live, own)
    clues = Clues(
        groups, theirs.known, live, theirs.need, board.knock_limit, board.knocker is not None
    )
    # An unseen card that was not reshuffled into the stock can only be in their hand.
    return Puzzle(clues, theirs.known | unseen & ~trail.source, unseen & trail.source)


def style_odds(score: Score, seat: int) -> Weights:
    """The chance of each style, judged by the rounds whose hands have been shown."""
    odds: Weights = _PRIOR
    rounds = list(zip(score.results, score.running_points(), strict=False))
    for result, points in rounds[-_ROUNDS_REMEMBERED:]:
        hand = _final_hand(result, seat)
        if len(hand) == HAND_SIZE:
            fits = _style_fits(result.board, points, seat, hand.mask)
            odds = (1 - _CHANGE) * _shares(odds * (fits + _DOUBT)) + _CHANGE * _PRIOR
    return odds


def _final_hand(result: RoundResult, seat: int) -> CardSet:
    hand = result.hands[seat].loose
    for meld in result.hands[seat].melds:
        hand |= meld
    for layoff in result.layoffs if seat != result.board.knocker else ():
        hand |= layoff.cards
    return hand


@lru_cache(maxsize=2048)  # every move of a match asks about the same finished rounds
def _style_fits(board: Board, points: tuple[int, int], seat: int, hand: int) -> Weights:
    evidence = Evidence(read_trail(board, points, seat).turns, terms_of(board), HABITS)
    return fit_styles(hand, evidence, new_dice(0))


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
