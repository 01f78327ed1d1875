"""All that a review asks of `master`'s search."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from engine.marty import master
from engine.marty.search import Search, standard_error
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


def trial(
    view: View, played: Move, rivals: Sequence[Move] | None, size: Size, generator: Random
) -> list[Gain]:
    """Play moves out in worlds sampled afresh. With no rivals given, `master` names them."""
    search = Search(view, generator, size.hands)
    if rivals is None:
        rivals = [move for move in master.candidates(view, search.outlook) if move != played]
    outcomes = search.evaluate([played, *rivals], size.worlds)
    gains = []
    for row, move in enumerate(rivals, 1):
        gaps = (values[row] - values[0] for values in (outcomes.points, outcomes.chances))
        points, chance = (Estimate(float(gap.mean()), standard_error(gap)) for gap in gaps)
        gains.append(Gain(move, points, chance))
    return gains
