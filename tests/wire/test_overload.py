"""More people than the bot can answer: onlookers wait first, and then newcomers are told so."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bot.commands.desk import BUSY, MOST_WAITING, RUSH
from tests.wire.players import next_to_act, play, text_of

pytestmark = pytest.mark.asyncio(loop_scope="module")


@asynccontextmanager
async def kept_waiting(discord, people):
    """So many people have asked for something, and Discord is slow to take the answers."""
    users = [discord.user(f"Onlooker {number}") for number in range(people)]
    holds = [discord.faults.hold("callback") for _ in users]
    asking = asyncio.gather(*(user.slash(user.dm, "help") for user in users))
    await holds[-1].arrival()
    try:
        yield
    finally:
        for hold in holds:
            hold.release()
    assert all(answer.answered for answer in await asking)


async def test_past_the_limit_a_click_is_told_that_the_bot_is_busy_and_changes_nothing(venue):
    ann = await venue.solo()

    async with kept_waiting(venue.discord, MOST_WAITING):
        assert text_of(await ann.step()) == BUSY

    assert await venue.moves(ann.channel) == []
    await ann.step()
    assert (await venue.moves(ann.channel))[0] == "pass"


async def test_in_a_rush_both_hands_keep_up_and_the_table_follows_at_the_next_alarm(venue):
    ann, bob = await venue.pair()
    [table] = ann.sees("'s turn**", "My hand")
    edits = table.edits

    async with kept_waiting(venue.discord, RUSH):
        await play(ann, bob, steps=4)
        await next_to_act(ann, bob)
        assert table.edits == edits

    moves = len(await venue.moves(ann.channel))
    await venue.bring_forward(ann.channel, 30)
    venue.discord.gateway.drop()  # on reconnecting, it looks for alarms
    await ann.until(lambda: table.buttons[0].custom_id.endswith(f":{moves}:"))
    assert moves >= 3
