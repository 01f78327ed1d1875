"""`traditional`, and `oklahoma`, which builds on it."""

import pytest

from engine.moves import BIG_GIN, IllegalMove, Move
from engine.rules import OKLAHOMA, PRESETS, TRADITIONAL
from tests.engine.setups import (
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
    outcome,
    then,
)

COULD_LAY_OFF = "2H 3H 4H 8H 8D 8C JD QD KD 9S"


def laid_off(result):
    return {str(layoff.meld): str(layoff.cards) for layoff in result.layoffs}


def test_the_defender_lays_off_on_sets_and_on_both_ends_of_runs():
    result = knock(SIX, "2H 3H 4H AS 5S 9S TC KH QD 7D", TRADITIONAL)
    assert laid_off(result) == {"2S 3S 4S": "AS 5S", "9H 9D 9C": "9S", "JC QC KC": "TC"}
    assert outcome(result) == ("knock", KNOCKER, 27 - 6)


def test_cards_are_laid_off_one_after_another():
    result = knock(SIX, "2H 3H 4H 8H 8D 8C 5S 6S KH QD", TRADITIONAL)
    assert laid_off(result) == {"2S 3S 4S": "5S 6S"}


def test_a_layoff_cannot_jump_a_gap_or_join_the_knockers_deadwood():
    result = knock("2S 3S 4S 5S 9H 9D 9C 9S AC AD", "3H 4H 5H 8H 8D 8C JD QD 7S AH", TRADITIONAL)
    assert (result.layoffs, result.deadwood) == ((), (2, 28))


def test_the_defender_may_break_a_meld_to_lay_off():
    result = knock(SIX, "5S 5H 5D 6S 7S 2H 3H 4H KH QD", TRADITIONAL)
    assert result.deadwood == (6, 25)
    result = knock(SIX, "5S 5H 5D 5C 6S JD QD KD KH 7D", TRADITIONAL)
    assert (laid_off(result), result.deadwood) == ({"2S 3S 4S": "5S 6S"}, (6, 17))


def test_the_defender_keeps_a_meld_that_is_worth_more_than_the_layoff():
    result = knock(SIX, "5S 5H 5D 6S 8H 8D 8C JD QD KD", TRADITIONAL)
    assert (result.layoffs, result.deadwood) == ((), (6, 6))


def test_layoffs_can_undercut():
    assert outcome(knock(SIX, COULD_LAY_OFF, TRADITIONAL)) == ("undercut", DEFENDER, 31)


def test_nothing_is_laid_off_on_gin_or_big_gin():
    assert outcome(knock(GIN, COULD_LAY_OFF, TRADITIONAL)) == ("gin", KNOCKER, 9 + 25)
    match = drawn(GIN, COULD_LAY_OFF, TRADITIONAL, stock="6S").play(BIG_GIN)
    assert outcome(match.score.results[0]) == ("biggin", KNOCKER, 9 + 31)


@pytest.mark.parametrize(("loose", "deadwood"), [("7S", 7), ("4C", 4)])
def test_the_knocker_shows_the_arrangement_that_leaves_the_defender_most(loose, deadwood):
    # Three sets or three runs: the runs would take 7♠, and the sets 4♣.
    knocker = "4S 5S 6S 4H 5H 6H 4D 5D 6D AC"
    result = knock(knocker, f"9H 9D 9C TH TD TC JH JD JC {loose}", TRADITIONAL)
    assert (result.layoffs, result.deadwood) == ((), (1, deadwood))


@pytest.mark.parametrize(("upcard", "limit"), [("2C", 2), ("7C", 7), ("QH", 10), ("AC", 0)])
def test_in_oklahoma_the_first_upcard_is_the_knock_limit(upcard, limit):
    match = drawn(SIX, rules=OKLAHOMA, upcard=upcard)
    assert match.view(0).allows(Move.parse("knock KS")) == (limit >= 6)
    assert idle_turns(then(match, "discard KS"), 3).round.board.knock_limit == limit


def test_in_oklahoma_an_ace_means_gin_only():
    with pytest.raises(IllegalMove, match=r"only gin.*upcard was A♣"):
        knock(f"{NINE_MELDED} AH", EIGHTEEN, OKLAHOMA, upcard="AC")
    assert outcome(knock(GIN, TWENTY_ONE, OKLAHOMA, upcard="AC")) == ("gin", KNOCKER, 46)


@pytest.mark.parametrize(
    ("knocker", "defender", "points"), [(SIX, EIGHTEEN, 12), (SIX, FOUR, 27), (GIN, TWENTY_ONE, 46)]
)
def test_in_oklahoma_a_spade_upcard_doubles_the_round_with_its_bonus(knocker, defender, points):
    assert knock(knocker, defender, OKLAHOMA, upcard="QS").points == 2 * points
    assert knock(knocker, defender, OKLAHOMA, upcard="QH").points == points
    assert knock(knocker, defender, TRADITIONAL, upcard="QS").points == points


def test_oklahoma_has_layoffs():
    assert laid_off(knock(SIX, COULD_LAY_OFF, OKLAHOMA)) == {"9H 9D 9C": "9S"}


def test_only_oklahoma_is_played_to_150():
    others = {name: rules.target for name, rules in PRESETS.items() if rules.target != 100}
    assert others == {"oklahoma": 150}
