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
from engine.marty.dice import new_dice
from engine.marty.habits import STYLE_COUNT, STYLES, odds_of
from engine.marty.inference import Effort, sample
from engine.marty.reading import guess_hands, puzzle_of, style_odds, survey
from engine.marty.signs import SIGNS, hand_score
from engine.marty.trail import read_trail
from engine.melds import deadwood
from engine.moves import DRAW, Action, Move
from engine.rules import HOUSE, LASTCHANCE
from tests.support import played, positions, stacked

QUICK, LONG = Effort(64, 48, 600), Effort(20_000, 16, 600)
DECK = stacked("AS 4S 9S 2H 6H QH 3D TD 5C JC", "7S 7H 2S KS 4H JH AD 9D 3C QC", "7D", "8C KD")


def trail_of(view):
    return read_trail(view.board, view.score.points, 1 - view.seat)


def guesses(match, effort):
    view = match.view(match.turn)
    return guess_hands(view, trail_of(view), effort, 0).hands


def guessed(match, effort=LONG):
    return [CardSet(int(hand)) for hand in guesses(match, effort)]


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
    view, generator, by_style = match.view(0), Random(0), np.ascontiguousarray(SIGNS[:, 1])
    puzzle, unseen, scratch = puzzle_of(view, trail_of(view)), list(view.unseen), by_style[0].copy()
    habit = STYLES.index("sharp")
    deals = [CardSet.of(generator.sample(unseen, 10)) for _ in range(12_000)]
    odds = [
        odds_of(hand_score(hand.mask, puzzle.clues, by_style[habit], scratch)) for hand in deals
    ]
    counts = [deadwood(hand) for hand in deals]
    direct = np.average(counts, weights=odds)
    only_sharp = np.eye(STYLE_COUNT**2)[habit * STYLE_COUNT + habit]
    hands = sample(puzzle, by_style, only_sharp, LONG, new_dice(0)).hands
    assert direct < np.mean(counts) - 4
    assert survey(hands, 100.0).deadwood == pytest.approx(direct, abs=1)


def test_two_runs_of_the_chain_agree_late_in_a_round():
    """A chain that mixes slowly makes every later estimate noisy, however many worlds follow."""
    views = [match.view(match.turn) for match in positions(sparring.hunter)]
    gaps = []
    for view in [view for view in views if view.board.discard_count > 10][:40]:
        runs = (guess_hands(view, trail_of(view), Effort(256, 48, 600), seed) for seed in (1, 2))
        gaps.append(np.subtract(*(survey(run.hands, 100.0).deadwood for run in runs)))
    assert np.sqrt(np.mean(np.square(gaps))) < 3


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
    hands = [hand for match in answers for hand in guessed(match, QUICK)]
    assert np.mean([deadwood(hand) <= 10 for hand in hands]) > 0.9


def test_inference_beats_a_blind_guess_at_deadwood():
    inferred, truth = [], []
    for match in positions(classic.choose):
        if match.round.board.phase is Phase.DRAW:
            inferred.append(survey(guesses(match, QUICK), 100.0).deadwood)
            truth.append(deadwood(match.round.hands[1 - match.turn]))
    assert np.mean(np.square(np.subtract(inferred, truth))) < 0.6 * np.var(truth)


@pytest.mark.parametrize("name", ["classic", "simple", "sharp", "hunter"])
def test_finished_rounds_give_a_style_away_but_rule_none_out(name):
    entrants = [arena.Entrant("read", arena.PLAYERS[name]), arena.Entrant("other", classic.choose)]
    match = arena.play(entrants, replace(HOUSE, target=150), 0, 0, float).match
    odds = style_odds(match.score, 0).reshape(STYLE_COUNT, STYLE_COUNT)
    discarding, knocking = odds.sum(axis=1), odds.sum(axis=0)
    assert STYLES[discarding.argmax()] == name
    assert min(*discarding, *knocking) > 0.001


def test_the_trail_holds_only_what_was_face_up():
    turns = trail_of(played(DECK, "pass, take, discard KS").view(0)).turns
    offered, taken, drawable, thrown = map(CardSet, turns[0, :4].tolist())
    assert (offered, taken, thrown) == tuple(map(parse_cards, ("7D", "7D", "KS")))
    assert (len(turns), len(drawable)) == (1, 0)
