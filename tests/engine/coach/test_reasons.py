from dataclasses import replace
from functools import cache
from random import Random

import pytest

from engine.coach import describe, explain
from engine.coach.advice import plan_for
from engine.coach.analysis import Analysis
from engine.coach.reasons import reason
from engine.coach.wording import LONGEST_LINE, line
from engine.marty import classic
from engine.match import Match
from engine.moves import DRAW, PASS, TAKE, IllegalMove, Move
from engine.rules import HOUSE, LASTCHANCE, PRESETS
from tests.engine.coach.claims import CLAIMS, CONCESSIONS
from tests.engine.coach.reader import NoDifference, Reader, Untrue
from tests.engine.setups import GIN, NINE_MELDED, SIX, dense_deck, drawn, erratic, opened, then
from tests.support import played, seeded_dealer, stacked

ROUNDS, MOST_MOVES, EFFORT = 4, 16, 0.02
FAR = "2H 5H 7H 8D 9D 2C 5C 7C 9C QC"


def views(rules, generator):
    """Rounds with meld-dense deals and plain ones, some cut short by the discard limit."""
    for number in range(ROUNDS):
        dealer = seeded_dealer(number)
        match = Match.start(replace(rules, discard_limit=6) if number % 4 == 3 else rules)
        match = match.deal(0, dense_deck(generator) if number % 2 else dealer.deck(1))
        while not match.score.results and match.move_count < MOST_MOVES:
            yield (view := match.view(match.turn))
            match = match.play(erratic(view, generator))
            match = dealer.advance(match) if match.needs_reshuffle else match


def why(view, move, rejected):
    """The case for a move, whether or not the search would choose it."""
    move, rejected = (Move.parse(str(each)) for each in (move, rejected))
    analysis = Analysis(view, EFFORT)
    text = reason(analysis, plan_for(analysis, move), rejected, "Marty")
    assert 0 < len(text) <= LONGEST_LINE
    assert not set(text) & set("\n*_`~|")
    reader = Reader(view, move, rejected)
    reader.analysis = analysis
    try:
        reader.read(text)
    except NoDifference:
        if not text.split(" Then ")[0].endswith(" as good."):
            raise
    return text, reader.met


@cache
def claims_checked(name):
    generator, met = Random(name), set()
    for view in views(PRESETS[name], generator):
        if len(moves := view.legal_moves()) > 1:
            usual = classic.choose(view, generator)
            other = generator.choice([move for move in moves if move != usual])
            met |= why(view, usual, other)[1] | why(view, other, usual)[1]
    return met


@pytest.mark.parametrize("name", PRESETS)
def test_whatever_the_moves_a_reason_is_true_and_tells_them_apart_or_says_it_cannot(name):
    assert len(claims_checked(name)) > len(CLAIMS) / 2


def test_the_positions_reach_most_kinds_of_claim():
    """Which sentence is the weightiest depends on Marty's estimates, so a few may go unsaid."""
    met = set().union(*map(claims_checked, PRESETS))
    assert len(met) > 0.7 * len(CLAIMS | CONCESSIONS)


@pytest.mark.parametrize(
    ("sentence", "fault"),
    [
        ("Throwing 6♥ leaves 11 deadwood, not 6.", Untrue),
        ("K♠ is safer than 6♥, as Marty passed on J♠.", Untrue),
        ("Playing on, 7♦ would make gin.", Untrue),
        ("K♠ is cheap to hold, but throwing 6♥ leaves 10 deadwood, not 6.", Untrue),
        ("Marty has a weak hand.", Untrue),
        ("Playing on, 5 of the 40 live cards would make gin.", Untrue),
        ("Playing on, A♠, 5♠, 9♠ or 10♣ would make gin.", NoDifference),
    ],
)
def test_the_reader_catches_a_lie_and_a_reason_that_is_true_of_both(sentence, fault):
    with pytest.raises(fault):
        Reader(drawn(SIX).view(0), *map(Move.parse, ("discard KS", "discard 6H"))).read(sentence)


