"""The middle of the table: the knock limit, the stock, the discards and the deadwood."""

from functools import cache
from typing import NamedTuple

from bot.screens.pictures.canvas import CENTRE, WIDTH, Canvas, Sprite
from bot.screens.pictures.deck import LARGE, back, blank, face, suit_ink
from bot.screens.pictures.fan import BORDER
from bot.screens.pictures.felt import felt
from bot.screens.pictures.lettering import Type, text
from bot.screens.pictures.palette import Ink
from bot.screens.pictures.picture import Part
from bot.screens.pictures.shapes import panel
from engine.cards import Card
from engine.moves import DRAW, TAKE
from engine.view import View

_CARDS_TOP = 98
_MIDDLE = _CARDS_TOP + LARGE.height // 2
TOP, BOTTOM = _CARDS_TOP - BORDER, _CARDS_TOP + LARGE.height + BORDER
_COUNTS_TOP, _COUNTS_BOTTOM = _MIDDLE - 13, _MIDDLE + 34  # the rows that any count reaches
_CAPTION_Y, _FIGURE_Y = _MIDDLE - 28, _MIDDLE + 14
_STOCK_LEFT, _DISCARD_LEFT = CENTRE - LARGE.width - 10, CENTRE + 12
_STOCK_MIDDLE = _STOCK_LEFT + LARGE.width // 2, _MIDDLE
_STOCK_AREA_LEFT = _STOCK_LEFT - 16  # with room for its layers and its halo
_LIMIT_X = 126
_DEADWOOD_X = WIDTH - _LIMIT_X
_CARDS_PER_LAYER, _LAYER = 11, 3


class _Piles(NamedTuple):
    """All but the two counts. There are few of these, so the rows without a count recur."""

    knock_limit: int
    set_by_upcard: bool
    stock_layers: int  # 0 when it is empty
    may_draw: bool
    top: Card | None
    buried: int  # as many as are drawn
    may_take: bool
    four_colour: bool


def parts(view: View, deadwood: int, four_colour: bool) -> tuple[Part, ...]:
    board = view.board
    piles = _Piles(
        board.knock_limit,
        board.rules.upcard_sets_limit,
        board.stock_size and 1 + board.stock_size // _CARDS_PER_LAYER,
        view.allows(DRAW),
        board.top,
        min(2, len(board.discards) - 1),
        view.allows(TAKE),
        four_colour,
    )
    return (
        Part(_paint_rows, (piles, TOP, _COUNTS_TOP), recurs=True),
        Part(_paint_counts, (piles, board.stock_size, deadwood)),
        Part(_paint_rows, (piles, _COUNTS_BOTTOM, BOTTOM), recurs=True),
    )


def paint_rail(canvas: Canvas) -> None:
    canvas.centre(panel(WIDTH - 40, 132, 66, Ink.RAIL), CENTRE, _MIDDLE)
    canvas.centre(panel(WIDTH - 44, 128, 64, Ink.FELT_LIGHT), CENTRE, _MIDDLE)


def _paint_rows(piles: _Piles, top: int, bottom: int) -> Canvas:
    return _paint(piles).band(top, bottom)


def _paint_counts(piles: _Piles, stock_size: int, deadwood: int) -> Canvas:
    canvas = _paint(piles)
    canvas.centre(text(str(stock_size), Type.HEADING, Ink.PAPER), *_STOCK_MIDDLE)
    canvas.centre(text(str(deadwood), Type.FIGURE, Ink.PAPER), _DEADWOOD_X, _FIGURE_Y)
    return canvas.band(_COUNTS_TOP, _COUNTS_BOTTOM)


def _paint(piles: _Piles) -> Canvas:
    canvas = _ground_with_limit(piles.knock_limit, piles.set_by_upcard).band(TOP, BOTTOM)
    canvas.paste(_stock(piles.stock_layers, piles.may_draw), _STOCK_AREA_LEFT, TOP)
    if piles.top is None:
        return canvas
    depth = _LAYER * piles.buried
    if piles.may_take:
        _paint_halo(canvas, _DISCARD_LEFT, LARGE.width + depth)
    for offset in range(depth, 0, -_LAYER):
        canvas.paste(blank(LARGE), _DISCARD_LEFT + offset, _CARDS_TOP)
    ink = suit_ink(piles.top, piles.four_colour)
    canvas.paste(face(piles.top, LARGE, ink, False), _DISCARD_LEFT, _CARDS_TOP)
    return canvas


def _ground() -> Canvas:
    canvas = felt(2 * _MIDDLE)
    paint_rail(canvas)
    hollow = panel(LARGE.width - 4, LARGE.height - 4, LARGE.radius - 2, Ink.FELT)
    for left in (_STOCK_LEFT, _DISCARD_LEFT):
        canvas.paste(panel(LARGE.width, LARGE.height, LARGE.radius, Ink.RAIL), left, _CARDS_TOP)
        canvas.paste(hollow, left + 2, _CARDS_TOP + 2)
    canvas.centre(text("DEADWOOD", Type.LABEL, Ink.MIST), _DEADWOOD_X, _CAPTION_Y)
    return canvas.band(TOP, BOTTOM)


@cache
def _ground_with_limit(knock_limit: int, set_by_upcard: bool) -> Canvas:
    canvas = _ground()
    caption, limit = ("KNOCK LIMIT", str(knock_limit)) if knock_limit else ("NO KNOCKS", "GIN")
    ink = Ink.GOLD if set_by_upcard else Ink.PAPER  # gold marks what changes from round to round
    canvas.centre(text(caption, Type.LABEL, Ink.MIST), _LIMIT_X, _CAPTION_Y)
    canvas.centre(text(limit, Type.FIGURE, ink), _LIMIT_X, _FIGURE_Y)
    return canvas


@cache
def _stock(layers: int, offered: bool) -> Sprite:
    canvas, depth = _ground(), _LAYER * max(0, layers - 1)
    if offered:
        _paint_halo(canvas, _STOCK_LEFT - depth, LARGE.width + depth)
    for offset in range(depth, 0, -_LAYER):
        canvas.paste(blank(LARGE), _STOCK_LEFT - offset, _CARDS_TOP)
    if layers:
        canvas.paste(back(LARGE), _STOCK_LEFT, _CARDS_TOP)
        canvas.centre(panel(56, 56, 28, Ink.GOLD), *_STOCK_MIDDLE)
        canvas.centre(panel(52, 52, 26, Ink.BACK), *_STOCK_MIDDLE)
    return canvas.snapshot(_STOCK_AREA_LEFT, TOP, CENTRE - _STOCK_AREA_LEFT, BOTTOM - TOP)


def _paint_halo(canvas: Canvas, left: int, width: int) -> None:
    halo = panel(width + 2 * BORDER, LARGE.height + 2 * BORDER, LARGE.radius + BORDER, Ink.GOLD)
    canvas.paste(halo, left - BORDER, TOP)
