"""The coach on Discord: /hint and /review, and their buttons."""

from contextlib import suppress
from dataclasses import replace

from bot.commands import playing
from bot.commands.request import Request
from bot.screens import hand, review
from bot.screens.clicks import Click
from bot.screens.screen import Screen
from bot.tables.refusal import Refusal
from bot.tables.table import Table
from bot.tables.tables import require_turn
from storage import matches
from storage.matches import Hints
from storage.sql import Conflict


async def hint(request: Request, click: Click | None = None) -> None:
    table, seat = await request.seat_with_cards(click)
    if table.stored.level is None:
        raise Refusal("Hints are for matches against Marty. You can `/review` this one afterwards.")
    if click and await playing.shown_if_stale(request, table, seat, click):
        return
    require_turn(table, seat)
    tables, sight = request.tables, table.sight(seat, request.tables.now())

    async def show(screen: Screen) -> None:
        await request.stage.show_hand(request.reply, table, seat, screen, fresh=click is None)

    if len(moves := sight.view.legal_moves()) == 1:
        await show(hand.hand(sight, review.only_move(moves[0], sight.view)))
        return
    # A second tap on the same button has not seen the warning either.
    warned = click.detail == hand.HINT_WARNED if click else sight.hints is not Hints.NONE
    if sight.rated and not warned and sight.hints is not Hints.USED:
        await show(hand.hand(replace(sight, hints=Hints.WARNED), review.HINT_WARNING))
        # Noted only once it has been shown, so that a command sent twice cannot spend a hint.
        with suppress(Conflict):
            await tables.set_hints(table, Hints.WARNED)
        return
    note = review.hint_line(await request.coach.hint(sight.view, sight.move_count), sight.view)
    table = await tables.set_hints(table, Hints.USED)
    await show(hand.hand(table.sight(seat, tables.now()), note))


async def review_latest(request: Request) -> None:
    player_id, channel_id = request.person.id, request.place.channel_id
    table = await request.tables.open_in(channel_id)
    seated = table is not None and table.find_seat(player_id) is not None
    if table and seated and table.stored.level and table.match.score.results:
        await _show(request, table, len(table.match.score.results), page=None)
        return
    match_id = await matches.last_finished_id(request.database, player_id)
    table = await request.tables.get(match_id) if match_id else None
    if table is None:
        raise Refusal("There is nothing to review yet. Finish a round against Marty, or a match.")
    await _show(request, table, None, page=None)


async def press_review(request: Request, click: Click) -> None:
    table = await request.tables.get(click.subject)  # a review may be of a match played elsewhere
    if table is None:
        raise Refusal("That match is no longer stored.")
    await _show(request, table, click.at or None, int(click.detail) if click.detail else None)


async def _show(request: Request, table: Table, round_number: int | None, page: int | None) -> None:
    """With no page, the first one in a new private message."""
    seat, match = table.seat_of(request.person.id), table.match
    finished_round = round_number is not None and round_number <= len(match.score.results)
    if not (match.over or (finished_round and table.stored.level)):
        raise Refusal("You can review this once it is over.")
    findings = await request.coach.review(table, seat, round_number)
    screen = review.page(table.sight(seat, request.tables.now()), findings, round_number, page or 0)
    await (request.reply.post(screen) if page is None else request.reply.replace(screen))
