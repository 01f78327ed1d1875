"""Whether one decision was a mistake: a cheap screening, then trials of the one best rival.

The best of several noisy rivals looks better than it is, so the screening only names the suspect.
The verdict and the cost come from worlds that had no part in choosing it.
"""

import math
from collections.abc import Sequence
from random import Random
from statistics import fmean

from engine.coach.trials import Estimate, Gain, Size, screen, trial
from engine.marty import master
from engine.moves import Move
from engine.view import View

SCREENING, CONFIRMING = Size(hands=256, worlds=640), Size(hands=512, worlds=2048)
MOST_TRIALS = 4
LEAST_COST = 0.75  # points; a smaller gap says more about the rollouts' habits than about the move
CLEAR, LIKELY, HOPED = 3.5, 2.0, 1.0  # standard errors
_SMALLEST = Size(hands=32, worlds=64)


def judge(view: View, played: Move, effort: float, generator: Random) -> Gain | None:
    """The better move, if there clearly was one. `effort` is the share of the full work to do."""
    rival = master.obvious_move(view) or _suspect(view, played, effort, generator)
    if rival is None or rival == played:
        return None
    gains: list[Gain] = []
    while len(gains) < MOST_TRIALS:
        gains.append(trial(view, played, rival, _scaled(CONFIRMING, effort), generator))
        points = _pooled([gain.points for gain in gains])
        chance = _pooled([gain.chance for gain in gains])
        # Points given up for the sake of the match score are well spent, so both must be worse.
        if _reach(points, -CLEAR) > LEAST_COST and _reach(chance, -LIKELY) >= 0:
            return Gain(rival, points, chance)
        final_error = points.error * math.sqrt(len(gains) / MOST_TRIALS)
        if _reach(points, HOPED) < LEAST_COST + CLEAR * final_error or _reach(chance, HOPED) < 0:
            break  # the remaining trials are unlikely to change the verdict
    return None


def _suspect(view: View, played: Move, effort: float, generator: Random) -> Move | None:
    gains = screen(view, played, _scaled(SCREENING, effort), generator)
    suspects = [gain for gain in gains if _reach(gain.points, HOPED) > LEAST_COST]
    best = max(suspects, key=lambda gain: (gain.chance.mean, gain.points.mean), default=None)
    return best.move if best else None


def _reach(estimate: Estimate, errors: float) -> float:
    return estimate.mean + errors * estimate.error


def _pooled(estimates: Sequence[Estimate]) -> Estimate:
    """Of independent trials of one size."""
    error = math.hypot(*(estimate.error for estimate in estimates)) / len(estimates)
    return Estimate(fmean(estimate.mean for estimate in estimates), error)


def _scaled(size: Size, effort: float) -> Size:
    return Size(
        *(max(int(full * effort), least) for full, least in zip(size, _SMALLEST, strict=True))
    )
