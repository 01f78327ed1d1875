"""The slash commands as Discord lists them. Each hands straight over to its handler."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, Literal, Protocol, cast

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range, choices, command, describe

from bot.commands import account, coaching, fairness, leaving, looking, playing, starting
from bot.commands.desk import Desk
from bot.commands.starting import LONGEST_CUT, Wish
from bot.delivery.reply import DEFER_AFTER
from bot.logs import log_fault
from bot.screens.challenge import PACES
from bot.screens.rulebook import SUMMARIES
from bot.tables.lobby import HIGHEST_TARGET, LOWEST_TARGET
from engine.marty import LEVELS
from engine.moves import DRAW, PASS, TAKE, Action

Somebody = discord.User | discord.Member

_LEVELS = [Choice(name=f"{name}: {level.summary}", value=name) for name, level in LEVELS.items()]
_RULES = [Choice(name=f"{name}: {summary}", value=name) for name, summary in SUMMARIES.items()]
_PACES = [Choice(name=f"{pace}: {meaning}", value=pace.value) for pace, meaning in PACES.items()]
_TERMS = {
    "rules": "The rule set (house, unless the server chose another)",
    "target": "The points that win the match; under 100 is unrated",
    "cut": "Any word. It changes every deck: see /fair",
}
_IN_SERVERS = app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False)
_BY_SERVERS = app_commands.AppInstallationType(guild=True, user=False)


class _HasDesk(Protocol):
    desk: Desk


def _desk(interaction: Interaction) -> Desk:
    return cast(_HasDesk, interaction.client).desk


def _cards(action: Action) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    async def suggest(interaction: Interaction, typed: str) -> list[Choice[str]]:
        tables, channel_id = _desk(interaction).tables, interaction.channel_id or 0
        try:
            async with asyncio.timeout(DEFER_AFTER):  # suggestions cannot be deferred
                found = await playing.suggest_cards(
                    tables, channel_id, interaction.user.id, typed, action
                )
        except Exception as error:
            log_fault(f"channel {channel_id}", error)
            return []
        return [Choice(name=label, value=value) for label, value in found]

    return suggest


@command(description="Play a match against Marty, the computer")
@describe(level="How well Marty plays (classic by default)", **_TERMS)
@choices(level=_LEVELS, rules=_RULES)
async def play(
    interaction: Interaction,
    level: str | None = None,
    rules: str | None = None,
    target: Range[int, LOWEST_TARGET, HIGHEST_TARGET] | None = None,
    cut: Range[str, 1, LONGEST_CUT] | None = None,
) -> None:
    await _desk(interaction).serve(
        interaction, starting.play, level, Wish(rules, target, None, cut)
    )


@command(description="Challenge somebody to a match")
@describe(opponent="Leave it out, and anyone may accept", pace="The time for a turn", **_TERMS)
@choices(rules=_RULES, pace=_PACES)
async def challenge(
    interaction: Interaction,
    opponent: Somebody | None = None,
    rules: str | None = None,
    target: Range[int, LOWEST_TARGET, HIGHEST_TARGET] | None = None,
    pace: str | None = None,
    cut: Range[str, 1, LONGEST_CUT] | None = None,
) -> None:
    wish = Wish(rules, target, pace, cut)
    await _desk(interaction).serve(interaction, starting.challenge, opponent, wish)


@app_commands.context_menu(name="Challenge to Gin Rummy")
async def challenge_person(interaction: Interaction, opponent: Somebody) -> None:
    await _desk(interaction).serve(interaction, starting.challenge, opponent, Wish())


@command(description="Show your hand again")
async def hand(interaction: Interaction) -> None:
    await _desk(interaction).serve(interaction, playing.show_hand)


@command(description="Show the score sheet, round by round")
async def score(interaction: Interaction) -> None:
    await _desk(interaction).serve(interaction, looking.score)


@command(description="Draw a card")
@describe(source="The stock (the default), or the top of the discard pile")
async def draw(interaction: Interaction, source: Literal["stock", "discard"] = "stock") -> None:
    await _desk(interaction).serve(interaction, playing.move, DRAW if source == "stock" else TAKE)


@command(name="pass", description="Turn down the upcard, or a last turn")
async def pass_(interaction: Interaction) -> None:
    await _desk(interaction).serve(interaction, playing.move, PASS)


@command(description="Discard a card")
@describe(card="Such as 10h or queen of spades", knock="Whether to knock, without being asked")
@app_commands.autocomplete(card=_cards(Action.DISCARD))
async def discard(interaction: Interaction, card: str, knock: bool | None = None) -> None:
    await _desk(interaction).serve(interaction, playing.discard, card, knock)


@command(description="End the round by knocking")
@describe(card="The card to discard (the best one by default)")
@app_commands.autocomplete(card=_cards(Action.KNOCK))
async def knock(interaction: Interaction, card: str | None = None) -> None:
    await _desk(interaction).serve(interaction, playing.knock, card)


@command(description="Go gin, or Big Gin where you can")
async def gin(interaction: Interaction) -> None:
    await _desk(interaction).serve(interaction, playing.gin)


@command(description="Give up the match")
async def resign(interaction: Interaction) -> None:
    await _desk(interaction).serve(interaction, leaving.ask_to_resign)


@command(description="Ask for the best move against Marty, and why")
async def hint(interaction: Interaction) -> None:
    await _desk(interaction).serve(interaction, coaching.hint)


@command(description="See which decisions cost you most in your last round or match")
async def review(interaction: Interaction) -> None:
    await _desk(interaction).serve(interaction, coaching.review_latest)


@command(description="Show the standings")
@describe(board="server: matches between people here. marty: results against Marty")
async def leaderboard(
    interaction: Interaction, board: Literal["server", "marty"] | None = None
) -> None:
    await _desk(interaction).serve(interaction, looking.leaderboard, board)


@command(description="Show a player's record")
@describe(player="Yourself by default")
async def stats(interaction: Interaction, player: Somebody | None = None) -> None:
    await _desk(interaction).serve(interaction, looking.stats, player)


@command(description="Explain the rules")
@app_commands.rename(name="set")
@describe(name="The rules in force here by default")
@choices(name=_RULES)
async def rules(interaction: Interaction, name: str | None = None) -> None:
    await _desk(interaction).serve(interaction, looking.rules, name)


@command(name="help", description="How to play, with a few tips")
async def help_(interaction: Interaction) -> None:
    await _desk(interaction).serve(interaction, looking.show_help)


@command(description="Show the seal of this channel's next match, to prove the deal fair")
async def fair(interaction: Interaction) -> None:
    await _desk(interaction).serve(interaction, fairness.fair)


@command(description="Download the record of your last finished match")
async def export(interaction: Interaction) -> None:
    await _desk(interaction).serve(interaction, fairness.export)


@command(description="Change how the game looks and when it pings you")
async def settings(interaction: Interaction) -> None:
    await _desk(interaction).serve(interaction, account.settings)


@command(description="Delete everything stored about you")
async def forget(interaction: Interaction) -> None:
    await _desk(interaction).serve(interaction, account.ask_to_forget)


@command(description="End the match in this channel (moderators)")
@app_commands.default_permissions(manage_messages=True)
async def end(interaction: Interaction) -> None:
    await _desk(interaction).serve(interaction, leaving.end)


end.allowed_contexts, end.allowed_installs = _IN_SERVERS, _BY_SERVERS

server = app_commands.Group(
    name="server",
    description="This server's settings",
    default_permissions=discord.Permissions(manage_guild=True),
    allowed_contexts=_IN_SERVERS,
    allowed_installs=_BY_SERVERS,
)


@server.command(name="rules", description="Set this server's default rule set")
@app_commands.rename(name="set")
@describe(name="The rules for new matches, unless the players pick others")
@choices(name=_RULES)
async def server_rules(interaction: Interaction, name: str) -> None:
    await _desk(interaction).serve(interaction, looking.set_server_rules, name)


def build_tree(client: discord.Client) -> app_commands.CommandTree[discord.Client]:
    tree = app_commands.CommandTree(
        client,
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=True, private_channel=True
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
    )
    each: app_commands.Command[Any, ..., None]
    for each in (
        *(play, challenge, hand, score, draw, pass_, discard, knock, gin, resign, hint, review),
        *(leaderboard, stats, rules, help_, fair, export, settings, forget, end),
    ):
        tree.add_command(each)
    tree.add_command(server)
    tree.add_command(challenge_person)
    tree.error(_unknown_command)
    return tree


async def _unknown_command(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Handlers never raise, so this is a command or option that another release registered."""
    log_fault(f"channel {interaction.channel_id}", error)
    if interaction.type is discord.InteractionType.application_command:
        await _desk(interaction).serve(interaction, looking.show_help)
