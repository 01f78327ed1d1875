"""Looking things up: the score, the rules, the leaderboard and a player's record."""

import discord

from bot.commands.request import Request, person_of
from bot.screens import guide, rulebook, showdown, standings
from bot.screens.clicks import Click
from bot.screens.screen import Screen
from bot.tables.refusal import Refusal
from storage import matches, players, ratings, results, servers
from storage.ratings import Board, Page
from storage.terms import NO_GUILD


async def score(request: Request) -> None:
    table = await request.tables.open_in(request.place.channel_id)
    if table is None:
        last = await matches.last_finished_id(
            request.database, request.person.id, request.place.channel_id
        )
        table = await request.tables.get(last) if last else None
    if table is None:
        raise Refusal("No match is being played here. Start one with `/play`.")
    sight = table.sight(table.find_seat(request.person.id), request.tables.now())
    await request.reply.post(showdown.score_sheet(sight))


async def rules(request: Request, name: str | None) -> None:
    stored = None if name else await matches.open_in(request.database, request.place.channel_id)
    if stored:
        screen = rulebook.rulebook(stored.terms.rules, ", in force in this match")
    else:
        chosen = await request.lobby.rules(request.place.guild_id, name)
        screen = rulebook.rulebook(chosen, "" if name else ", the default here")
    await request.reply.post(screen)


async def set_server_rules(request: Request, name: str) -> None:
    guild_id = request.place.guild_id
    if guild_id == NO_GUILD or not request.interaction.permissions.manage_guild:
        raise Refusal(
            "Only a server's managers can set its rules. You can still pick `rules` in `/play`."
        )
    chosen = await request.lobby.rules(guild_id, name)
    async with request.database.transaction() as sql:
        await servers.set_default_rules(sql, guild_id, chosen.name)
    text = f"New matches here now use **{chosen.name}** rules, unless the players pick others."
    await request.reply.post(Screen(text), public=True)


async def show_help(request: Request) -> None:
    await request.reply.post(guide.HELP)


async def leaderboard(request: Request, name: str | None) -> None:
    guild_id, note = request.place.guild_id, ""
    board = Board(name or (Board.MARTY if guild_id == NO_GUILD else Board.SERVER))
    if board is Board.SERVER and guild_id == NO_GUILD:
        raise Refusal("The server board belongs to a server. Ask for it there, or pick `marty`.")
    if await players.is_news(request.database, request.person, guild_id):
        async with request.database.transaction() as sql:
            await players.meet(sql, request.person, guild_id)
    page = await _page(request, board, 0)
    if name is None and board is Board.SERVER and not page.rows:
        other = await _page(request, Board.MARTY, 0)
        if other.rows:
            page = other
            note = "No rated match between people here yet, so these are against Marty."
    await request.reply.post(standings.leaderboard(page, request.person.id, note), public=True)


async def turn_page(request: Request, click: Click) -> None:
    request.require_owner(click, "/leaderboard")
    page = await _page(request, Board(click.detail), click.at)
    await request.reply.replace(standings.leaderboard(page, request.person.id))


async def stats(request: Request, user: discord.User | discord.Member | None) -> None:
    if user and user.bot:
        raise Refusal("Bots keep no record. `/leaderboard marty` shows who has beaten Marty.")
    person = person_of(user) if user else request.person
    record = await results.stats(request.database, person.id, request.place.guild_id)
    preferences = await players.preferences(request.database, request.person.id)
    screen = standings.stats(person.name, record, preferences.text_only)
    await request.reply.post(screen, public=True)


async def _page(request: Request, board: Board, number: int) -> Page:
    guild_id = request.place.guild_id
    return await ratings.page(request.database, board, guild_id, number, request.person.id)
