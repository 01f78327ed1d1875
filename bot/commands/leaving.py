"""Ending a match short of its target: resigning, claiming a win, and /end."""

from bot.commands import playing
from bot.commands.request import Request
from bot.screens import showdown, words
from bot.screens.clicks import Click
from bot.screens.screen import Screen
from bot.tables.refusal import Refusal
from bot.tables.table import Table
from bot.tables.tables import require_open
from engine.scoring import Ending, How


async def ask_to_resign(request: Request) -> None:
    table, seat = await request.seat()
    await request.reply.post(_question(request, table, seat), public=request.place.private)


async def resign(request: Request, click: Click) -> None:
    table, seat = await request.seat(click)
    if table.match.over:
        await playing.shown_if_stale(request, table, seat, click)
    elif click.at != table.stored.move_count:
        await request.reply.replace(_question(request, table, seat, "The match has moved on. "))
    else:
        step = await request.tables.resign(table, seat)
        await request.stage.show_step(request.reply, step, seat, fresh=False)


async def claim(request: Request, click: Click) -> None:
    table, seat = await request.seat(click)
    require_open(table)
    if click.at != table.stored.move_count:
        raise Refusal("Your opponent has moved since then. `/hand` shows where the match stands.")
    step = await request.tables.claim(table, seat)
    await request.stage.show_step(request.reply, step, seat, fresh=False)


async def end(request: Request) -> None:
    if not request.interaction.permissions.manage_messages:
        raise Refusal("Only moderators can end a match. To leave your own, use `/resign`.")
    table = await request.table()
    seat = table.find_seat(request.person.id)
    by = f"{words.escape(request.person.name)} ended this match"
    if seat is not None:
        step = await request.tables.resign(table, seat)
        await request.stage.show_step(request.reply, step, seat, fresh=True)
    elif table.stored.level and table.stored.seats[0].saw_hand:
        # Cancelling it would let a friendly moderator erase a loss to Marty.
        await request.tables.set_aside(table)
        player = words.escape(table.stored.seats[0].name)
        note = Screen(
            f"{by}. Nothing is rated, and {player}'s next `/play` picks it up again. "
            "Like any match, it is lost if it is left for seven days."
        )
        await request.reply.post(note, public=True)
        await request.stage.clear(table, note)
    else:
        step = await request.tables.stop(table, Ending(How.CANCELLED))
        await request.reply.post(Screen(f"{by}."), public=True)
        await request.stage.announce(step, request.reply)


def _question(request: Request, table: Table, seat: int, lead: str = "") -> Screen:
    sight = table.sight(seat, request.tables.now())
    return showdown.resign_question(sight, table.stored.seats[seat].saw_hand, lead)
