"""Ways to set up positions, shared by the tests of all three packages."""

from random import Random

from engine.cards import ALL_CARDS, parse_pile
from engine.match import Match
from engine.moves import Move
from engine.rules import HOUSE
from engine.shuffle import Dealer


def stacked(first, second, upcard, stock=""):
    """A deck that deals these cards, with the rest of the stock in card order."""
    top = parse_pile(f"{first} {second} {upcard} {stock}")
    return (*top, *(card for card in ALL_CARDS if card not in top))


def played(deck, moves="", rules=HOUSE):
    """A match after comma-separated moves, with seat 0 first."""
    match = Match.start(rules).deal(0, deck)
    for text in filter(None, moves.split(",")):
        match = match.play(Move.parse(text))
    return match


def seeded_dealer(seed):
    return Dealer(Random(seed).randbytes(32))


def positions(choose, rules=HOUSE, seed=0):
    """Each position of a seeded match that `choose(view, generator)` plays alone, and its end."""
    dealer, generator = seeded_dealer(seed), Random(seed)
    match = dealer.advance(Match.start(rules))
    while not match.over:
        yield match
        match = dealer.advance(match.play(choose(match.view(match.turn), generator)))
    yield match


def finished(choose, rules=HOUSE, seed=0):
    *_, last = positions(choose, rules, seed)
    return last
