"""The one door that every command and click comes through, and the one error boundary."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec

import discord

from bot.commands.request import Request
from bot.delivery.reply import Reply
from bot.delivery.stage import Stage
from bot.logs import log_fault
from bot.screens.clicks import MOVE_IDS
from bot.tables.clocks import Clocks
from bot.tables.coaching import Coach
from bot.tables.lobby import Lobby
from bot.tables.refusal import Refusal
from bot.tables.tables import Tables
from storage import interactions
from storage.sql import Conflict, Database, Unavailable
from storage.terms import Shards

log = logging.getLogger(__name__)

Arguments = ParamSpec("Arguments")

RUSH = 32  # from this many waiting, onlookers' edits give way to players' answers
MOST_WAITING = 100  # more than this could not be answered within Discord's three seconds
_RUSH_SECONDS = 2  # answers leave in batches, so a queue that has just emptied proves no lull
_ATTEMPTS = 6
_FINISH_SECONDS = 3  # of the five that a shutdown may take

BUSY = "I am very busy just now, and nothing was changed. Try again in a moment."
RESTARTING = "I am restarting, and nothing was changed. Try again in a moment."
NO_DATABASE = (
    "I cannot read or save anything right now: my database is full or out of reach. Every earlier "
    "move is safe and the clocks are stopped. Try `/hand` in a while."
)
BROKEN = "Something went wrong on my side. Your match is safe: `/hand` shows where it stands."


class _ClientSleeper:
    """Sleeps on a client event, which SimCord knows to leave to its virtual clock."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def sleep(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await self._client.wait_for("earlier_alarm", timeout=seconds)

    def wake(self) -> None:
        self._client.dispatch("earlier_alarm")


class Desk:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        now: Callable[[], int],
        shards: Callable[[], Shards],
    ) -> None:
        self.tables = Tables(database, now, wake_at=lambda at: self.clocks.wake_at(at))
        self.stage = Stage(client, self.tables, rushed=lambda: now() < self._calm_at)
        self.clocks: Clocks = Clocks(self.tables, shards, self.stage, _ClientSleeper(client))
        self.lobby, self.coach = Lobby(self.tables), Coach()
        self._shards = shards
        self._in_flight: dict[Reply, asyncio.Future[None]] = {}
        self._calm_at = 0
        self._closing = False

    async def serve(
        self,
        interaction: discord.Interaction,
        handler: Callable[Concatenate[Request, Arguments], Awaitable[None]],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> None:
        """Run a handler. Whatever happens, the interaction gets an answer."""
        reply = Reply(interaction, self.tables.now)
        request = Request(reply, self.tables, self.lobby, self.coach, self.stage)
        waiting = sum(not each.delivered for each in self._in_flight)
        if waiting >= RUSH:
            self._calm_at = self.tables.now() + _RUSH_SECONDS
        try:
            if self._closing or waiting >= MOST_WAITING:
                await reply.tell(RESTARTING if self._closing else BUSY)
                return
            self._in_flight[reply] = asyncio.get_running_loop().create_future()
            if excuse := await self._run(reply, lambda: handler(request, *args, **kwargs)):
                await reply.tell(excuse)
        finally:
            if finished := self._in_flight.pop(reply, None):
                finished.set_result(None)
            await reply.close()

    async def run(self) -> None:
        """Keep time until cancelled. Then turn newcomers away and let the rest finish."""
        try:
            await self.clocks.run()
        finally:
            self._closing = True
            if self._in_flight:
                await asyncio.wait(self._in_flight.values(), timeout=_FINISH_SECONDS)
            self.coach.close()
            with suppress(Unavailable):
                await self.clocks.beat()
            await self.tables.database.close()

    async def _is_mine(self, interaction: discord.Interaction) -> bool:
        """False if the other process of an overlapping deploy has taken this interaction up."""
        if interaction.data and str(interaction.data.get("custom_id")).startswith(MOVE_IDS):
            return True  # a move's button names its position, so it can be applied only once
        try:
            return await interactions.claim(self.tables.database, interaction.id, self.tables.now())
        except Unavailable:
            return True  # reading may still work, and a handler that writes will say what is wrong

    async def _run(self, reply: Reply, handle: Callable[[], Awaitable[None]]) -> str | None:
        """Returns what to tell the person if the handler could not do its job."""
        shard_id = self._shards().shard_of(reply.place.guild_id)
        try:
            # An interaction proves that its shard is up, and may come before Discord says so.
            self.clocks.connect(shard_id)
            await self.clocks.resume(shard_id)
            if await self._is_mine(reply.interaction):
                await retrying(handle)
        except Refusal as refusal:
            return str(refusal)
        except Conflict:
            return BUSY
        except Unavailable as error:
            log.error("%s: the database is unavailable: %s", reply.courier.subject, error)
            self.clocks.suspend()
            return NO_DATABASE
        except Exception as error:
            log_fault(reply.courier.subject, error)
            return BROKEN
        return None


async def retrying(handle: Callable[[], Awaitable[None]]) -> None:
    """A handler commits before it shows anything, so after a conflict it can simply run again."""
    for attempts_left in reversed(range(_ATTEMPTS)):
        try:
            return await handle()
        except Conflict:
            if not attempts_left:
                raise
    return None
