"""Fitting what a round's face-up moves say about the style: a softmax over the styles."""

import math

import numpy as np

from engine.marty.habits import DOUBLING, STYLE_COUNT
from engine.marty.manners import COUNTS, counts_of
from engine.marty.signs import PERIODS, Clues
from tests.training.imitation import likeliest

_TOWARDS_ZERO = 10.0


def fit(sightings_by_style):
    seen = [([], []) for _ in range(PERIODS)]
    for style, sightings in enumerate(sightings_by_style):
        for (period, _, _, _, *facts), groups in sightings:
            seen[period][0].append(style)
            seen[period][1].append(counts_of(Clues(groups, *facts, False)))
    weights, each = np.zeros((PERIODS, STYLE_COUNT * COUNTS)), np.eye(STYLE_COUNT)
    for period, (styles, counts) in list(enumerate(seen))[1:]:
        # Each style's line has the counts in its own columns, less those of the true style.
        tables = (each - each[styles][:, None])[..., None] * np.array(counts)[:, None, None]
        tables = tables.reshape(len(styles), STYLE_COUNT, -1)
        weights[period] = likeliest(tables, False, weights[period], _TOWARDS_ZERO)
    return np.rint(weights * DOUBLING / math.log(2)).reshape(PERIODS, STYLE_COUNT, COUNTS)
