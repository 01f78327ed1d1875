"""A bot that does nothing but answer: the benchmark's baseline, and the stand-in's test subject.

`/play` posts a fixed picture with a row of buttons, and every click edits the same in again.
"""

import asyncio
import io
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


def fixed_picture():
    """A PNG of about 12 kB, like a real table's. Noise sets the size, as it cannot compress."""
    noise = Image.frombytes("L", (120, 100), Random(0).randbytes(12_000))
    with io.BytesIO() as buffer:
        noise.save(buffer, "PNG")
        return buffer.getvalue()


PICTURE = fixed_picture()


def picture():
    return discord.File(io.BytesIO(PICTURE), "table.png", description="A table")


def buttons():
    view = discord.ui.View()
    for label in LABELS:
        view.add_item(discord.ui.Button(label=label, custom_id=label.lower()))
    view.stop()  # so that discord.py does not keep it
    return view


@app_commands.command(description="Show the table")
async def play(interaction: discord.Interaction):
    await interaction.response.send_message("Your turn", file=picture(), view=buttons())


class IdleBot(discord.AutoShardedClient):
    def __init__(self):
        count, ids = os.environ.get("SHARD_COUNT"), os.environ.get("SHARD_IDS")
        super().__init__(
            intents=discord.Intents(guilds=True),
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
            await interaction.response.edit_message(attachments=[picture()], view=buttons())


async def main():
    api_url = os.environ.get("DISCORD_API_URL", "")
    if urlsplit(api_url).hostname != "127.0.0.1":
        raise SystemExit("DISCORD_API_URL must name a stand-in on 127.0.0.1")
    discord.http.Route.BASE = api_url
    discord.utils.setup_logging()
    async with IdleBot() as bot:
        running = asyncio.create_task(bot.start(os.environ["DISCORD_TOKEN"]))
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, running.cancel)
        await asyncio.wait([running])
        if not running.cancelled():
            running.result()


if __name__ == "__main__":
    asyncio.run(main())
