import re

import pytest_asyncio

from tests.wire.hosting import GENEROUS_DEADLINE, open_venue

_CARD = re.compile(r"[♠♥♦♣]|\b[2-9TJQKA][SHDC]\b")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared_venue():
    async with open_venue() as venue:
        yield venue


@pytest_asyncio.fixture(loop_scope="module")
async def venue(shared_venue):
    """The module's one bot. Whatever a test does to it, its log must stay clean."""
    discord, already_logged = shared_venue.discord, len(shared_venue.bot.log)
    discord.calls.clear()
    yield shared_venue
    discord.faults.clear()
    discord.deadline = GENEROUS_DEADLINE
    await shared_venue.fall_quiet()
    log = shared_venue.bot.log[already_logged:]
    print(log)  # pytest shows this beside a failure
    for unwanted in (discord.token, "interaction-", "Traceback", "internal error"):
        assert unwanted not in log
    assert not _CARD.search(log)
