"""Learning Marty's own habits by policy iteration.

He plays rounds against the styles. At each decision every plausible choice is played out with the
same cards, and the differences in the result are regressed on the differences in the features.
The fitted weights are his next habit.
"""

from random import Random

import numpy as np

from engine.compiled import kernel
from engine.marty import rollout
from engine.marty.dice import fraction, new_dice, pick, pick_several
from engine.marty.equity import chances_after
from engine.marty.features import KNOCK_ROWS, ROWS, WIDTH, Tells
from engine.marty.habits import FOR_GIN, POINT, STYLE_COUNT, STYLES, Style, best_throw, odds_of
from engine.marty.masks import ALL, loose_cards, size
from engine.marty.rollout import Setting, Side, Spot, World
from engine.marty.terms import terms_of
from engine.match import Match
from engine.shuffle import Dealer
from tests.training import choices
from tests.training.imitation import RULES

MASTER = STYLES.index("master")
_MOST_POINTS = 300
_POINTS_PER_MATCH = 200  # near an even score, a point is worth about half a percent of the match
_ROUNDS_PER_DEAL = 100  # with one opponent, rule set and score
_PLAUSIBLE = 0.01
_KNOCK_TRIALS = 4  # knocks are few and weigh much, so each is tried with several stocks
_MEMORY = 0.85  # the share of its evidence that each pass hands on
_TOWARDS_ZERO, _TOWARDS_KIND, _TOWARDS_ROW = 20.0, 400.0, 6000.0
_LONGEST = 60  # discards


