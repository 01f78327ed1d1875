"""Rollouts: a round played to its end by habit, in one guess at the hidden cards.

Each side decides from its own hand and the table. What Marty believes is the same in every world,
so he never profits inside a rollout from cards that he could not see outside it.
"""

from typing import NamedTuple

import numpy as np

from engine.compiled import kernel
from engine.marty.dice import Dice, fraction, pick, roll
from engine.marty.features import Sight, Tells, after_throwing
from engine.marty.habits import (
    Habits,
    Style,
    best_throw,
    chance_of,
    knock_score,
    style_at,
    take_score,
)
from engine.marty.inference import Guesses, Masks
from engine.marty.masks import highest, loose_cards, loose_with, size, value
from engine.marty.signs import Grid
from engine.marty.terms import Terms, gin_points, knock_points

DRAW, TAKE, FIRST_PASS, LATER_PASS, DISCARD, KNOCK, BIG_GIN = range(7)
STRANDS = 8  # consecutive worlds come from this many separate stretches of the chain
_STRIDE = 7919  # a prime, so that a few worlds already spread over each stretch


class Side(NamedTuple):
    hand: int
    loose: int
    tells: Tells


class Spot(NamedTuple):
    """Where a round stands. Marty moves on the even turns."""

    mover: Side
    other: Side
    top: int  # the discard on offer; after the draw, the card taken
    pile: int
    stock: int
    turn: int
    discards: int


class Setting(NamedTuple):
    """What is the same in every world."""

    terms: Terms
    habits: Habits
    own: int  # Marty's habit
    tied_up: int  # the cards that he does not expect to come
    answering: bool  # whether this is his last turn, after the opponent's knock


class Root(NamedTuple):
    """The decision being searched. Its spot has no other hand, and every unseen card in stock."""

    spot: Spot
    setting: Setting
    guesses: Guesses
    seed: int


class World(NamedTuple):
    order: Masks  # the stock, shuffled
    stock_size: int
    style: Style  # the opponent's
    dice: Dice


@kernel
def play_out(root: Root, moves: Grid, first: int, count: int) -> Grid:
    """Marty's points from each move (an action and a card to a row) in each world (a column)."""
    points = np.empty((len(moves), count), np.int64)
    order, dice = np.zeros(52, np.int64), np.zeros(1, np.uint64)
    for column in range(count):
        spot, world = _imagine(root, first + column, order, dice)
        state = dice[0]
        for row in range(len(moves)):
            dice[0] = state  # every move meets the same luck
            won = after_move(spot, moves[row, 0], moves[row, 1], world, root.setting)
            points[row, column] = won * root.setting.terms.multiplier
    return points


@kernel
def _imagine(root: Root, index: int, order: Masks, dice: Dice) -> tuple[Spot, World]:
    length, spot = len(root.guesses.hands) // STRANDS, root.spot
    guess = index % STRANDS * length + index // STRANDS * _STRIDE % length
    hand = root.guesses.hands[guess]
    other, stock = Side(hand, loose_cards(hand, False), spot.other.tells), spot.stock & ~hand
    dice[0] = root.seed + index
    shuffle(stock, order, dice)
    spot = Spot(spot.mover, other, spot.top, spot.pile, stock, 0, spot.discards)
    return spot, World(order, size(stock), style_at(root.guesses.styles[guess]), dice)


@kernel
def shuffle(cards: int, order: Masks, dice: Dice) -> None:
    for count in range(size(cards)):
        place = roll(dice, count + 1)
        order[count] = order[place]
        order[place] = cards & -cards
        cards &= cards - 1


@kernel
def after_draw(spot: Spot, takes: bool, world: World) -> Spot:
    """Each turn has its own stock card, so that a take in one line shifts no later draw."""
    if takes:
        card = spot.top
    elif spot.turn < world.stock_size:
        card = world.order[spot.turn]
    else:
        card = pick(world.dice, spot.stock)
    hand, loose, (known, thrown, last, before_last, need) = spot.mover
    tells = Tells(known | spot.top & card, thrown, last, before_last, need)
    mover = Side(hand | card, loose_with(hand, loose, card), tells)
    pile, stock = spot.pile & ~card, spot.stock & ~card
    return Spot(mover, spot.other, spot.top & card, pile, stock, spot.turn, spot.discards)


@kernel
def after_throw(spot: Spot, card: int) -> Spot:
    hand, loose, tells = spot.mover
    loose = loose ^ card if loose & card else loose_cards(hand ^ card, False)
    thrower = Side(hand ^ card, loose, after_throwing(tells, card))
    pile, stock = (spot.pile, spot.stock) if spot.stock else (0, spot.pile)  # a reshuffle
    return Spot(spot.other, thrower, card, pile | card, stock, spot.turn + 1, spot.discards + 1)


