"""The stand-in driving the idle bot as a process of its own."""

import asyncio
import hashlib
import signal
import sys

import pytest

from tests.wire import idle_bot
from tests.wire.standin import BotExited, Response, StandIn

IDLE_BOT = [sys.executable, idle_bot.__file__]


@pytest.fixture
async def standin():
    async with StandIn() as standin:
        yield standin


async def test_a_bot_process_answers_overlapping_clicks_and_outlives_a_kill(standin):
    channel, ann = standin.server().channel(), standin.user("Ann")
    async with standin.bot(IDLE_BOT) as bot:
        table = (await ann.slash(channel, "play")).message
        clicks = await asyncio.gather(*(ann.click(table, "Draw") for _ in range(20)))
        assert {click.response for click in clicks} == {Response.UPDATE}
        assert all(click.latency > 0 for click in clicks)
        assert (table.text, table.labels, table.edits) == ("Your turn", [*idle_bot.LABELS], 20)
        (file,) = table.attachments
        assert file.sha256 == hashlib.sha256(idle_bot.PICTURE).hexdigest()
        assert (file.size // 1000, file.description) == (12, "A table")
        assert standin.calls.by_interaction_token == {"callback": 21}
        assert await bot.kill() == -signal.SIGKILL
        await bot.start()
        assert (await ann.click(table, "Pass")).answered
        assert await bot.terminate() == 0
        assert bot.log.count("has connected to Gateway") == 2
        assert "Traceback" not in bot.log


async def test_a_wrong_token_is_a_401(standin):
    with pytest.raises(BotExited) as caught:
        async with standin.bot(IDLE_BOT, {"DISCORD_TOKEN": "wrong"}):
            pass
    assert "LoginFailure" in caught.value.__notes__[0]
    assert standin.calls.refusals[0][:2] == ("current_user", 401)


async def test_each_process_gets_its_own_shards_servers_and_shard_0_gets_dms(standin):
    standin.shard_count = 2
    even, odd = (standin.server(shard=shard).channel() for shard in (0, 1))
    ann = standin.user("Ann")
    first, second = (
        standin.bot(IDLE_BOT, {"SHARD_COUNT": "2", "SHARD_IDS": str(shard)}, [shard])
        for shard in (0, 1)
    )
    async with first, second:
        assert all([(await ann.slash(place, "play")).answered for place in (even, odd, ann.dm)])
        await first.kill()
        assert (await ann.slash(odd, "play")).answered
        standin.deadline = 0.2
        assert not any([(await ann.slash(place, "play")).answered for place in (even, ann.dm)])
    assert not standin.calls.refusals
