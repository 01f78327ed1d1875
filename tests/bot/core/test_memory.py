"""What delivery keeps in memory, also while calls wait for the bot's own token."""

import asyncio
import gc
import io
import weakref

import discord

from bot.delivery.sender import Sender
from tests.bot import deals


def hold_up(club, name):
    """Returns the calls that have come, and what lets them through."""
    call, came, gate = getattr(Sender, name), [], asyncio.Event()

    async def held(*arguments, **options):
        came.append(arguments)
        await club.env.external_wait(gate.wait(), reason="a queue for the bot's token")
        return await call(*arguments, **options)

    club.monkeypatch.setattr(Sender, name, held)
    return came, gate


async def take_turns(players, turns):
    for _ in range(turns):
        await next(each for each in players if "**Your " in each.hand).take_turn()


async def test_a_matchs_messages_are_freed_as_soon_as_they_leave_the_cache(club):
    await club.pair()
    kept = club.env.bot.services.delivery._open
    with club.env.time_context():
        [messages] = map(weakref.ref, kept.values())
    gc.collect()  # whatever else was holding them, such as a finished task
    assert messages()

    kept.clear()

    assert messages() is None


async def test_a_click_leaves_neither_its_buttons_nor_its_pictures_to_the_collector(club):
    club.stack(deals.PLAIN)
    ann, _ = await club.pair()
    gc.collect()
    gc.disable()
    try:
        await ann.click("Take")
        await ann.click("Q♠")
        left = gc.get_objects(generation=0)
    finally:
        gc.enable()

    assert not [each for each in left if type(each) is discord.Interaction]
    assert all(each.closed for each in left if type(each) is io.BytesIO)


async def test_a_table_waits_in_the_queue_once_though_its_match_leaves_the_cache(club):
    players = await club.pair()
    edits, gate = hold_up(club, "edit_unhurried")

    for _ in range(3):
        await take_turns(players, 1)
        club.env.bot.services.delivery._open.clear()

    assert len(edits) == 1
    behind = club.cat.sees()[0].text
    gate.set()
    await club.env.settle()
    assert len(edits) == 1
    assert [each.pings for each in players] == [[], []]
    assert club.cat.sees()[0].text != behind


async def test_outdated_pings_wait_as_one_call_and_all_go_in_the_end(club):
    players = await club.pair(pace="relaxed")
    deletions, gate = hold_up(club, "delete")

    await take_turns(players, 4)

    assert (len(deletions), sum(len(each.pings) for each in players)) == (1, 5)
    gate.set()
    await club.env.settle()
    assert sum(len(each.pings) for each in players) == 1
