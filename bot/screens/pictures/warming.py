"""Building the sprites ahead of the first picture."""

from itertools import product
from string import ascii_uppercase, digits

from bot.screens.pictures.deck import LARGE, SMALL, back, face, suit_ink
from bot.screens.pictures.hand import backdrop
from bot.screens.pictures.lettering import Type, text
from bot.screens.pictures.palette import Ink, blends
from engine.cards import DECK


def warm_up() -> None:
    """Draw every card and glyph now, so that no interaction waits for one."""
    for ink in Ink:
        blends(ink)
    for size in (LARGE, SMALL):
        back(size)
        for card, four_colour, covered in product(DECK, (False, True), (False, True)):
            face(card, size, suit_ink(card, four_colour), covered)
    for type_size, character in product(Type, f"{ascii_uppercase}{digits} +×"):
        text(character, type_size, Ink.PAPER)
    backdrop()
