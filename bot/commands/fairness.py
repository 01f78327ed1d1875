"""The provable shuffle on Discord: /fair and /export."""

import json

from bot.commands.request import Request
from bot.screens import guide
from bot.screens.screen import Download, Screen
from bot.tables.refusal import Refusal
from engine import proof
from engine.shuffle import seal_of
from storage import matches, rounds, seals


async def fair(request: Request) -> None:
    channel_id = request.place.channel_id
    async with request.database.transaction() as sql:
        seal = await seals.next_seal(sql, channel_id)
    stored = await matches.open_in(request.database, channel_id)
    await request.reply.post(guide.fair(seal, seal_of(stored.secret) if stored else None))


async def export(request: Request) -> None:
    match_id = await matches.last_finished_id(request.database, request.person.id)
    table = await request.tables.get(match_id) if match_id else None
    if table is None:
        raise Refusal(
            "You have no finished match to export. An open match's record would show hidden cards."
        )
    stored, marty = table.stored, None
    if stored.level:
        fallbacks = await rounds.fallbacks(request.database, stored.id)
        marty = proof.Marty(stored.level, stored.marty_version, fallbacks)
    record = proof.write(table.match, table.dealer, marty)
    name = f"gin-rummy-{stored.id}.json"
    text = f"Your last finished match. Check it with `ginbot verify {name}`."
    download = Download(name, json.dumps(record, ensure_ascii=False, indent=1).encode())
    if await request.reply.post(Screen(text, download=download)) is None:
        raise Refusal("Discord refused the file. Use `/export` in a DM with me instead.")
