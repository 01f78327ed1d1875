"""The clauses that hold in every rule set."""

import pytest

from engine import deadwood, parse_cards
from engine.board import Phase
from engine.cards import DECK
from engine.match import Match
from engine.moves import DRAW, TAKE, Action, IllegalMove, Move
from engine.round import Misdeal
from engine.rules import HOUSE, PRESETS
from engine.scoring import Ending, How
from tests.engine.setups import (
    EIGHTEEN,
    GIN,
    NINE_MELDED,
    SIX,
    card,
    drawn,
    idle_turns,
    opened,
    outcome,
    then,
)
from tests.support import played, stacked

every_set = pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)


@pytest.mark.parametrize(
    ("cards", "expected"),
    [
        pytest.param("AS 7H TD JC QS KH", 48, id="ace 1, pips at face value, courts 10"),
        pytest.param("AS 2S 3S", 0, id="the ace is low"),
        pytest.param("QS KS AS", 21, id="the ace is not high"),
        pytest.param("QS KS AH", 21, id="a run does not go on into the next suit"),
        pytest.param("7S 7H 7D", 0, id="a set of three"),
        pytest.param("7S 7H 7D 7C", 0, id="a set of four"),
        pytest.param("7S 7H 8H", 22, id="two cards are no meld"),
        pytest.param("4S 5S 6H", 15, id="a run is of one suit"),
        pytest.param("7S 7H 7D 8S 9S", 14, id="a card is in one meld at most"),
        pytest.param("7S 7H 7D 7C 8S 9S", 0, id="a set of four lends a card to a run"),
        pytest.param("5S 5H 5D 3S 4S", 7, id="a hand counts at its lowest"),
    ],
)
def test_deadwood(cards, expected):
    assert deadwood(parse_cards(cards)) == expected


@every_set
@pytest.mark.parametrize("first", [0, 1])
def test_the_deal_is_ten_cards_each_one_upcard_and_31_in_the_stock(rules, first):
    dealt = Match.start(rules).deal(first, DECK).round
    assert (dealt.hands[first], dealt.hands[1 - first]) == (set(DECK[:10]), set(DECK[10:20]))
    assert (dealt.board.discards, dealt.stock) == ((DECK[20],), DECK[21:])
    assert (dealt.board.turn, dealt.board.stock_size) == (first, 31)


@every_set
def test_a_turn_is_one_draw_and_then_one_discard(rules):
    with pytest.raises(IllegalMove, match="already drawn"):
        drawn(SIX, rules=rules).play(DRAW)
    match = then(drawn(SIX, rules=rules), "discard 6H")
    assert (match.turn, match.round.board.top) == (1, card("6H"))
    with pytest.raises(IllegalMove, match="Draw a card first"):
        then(match, "discard KH")


@every_set
def test_only_a_card_in_hand_can_be_discarded(rules):
    with pytest.raises(IllegalMove, match="You do not hold K♥"):
        then(drawn(SIX, rules=rules), "discard KH")


@every_set
@pytest.mark.parametrize("throw", ["discard", "knock"])
def test_a_taken_card_cannot_be_thrown_in_that_turn(rules, throw):
    match = played(stacked(GIN, EIGHTEEN, "AS"), "take", rules)
    with pytest.raises(IllegalMove, match="You took A♠ this turn"):
        then(match, f"{throw} AS")


@every_set
def test_a_taken_card_can_be_thrown_in_a_later_turn(rules):
    match = idle_turns(played(stacked(SIX, EIGHTEEN, "AS"), "take,discard 6H", rules), 1)
    assert then(match, "draw,discard AS").round.board.top == card("AS")


@every_set
def test_a_card_from_the_stock_can_be_thrown_at_once(rules):
    assert then(drawn(SIX, rules=rules), "discard KS").round.hands[0] == parse_cards(SIX)


@every_set
def test_nobody_is_made_to_go_gin(rules):
    match = then(drawn(GIN, rules=rules), "discard KS")
    assert (match.round.board.phase, match.score.results) == (Phase.DRAW, ())


@every_set
def test_a_knock_at_0_is_gin(rules):
    match = then(drawn(GIN, rules=rules), "knock KS")
    assert outcome(match.score.results[0]) == ("gin", 0, 18 + 25)


def test_a_knock_needs_ten_or_less():
    assert drawn(f"{NINE_MELDED} TH").view(0).allows(Move.parse("knock KS"))
    with pytest.raises(IllegalMove, match="That leaves 11 deadwood; knocking needs 10 or less"):
        then(drawn("2S 3S 4S 5S 9H 9D 9C 9S AC TH"), "knock KS")


def swapping(discards):
    """Both players take every discard, so the stock never runs down."""
    match = idle_turns(opened(), 1)
    for _ in range(discards - 1):
        match = match.play(TAKE)
        loose = (match.round.hands[match.turn] - parse_cards(NINE_MELDED)).minus(match.round.drawn)
        match = match.play(Move(Action.DISCARD, max(loose)))
    return match


def test_a_round_is_void_after_its_hundredth_discard():
    assert not swapping(99).score.results
    score = swapping(100).score
    assert outcome(score.results[0]) == ("void", None, 0)
    assert (score.points, score.rounds_won(0), score.rounds_won(1)) == ((0, 0), 0, 0)


def test_nothing_is_played_between_rounds_and_nothing_dealt_during_one():
    with pytest.raises(IllegalMove, match="round is over"):
        then(drawn(SIX), "knock KS,draw")
    with pytest.raises(Misdeal, match="unfinished"):
        drawn(SIX).deal(1, DECK)


@pytest.mark.parametrize(
    ("ending", "winner"),
    [(Ending(How.RESIGNED, 0), 1), (Ending(How.TIMEOUT, 1), 0), (Ending(How.CANCELLED, 0), None)],
)
def test_a_match_that_stops_short_has_no_totals_and_takes_no_moves(ending, winner):
    match = opened(rules=HOUSE).stop(ending)
    assert (match.over, match.winner, match.score.totals) == (True, winner, None)
    with pytest.raises(IllegalMove, match="match is over"):
        match.play(DRAW)
