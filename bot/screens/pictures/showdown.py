"""Both hands face up at the end of a round."""

from collections.abc import Sequence

from bot.screens.layout import lay_out_arrangement
from bot.screens.pictures import descriptions
from bot.screens.pictures.canvas import CENTRE, WIDTH, Canvas
from bot.screens.pictures.deck import SMALL, face, suit_ink
from bot.screens.pictures.fan import BORDER, FAN_HEIGHT, Tray, arrange_trays, paint_fan
from bot.screens.pictures.felt import felt
from bot.screens.pictures.lettering import Type, text
from bot.screens.pictures.palette import Ink
from bot.screens.pictures.picture import Part, Picture
from bot.screens.pictures.shapes import panel, pointer
from engine.cards import by_rank
from engine.layoffs import Layoff
from engine.scoring import End, RoundResult

_MARGIN = 12
_BANNER_HEIGHT = 52
_DEADWOOD_LEFT = CENTRE + 58
_GAP = 10
_POINTER = 14
_LAYOFF_HEIGHT = SMALL.height + 2 * BORDER
_LAYOFF_LABEL = 60
_WINS = {End.KNOCK: "KNOCK", End.UNDERCUT: "UNDERCUT", End.GIN: "GIN", End.BIG_GIN: "BIG GIN"}


def showdown_picture(result: RoundResult, top_seat: int, four_colour: bool) -> Picture:
    alt = descriptions.showdown(result, top_seat)
    return Picture(alt, (Part(_paint, (result, top_seat, four_colour)),))


def _paint(result: RoundResult, top_seat: int, four_colour: bool) -> Canvas:
    upper_fan = _MARGIN + _BANNER_HEIGHT + _GAP
    between = _POINTER + _LAYOFF_HEIGHT + 2 * _GAP if result.layoffs else 2 * _GAP
    lower_fan = upper_fan + FAN_HEIGHT + between
    lower_banner = lower_fan + FAN_HEIGHT + _GAP
    canvas = felt(lower_banner + _BANNER_HEIGHT + _MARGIN)
    rows = (top_seat, _MARGIN, upper_fan), (1 - top_seat, lower_banner, lower_fan)
    for seat, banner_top, fan_top in rows:
        trays = arrange_trays(lay_out_arrangement(result.hands[seat]))
        _paint_banner(canvas, result, seat, banner_top)
        paint_fan(canvas, trays, fan_top, four_colour)
        if not trays:
            note = text("EVERY CARD LAID OFF", Type.HEADING, Ink.MIST)
            canvas.centre(note, CENTRE, fan_top + FAN_HEIGHT // 2)
        if seat == result.board.knocker:
            below = seat == top_seat
            top = fan_top + FAN_HEIGHT + _POINTER if below else fan_top - _POINTER - _LAYOFF_HEIGHT
            _paint_layoffs(canvas, result.layoffs, trays, top, below, four_colour)
    return canvas


def _role(result: RoundResult, seat: int) -> str:
    if result.end is End.VOID:
        return "VOID"
    if seat == result.winner:
        return _WINS[result.end]
    return "KNOCK" if seat == result.board.knocker else "DEFENDER"


def _paint_banner(canvas: Canvas, result: RoundResult, seat: int, top: int) -> None:
    won = seat == result.winner
    ground, ink = (Ink.GOLD, Ink.SHADE) if won else (Ink.SHADE, Ink.MIST)
    middle, inset = top + _BANNER_HEIGHT // 2, _MARGIN + 16
    canvas.paste(panel(WIDTH - 2 * _MARGIN, _BANNER_HEIGHT, 12, ground), _MARGIN, top)
    role = text(_role(result, seat), Type.HEADING, ink)
    canvas.centre(role, inset + role.width // 2, middle)
    caption = text("DEADWOOD", Type.LABEL, ink)
    canvas.centre(caption, _DEADWOOD_LEFT - 8 - caption.width // 2, middle)
    deadwood = text(str(result.deadwood[seat]), Type.HEADING, ink if won else Ink.PAPER)
    canvas.centre(deadwood, _DEADWOOD_LEFT + deadwood.width // 2, middle)
    if won:
        points = text(f"+{result.points}", Type.FIGURE, ink)
        canvas.centre(points, WIDTH - inset - points.width // 2, middle)
        if result.board.multiplier > 1:
            mark = (WIDTH - inset - points.width - 32, middle)
            canvas.centre(panel(42, 30, 15, Ink.SHADE), *mark)
            canvas.centre(text(f"×{result.board.multiplier}", Type.LABEL, Ink.GOLD), *mark)


def _paint_layoffs(
    canvas: Canvas,
    layoffs: Sequence[Layoff],
    trays: Sequence[Tray],
    top: int,
    below: bool,
    four_colour: bool,
) -> None:
    """Each group of laid-off cards in a bubble that points at the meld which took it."""
    added = {layoff.meld: by_rank(layoff.cards) for layoff in layoffs}
    targets = [(tray, added[tray.meld]) for tray in trays if tray.meld and tray.meld in added]
    widths = [
        _LAYOFF_LABEL + (len(cards) - 1) * SMALL.strip + SMALL.width + BORDER
        for _, cards in targets
    ]
    lefts = _spread([tray.centre for tray, _ in targets], widths)
    for (tray, cards), left, width in zip(targets, lefts, widths, strict=True):
        canvas.paste(panel(width, _LAYOFF_HEIGHT, 9, Ink.SKY), left, top)
        tip = min(max(tray.centre, left + 24), left + width - 24)
        pointer_top = top - _POINTER if below else top + _LAYOFF_HEIGHT
        canvas.paste(pointer(2 * _POINTER, Ink.SKY, below), tip - _POINTER, pointer_top)
        for word, y in (("LAID", top + 24), ("OFF", top + 48)):
            canvas.centre(text(word, Type.LABEL, Ink.SHADE), left + _LAYOFF_LABEL // 2, y)
        for number, card in enumerate(cards):
            sprite = face(card, SMALL, suit_ink(card, four_colour), card != cards[-1])
            canvas.paste(sprite, left + _LAYOFF_LABEL + number * SMALL.strip, top + BORDER)


def _spread(centres: Sequence[int], widths: Sequence[int]) -> list[int]:
    """Left edges near these centres that keep the bubbles apart and on the table."""
    lefts: list[int] = []
    free = _MARGIN
    for number, (centre, width) in enumerate(zip(centres, widths, strict=True)):
        latest = WIDTH - _MARGIN + BORDER - sum(later + BORDER for later in widths[number:])
        lefts.append(min(max(centre - width // 2, free), latest))
        free = lefts[-1] + width + BORDER
    return lefts
