"""Rollouts: a round played to its end by rules of thumb, in one guess at the hidden cards.

Each side decides from its own hand and the table. Marty's outlook is the same in every world, so
he never profits inside a rollout from cards that he could not see outside it.
"""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from engine.compiled import kernel
from engine.marty.dice import Dice, fraction, pick, roll
from engine.marty.habits import STYLES, Style, loose_with, taste_for, urge_to_throw, wants
from engine.marty.inference import Guesses
from engine.marty.likelihood import Masks
from engine.marty.masks import highest, loose_cards, size, top_value, value
from engine.marty.plan import TAKING, Outlook, after_their_turn, best_throw, knocks_now
from engine.marty.terms import Terms, gin_points, knock_points

Grid: TypeAlias = NDArray[np.int64]

DRAW, TAKE, FIRST_PASS, LATER_PASS, DISCARD, KNOCK, BIG_GIN = range(7)
STRANDS = 8  # consecutive worlds come from this many separate stretches of the chain
_STRIDE = 7919  # a prime, so that a few worlds already spread over each stretch


class Spot(NamedTuple):
    """Where a round stands. Marty moves on the even turns."""

    hand: int  # the mover's
    other: int
    top: int  # the discard on offer; after the draw, the card taken
    pile: int
    stock: int
    turn: int


class Root(NamedTuple):
    """The decision being searched. Its spot has no other hand, and every unseen card in stock."""

    spot: Spot
    answering: bool  # whether this is the last turn after the opponent's knock
    guesses: Guesses
    outlook: Outlook
    terms: Terms
    seed: int


class World(NamedTuple):
    order: Masks  # the stock, shuffled
    stock_size: int
    style: Style
    eager: bool  # whether the opponent knocks when they can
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
            won = _after_move(spot, moves[row, 0], moves[row, 1], world, root)
            points[row, column] = won * root.terms.multiplier
    return points


@kernel
def _imagine(root: Root, index: int, order: Masks, dice: Dice) -> tuple[Spot, World]:
    length = len(root.guesses.hands) // STRANDS
    guess = index % STRANDS * length + index // STRANDS * _STRIDE % length
    other, style = root.guesses.hands[guess], STYLES[root.guesses.styles[guess]]
    stock = root.spot.stock & ~other
    dice[0] = root.seed + index
    _shuffle(stock, order, dice)
    spot = Spot(root.spot.hand, other, root.spot.top, root.spot.pile, stock, 0)
    return spot, World(order, size(stock), style, fraction(dice) < style.knocks, dice)


@kernel
def _shuffle(cards: int, order: Masks, dice: Dice) -> None:
    for count in range(size(cards)):
        place = roll(dice, count + 1)
        order[count] = order[place]
        order[place] = cards & -cards
        cards &= cards - 1


@kernel
def _next_card(spot: Spot, takes: bool, world: World) -> int:
    """Each turn has its own stock card, so that a take in one line shifts no later draw."""
    if takes:
        return spot.top
    if spot.turn < world.stock_size:
        return int(world.order[spot.turn])
    return pick(world.dice, spot.stock)


@kernel
def _holding(spot: Spot, card: int) -> Spot:
    pile, stock = spot.pile & ~card, spot.stock & ~card
    return Spot(spot.hand | card, spot.other, spot.top & card, pile, stock, spot.turn)


@kernel
def _after_throw(spot: Spot, card: int) -> Spot:
    pile, stock = (spot.pile, spot.stock) if spot.stock else (0, spot.pile)  # a reshuffle
    return Spot(spot.other, spot.hand ^ card, card, pile | card, stock, spot.turn + 1)


@kernel
def _is_void(spot: Spot, terms: Terms) -> bool:
    """Whether a plain discard now would end the round."""
    return spot.turn + 1 >= terms.discards_left or size(spot.stock) <= terms.dead_stock


@kernel
def _they_take(hand: int, card: int, world: World, terms: Terms) -> bool:
    loose = loose_cards(hand, False)
    return card != 0 and wants(hand, loose, card, world.style, terms.limit, terms.melds_only)