@kernel
def _after_pass(spot: Spot, top: int) -> Spot:
    return Spot(spot.other, spot.mover, top, spot.pile, spot.stock, 1, spot.discards)


@kernel
def is_void(spot: Spot, terms: Terms) -> bool:
    """Whether a plain discard now would end the round."""
    return spot.turn + 1 >= terms.discards_left or size(spot.stock) <= terms.dead_stock


@kernel
def sight_of(spot: Spot, setting: Setting) -> Sight:
    gone = spot.pile if spot.turn & 1 else spot.pile | setting.tied_up
    return Sight(gone, spot.other.tells, spot.mover.tells.need, spot.discards)


@kernel
def takes(spot: Spot, world: World, setting: Setting) -> bool:
    habit, sight = world.style.cards if spot.turn & 1 else setting.own, sight_of(spot, setting)
    hand, loose, _ = spot.mover
    if not spot.top:
        return False
    return take_score(setting.habits, habit, spot.top, hand, loose, sight, setting.terms) > 0


@kernel
def after_move(spot: Spot, action: int, card: int, world: World, setting: Setting) -> int:
    """Marty's points from this move of his. A take with a card is a take and then a knock."""
    terms = setting.terms
    if setting.answering:
        return _answer_knock(spot, action, card, world, terms)
    if action == BIG_GIN:
        return gin_points(spot.other.hand, True, terms)
    if action == TAKE and card:
        spot, action = after_draw(spot, True, world), KNOCK
    if action == KNOCK:
        return _after_knock(after_throw(spot, card), world, terms)
    if action == DISCARD:
        if is_void(spot, terms):
            return 0
        spot = after_throw(spot, card)
    elif action == LATER_PASS:
        spot = _after_pass(spot, 0)
    elif action == FIRST_PASS and takes(_after_pass(spot, spot.top), world, setting):
        spot = _after_pass(spot, spot.top)
    taking = takes(spot, world, setting) if spot.turn else action == TAKE
    return _finish(after_draw(spot, taking, world), world, setting)


@kernel
def _finish(spot: Spot, world: World, setting: Setting) -> int:
    """Play on from a mover who holds eleven cards."""
    while True:
        sign = -1 if spot.turn & 1 else 1
        if not spot.mover.loose:
            return sign * gin_points(spot.other.hand, True, setting.terms)
        card, knocks = decide(spot, world, setting)
        if knocks:
            return sign * _after_knock(after_throw(spot, card), world, setting.terms)
        if is_void(spot, setting.terms):
            return 0
        spot = after_throw(spot, card)
        spot = after_draw(spot, takes(spot, world, setting), world)


@kernel
def decide(spot: Spot, world: World, setting: Setting) -> tuple[int, bool]:
    """The card that the mover throws, and whether it is a knock."""
    hand, loose, _ = spot.mover
    habits, terms, sight = setting.habits, setting.terms, sight_of(spot, setting)
    style = world.style if spot.turn & 1 else Style(setting.own, setting.own)
    needed = fraction(world.dice) if spot.turn & 1 else 0.5  # only the opponent is unpredictable
    choices = loose & ~spot.top or loose
    card = highest(choices)
    if value(loose ^ card) <= terms.limit:
        if loose == card or is_void(spot, terms):
            return card, True
        score = knock_score(habits, style.knocks, hand ^ card, loose ^ card, sight, terms)
        if chance_of(score) > needed:
            return card, True
    return best_throw(habits, style.cards, choices, hand, loose, sight, terms.limit), False


@kernel
def _after_knock(spot: Spot, world: World, terms: Terms) -> int:
    """The knocker's points, with the defender to move."""
    defender = spot.mover
    if not (terms.last_turn and spot.other.loose):
        return knock_points(spot.other.hand, defender.hand, terms)
    melds = not loose_with(defender.hand, defender.loose, spot.top) & spot.top
    return knock_points(spot.other.hand, _best_ten(after_draw(spot, melds, world).mover), terms)


@kernel
def _answer_knock(spot: Spot, action: int, card: int, world: World, terms: Terms) -> int:
    """Marty's points from his last turn."""
    hand = spot.mover.hand ^ card
    if action in (DRAW, TAKE):
        hand = _best_ten(after_draw(spot, action == TAKE, world).mover)
    return -knock_points(spot.other.hand, hand, terms)


@kernel
def _best_ten(side: Side) -> int:
    """With nothing loose it keeps all eleven, which count the same as the best ten."""
    return side.hand ^ highest(side.loose)
