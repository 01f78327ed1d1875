"""The verdict's rules, with scripted trials in place of the search."""

from random import Random

import pytest

from engine.coach import judging
from engine.coach.trials import Estimate, Gain
from engine.moves import Move
from tests.engine.setups import SIX, drawn

PLAYED, RIVAL, OTHER = map(Move.parse, ("discard 6H", "discard KS", "knock KS"))


def gain(points, error=0.1, chance=0.05, move=RIVAL):
    return Gain(move, Estimate(points, error), Estimate(chance, 0.001))


@pytest.fixture
def verdict(monkeypatch):
    """Judges with one screening's gains, then the same gain in every later trial."""

    def run(screened, confirmed):
        def trial(_view, _played, _rival, _size, _generator):
            run.trials += 1
            return confirmed

        run.trials = 0
        monkeypatch.setattr(judging, "screen", lambda *_: screened)
        monkeypatch.setattr(judging, "trial", trial)
        return judging.judge(drawn(SIX).view(0), PLAYED, 1.0, Random(0))

    return run


def test_the_cost_comes_from_fresh_worlds_and_not_from_the_screening(verdict):
    assert verdict([gain(9)], gain(3)).points.mean == 3
    assert verdict([gain(9)], gain(0)) is None


def test_a_gap_within_the_noise_is_no_mistake_however_large(verdict):
    assert verdict([gain(9)], gain(6, error=5)) is None
    assert verdict.trials < judging.MOST_TRIALS


def test_a_doubtful_gap_gets_more_trials_until_it_is_clear(verdict):
    assert verdict([gain(3)], gain(4, error=1)).move == RIVAL
    assert verdict.trials == 2


def test_a_certain_but_tiny_gap_is_no_mistake(verdict):
    assert verdict([gain(1)], gain(judging.LEAST_COST / 2, error=0)) is None


@pytest.mark.parametrize("chance", [-0.05, 0.0])
def test_points_spent_without_hurting_the_match_are_no_mistake(verdict, chance):
    assert verdict([gain(5)], gain(5, chance=chance)) is None


def test_the_better_move_is_the_one_best_for_the_match(verdict):
    assert verdict([gain(9, chance=0.02), gain(4, chance=0.06, move=OTHER)], gain(4)).move == OTHER


def test_a_move_that_the_screening_clears_costs_no_more_work(verdict):
    assert verdict([gain(0.1)], gain(9)) is None
    assert verdict.trials == 0
