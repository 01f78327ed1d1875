"""A player's hand and moves. Each slash command and its button end in the same function."""

from bot.commands.request import Request
from bot.screens import hand, words
from bot.screens.clicks import Click
from bot.screens.layout import Sort
from bot.tables.refusal import Refusal
from bot.tables.table import Table
from bot.tables.tables import Tables, require_turn
from engine.board import Phase
from engine.cards import RANK_NAMES, SUIT_NAMES, Card, NotACard, parse_card
from engine.melds import deadwood
from engine.moves import BIG_GIN, Action, Move


async def show_hand(request: Request, click: Click | None = None) -> None:
    table, seat = await request.seat_with_cards(click)
    # A finished match's buttons stay in the channel, and may even lie below the next one's.
    if table.match.over and await request.is_playing_here():
        table, seat = await request.seat_with_cards()
    await request.stage.show_hand(request.reply, table, seat, fresh=True)


async def go_back(request: Request, click: Click) -> None:
    table, seat = await request.seat_with_cards(click)
    if not await shown_if_stale(request, table, seat, click):
        await request.stage.show_hand(request.reply, table, seat, fresh=False)


async def move(request: Request, chosen: Move, click: Click | None = None) -> None:
    table, seat = await request.seat_with_cards(click)
    if not (click and await shown_if_stale(request, table, seat, click)):
        await _play(request, table, seat, chosen, fresh=click is None)


async def press_move(request: Request, click: Click) -> None:
    await move(request, Move.parse(click.detail), click)


async def discard(
    request: Request, text: str, knock: bool | None = None, click: Click | None = None
) -> None:
    """Throw a card, or first ask a question that commits nothing."""
    table, seat = await request.seat_with_cards(click)
    if click and await shown_if_stale(request, table, seat, click):
        return
    card, view = _read_card(text), table.match.view(seat)
    chosen = Move(Action.KNOCK if knock else Action.DISCARD, card)
    worth_asking = (
        view.allows(Move(Action.KNOCK, card))
        or table.stored.seats[seat].preferences.confirm_discards
        or (click is not None and hand.breaks_meld(view, card))  # a typed card is no slip
    )
    if knock is None and view.allows(chosen) and worth_asking:
        screen = hand.hand(table.sight(seat, request.tables.now()), asking=card)
        await request.stage.show_hand(request.reply, table, seat, screen, fresh=click is None)
    else:
        await _play(request, table, seat, chosen, fresh=click is None)


async def press_card(request: Request, click: Click) -> None:
    await discard(request, click.detail, click=click)


async def knock(request: Request, text: str | None) -> None:
    table, seat = await request.seat_with_cards()
    view = table.match.view(seat)
    if text:
        chosen = Move(Action.KNOCK, _read_card(text))
    else:  # where there is no ending, trying the best card gets the engine to say why
        card = view.best_discard() or min(view.hand)
        chosen = view.best_ending() or Move(Action.KNOCK, card)
    await _play(request, table, seat, chosen, fresh=True)


async def gin(request: Request) -> None:
    table, seat = await request.seat_with_cards()
    require_turn(table, seat)
    view = table.match.view(seat)
    card = view.best_discard() or min(view.hand)
    left = deadwood(view.hand.minus(card))
    if view.board.phase is Phase.DISCARD and left and not view.allows(BIG_GIN):
        advice = "You can `/knock`." if view.best_ending() else "Discard a card instead."
        raise Refusal(f"Your best discard leaves {left} deadwood; gin needs 0. {advice}")
    await _play(request, table, seat, view.best_ending() or Move(Action.KNOCK, card), fresh=True)


async def sort(request: Request, click: Click) -> None:
    table, seat = await request.seat_with_cards(click)
    order, _, asking = click.detail.partition(" ")
    await request.tables.set_preference(request.person, "sort", Sort(order).value)
    table, seat = await request.seat(click)
    if not await shown_if_stale(request, table, seat, click):
        sight = table.sight(seat, request.tables.now())
        screen = hand.hand(sight, asking=parse_card(asking) if asking else None)
        await request.stage.show_hand(request.reply, table, seat, screen, fresh=False)


async def shown_if_stale(request: Request, table: Table, seat: int, click: Click) -> bool:
    """Answer a button from an earlier position with the present one, and change nothing."""
    match = table.match
    if click.at == table.stored.move_count and not match.over:
        return False
    history = match.round.board.history
    earlier_round = match.over or click.at < table.stored.move_count - len(history)
    if not (request.place.private and earlier_round):
        await request.stage.show_hand(request.reply, table, seat, fresh=False)
    elif match.over or not any(event.seat == seat for event in history):
        # A second tap on the move that ended the round. Its showdown must stay where it is.
        index = None if match.ending else len(match.score.results) - 1
        await request.reply.replace(await request.stage.closing_screen(table, index))
    else:
        await request.stage.show_hand(request.reply, table, seat, fresh=True)
    return True


async def suggest_cards(
    tables: Tables, channel_id: int, player_id: int, typed: str, action: Action
) -> list[tuple[str, str]]:
    """The legal cards that fit what has been typed, best first, as labels and values."""
    table = await tables.open_in(channel_id)
    seat = table.find_seat(player_id) if table else None
    if table is None or seat is None:
        return []
    view = table.match.view(seat)
    left = view.discards()
    return [
        (words.legible(f"{card.label} (leaves {left[card]})"), str(card))
        for card in sorted(left, key=lambda card: (left[card], -card.rank))
        if view.allows(Move(action, card)) and _fits(card, typed)
    ]


def _fits(card: Card, typed: str) -> bool:
    try:
        return parse_card(typed) == card
    except NotACard:
        names = (
            str(card),
            card.label,
            card.label[-1],
            RANK_NAMES[card.rank],
            SUIT_NAMES[card.suit],
        )
        parts = typed.lower().replace("\ufe0f", "").split()
        return all(any(name.lower().startswith(part) for name in (*names, "of")) for part in parts)


def _read_card(text: str) -> Card:
    try:
        # A suggestion that is edited or pasted arrives as its label: "7♥ (leaves 12)".
        return parse_card(text.partition(" (")[0])
    except NotACard:
        raise Refusal(
            f'"{words.escape(text)}" is not a card. Write it like `10h`, `QS` or `ten of hearts`.'
        ) from None


async def _play(request: Request, table: Table, seat: int, chosen: Move, *, fresh: bool) -> None:
    step = await request.tables.move(table, seat, chosen)
    await request.stage.show_step(request.reply, step, seat, fresh=fresh)
