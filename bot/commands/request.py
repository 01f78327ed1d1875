"""What a handler is given: who is asking, where, and the parts of the bot that can answer."""

from dataclasses import dataclass

import discord

from bot.delivery.reply import Reply
from bot.delivery.stage import Stage
from bot.screens.clicks import MOVE_VERBS, Click
from bot.tables.coaching import Coach
from bot.tables.lobby import Lobby
from bot.tables.refusal import Refusal
from bot.tables.table import Table
from bot.tables.tables import Tables
from storage.sql import Database
from storage.terms import Person, Place


@dataclass(frozen=True, slots=True)
class Request:
    reply: Reply
    tables: Tables
    lobby: Lobby
    coach: Coach
    stage: Stage

    @property
    def interaction(self) -> discord.Interaction:
        return self.reply.interaction

    @property
    def person(self) -> Person:
        return person_of(self.interaction.user)

    @property
    def place(self) -> Place:
        return self.reply.place

    @property
    def database(self) -> Database:
        return self.tables.database

    async def table(self, click: Click | None = None) -> Table:
        """The match that a button names, or with no button the one open in this channel."""
        if click is None:
            table = await self.tables.open_in(self.place.channel_id)
            if table is None:
                raise Refusal("No match is being played here. Start one with `/play`.")
        else:
            if click.verb in MOVE_VERBS:
                table = await self.tables.at_move(click.subject, click.at)
            else:
                table = await self.tables.get(click.subject)
            if table is None or table.stored.place.channel_id != self.place.channel_id:
                raise Refusal("That match is no longer here. Start one with `/play`.")
        self.reply.courier.subject = f"match {table.id}"
        return table

    async def seat(self, click: Click | None = None) -> tuple[Table, int]:
        table = await self.table(click)
        return table, table.seat_of(self.interaction.user.id)

    async def seat_with_cards(self, click: Click | None = None) -> tuple[Table, int]:
        """The same, for a handler whose answer may say something about the seat's cards."""
        table, seat = await self.seat(click)
        return await self.tables.look(table, seat), seat

    async def is_playing_here(self) -> bool:
        table = await self.tables.open_in(self.place.channel_id)
        return table is not None and table.find_seat(self.interaction.user.id) is not None

    def require_owner(self, click: Click, command: str) -> None:
        if click.subject != self.interaction.user.id:
            raise Refusal(f"That button is somebody else's. Use `{command}` for your own.")


def person_of(user: discord.User | discord.Member) -> Person:
    nickname = user.nick if isinstance(user, discord.Member) else None
    return Person(user.id, user.global_name or user.name, nickname)
