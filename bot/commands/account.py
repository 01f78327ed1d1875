"""A person's own data: /settings and /forget."""

from bot.commands.request import Request
from bot.screens import account
from bot.screens.clicks import Click
from bot.screens.screen import Screen
from storage import challenges, forgetting, matches, players


async def settings(request: Request) -> None:
    preferences = await players.preferences(request.database, request.person.id)
    await request.reply.post(account.settings(request.person.id, preferences))


async def switch(request: Request, click: Click) -> None:
    request.require_owner(click, "/settings")
    preferences = await request.tables.set_preference(request.person, click.detail, bool(click.at))
    await request.reply.replace(account.settings(request.person.id, preferences))


async def ask_to_forget(request: Request) -> None:
    await request.reply.post(account.forget_question(request.person.id))


async def forget(request: Request, click: Click) -> None:
    request.require_owner(click, "/forget")
    if not click.at:
        await request.reply.replace(Screen("Nothing was deleted."))
        return
    player_id, place = request.person.id, request.place
    for match_id in await matches.open_ids_of(request.database, player_id):
        if (table := await request.tables.get(match_id)) and not table.match.over:
            step = await request.tables.resign(table, table.seat_of(player_id))
            await request.stage.announce(step)
    for waiting in await challenges.involving(request.database, player_id):
        await request.lobby.withdraw(waiting)
        await request.stage.lapse(waiting, Screen("This challenge was withdrawn."))
    await forgetting.forget(
        request.database, player_id, place.channel_id if place.private else None
    )
    await request.reply.replace(Screen("Done: nothing about you is stored any more."))
