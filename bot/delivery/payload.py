"""From a screen to the arguments that discord.py's send and edit methods take."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

import discord

from bot.screens import words
from bot.screens.screen import Screen, Style

Sent = TypeVar("Sent")

_STYLES = {
    Style.GREY: discord.ButtonStyle.secondary,
    Style.BLUE: discord.ButtonStyle.primary,
    Style.GREEN: discord.ButtonStyle.success,
    Style.RED: discord.ButtonStyle.danger,
}
_PICTURE = "table.png"
_LONGEST_CONTENT = 2000
# Bad request, forbidden and too large: the answers that leaving the picture out might cure.
_REFUSED = (400, 403, 413)
# Already answered, too many edits, no access, archived thread and locked thread.
_NOT_THE_UPLOAD = (40060, 30046, 50001, 50083, 160005)


class Abilities(NamedTuple):
    embeds: bool = True
    files: bool = True


async def transmit(
    call: Callable[..., Awaitable[Sent]],
    screen: Screen,
    abilities: Abilities,
    *,
    editing: bool,
    on_refused_upload: Callable[[int], None],
) -> Sent:
    """Call a send or edit method. If an upload is refused, the same screen goes as text."""
    if screen.picture and abilities.files:
        png = await asyncio.to_thread(screen.picture.render)
        try:
            return await call(**_arguments(screen, png, abilities, editing))
        except discord.HTTPException as error:
            if error.status not in _REFUSED or error.code in _NOT_THE_UPLOAD:
                raise
            status = error.status
        sent = await call(**_arguments(replace(screen, picture=None), None, abilities, editing))
        on_refused_upload(status)
        return sent
    return await call(**_arguments(screen, None, abilities, editing))


def _arguments(
    screen: Screen, png: bytes | None, abilities: Abilities, editing: bool
) -> dict[str, Any]:
    text, embeds, files = words.legible(screen.text), [], []
    if png and screen.picture:
        files.append(discord.File(io.BytesIO(png), _PICTURE, description=screen.picture.alt))
    if screen.download:
        files.append(discord.File(io.BytesIO(screen.download.data), screen.download.name))
    # A mention notifies only from a message's content, never from an embed.
    lines = [words.mention(screen.ping)] if screen.ping and screen.tone else []
    lines += [f"-# {line}" for line in screen.small_print.splitlines()]
    if screen.tone and abilities.embeds:
        embed = discord.Embed(description=text, colour=screen.tone)
        if screen.footer:
            embed.set_footer(text=screen.footer)
        if png:
            embed.set_image(url=f"attachment://{_PICTURE}")
        embeds.append(embed)
    else:
        lines += [text, f"-# {screen.footer}"] if screen.footer else [text]
    pinged = [discord.Object(screen.ping)] if screen.ping else []
    arguments: dict[str, Any] = {
        "content": "\n".join(lines)[:_LONGEST_CONTENT] or None,
        "embeds": embeds,
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, users=pinged, roles=False, replied_user=False
        ),
    }
    if editing:  # whatever an edit does not name, it keeps
        return arguments | {"attachments": files, "view": _buttons(screen)}
    if files:
        arguments["files"] = files
    if screen.rows:
        arguments["view"] = _buttons(screen)
    return arguments


def _buttons(screen: Screen) -> discord.ui.View | None:
    if not screen.rows:
        return None
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(screen.rows):
        for button in row:
            view.add_item(
                discord.ui.Button(
                    label=words.legible(button.label),
                    custom_id=str(button.click),
                    style=_STYLES[button.style],
                    disabled=not button.enabled,
                    row=number,
                )
            )
    view.stop()  # a stopped view is only a layout, and discord.py keeps nothing of it
    return view
