"""A bot that does nothing but answer: the benchmark's baseline, and the stand-in's test subject.

`/play` posts a fixed picture with a row of buttons, and every click edits the same in again.
It has the real bot's shortcuts and tuning, so that a comparison shows the cost of the game alone.
"""

import asyncio
import gc
import io
import logging
import os
import signal
from random import Random
from urllib.parse import urlsplit

import discord
import yarl
from discord import app_commands
from discord.gateway import DiscordWebSocket
from PIL import Image

LABELS = ("Draw", "Take", "Pass", "Sort")


def fixed_picture(size):
    """A PNG of about so many bytes. Noise sets the size, as it cannot compress."""
    noise = Image.frombytes("L", (size, 1), Random(0).randbytes(size))
    with io.BytesIO() as buffer:
        noise.save(buffer, "PNG")
        return buffer.getvalue()


PICTURE = fixed_picture(int(os.environ.get("PICTURE_BYTES", 12_000)))


def picture():
    return discord.File(io.BytesIO(PICTURE), "table.png", description="A table")


class Buttons(discord.ui.View):
    """Written straight out as Discord's components, with no object for each button."""

    def __init__(self):
        super().__init__(timeout=None)
        self.stop()  # so that discord.py does not keep it

    def to_components(self):
        row = [{"type": 2, "style": 2, "label": each, "custom_id": each.lower()} for each in LABELS]
        return [{"type": 1, "components": row}]


@app_commands.command(description="Show the table")
async def play(interaction: discord.Interaction):
    await interaction.response.send_message("Your turn", file=picture(), view=Buttons())


class IdleBot(discord.AutoShardedClient):
    def __init__(self, **intents):
        count, ids = os.environ.get("SHARD_COUNT"), os.environ.get("SHARD_IDS")
        super().__init__(
            intents=discord.Intents(guilds=True, **intents),
            max_messages=None,
            shard_count=int(count) if count else None,
            shard_ids=[int(shard) for shard in ids.split(",")] if ids else None,
        )
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        self.tree.add_command(play)

    async def setup_hook(self):
        # With a fixed shard count, or after an invalid session, discord.py uses its default.
        _, url, _ = await self.http.get_bot_gateway()
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url)
        await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """The stand-in needs no pause between logins."""

    async def on_interaction(self, interaction):
        if interaction.type is discord.InteractionType.component:
            response = discord.InteractionResponse(interaction)
            await response.edit_message(attachments=[picture()], view=Buttons())


async def serve(bot):
    await bot.login(os.environ["DISCORD_TOKEN"])
    gc.freeze()
    gc.set_threshold(20_000)
    await bot.connect()


async def main():
    api_url = os.environ.get("DISCORD_API_URL", "")
    if urlsplit(api_url).hostname != "127.0.0.1":
        raise SystemExit("DISCORD_API_URL must name a stand-in on 127.0.0.1")
    discord.http.Route.BASE = api_url
    logging.basicConfig(level=logging.INFO)
    async with IdleBot() as bot:
        running = asyncio.create_task(serve(bot))
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, running.cancel)
        await asyncio.wait([running])
        if not running.cancelled():
            running.result()


if __name__ == "__main__":
    asyncio.run(main())
