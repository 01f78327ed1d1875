"""The Discord client: start-up, gateway events and shutdown."""

import asyncio
import logging
import sys
from contextlib import suppress
from functools import partial

import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot import warming
from bot.commands import buttons, slash
from bot.commands.desk import Desk, retrying
from bot.logs import log_fault
from bot.settings import Settings
from storage import interactions, matches
from storage.connection import open_database
from storage.sql import Unavailable
from storage.terms import Shards

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
)


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


class GinBot(discord.AutoShardedClient):
    desk: Desk

    def __init__(self, settings: Settings) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # it has no voice
        if settings.discord_api_url:
            discord.http.Route.BASE = settings.discord_api_url
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shard_count or 1,
            shard_ids=list(settings.shard_ids or ()) or None,  # type: ignore[arg-type]
        )
        self.tree = slash.build_tree(self)
        self._settings = settings
        self._serving: asyncio.Task[None] | None = None

    @staticmethod
    def warm_up() -> None:
        """Compile and draw everything now, so that no interaction has to."""
        warming.warm_up()

    async def setup_hook(self) -> None:
        database = await open_database(self._settings.database_url)
        with suppress(Unavailable):  # a full disk must not keep the bot from starting
            await interactions.clear(database)
        self.desk = Desk(self, database, _now, self._shards)
        self._serving = asyncio.create_task(self.desk.run())
        await asyncio.to_thread(self.warm_up)
        try:
            await self.tree.sync()
        except discord.HTTPException as error:
            # The last release's commands are still registered, and players should not wait.
            log.error("The commands could not be synced; if any is missing, restart: %s", error)
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot with %s", invite)

    async def connect(self, *, reconnect: bool = True) -> None:
        # Given a shard count, discord.py would dial its built-in address and ignore any proxy.
        recommended, url, _limits = await self.http.get_bot_gateway()
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url)
        self.shard_count = self._settings.shard_count or recommended
        await super().connect(reconnect=reconnect)

    async def close(self) -> None:
        if self._serving:
            if not self._serving.cancelling():
                self._serving.cancel()
            await asyncio.wait([self._serving])
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component and interaction.data:
            custom_id = str(interaction.data.get("custom_id"))
            await self.desk.serve(interaction, buttons.press, custom_id)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.desk.clocks.connect(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.desk.clocks.disconnect(shard_id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._close_channel(channel.id)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._close_channel(event.thread_id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """The bot was removed. An outage is a different event, and ends nothing."""
        for channel_id in await matches.busy_channels(self.desk.tables.database, guild.id):
            await self._close_channel(channel_id)

    async def on_error(self, event: str, /, *_args: object, **_kwargs: object) -> None:
        log_fault(event, sys.exception() or Exception())

    async def _close_channel(self, channel_id: int) -> None:
        await retrying(partial(self.desk.tables.close_channel, channel_id))

    def _shards(self) -> Shards:
        count = self.shard_count or 1
        return Shards(count, tuple(self.shard_ids or range(count)))
