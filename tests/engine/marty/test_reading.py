"""What `master` infers about the hidden hand and the opponent's style."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from engine import arena
from engine.board import Phase
from engine.cards import CardSet, parse_card, parse_cards
from engine.marty import classic, sparring
from engine.marty.habits import STYLES
from engine.marty.inference import Effort
from engine.marty.likelihood import Evidence, likelihood
from engine.marty.reading import guess_hands, style_odds, survey
from engine.marty.trail import read_trail
from engine.melds import deadwood
from engine.moves import DRAW, Action, Move
from engine.rules import HOUSE, LASTCHANCE
from tests.support import played, positions, stacked

QUICK, LONG = Effort(64, 8, 8), Effort(20_000, 8, 100)
DECK = stacked("AS 4S 9S 2H 6H QH 3D TD 5C JC", "7S 7H 2S KS 4H JH AD 9D 3C QC", "7D", "8C KD")


def guessed(match, effort=LONG):
    return [CardSet(int(hand)) for hand in guess_hands(match.view(match.turn), effort, 0).hands]


def test_with_no_evidence_every_unseen_card_is_as_likely():
    counts = Counter(card for hand in guessed(played(DECK)) for card in hand)
    assert len(counts) == 41
    assert all(
        count / LONG.samples == pytest.approx(10 / 41, abs=0.03) for count in counts.values()
    )


def test_a_take_points_to_the_cards_that_meld_with_it():
    match = played(DECK, "pass, take, discard KS")
    hands = guessed(match)
    assert all(parse_card("7D") in hand for hand in hands)
    share = {code: np.mean([parse_card(code) in hand for hand in hands]) for code in ("7S", "KH")}
    assert share["7S"] > 0.27 > 0.2 > share["KH"]  # blind, each would be 0.23


def test_the_chain_agrees_with_weighing_deals_directly():
    """A wrong proposal ratio would bias the chain towards or away from melds."""
    match = played(DECK, "pass, pass, draw, discard 8C, draw, discard 9D")
    view, generator, thrown = match.view(0), Random(0), parse_card("9D")
    evidence = Evidence(read_trail(view.board, 1)[0], 10, False)
    unseen, weights, counts = list(view.unseen), [], []
    for _ in range(12_000):
        cards = generator.sample(unseen, 10)
        hand, drawn = CardSet.of(cards), np.array([0, 1 << generator.choice([*cards, thrown])])
        weights.append(sum(likelihood(hand.mask, drawn, evidence, style, 0.0) for style in STYLES))
        counts.append(deadwood(hand))
    direct = np.average(counts, weights=weights)
    assert direct < np.mean(counts) - 4
    assert np.mean([deadwood(hand) for hand in guessed(match)]) == pytest.approx(direct, abs=1)


def never_ends(view, _generator):
    if view.board.phase is Phase.DISCARD:
        return Move(Action.DISCARD, view.best_discard())
    return classic.choose(view, _generator) if view.board.stock_size % 3 else DRAW


def test_guesses_fit_what_is_known_across_reshuffles():
    for match in positions(never_ends, LASTCHANCE):
        if match.score.results:
            break
        view, reshuffled = match.view(match.turn), match.round.reshuffles
        certain = view.opponent_holds
        if reshuffled:
            certain |= match.round.hands[1 - match.turn] - CardSet.of(reshuffled[-1])
        for hand in guessed(match, QUICK):
            assert len(hand) == 10
            assert certain <= hand <= view.unseen | view.opponent_holds
    assert match.rounds[0].reshuffles


def test_a_knock_is_believed_on_the_last_turn():
    answers = [
        match
        for match in positions(classic.choose, LASTCHANCE)
        if match.round.board.phase is Phase.LAST_TURN
    ]
    hands = [hand for match in answers for hand in guessed(match, Effort(64, 12, 60))]
    assert np.mean([deadwood(hand) <= 10 for hand in hands]) > 0.9


def test_inference_beats_a_blind_guess_at_deadwood():
    inferred, truth = [], []
    for match in positions(classic.choose):
        if match.round.board.phase is Phase.DRAW:
            hands = guess_hands(match.view(match.turn), Effort(160, 12, 30), 0).hands
            inferred.append(survey(hands, 100.0).deadwood)
            truth.append(deadwood(match.round.hands[1 - match.turn]))
    assert np.mean(np.square(np.subtract(inferred, truth))) < 0.6 * np.var(truth)


@pytest.mark.parametrize(
    ("player", "fits"),
    [
        (classic.choose, lambda style: style.early.take_gain == 1),
        (sparring.simple, lambda style: not style.early.out and style.early.take_gain > 10),
        (sparring.hunter, lambda style: style.knocks < 0.1),
    ],
    ids=["classic", "simple", "hunter"],
)
def test_finished_rounds_give_a_style_away_but_rule_none_out(player, fits):
    entrants = [arena.Entrant("read", player), arena.Entrant("other", classic.choose)]
    match = arena.play(entrants, replace(HOUSE, target=150), 0, 0, float).match
    odds = style_odds(match.score, 0)
    assert fits(STYLES[odds.argmax()])
    assert odds.min() > 0.004


def test_the_trail_holds_only_what_was_face_up():
    turns, _ = read_trail(played(DECK, "pass, take, discard KS, draw, discard 8C").round.board, 1)
    offered, taken, drawable, thrown, *_ = map(CardSet, turns[0].tolist())
    assert (offered, taken, thrown) == tuple(map(parse_cards, ("7D", "7D", "KS")))
    assert (len(turns), len(drawable)) == (1, 0)
