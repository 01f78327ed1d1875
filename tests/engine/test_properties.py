"""What must hold in any position, whatever the cards and however badly they are played."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import record
from engine.board import Phase
from engine.cards import DECK, CardSet
from engine.layoffs import show_down
from engine.match import Match
from engine.melds import best_arrangements
from engine.moves import BIG_GIN, DRAW, PASS, TAKE, THROWS, Action, IllegalMove, Move
from engine.rules import PRESETS
from tests.engine import referee
from tests.engine.setups import dense_cards, dense_deck, erratic
from tests.support import seeded_dealer

EVERY_MOVE = [PASS, TAKE, DRAW, BIG_GIN, *(Move(throw, card) for throw in THROWS for card in DECK)]
every_set = pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
seeds = st.integers(0, 2**32)


def examples(count):
    return settings(max_examples=count, derandomize=True, deadline=None, database=None)


def walk(rules, seed, moves=150):
    """Positions of a match. Half start meld-dense, where knocks and gins come early."""
    generator, dealer = Random(seed), seeded_dealer(seed)
    match = Match.start(rules)
    if generator.random() < 0.5:
        match = match.deal(generator.randrange(2), dense_deck(generator))
    for _ in range(moves):
        match = dealer.advance(match)
        yield match
        if match.over:
            return
        match = match.play(erratic(match.view(match.turn), generator))


@every_set
@examples(15)
@given(seed=seeds)
def test_cards_are_conserved(rules, seed):
    for match in walk(rules, seed):
        board, (first, second), stock, *_ = match.round
        assert sorted([*first, *second, *stock, *board.discards]) == list(DECK)
        assert board.stock_size == len(stock)
        if not match.over:
            assert len(match.round.hands[1 - board.turn]) == 10
            assert len(match.round.hands[board.turn]) == 10 + (board.phase is Phase.DISCARD)


def accepts(match, move):
    try:
        match.play(move)
    except IllegalMove:
        return False
    return True


@every_set
@examples(8)
@given(seed=seeds)
def test_exactly_the_listed_moves_are_accepted(rules, seed):
    for match in walk(rules, seed, moves=80):
        listed = match.view(match.turn).legal_moves()
        assert {move for move in EVERY_MOVE if accepts(match, move)} == set(listed)
        assert bool(listed) != match.over
        assert match.view(1 - match.turn).legal_moves() == match.view(None).legal_moves() == []


@every_set
@examples(12)
@given(seed=seeds, moves=st.integers(1, 400))
def test_a_record_replays_to_the_same_state(rules, seed, moves):
    *_, match = walk(rules, seed, moves)
    assert record.replay(record.decode(json.dumps(record.write(match)).encode())) == match


@every_set
@examples(8)
@given(seed=seeds)
def test_decisions_revisit_every_position(rules, seed):
    *before, last = walk(rules, seed)
    assert [position for position, _ in last.decisions()] == before


def with_hidden_cards_shuffled(match, seat, generator):
    """The same moves, in a round where the cards that this seat has not seen lie elsewhere."""
    played = match.round
    seen = {played.board.upcard, *(() if seat is None else played.hands[seat])}
    for event in played.board.history:
        seen |= {event.card, *(event.shown or ())}
    hidden = [card for card in DECK if card not in seen]
    swap = dict(zip(hidden, generator.sample(hidden, len(hidden)), strict=True))
    other = Match(match.score, match.rounds[:-1])
    other = other.deal(played.board.first, tuple(swap.get(card, card) for card in played.deck))
    for move in played.moves:
        other = other.play(move)
        if other.needs_reshuffle:
            other = other.reshuffle(played.reshuffles[len(other.round.reshuffles)])
    return other


@every_set
@examples(8)
@given(seed=seeds)
def test_a_view_is_unchanged_by_hidden_cards(rules, seed):
    generator, compared = Random(seed), 0
    for match in walk(rules, seed, moves=40):
        for seat in () if match.over else (0, 1, None):
            try:
                other = with_hidden_cards_shuffled(match, seat, generator)
            except IllegalMove:
                continue  # a take or a knock in lastchance that the other cards do not allow
            shown = [[each.shown for each in m.round.board.history] for m in (match, other)]
            if shown[0] == shown[1] and other.round.board.phase is match.round.board.phase:
                assert other.view(seat) == match.view(seat)
                compared += other.round.deck != match.round.deck
    assert compared


@every_set
@examples(8)
@given(seed=seeds)
def test_what_a_view_claims_to_know_is_true(rules, seed):
    for match in walk(rules, seed):
        for seat in (0, 1):
            view, theirs = match.view(seat), match.round.hands[1 - seat]
            assert view.opponent_holds <= theirs
            assert view.unseen == (theirs - view.opponent_holds) | set(match.round.stock)
            assert view.drawn is None or view.drawn in view.hand
        draws = [each for each in match.round.board.history if each.action is Action.DRAW]
        assert not any(each.card for each in draws)


@examples(400)
@given(seed=seeds)
def test_layoffs_agree_with_an_exhaustive_search(seed):
    cards = dense_cards(Random(seed), 20)
    knocker, defender = sorted((cards[:10], cards[10:]), key=referee.lowest)
    showdown = show_down(CardSet.of(knocker), CardSet.of(defender))
    counted = showdown.knocker.deadwood, showdown.defender.deadwood
    assert counted == referee.showdown(knocker, defender)
    for layoff in showdown.layoffs:
        assert layoff.meld in showdown.knocker.melds
        assert referee.is_meld(layoff.meld | layoff.cards)
    groups = [*showdown.defender.melds, showdown.defender.loose]
    groups += [layoff.cards for layoff in showdown.layoffs]
    assert sorted(card for group in groups for card in group) == sorted(defender)


@examples(200)
@given(seed=seeds, size=st.sampled_from([10, 11]))
def test_the_best_arrangements_are_all_those_of_an_exhaustive_search(seed, size):
    hand = frozenset(dense_cards(Random(seed), size))
    least = referee.lowest(hand)
    expected = {
        frozenset(melds)
        for melds, loose in referee.arrangements(hand)
        if referee.count(loose) == least
    }
    assert {frozenset(each.melds) for each in best_arrangements(CardSet.of(hand))} == expected
