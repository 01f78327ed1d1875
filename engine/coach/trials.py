"""All that a review asks of `master`'s search."""

from random import Random
from typing import NamedTuple

from engine.marty import master
from engine.marty.search import Outcomes, Search, standard_error
from engine.moves import Move
from engine.view import View


class Size(NamedTuple):
    hands: int  # guesses at the opponent's cards
    worlds: int  # orders of the stock, shared among those hands


class Estimate(NamedTuple):
    mean: float
    error: float  # the standard error


class Gain(NamedTuple):
    """How much better a move did than the one played, in the same worlds."""

    move: Move
    points: Estimate
    chance: Estimate  # of winning the match


def screen(view: View, played: Move, size: Size, generator: Random) -> list[Gain]:
    """Those of `master`'s candidates that scored more than the move played."""
    search = Search(view, generator, size.hands)
    moves = [played, *(move for move in master.candidates(view, search.outlook) if move != played)]
    outcomes = search.evaluate(moves, size.worlds)
    totals = outcomes.points.sum(axis=1).tolist()
    return [_gain(move, outcomes, row) for row, move in enumerate(moves) if totals[row] > totals[0]]


def trial(view: View, played: Move, rival: Move, size: Size, generator: Random) -> Gain:
    """The two moves alone, in worlds sampled afresh."""
    outcomes = Search(view, generator, size.hands).evaluate([played, rival], size.worlds)
    return _gain(rival, outcomes, 1)


def _gain(move: Move, outcomes: Outcomes, row: int) -> Gain:
    """The move played is in row 0."""
    gaps = (values[row] - values[0] for values in (outcomes.points, outcomes.chances))
    points, chance = (Estimate(float(gap.mean()), standard_error(gap)) for gap in gaps)
    return Gain(move, points, chance)
