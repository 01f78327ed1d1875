"""Reading a hand off the screen, as a player does."""

import re

from engine import deadwood, parse_cards

_CARD = re.compile(r"(?:10|[2-9AJQK])[♠♥♦♣]")


def plain(text):
    return text.replace("\ufe0e", "")


def cards_held(text):
    lines = [line for line in plain(text).splitlines() if line.startswith(("🟩", "🟥"))]
    return parse_cards(" ".join(_CARD.findall(" ".join(lines))))


def card_to_throw(text):
    """The label of the card that leaves the least deadwood, for a player who drew from stock."""
    held = cards_held(text)
    return min(held, key=lambda card: (deadwood(held.minus(card)), -card.rank)).label


def ending_among(labels):
    endings = ("Knock with", "Gin!", "Big Gin!")
    return next((label for label in labels if label.startswith(endings)), None)
