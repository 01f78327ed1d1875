from random import Random

import pytest

from engine.board import Phase
from engine.marty import DEFAULT_LEVEL, classic
from engine.melds import deadwood
from engine.moves import BIG_GIN, TAKE, Action, Move
from engine.rules import HOUSE, LASTCHANCE, OKLAHOMA, PRESETS, STRAIGHT
from tests.engine.setups import EIGHTEEN, GIN, SIX, drawn, then
from tests.support import played, positions, stacked

RAGGED = "2S 3S 4S 9H 9D 9C TS JH 7C 5C"


def choice(match):
    return str(classic.choose(match.view(match.turn), Random(0)))


def test_he_is_the_default_level():
    assert DEFAULT_LEVEL.choose is classic.choose


@pytest.mark.parametrize(
    ("upcard", "rules", "move"),
    [
        pytest.param("5S", HOUSE, "take", id="into a meld"),
        pytest.param("AC", HOUSE, "take", id="a lower loose card"),
        pytest.param("KD", HOUSE, "pass", id="not for an equal count"),
        pytest.param("5S", LASTCHANCE, "take", id="lastchance, into a meld"),
        pytest.param("AC", LASTCHANCE, "draw", id="lastchance, never a loose card"),
    ],
)
def test_he_takes_the_discard_when_that_lowers_his_deadwood(upcard, rules, move):
    assert choice(played(stacked(RAGGED, EIGHTEEN, upcard), rules=rules)) == move


def test_he_draws_when_both_have_passed():
    assert choice(played(stacked(RAGGED, EIGHTEEN, "AC"), "pass,pass")) == "draw"


def test_he_discards_the_card_that_leaves_the_least():
    assert choice(drawn("2S 3S 4S JC QC KC 9S 7C 6H 5C", stock="AH")) == "discard 9S"


def test_he_discards_the_highest_card_on_a_tie():
    assert choice(drawn(RAGGED, stock="QS")) == "discard QS"
    assert choice(drawn(RAGGED, stock="AH")) == "discard JH"


def test_he_knocks_goes_gin_or_big_gin_as_soon_as_he_can():
    assert choice(drawn(SIX)) == "knock KS"
    assert choice(drawn(SIX, stock="5S")) == "knock 6H"
    assert choice(drawn(GIN, stock="6S")) == "biggin"


def test_he_keeps_to_the_knock_limit_in_force():
    assert choice(drawn(SIX, rules=STRAIGHT)) == "discard KS"
    assert choice(drawn(SIX, rules=OKLAHOMA, upcard="5C")) == "discard KS"


def test_without_big_gin_he_goes_gin():
    match = drawn(GIN, rules=LASTCHANCE, stock="6S")
    assert then(match, choice(match)).score.results[0].end == "gin"


def test_on_his_last_turn_he_lowers_his_deadwood_and_does_not_knock():
    assert choice(then(drawn(SIX, rules=LASTCHANCE), "knock KS")) == "draw"
    match = then(drawn(SIX, rules=LASTCHANCE, stock="5H"), "knock 5H")
    assert choice(match) == "take"
    assert choice(match.play(TAKE)) == "discard KH"


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
def test_he_plays_whole_matches_legally_and_as_described(rules):
    for seed in range(4):
        *before, last = positions(classic.choose, rules, seed)
        assert last.winner is not None
        for match in before:
            view = match.view(match.turn)
            move, legal = classic.choose(view, Random(seed)), view.legal_moves()
            assert move in legal
            if view.board.phase is Phase.DISCARD:
                check_throw(view, move, legal)
            elif TAKE in legal:
                after = min(match.play(TAKE).view(view.seat).discards().values())
                assert (move == TAKE) == (after < deadwood(view.hand))


def check_throw(view, move, legal):
    assert (move == BIG_GIN) == (BIG_GIN in legal)
    if move != BIG_GIN:
        left = {each.card: deadwood(view.hand.minus(each.card)) for each in legal}
        best = [card for card in left if left[card] == min(left.values())]
        assert move.card in best
        assert move.card.rank == max(card.rank for card in best)
        assert (move.action is Action.KNOCK) == (Move(Action.KNOCK, move.card) in legal)
