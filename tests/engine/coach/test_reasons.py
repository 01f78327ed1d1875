from dataclasses import replace
from functools import cache
from random import Random

import pytest

from engine.coach import describe
from engine.coach.reasons import explain
from engine.coach.wording import LONGEST_LINE, line
from engine.marty import classic
from engine.match import Match
from engine.moves import DRAW, PASS, TAKE, Move
from engine.rules import HOUSE, LASTCHANCE, PRESETS
from tests.engine.coach.claims import CLAIMS, Reader
from tests.engine.setups import GIN, NINE_MELDED, SIX, dense_deck, drawn, erratic, opened, then
from tests.support import seeded_dealer

ROUNDS = 4


def views(rules, generator):
    """Rounds with meld-dense deals and plain ones, some cut short by the discard limit."""
    for number in range(ROUNDS):
        dealer = seeded_dealer(number)
        match = Match.start(replace(rules, discard_limit=6) if number % 4 == 3 else rules)
        match = match.deal(0, dense_deck(generator) if number % 2 else dealer.deck(1))
        while not match.score.results:
            yield (view := match.view(match.turn))
            match = match.play(erratic(view, generator))
            match = dealer.advance(match) if match.needs_reshuffle else match


def check(view, move, other):
    reason = explain(view, move, "your opponent" if other else "Marty", other)
    assert 0 < len(reason) <= LONGEST_LINE
    assert not set(reason) & set("\n*_`~|")
    reader = Reader(view, move)
    reader.read(reason)
    return reader.met


@cache
def claims_checked(name):
    generator, met = Random(name), set()
    for view in views(PRESETS[name], generator):
        moves = view.legal_moves()
        met |= check(view, classic.choose(view, generator), None)
        met |= check(view, generator.choice(moves), generator.choice(moves))
        met |= check(view, generator.choice(moves), classic.choose(view, generator))
    return met


@pytest.mark.parametrize("name", PRESETS)
def test_every_stated_fact_is_true_whatever_the_move(name):
    assert len(claims_checked(name)) > len(CLAIMS) / 2


def test_the_positions_reach_every_kind_of_claim():
    met = set().union(*map(claims_checked, PRESETS))
    rare = [drawn(GIN, stock="6S"), opened(GIN)]
    rare += [drawn(SIX, rules=replace(HOUSE, discard_limit=limit, target=9)) for limit in (1, 9)]
    for view in (match.view(0) for match in rare):
        for move in view.legal_moves():
            met |= check(view, move, None)
    assert met == set(CLAIMS)


@pytest.mark.parametrize(
    "lie",
    [
        "Throwing K♠ leaves 5 deadwood, and the limit is 10.",
        "K♠: K♥ and K♦ are gone.",
        "K♠: throwing it leaves 6 deadwood (your lowest), and Marty passed on J♠.",
        "No live card would make gin.",
        "Marty has a weak hand.",
    ],
)
def test_the_reader_catches_a_lie(lie):
    with pytest.raises(AssertionError):
        Reader(drawn(SIX).view(0), Move.parse("discard KS")).read(lie)


def test_a_discard_says_why_it_can_go_and_what_to_keep():
    view = drawn("2S 3S 4S 9H 9D 9C 5H 6H 8S AC", upcard="QS").view(0)
    assert explain(view, Move.parse("discard KS"), "Marty") == (
        "K♠: no single draw would meld it, and Marty passed on Q♠. Keep 5♥ 6♥: 4♥ and 7♥ are live."
    )


def test_a_broken_meld_is_named_first():
    view = drawn("2S 3S 4S 9H 9D 9C 5H 6H 8S AC").view(0)
    reason = explain(view, Move.parse("discard KS"), "your opponent", Move.parse("discard 9D"))
    assert reason.startswith("Throwing 9♦ from 9♥ 9♦ 9♣ leaves 48 deadwood, not 20.")


def test_a_last_turn_does_not_talk_of_the_future():
    view = then(drawn(SIX, rules=LASTCHANCE, stock="KS QS"), "knock KS,draw").view(1)
    assert explain(view, Move.parse("discard KH"), "your opponent") == (
        "Your opponent has knocked, so this is your last turn. "
        "K♥: throwing it leaves 18 deadwood (your lowest)."
    )


def test_a_sentence_that_does_not_fit_is_left_out_whole():
    assert line(["one", None, "x" * LONGEST_LINE, "two"]) == "One. Two."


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
