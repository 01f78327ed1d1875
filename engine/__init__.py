"""Gin Rummy itself: no I/O, no clock, no Discord and no SQL.

The names below are the public interface. Everything in the submodules may change.
"""

from engine.cards import Card, CardSet, NotACard, parse_cards
from engine.melds import deadwood
from engine.moves import Action, IllegalMove, Move
from engine.view import View

__all__ = [
    "Action",
    "Card",
    "CardSet",
    "IllegalMove",
    "Move",
    "NotACard",
    "View",
    "deadwood",
    "parse_cards",
]
