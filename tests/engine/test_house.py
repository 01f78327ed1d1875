"""`house`, and `straight`, which differs by its knock limit alone."""

from dataclasses import replace

import pytest

from engine.moves import BIG_GIN, DRAW, PASS, TAKE, Action, IllegalMove, Move
from engine.rules import HOUSE, LASTCHANCE, STRAIGHT
from engine.scoring import Score
from tests.engine.setups import (
    ALSO_SIX,
    DEFENDER,
    EIGHTEEN,
    FOUR,
    GIN,
    KNOCKER,
    NINE_MELDED,
    SIX,
    TWENTY_ONE,
    drawn,
    idle_turns,
    knock,
    opened,
    outcome,
    then,
)
from tests.support import played, stacked

DEAL = stacked(SIX, EIGHTEEN, "QH")


@pytest.mark.parametrize(
    ("moves", "seat", "legal"),
    [
        pytest.param("", 0, {TAKE, PASS}, id="the first player takes or passes"),
        pytest.param("pass", 1, {TAKE, PASS}, id="then the other does"),
        pytest.param("pass,pass", 0, {DRAW}, id="if both pass, the first draws from the stock"),
        pytest.param("take,discard 6H", 1, {DRAW, TAKE}, id="a take ends the offer"),
        pytest.param("pass,take,discard KH", 0, {DRAW, TAKE}, id="so does the other's take"),
    ],
)
def test_the_opening(moves, seat, legal):
    match = played(DEAL, moves)
    assert set(match.view(seat).legal_moves()) == legal
    assert match.view(1 - seat).legal_moves() == []


def test_the_knocker_scores_the_difference():
    assert outcome(knock(SIX, EIGHTEEN)) == ("knock", KNOCKER, 12)


def test_an_undercut_scores_the_difference_plus_25():
    assert outcome(knock(SIX, FOUR)) == ("undercut", DEFENDER, 27)


def test_a_tie_is_an_undercut():
    assert outcome(knock(SIX, ALSO_SIX)) == ("undercut", DEFENDER, 25)


def test_there_are_no_layoffs():
    result = knock(SIX, "2H 3H 4H 8H 8D 8C JD QD KD 9S")
    assert (result.deadwood, result.layoffs) == ((6, 9), ())


def test_gin_scores_the_opponents_deadwood_plus_25():
    assert outcome(knock(GIN, TWENTY_ONE)) == ("gin", KNOCKER, 46)


def test_gin_cannot_be_undercut():
    assert outcome(knock(GIN, "2H 3H 4H 8H 8D 8C TD JD QD KD")) == ("gin", KNOCKER, 25)


@pytest.mark.parametrize("rules", [HOUSE, STRAIGHT], ids=["house", "straight"])
def test_big_gin_scores_the_opponents_deadwood_plus_31(rules):
    match = drawn(GIN, TWENTY_ONE, rules, stock="6S").play(BIG_GIN)
    assert outcome(match.score.results[0]) == ("biggin", KNOCKER, 52)


def test_big_gin_needs_all_eleven_cards_melded():
    with pytest.raises(IllegalMove, match="all 11 cards"):
        drawn(GIN).play(BIG_GIN)


def test_a_discard_that_leaves_two_in_the_stock_makes_the_round_void():
    assert not idle_turns(opened(), 28).score.results
    result = idle_turns(opened(), 29).score.results[0]
    assert (outcome(result), result.board.stock_size) == (("void", None, 0), 2)


def test_whoever_draws_the_third_last_card_may_still_knock():
    match = idle_turns(opened(), 28).play(DRAW)
    result = match.play(Move(Action.KNOCK, match.round.drawn)).score.results[0]
    assert (outcome(result), result.board.stock_size) == (("knock", KNOCKER, 12), 2)


def sheet(first, second=(), rules=HOUSE):
    """The score after seat 1 has won the `second` rounds, and seat 0 the `first`."""
    score, result = Score(rules), knock(SIX, EIGHTEEN)
    for seat, rounds in ((1, second), (0, first)):
        for points in rounds:
            score = score.after(replace(result, winner=seat, points=points))
    return score


def test_the_match_ends_when_round_points_reach_the_target():
    assert (sheet([50, 49]).winner, sheet([50, 49]).totals) == (None, None)
    assert sheet([50, 50]).winner == 0


def test_whoever_reaches_the_target_wins_even_with_the_lower_total():
    score = sheet([50, 50], [15, 14, 14, 14, 14, 14, 14])
    assert (score.winner, score.totals) == (0, (250, 274))


def test_each_round_won_adds_25():
    score = sheet([20] * 5, [10] * 3)
    assert [score.tally(seat).round_bonuses for seat in (0, 1)] == [125, 75]
    assert score.totals == (325, 105)


def test_a_shutout_doubles_the_round_points_before_any_bonus():
    assert sheet([28] * 4).totals == (424, 0)


def test_a_void_round_does_not_spoil_a_shutout():
    void = idle_turns(opened(), 29).score.results[0]
    assert sheet([28] * 4).after(void).totals == (424, 0)


def test_lastchance_has_no_game_round_or_shutout_bonus():
    assert sheet([28] * 4, rules=LASTCHANCE).totals == (112, 0)


def test_straight_allows_no_knock_short_of_gin():
    with pytest.raises(IllegalMove, match="leaves 1 deadwood; here only gin"):
        then(drawn(f"{NINE_MELDED} AC", rules=STRAIGHT), "knock KS")
    assert outcome(knock(GIN, TWENTY_ONE, STRAIGHT)) == ("gin", KNOCKER, 46)
