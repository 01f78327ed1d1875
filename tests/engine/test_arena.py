from itertools import count
from random import Random

import pytest

from engine import arena, record
from engine.arena import Abandoned, Entrant, Standings
from engine.board import Phase
from engine.moves import DRAW, Action, Move
from engine.rules import HOUSE, PRESETS

CLASSIC, EASY = (Entrant(name, arena.PLAYERS[name]) for name in ("classic", "easy"))


def match(number, seed=0, entrants=(CLASSIC, EASY), rules=HOUSE):
    return arena.play(entrants, rules, seed, number, float).match


def standings(winners):
    table = Standings()
    for winner in winners:
        table.add(winner, ([], []))
    return table


def test_a_pair_has_the_same_decks_with_the_hands_swapped():
    first, second, third = (match(number).rounds[0] for number in range(3))
    assert (first.board.first, second.board.first) == (0, 1)
    assert first.deck == second.deck != third.deck


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_a_player_splits_every_pair_with_itself(rules):
    first, second = (match(number, entrants=[CLASSIC] * 2, rules=rules) for number in (0, 1))
    assert first.score.points == second.score.points[::-1]
    assert record.replay(record.write(first)) == first


def test_the_seed_decides_the_match():
    assert match(0, seed=5) == match(0, seed=5) != match(0, seed=6)


def test_a_draw_and_its_discard_are_timed_as_one_turn():
    bout = arena.play((CLASSIC, EASY), HOUSE, 0, 0, count().__next__)
    events = [event for played in bout.match.rounds for event in played.board.history]
    for seat, seconds in enumerate(bout.turn_seconds):
        actions = [event.action for event in events if event.seat == seat]
        assert (sum(seconds), seconds.count(1)) == (len(actions), actions.count(Action.PASS))


@pytest.mark.parametrize(
    ("choose", "told"),
    [
        (lambda view, generator: 1 / 0, "bad raised ZeroDivisionError"),
        (lambda view, generator: "draw", "bad returned 'draw', which is not a Move"),
        (lambda view, generator: DRAW, "bad made the illegal move 'draw'. The upcard is on offer"),
    ],
)
def test_a_faulty_player_is_named_with_the_place(choose, told):
    with pytest.raises(Abandoned, match=f"match 1, round 1, move 1: {told}"):
        match(0, entrants=(Entrant("bad", choose), CLASSIC))


def test_two_players_who_never_knock_are_stopped(monkeypatch):
    def idle(view, _generator):
        if view.board.phase is Phase.DISCARD:
            return Move(Action.DISCARD, view.drawn)
        return DRAW if view.allows(DRAW) else Move(Action.PASS)

    monkeypatch.setattr(arena, "MOST_VOID_ROUNDS", 3)
    with pytest.raises(Abandoned, match="nobody won in 3 rounds"):
        match(0, entrants=[Entrant("idle", idle)] * 2)


def test_the_interval_treats_a_pair_as_one_trial():
    split, swept = standings([0, 1] * 200), standings([0, 0, 1, 1] * 100)
    assert split.wins == swept.wins == [200, 200]
    assert split.interval == pytest.approx((0.49, 0.51), abs=0.002)
    assert swept.interval == pytest.approx((0.431, 0.569), abs=0.002)


def test_a_short_sweep_does_not_claim_certainty():
    low, high = standings([0] * 4).interval
    assert (low < 0.5, high) == (True, 1.0)


def test_the_interval_covers_the_true_rate():
    generator, covered = Random(0), 0
    for _ in range(400):
        rates = [generator.choice((0.6, 1.0)) for _ in range(100)]  # some decks suit seat 0
        low, high = standings(int(generator.random() > r) for r in rates for _ in "ab").interval
        covered += low <= 0.8 <= high
    assert 0.92 < covered / 400 < 0.99


def test_times_are_per_turn_in_milliseconds():
    table = Standings()
    table.add(0, ([0.001] * 98 + [0.051] * 2, []))
    assert table.ms_per_turn == pytest.approx([2, 0])
    assert table.ms_99th_percentile == pytest.approx([51, 0])
