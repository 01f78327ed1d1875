"""The table as a seated player sees it."""

from functools import cache

from bot.screens.layout import Layout
from bot.screens.pictures import descriptions, piles
from bot.screens.pictures.canvas import CENTRE, Canvas, Sprite
from bot.screens.pictures.deck import SMALL, back, face, suit_ink
from bot.screens.pictures.fan import BORDER, FAN_HEIGHT, arrange_trays, paint_fan
from bot.screens.pictures.felt import felt
from bot.screens.pictures.lettering import Type, text
from bot.screens.pictures.opponent import Opponent, opponent_of
from bot.screens.pictures.palette import Ink
from bot.screens.pictures.picture import Part, Picture
from bot.screens.pictures.shapes import panel
from engine.cards import Card, by_rank
from engine.view import View

_OPPONENT_TOP = 14
_FAN_TOP = 248
_HEIGHT = _FAN_TOP + FAN_HEIGHT + 12
_BACKS_STEP = 24
_GROUP_GAP = 12


def hand_picture(view: View, layout: Layout, four_colour: bool) -> Picture:
    opponent = opponent_of(view)
    alt = descriptions.hand(view, layout, opponent)
    parts = (
        Part(_paint_far_side, (opponent, view.board.multiplier, four_colour), recurs=True),
        *piles.parts(view, layout.loose.value, four_colour),
        Part(_paint_near_side, (layout, view.drawn, four_colour), recurs=view.drawn is None),
    )
    return Picture(alt, parts)


@cache
def backdrop() -> Canvas:
    canvas = felt(_HEIGHT)
    piles.paint_rail(canvas)
    return canvas


def _paint_far_side(opponent: Opponent, multiplier: int, four_colour: bool) -> Canvas:
    canvas = backdrop().band(0, piles.TOP)
    _paint_opponent(canvas, opponent, four_colour)
    if multiplier > 1:
        middle = (52, _OPPONENT_TOP + SMALL.height // 2)
        canvas.centre(panel(60, 60, 30, Ink.GOLD), *middle)
        canvas.centre(text(f"×{multiplier}", Type.HEADING, Ink.SHADE), *middle)
    return canvas


def _paint_near_side(layout: Layout, drawn: Card | None, four_colour: bool) -> Canvas:
    canvas = backdrop().band(piles.BOTTOM, _HEIGHT)
    paint_fan(canvas, arrange_trays(layout), _FAN_TOP, four_colour, raised=drawn)
    return canvas


def _paint_opponent(canvas: Canvas, opponent: Opponent, four_colour: bool) -> None:
    groups = [group for group in (opponent.loose, *opponent.melds) if group]
    widths = [(len(group) - 1) * SMALL.strip + SMALL.width for group in groups]
    backs = (opponent.hidden - 1) * _BACKS_STEP + SMALL.width + _GROUP_GAP if opponent.hidden else 0
    left = CENTRE - (backs + sum(widths) + (len(groups) - 1) * _GROUP_GAP) // 2
    for number in range(opponent.hidden):
        sprite = _covered_back() if number + 1 < opponent.hidden else back(SMALL)
        canvas.paste(sprite, left + number * _BACKS_STEP, _OPPONENT_TOP)
    left += backs
    for group, width in zip(groups, widths, strict=True):
        if group is not opponent.loose:
            tray = panel(width + 2 * BORDER, SMALL.height + 2 * BORDER, 9, Ink.MELD)
            canvas.paste(tray, left - BORDER, _OPPONENT_TOP - BORDER)
        for number, card in enumerate(by_rank(group)):
            sprite = face(card, SMALL, suit_ink(card, four_colour), number + 1 < len(group))
            canvas.paste(sprite, left + number * SMALL.strip, _OPPONENT_TOP)
        left += width + _GROUP_GAP


@cache
def _covered_back() -> Sprite:
    return back(SMALL).cut(_BACKS_STEP + SMALL.radius)
