"""Putting matches in a database through the same code that the bot uses."""

from itertools import count

from bot.tables.lobby import Lobby
from bot.tables.tables import Tables
from engine.marty import classic
from engine.rules import HOUSE
from storage.terms import Person, Place, Terms
from storage.transfer import TABLES

GUILD = 7 << 22
ANN, BOB, CAT = (Person(2**62 + n, name) for n, name in enumerate(("Ann", "Bob", "Cat'); --")))
_channels = count(1000)


class Room:
    def __init__(self, database, now=1_800_000_000):
        self.time = now
        self.tables = Tables(database, lambda: self.time, wake_at=lambda _: None)
        self.lobby = Lobby(self.tables)

    async def against_marty(self, person=ANN, level="classic", rules=HOUSE, place=None):
        place = place or Place(next(_channels), private=True)
        opening = await self.lobby.play(place, person, level, Terms(rules), place.channel_id)
        return opening.step.table

    async def between(self, first=ANN, second=BOB, guild_id=GUILD, terms=None):
        place = Place(next(_channels), guild_id)
        terms = terms or Terms(HOUSE)
        challenge, _ = await self.lobby.challenge(place, first, second, terms, place.channel_id)
        table = (await self.lobby.accept(challenge, second)).step.table
        return await self.tables.look(table, 0)

    async def play(self, table, moves=10_000):
        for _ in range(moves):
            if table.match.over:
                break
            seat = table.match.turn
            move = classic.choose(table.match.view(seat), None)
            table = (await self.tables.move(table, seat, move)).table
        return table


async def dump(sql):
    return {
        table: sorted((tuple(row) for row in await sql.rows(f"SELECT * FROM {table}")), key=repr)
        for table in TABLES
    }
