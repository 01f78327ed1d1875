import pytest

from engine.board import Phase
from engine.cards import parse_cards
from engine.moves import BIG_GIN, DRAW, PASS, TAKE, Action, IllegalMove, Move
from engine.round import Misdeal
from engine.rules import LASTCHANCE
from tests.engine.setups import (
    ALSO_SIX,
    DEFENDER,
    EIGHTEEN,
    FOUR,
    GIN,
    KNOCKER,
    SIX,
    TWENTY_ONE,
    drawn,
    idle_turns,
    knock,
    opened,
    outcome,
    then,
)
from tests.support import played, seeded_dealer, stacked

PAIR = "7S 7C 2S 3S 4S JC QC KC 6H AH"


def dealt(hand, upcard, moves=""):
    return played(stacked(hand, EIGHTEEN, upcard), moves, LASTCHANCE)


def knocked(defender, stock="KS"):
    return then(drawn(SIX, defender, LASTCHANCE, stock=stock), f"knock {stock[:2]}")


def test_there_is_no_opening_offer_and_the_draw_is_compulsory():
    assert set(dealt(PAIR, "7H").view(0).legal_moves()) == {DRAW, TAKE}


@pytest.mark.parametrize(("upcard", "allowed"), [("7H", True), ("5S", True), ("6C", False)])
def test_the_discard_may_be_taken_only_to_make_or_extend_a_meld(upcard, allowed):
    assert dealt(PAIR, upcard).view(0).allows(TAKE) == allowed


def test_a_refused_take_cites_the_rule():
    with pytest.raises(IllegalMove, match="Here you may take the discard only into a meld"):
        dealt(PAIR, "6C", "take")


def test_the_discard_that_follows_must_leave_the_taken_card_in_a_meld():
    with pytest.raises(IllegalMove, match="7♥ needs 7♠"):
        dealt(PAIR, "7H", "take,discard 7S")


def test_the_meld_is_shown_after_the_discard():
    match = dealt(PAIR, "7H", "take")
    assert match.view(None).board.shown_melds(0) == []
    match = then(match, "discard 6H")
    assert match.view(None).board.shown_melds(0) == [parse_cards("7S 7H 7C")]
    assert match.view(1).opponent_holds == parse_cards("7S 7H 7C")


def test_the_meld_shown_is_the_one_in_the_best_arrangement():
    match = dealt("7S 7C 5H 6H 8S 9S JC QC KC AH", "7H", "take,discard AH")
    assert match.round.board.shown_melds(0) == [parse_cards("5H 6H 7H")]


def test_outside_the_best_arrangement_the_highest_counting_meld_is_shown():
    match = dealt("TH JH QH JS JC QS QC AC AH 5C", "9H", "take,discard 5C")
    assert match.round.board.shown_melds(0) == [parse_cards("9H TH JH QH")]


def test_a_shown_meld_stays_in_the_hand_unlocked():
    match = then(idle_turns(dealt(PAIR, "7H", "take,discard 6H"), 1), "draw,discard 7S")
    assert match.round.board.shown_melds(0) == []
    assert match.view(1).opponent_holds == parse_cards("7H 7C")


def test_after_a_knock_the_defender_may_draw_or_pass():
    match = knocked(EIGHTEEN)
    assert (match.score.results, set(match.view(DEFENDER).legal_moves())) == ((), {DRAW, PASS})


def test_the_defender_may_take_the_knock_card_into_a_meld():
    match = then(knocked(EIGHTEEN, "5H"), "take,discard KH")
    assert match.score.results[0].deadwood == (6, 8)


def test_the_defender_cannot_knock_and_earns_no_bonus_for_reaching_0():
    match = then(knocked(FOUR, "KS 5H"), "draw")
    with pytest.raises(IllegalMove, match="defender cannot knock"):
        then(match, "knock 4D")
    assert outcome(then(match, "discard 4D").score.results[0]) == ("undercut", DEFENDER, 6)


@pytest.mark.parametrize(
    ("defender", "expected"),
    [
        pytest.param(EIGHTEEN, ("knock", KNOCKER, 12), id="the knocker is lower"),
        pytest.param(FOUR, ("undercut", DEFENDER, 2), id="the defender is lower"),
        pytest.param(ALSO_SIX, ("void", None, 0), id="equal deadwood is void"),
        pytest.param("2H 3H 4H 8H 8D 8C JD QD KD 9S", ("knock", KNOCKER, 3), id="no layoffs"),
    ],
)
def test_the_lower_deadwood_scores_the_difference(defender, expected):
    assert outcome(knocked(defender).play(PASS).score.results[0]) == expected


def test_gin_ends_the_round_at_once():
    assert outcome(knock(GIN, TWENTY_ONE, LASTCHANCE)) == ("gin", KNOCKER, 46)


def test_there_is_no_big_gin():
    with pytest.raises(IllegalMove, match="no Big Gin"):
        drawn(GIN, rules=LASTCHANCE, stock="6S").play(BIG_GIN)


def test_when_the_stock_runs_out_the_discards_under_the_top_one_replace_it():
    match = idle_turns(opened(rules=LASTCHANCE), 31)
    *buried, top = match.round.board.discards
    with pytest.raises(Misdeal, match="should not hold"):
        match.reshuffle((*buried, top))
    after = seeded_dealer(0).advance(match).round
    assert (sorted(after.stock), after.board.discards) == (sorted(buried), (top,))
    assert (after.board.phase, after.board.turn, after.board.stock_size) == (Phase.DRAW, 1, 31)


def test_a_knock_on_the_last_card_reshuffles_for_the_defenders_turn():
    match = idle_turns(opened(rules=LASTCHANCE), 30).play(DRAW)
    match = seeded_dealer(0).advance(match.play(Move(Action.KNOCK, match.round.drawn)))
    assert {DRAW, PASS} <= set(match.view(DEFENDER).legal_moves())


def test_gin_on_the_last_card_needs_no_reshuffle():
    match = idle_turns(opened(GIN, rules=LASTCHANCE), 30).play(DRAW)
    match = match.play(Move(Action.KNOCK, match.round.drawn))
    assert (match.needs_reshuffle, match.score.results[0].end) == (False, "gin")


@pytest.mark.parametrize(
    ("last_move", "phase"), [("discard", Phase.OVER), ("knock", Phase.LAST_TURN)]
)
def test_the_hundredth_discard_voids_the_round_unless_it_is_a_knock(last_move, phase):
    match = opened(EIGHTEEN, SIX, LASTCHANCE)
    for _ in range(99):
        match = seeded_dealer(0).advance(idle_turns(match, 1))
    assert len(match.round.reshuffles) == 3
    match = match.play(DRAW)
    assert then(match, f"{last_move} {match.round.drawn}").round.board.phase is phase