class Trainer:
    """Changes Marty's own habits in place."""

    def __init__(self, habits, seed):
        self.habits, self.generator = habits, Random(f"practice {seed}")
        self.evidence = np.zeros((len(habits), ROWS, WIDTH, WIDTH + 1))

    def improve(self, passes, rounds):
        for _ in range(passes):
            self.evidence *= _MEMORY
            for _ in range(rounds // _ROUNDS_PER_DEAL):
                setting, style, needs, worth = _situation(self.habits, self.generator)
                dice, table = new_dice(self.generator.getrandbits(60)), choices.new_table()
                _play(setting, style, needs, worth, dice, table, self.evidence[setting.own])
            self._refit()

    def _refit(self):
        shared = _regress_rows(self.evidence[STYLE_COUNT:FOR_GIN].sum(axis=0))
        for own in range(STYLE_COUNT, FOR_GIN):
            self.habits[own] = np.rint(POINT * _regress(self.evidence[own], shared, _TOWARDS_ROW))
        self.habits[FOR_GIN] = np.rint(POINT * _regress_rows(self.evidence[FOR_GIN]))


def _situation(habits, generator):
    rules, dealer = generator.choice(RULES), Dealer(generator.randbytes(32))
    board = dealer.advance(Match.start(rules)).round.board
    knocks = MASTER if generator.random() < 0.25 else generator.randrange(STYLE_COUNT)
    cards = knocks if generator.random() < 0.7 else generator.randrange(STYLE_COUNT)
    own = STYLE_COUNT + knocks if board.knock_limit else FOR_GIN
    scores = [max(generator.randrange(-rules.target // 3, rules.target), 0) for _ in range(2)]
    needs = tuple((rules.target - score) // board.multiplier for score in scores)
    points = np.arange(-_MOST_POINTS, _MOST_POINTS + 1) * board.multiplier
    worth = _POINTS_PER_MATCH * chances_after(rules, *scores, points)
    return Setting(terms_of(board), habits, own, 0, False), Style(cards, knocks), needs, worth


def _regress(evidence, centre, pull):
    spread, slope = evidence[..., :WIDTH], evidence[..., WIDTH] + pull * centre
    return np.linalg.solve(spread + pull * np.eye(WIDTH), slope[..., None])[..., 0]


def _regress_rows(evidence):
    kinds = np.array([evidence[kind == choices.KINDS].sum(axis=0) for kind in choices.KINDS])
    return _regress(evidence, _regress(kinds, np.zeros(WIDTH), _TOWARDS_ZERO), _TOWARDS_KIND)


@kernel
def deal(needs, turn, dice):
    first = pick_several(dice, ALL, 10)
    second = pick_several(dice, ALL ^ first, 10)
    top = pick(dice, ALL ^ first ^ second)
    mover = Side(first, loose_cards(first, False), Tells(0, 0, 10, 10, needs[turn]))
    other = Side(second, loose_cards(second, False), Tells(0, 0, 10, 10, needs[1 - turn]))
    return Spot(mover, other, top, top, ALL ^ first ^ second ^ top, turn, 0)


@kernel
def _play(setting, style, needs, worth, dice, table, evidence):
    world = World(np.zeros(52, np.int64), 0, style, dice)  # with no order, each draw is at random
    for number in range(_ROUNDS_PER_DEAL):
        spot = deal(needs, number & 1, dice)
        while spot.discards < _LONGEST:
            if spot.turn & 1:
                spot = rollout.after_draw(spot, rollout.takes(spot, world, setting), world)
                card, knocks = rollout.decide(spot, world, setting)
            else:
                spot, card, knocks = _own_turn(spot, world, setting, worth, table, evidence)
            if knocks or not card or rollout.is_void(spot, setting.terms):
                break
            spot = rollout.after_throw(spot, card)


@kernel
def _own_turn(spot, world, setting, worth, table, evidence):
    spot = Spot(spot.mover, spot.other, spot.top, spot.pile, spot.stock, 0, spot.discards)
    for step in range(3):
        if step == 0:
            row, count = choices.takes(spot, setting, table)
        elif step == 1:
            row, count = choices.knocks(spot, setting, table)
            (hand, loose, _), sight = spot.mover, rollout.sight_of(spot, setting)
            cards, limit = loose & ~spot.top, setting.terms.limit
            table[1][1, 1] = best_throw(
                setting.habits, setting.own, cards, hand, loose, sight, limit
            )
        else:
            row, count = choices.throws(spot, setting, table)
        line = (
            _try_all(spot, row, count, world, setting, worth, table, evidence) if count > 1 else 0
        )
        if step == 0:
            spot = rollout.after_draw(spot, count > 0 and line == 0, world)
        if (step == 1 and count > 0 and line == 0) or size(spot.mover.loose) <= 1:
            return spot, 0, True
    return spot, table[1][line, 1] if count else 0, False


@kernel
def _try_all(spot, row, count, world, setting, worth, table, evidence):
    """Play the choices out, add what that shows to the evidence, and pick one as habit would."""
    lines, moves = table
    shares = _shares(lines, count, setting.habits[setting.own, row])
    results, trials = np.zeros(count), _KNOCK_TRIALS if row >= KNOCK_ROWS else 1
    for _ in range(trials if shares.max() < 1 else 0):
        rollout.shuffle(spot.stock, world.order, world.dice)
        ordered, luck = World(world.order, size(spot.stock), world.style, world.dice), world.dice[0]
        for line in range(count):
            if shares[line]:
                world.dice[0] = luck
                won = rollout.after_move(spot, moves[line, 0], moves[line, 1], ordered, setting)
                results[line] += worth[_MOST_POINTS + won] / trials
    _add_evidence(lines, shares, results, trials, evidence[row])
    rest, chosen = fraction(world.dice), 0
    while chosen < count - 1 and rest >= shares[chosen]:
        rest, chosen = rest - shares[chosen], chosen + 1
    return chosen


@kernel
def _shares(lines, count, weights):
    """How often he would make each choice. The implausible get nothing."""
    shares = np.zeros(count)
    for line in range(count):
        for index in range(WIDTH):
            shares[line] += lines[line, index] * weights[index]
    best = shares.max()
    for line in range(count):
        odds = odds_of(int(shares[line] - best))
        shares[line] = odds if odds > _PLAUSIBLE else 0.0
    return shares / shares.sum()


@kernel
def _add_evidence(lines, shares, results, trials, evidence):
    """Sums of products for least squares, over every pair of choices. The results come last."""
    for first in range(len(shares)):
        for second in range(first):
            weight = trials * shares[first] * shares[second]
            for index in range(WIDTH if weight else 0):
                gap = weight * (lines[first, index] - lines[second, index])
                for other in range(WIDTH):
                    evidence[index, other] += gap * (lines[first, other] - lines[second, other])
                evidence[index, WIDTH] += gap * (results[first] - results[second])
