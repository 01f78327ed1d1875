"""Choosing a move from what a hand shows. It shares the bot's cores, so it has to be cheap."""

from engine.cards import DECK
from engine.solver import lowest_deadwood
from tests.reading import ending_among, plain

_CARDS = {card.label: card for card in DECK}


def warm_up():
    lowest_deadwood(0)


def choose(hand):
    """The button to press: end the round if possible, take what melds, throw what helps least."""
    buttons = hand.buttons
    live = {button.label: button for button in buttons if not button.disabled}
    if ending := ending_among(live):
        return live[ending]
    if shown := [_CARDS[button.label] for button in buttons if button.label in _CARDS]:
        held = sum(1 << card for card in shown)
        allowed = (_CARDS[label] for label in live if label in _CARDS)
        worst = min(allowed, key=lambda card: (lowest_deadwood(held ^ 1 << card), -card.rank))
        return live[worst.label]
    take = next((label for label in live if label.startswith("Take ")), None)
    if take and _melds(_CARDS[take.removeprefix("Take ")], _held(hand)):
        return live[take]
    return live.get("Draw") or live.get("Pass") or next(iter(live.values()))


def _held(hand):
    """As a mask. `reading.cards_held` accepts any spelling, and is too slow for that."""
    lines = (line for line in plain(hand.text).splitlines() if line.startswith(("🟩", "🟥")))
    return sum(1 << _CARDS[word] for line in lines for word in line.split() if word in _CARDS)


def _melds(card, held):
    return lowest_deadwood(held | 1 << card) <= lowest_deadwood(held)
