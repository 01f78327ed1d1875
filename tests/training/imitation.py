"""Fitting a style: the weights under which a player's recorded moves are most likely."""

import math
from random import Random

import numpy as np

from engine import arena
from engine.board import Phase
from engine.marty.features import BREAK_ROW, ROWS, WIDTH
from engine.marty.habits import DOUBLING, HABITS
from engine.marty.reading import period_of, puzzle_of
from engine.marty.rollout import Setting
from engine.marty.search import spot_of
from engine.marty.terms import terms_of
from engine.marty.trail import read_trail
from engine.moves import TAKE, Action
from engine.rules import HOUSE, LASTCHANCE, OKLAHOMA, STRAIGHT, TRADITIONAL
from tests.training import choices, players, signs

RULES = (
    HOUSE,
    TRADITIONAL,
    HOUSE,
    OKLAHOMA,
    HOUSE,
    TRADITIONAL,
    HOUSE,
    LASTCHANCE,
    HOUSE,
    STRAIGHT,
)
_RIVALS = ("sharp", "hunter", "builder", "defender", "ambusher", "casual")
_TOWARDS_ZERO, _TOWARDS_KIND = 0.3, 12.0  # how hard weights are pulled, as in ridge regression
_NEWTON_STEPS = 25


class Notebook:
    """The decisions of one style."""

    def __init__(self):
        self.rows, self.counts, self.tables, self.chosen = [], [], [], []
        self.discards = self.from_melds = 0
        self.sightings = []  # what the other seat saw, with the true hand

    def note_hands(self, match, seats):
        for then, _ in match.decisions():
            view, holder = then.view(then.turn), 1 - then.turn
            if holder in seats and view.board.phase is Phase.DRAW:
                puzzle = puzzle_of(view, read_trail(view.board, view.score.points, holder))
                hand = then.round.hands[holder].mask
                self.sightings.append(signs.row_of(puzzle, period_of(view.board), hand))

    def watching(self, player):
        def choose(view, generator):
            move = player(view, generator)
            if view.board.knocker is None:
                self._note(view, move)
            return move

        return arena.Entrant("watched", choose)

    def _note(self, view, move):
        spot = spot_of(view, read_trail(view.board, view.score.points, 1 - view.seat))
        setting, table = Setting(terms_of(view.board), HABITS, 0, 0, False), choices.new_table()
        if view.board.phase is not Phase.DISCARD:
            if view.allows(TAKE):
                self._add(*choices.takes(spot, setting, table), table, int(move != TAKE))
            return
        self._add(*choices.knocks(spot, setting, table), table, int(move.action is Action.DISCARD))
        if move.action is Action.DISCARD:
            row, count = choices.throws(spot, setting, table)
            cards = table[1][:count, 1].tolist()
            self.discards += 1
            if 1 << move.card in cards:
                self._add(row, count, table, cards.index(1 << move.card))
            else:
                self.from_melds += 1

    def _add(self, row, count, table, chosen):
        if count > 1:
            self.rows.append(row)
            self.counts.append(count)
            self.tables.append(table[0].astype(np.int16))
            self.chosen.append(chosen)


def watch(style, matches, seed):
    """Play matches under every rule set. `master` plays himself in half of his."""
    notebook, generator = Notebook(), Random(f"{style} {seed}")
    for number in range(matches):
        watched = notebook.watching(players.player(style, generator))
        rival = arena.Entrant("rival", players.player(generator.choice(_RIVALS), generator))
        if style == "master" and generator.random() < 0.5:
            rival = watched
        rules = RULES[number % len(RULES)]
        bout = arena.play([watched, rival], rules, generator.getrandbits(40), number % 2, float)
        notebook.note_hands(bout.match, (0, 1) if rival is watched else (0,))
    return notebook


def fit(notebook):
    rows, tables = np.array(notebook.rows), np.array(notebook.tables, float)
    # With the chosen line subtracted from each, a decision's cost is the log of the sum of odds.
    tables -= tables[np.arange(len(rows)), notebook.chosen][:, None]
    absent = np.arange(choices.MOST_CHOICES) >= np.array(notebook.counts)[:, None]
    weights = np.zeros((ROWS, WIDTH))
    for kind in set(choices.KINDS):
        alike = choices.KINDS[rows] == kind
        shared = likeliest(tables[alike], absent[alike], np.zeros(WIDTH), _TOWARDS_ZERO)
        for row in np.flatnonzero(choices.KINDS[:BREAK_ROW] == kind):
            weights[row] = likeliest(
                tables[rows == row], absent[rows == row], shared, _TOWARDS_KIND
            )
    weights[BREAK_ROW, 0] = math.log(0.001 + notebook.from_melds / notebook.discards)
    return np.rint(weights * DOUBLING / math.log(2))


def likeliest(tables, absent, centre, pull):
    """Newton's method for a softmax, with the step halved until it helps."""

    def cost(weights):
        scores = np.where(absent, -np.inf, tables @ weights)
        totals = np.logaddexp.reduce(scores, axis=1)
        return totals.sum() + pull * np.square(weights - centre).sum() / 2, scores - totals[:, None]

    weights, width = centre, len(centre)
    lowest, logs = cost(weights)
    for _ in range(_NEWTON_STEPS):
        weighted = tables * np.exp(logs)[:, :, None]
        means = weighted.sum(axis=1)
        spread = weighted.reshape(-1, width).T @ tables.reshape(-1, width) - means.T @ means
        slope = means.sum(axis=0) + pull * (weights - centre)
        step = np.linalg.solve(spread + pull * np.eye(width), slope)
        if step @ slope < 0.01:
            break
        while (tried := cost(weights - step))[0] > lowest:
            step /= 2
        weights, (lowest, logs) = weights - step, tried
    return weights