@kernel
def _after_move(spot: Spot, action: int, card: int, world: World, root: Root) -> int:
    terms = root.terms
    if root.answering:
        return _answer_knock(spot, action, card, world, terms)
    if action == BIG_GIN:
        return gin_points(spot.other, True, terms)
    if action == KNOCK:
        return _after_knock(_after_throw(spot, card), world, terms)
    if action == DISCARD:
        if _is_void(spot, terms):
            return 0
        spot = _after_throw(spot, card)
    elif action == LATER_PASS:
        spot = Spot(spot.other, spot.hand, 0, spot.pile, spot.stock, 1)
    elif action == FIRST_PASS and _they_take(spot.other, spot.top, world, terms):
        spot = Spot(spot.other, spot.hand, spot.top, spot.pile, spot.stock, 1)
    takes = _they_take(spot.hand, spot.top, world, terms) if spot.turn else action == TAKE
    return _finish(_holding(spot, _next_card(spot, takes, world)), world, root.outlook, terms)


@kernel
def _finish(spot: Spot, world: World, outlook: Outlook, terms: Terms) -> int:
    """Play on from a mover who holds eleven cards."""
    loose, waiting = loose_cards(spot.hand, True), loose_cards(spot.other, False)
    while True:
        card, knocks = _decide(spot, loose, world, outlook, terms)
        sign = -1 if spot.turn & 1 else 1
        if not loose:
            return sign * gin_points(spot.other, True, terms)
        if knocks:
            return sign * _after_knock(_after_throw(spot, card), world, terms)
        if _is_void(spot, terms):
            return 0
        if spot.turn & 1:
            deadwood = after_their_turn(outlook.deadwood, spot.top != 0)
            outlook = Outlook(outlook.danger, outlook.tied_up, deadwood, outlook.needed)
            takes = wants(spot.other, waiting, card, TAKING, terms.limit, terms.melds_only)
        else:
            takes = wants(spot.other, waiting, card, world.style, terms.limit, terms.melds_only)
        spot = _after_throw(spot, card)
        came = _next_card(spot, takes, world)
        loose, waiting = loose_with(spot.hand, waiting, came), loose ^ card
        spot = _holding(spot, came)


@kernel
def _decide(
    spot: Spot, loose: int, world: World, outlook: Outlook, terms: Terms
) -> tuple[int, bool]:
    """The card that the mover throws, and whether it is a knock."""
    choices, live = loose & ~spot.top or loose, ~(spot.hand | spot.pile)
    left, theirs = value(loose) - top_value(choices), spot.turn & 1
    if left <= terms.limit:
        card = highest(choices)
        if not left or _is_void(spot, terms) or (theirs and world.eager):
            return card, True
        if not theirs and knocks_now(spot.hand ^ card, loose ^ card, live, outlook, terms):
            return card, True
    if theirs:
        return _their_throw(choices, loose, live, world.style), False
    return best_throw(choices, loose, live, outlook, terms.limit), False


@kernel
def _their_throw(choices: int, loose: int, live: int, style: Style) -> int:
    best, strongest = highest(choices), -np.inf
    while choices and taste_for(style, loose).out:
        card = choices & -choices
        choices ^= card
        urge = urge_to_throw(card, loose, live, style)
        if urge > strongest:
            best, strongest = card, urge
    return best


@kernel
def _after_knock(spot: Spot, world: World, terms: Terms) -> int:
    """The knocker's points, with the defender to move."""
    defender = spot.hand
    if terms.last_turn and loose_cards(spot.other, False):
        takes = _they_take(defender, spot.top, world, terms)
        defender = _best_ten(defender | _next_card(spot, takes, world))
    return knock_points(spot.other, defender, terms)


@kernel
def _answer_knock(spot: Spot, action: int, card: int, world: World, terms: Terms) -> int:
    """Marty's points from his last turn."""
    hand = spot.hand ^ card
    if action in (DRAW, TAKE):
        hand = _best_ten(hand | _next_card(spot, action == TAKE, world))
    return -knock_points(spot.other, hand, terms)


@kernel
def _best_ten(hand: int) -> int:
    """With nothing loose it keeps all eleven, which count the same as the best ten."""
    return hand ^ highest(loose_cards(hand, True))
