"""The table as a seated player sees it."""

from functools import cache

from bot.screens.layout import Layout
from bot.screens.pictures import descriptions
from bot.screens.pictures.canvas import CENTRE, WIDTH, Canvas, Sprite
from bot.screens.pictures.deck import LARGE, SMALL, back, blank, face, suit_ink
from bot.screens.pictures.fan import BORDER, FAN_HEIGHT, arrange_trays, paint_fan
from bot.screens.pictures.felt import felt
from bot.screens.pictures.lettering import Type, text
from bot.screens.pictures.opponent import Opponent, opponent_of
from bot.screens.pictures.palette import Ink
from bot.screens.pictures.picture import Part, Picture
from bot.screens.pictures.shapes import panel
from engine.board import Board
from engine.cards import Card, by_rank
from engine.moves import DRAW, TAKE
from engine.view import View

_OPPONENT_TOP = 14
_PILES_TOP = 98
_PILES_MIDDLE = _PILES_TOP + LARGE.height // 2
_MIDDLE_TOP, _MIDDLE_BOTTOM = _PILES_TOP - BORDER, _PILES_TOP + LARGE.height + BORDER
_FAN_TOP = 248
_HEIGHT = _FAN_TOP + FAN_HEIGHT + 12
_STOCK_LEFT = CENTRE - LARGE.width - 10
_STOCK_AREA_LEFT = _STOCK_LEFT - 16  # with room for its layers and its halo
_DISCARD_LEFT = CENTRE + 12
_LIMIT_X = 126
_DEADWOOD_X = WIDTH - _LIMIT_X
_BACKS_STEP = 24
_GROUP_GAP = 12
_CARDS_PER_LAYER = 11


def hand_picture(view: View, layout: Layout, four_colour: bool) -> Picture:
    opponent = opponent_of(view)
    alt = descriptions.hand(view, layout, opponent)
    parts = (
        Part(_paint_far_side, (opponent, view.board.multiplier, four_colour), recurs=True),
        Part(_paint_middle, (view, layout.loose.value, four_colour)),
        Part(_paint_near_side, (layout, view.drawn, four_colour), recurs=view.drawn is None),
    )
    return Picture(alt, parts)


@cache
def backdrop() -> Canvas:
    canvas = felt(_HEIGHT)
    canvas.centre(panel(WIDTH - 40, 132, 66, Ink.RAIL), CENTRE, _PILES_MIDDLE)
    canvas.centre(panel(WIDTH - 44, 128, 64, Ink.FELT_LIGHT), CENTRE, _PILES_MIDDLE)
    for left in (_STOCK_LEFT, _DISCARD_LEFT):
        canvas.paste(panel(LARGE.width, LARGE.height, LARGE.radius, Ink.RAIL), left, _PILES_TOP)
        hollow = panel(LARGE.width - 4, LARGE.height - 4, LARGE.radius - 2, Ink.FELT)
        canvas.paste(hollow, left + 2, _PILES_TOP + 2)
    canvas.centre(text("DEADWOOD", Type.LABEL, Ink.MIST), _DEADWOOD_X, _PILES_MIDDLE - 28)
    return canvas


def _paint_far_side(opponent: Opponent, multiplier: int, four_colour: bool) -> Canvas:
    canvas = backdrop().band(0, _MIDDLE_TOP)
    _paint_opponent(canvas, opponent, four_colour)
    if multiplier > 1:
        middle = (52, _OPPONENT_TOP + SMALL.height // 2)
        canvas.centre(panel(60, 60, 30, Ink.GOLD), *middle)
        canvas.centre(text(f"×{multiplier}", Type.HEADING, Ink.SHADE), *middle)
    return canvas


def _paint_middle(view: View, deadwood: int, four_colour: bool) -> Canvas:
    board = view.board
    canvas = _middle_ground(board.knock_limit, board.rules.upcard_sets_limit).copy()
    canvas.paste(_stock(board.stock_size, view.allows(DRAW)), _STOCK_AREA_LEFT, _MIDDLE_TOP)
    _paint_discards(canvas, board, four_colour, offered=view.allows(TAKE))
    canvas.centre(text(str(deadwood), Type.FIGURE, Ink.PAPER), _DEADWOOD_X, _PILES_MIDDLE + 14)
    return canvas


def _paint_near_side(layout: Layout, drawn: Card | None, four_colour: bool) -> Canvas:
    canvas = backdrop().band(_MIDDLE_BOTTOM, _HEIGHT)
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


def _paint_halo(canvas: Canvas, left: int, width: int) -> None:
    halo = panel(width + 2 * BORDER, LARGE.height + 2 * BORDER, LARGE.radius + BORDER, Ink.GOLD)
    canvas.paste(halo, left - BORDER, _PILES_TOP - BORDER)


@cache
def _stock(size: int, offered: bool) -> Sprite:
    canvas = backdrop().band(_MIDDLE_TOP, _MIDDLE_BOTTOM)
    depth = 3 * (size // _CARDS_PER_LAYER)
    if offered:
        _paint_halo(canvas, _STOCK_LEFT - depth, LARGE.width + depth)
    for offset in range(depth, 0, -3):
        canvas.paste(blank(LARGE), _STOCK_LEFT - offset, _PILES_TOP)
    middle = (_STOCK_LEFT + LARGE.width // 2, _PILES_MIDDLE)
    if size:
        canvas.paste(back(LARGE), _STOCK_LEFT, _PILES_TOP)
        canvas.centre(panel(56, 56, 28, Ink.GOLD), *middle)
        canvas.centre(panel(52, 52, 26, Ink.BACK), *middle)
    canvas.centre(text(str(size), Type.HEADING, Ink.PAPER), *middle)
    width, height = CENTRE - _STOCK_AREA_LEFT, _MIDDLE_BOTTOM - _MIDDLE_TOP
    return canvas.snapshot(_STOCK_AREA_LEFT, _MIDDLE_TOP, width, height)


def _paint_discards(canvas: Canvas, board: Board, four_colour: bool, offered: bool) -> None:
    if board.top is None:
        return
    depth = 3 * min(2, len(board.discards) - 1)
    if offered:
        _paint_halo(canvas, _DISCARD_LEFT, LARGE.width + depth)
    for offset in range(depth, 0, -3):
        canvas.paste(blank(LARGE), _DISCARD_LEFT + offset, _PILES_TOP)
    sprite = face(board.top, LARGE, suit_ink(board.top, four_colour), False)
    canvas.paste(sprite, _DISCARD_LEFT, _PILES_TOP)


@cache
def _middle_ground(knock_limit: int, set_by_upcard: bool) -> Canvas:
    canvas = backdrop().band(_MIDDLE_TOP, _MIDDLE_BOTTOM)
    # Gold marks what the upcard changes from round to round.
    ink = Ink.GOLD if set_by_upcard else Ink.PAPER
    if knock_limit:
        caption, limit = "KNOCK LIMIT", text(str(knock_limit), Type.FIGURE, ink)
    else:
        caption, limit = "NO KNOCKS", text("GIN", Type.FIGURE, ink)
    canvas.centre(text(caption, Type.LABEL, Ink.MIST), _LIMIT_X, _PILES_MIDDLE - 28)
    canvas.centre(limit, _LIMIT_X, _PILES_MIDDLE + 14)
    return canvas