def test_a_take_that_melds_nothing_gives_its_real_reason():
    view = played(stacked("9S TS JS 3S 3H 4H 4D 6D JD KS", FAR, "KH")).view(0)
    text, _ = why(view, TAKE, PASS)
    assert text.startswith("K♥ melds nothing yet, but ")
    assert "pairs your K♠, so that K♦ or K♣ would meld" in text
    assert "discard K♠" not in text


def test_a_pass_is_given_a_reason_for_passing():
    view = played(stacked("9S TS JS 3S 3H 4H 4D 6D JD KS", FAR, "AH")).view(0)
    text, _ = why(view, PASS, TAKE)
    assert text.startswith("A♥ would not meld, while ")
    assert "passing keeps your draw" in text


def test_where_a_take_and_a_draw_end_alike_the_take_still_shows_a_card():
    deck = stacked("3S 5S JS 3H 5H 8H TH 3D 5D 6C", "2H 7H KD 8D 9D 2C 5C 7C 9C 4S", "9H")
    analysis = Analysis(played(deck, "pass, take, discard 4S").view(0), EFFORT)
    drawing = analysis.endings(DRAW)
    analysis.endings = lambda _move: drawing
    text = reason(analysis, plan_for(analysis, DRAW), TAKE, "Marty")
    assert text.endswith(" scores no more and shows Marty a card in your hand.")
    Reader(analysis.view, DRAW, TAKE).read(text)


def test_passing_up_a_knock_is_explained():
    text, _ = why(drawn(SIX).view(0), "discard KS", "knock KS")
    assert text.startswith(
        "You could knock with 6, but playing on, A♠, 5♠, 9♠ or 10♣ would make gin."
    )


def test_throwing_an_ace_is_explained():
    text, _ = why(
        drawn("2S 3S 4S 9H 9D 9C 5H 6H 7C AH", stock="6C").view(0), "discard AH", "discard 6C"
    )
    assert text.startswith("A♥ is cheap to hold, but throwing 6♣ breaks up ")


def test_a_broken_meld_is_named_first():
    text, _ = why(drawn("2S 3S 4S 9H 9D 9C 5H 6H 8S AC").view(0), "discard KS", "discard 9D")
    assert text.startswith("Throwing 9♦ breaks up 9♥ 9♦ 9♣ and leaves 48 deadwood, not 20.")


def test_the_end_of_the_round_is_a_reason_either_way():
    view = drawn(SIX, rules=replace(HOUSE, discard_limit=1)).view(0)
    assert why(view, "knock KS", "discard KS")[0].startswith("Throwing K♠ makes the round void.")
    assert "void, with no undercut to fear" in why(view, "discard KS", "knock KS")[0]


def test_big_gin_is_told_from_gin():
    view = drawn(GIN, stock="6S").view(0)
    assert why(view, "biggin", "knock 6S")[0] == "The bonus for Big Gin is 31, not 25."


def test_a_move_that_a_player_tries_is_compared_with_the_best():
    view = then(drawn(SIX, rules=LASTCHANCE, stock="KS QS"), "knock KS,draw").view(1)
    assert explain(view, Move.parse("discard 5D")).startswith(
        "Throwing 5♦ leaves 23 deadwood, not 18."
    )
    assert explain(view, Move.parse("discard KH")) is None
    with pytest.raises(IllegalMove):
        explain(view, DRAW)


def test_a_sentence_that_does_not_fit_is_left_out_whole():
    assert line(["one", "x" * LONGEST_LINE, "two"]) == "One. Two."


@pytest.mark.parametrize(
    ("hand", "move", "words"),
    [
        (SIX, "discard KS", "Discard K♠"),
        (SIX, "knock KS", "Knock with 6 (K♠)"),
        (GIN, "knock KS", "Gin (K♠)"),
        (f"{NINE_MELDED} TC", "biggin", "Big Gin"),
    ],
)
def test_describing_a_throw(hand, move, words):
    assert describe(Move.parse(move), drawn(hand).view(0)) == words


def test_describing_a_draw():
    words = [describe(move, opened().view(0)) for move in (TAKE, DRAW, PASS)]
    assert words == ["Take Q♥", "Draw from the stock", "Pass"]
