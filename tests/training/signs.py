"""Fitting the weights of the signs to one style's true hands, by contrastive divergence.

The chain starts from each true hand. If the weights were right, its signs would not drift on
average, so each step of the fit is Newton's step against the drift.
"""

import math

import numpy as np

from engine.compiled import kernel
from engine.marty.dice import new_dice
from engine.marty.habits import DOUBLING
from engine.marty.inference import Puzzle, walk
from engine.marty.signs import PERIODS, SIGN_ROWS, SIGNS_PER_ROW, Clues, read_signs

_COUNT = SIGN_ROWS * SIGNS_PER_ROW
# Steps of the chain, and the share of Newton's step to take. Small late steps average the noise.
_SCHEDULE = [(30, 0.6)] * 5 + [(100, 0.7)] * 3 + [(250, 0.7), (250, 0.5), (250, 0.33), (250, 0.25)]
_TOWARDS_ZERO, _TOWARDS_NEIGHBOURS, _DAMPING = 0.05, 40.0, 1.0


def row_of(puzzle, period, hand):
    """One sighting as whole numbers, which a kernel reads far faster than tuples."""
    clues = puzzle.clues
    return [period, hand, puzzle.certain, puzzle.pool, *clues[1:5]], clues.groups


def fit(sightings, seed):
    """Weights by period. Before a first discard there is nothing to read, so those stay zero."""
    facts, groups = (np.array(column) for column in zip(*sightings, strict=True))
    changes = np.diff(np.eye(PERIODS - 1), axis=0)
    by_period = _TOWARDS_ZERO * np.eye(PERIODS - 1) + _TOWARDS_NEIGHBOURS * changes.T @ changes
    pull, dice = np.kron(by_period, np.eye(_COUNT)), new_dice(seed)
    weights = np.zeros((PERIODS, _COUNT))
    for steps, share in _SCHEDULE:
        drifts = _drifts(facts, groups, _whole(weights), steps, dice).reshape(-1, _COUNT)
        slope, spread = pull @ weights[1:].ravel(), pull + _DAMPING * np.eye(len(pull))
        for period in range(1, PERIODS):
            drift, part = (
                drifts[facts[:, 0] == period].astype(float),
                slice((period - 1) * _COUNT, period * _COUNT),
            )
            slope[part] += drift.sum(axis=0)
            spread[part, part] += drift.T @ drift / 2
        weights[1:] -= share * np.linalg.solve(spread, slope).reshape(-1, _COUNT)
    return _whole(weights)


def _whole(weights):
    scaled = np.rint(weights * DOUBLING / math.log(2)).astype(np.int64)
    return scaled.reshape(PERIODS, SIGN_ROWS, SIGNS_PER_ROW)


@kernel
def _drifts(facts, groups, weights, steps, dice):
    drifts = np.empty((len(facts), SIGN_ROWS, SIGNS_PER_ROW), np.int64)
    true = np.empty((SIGN_ROWS, SIGNS_PER_ROW), np.int64)
    for index in range(len(facts)):
        period, hand, certain, pool, known, live, need, limit = facts[index]
        clues = Clues(groups[index], known, live, need, limit, False)
        read_signs(hand, clues, true)
        reached = walk(hand, Puzzle(clues, certain, pool), weights[period], steps, dice)
        read_signs(reached, clues, drifts[index])
        drifts[index] -= true
    return drifts
