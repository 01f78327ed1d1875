"""Pings, deadlines and the ways that an abandoned match ends."""

import discord
import pytest

from bot.matches.clock import DAY, HOUR
from tests.bot import deals


@pytest.fixture(autouse=True)
def _plain_deal(club):
    club.stack(deals.PLAIN)


async def record(club):
    query = "SELECT name, won FROM results JOIN players ON id = player_id ORDER BY name"
    return [tuple(row) for row in await club.database.rows(query)]


async def test_a_ping_a_reminder_and_a_notice_to_claim_each_replacing_the_last(club):
    ann, bob = await club.pair()
    await ann.click("Pass")
    await club.env.advance_time(29)
    assert bob.pings == []
    await club.env.advance_time(1)
    [ping] = bob.pings
    await club.env.advance_time(210)
    [reminder] = bob.pings
    await club.env.advance_time(60)
    [notice] = ann.pings
    await club.env.advance_time(DAY)

    assert "it is your turn" in ping
    assert "your time runs out" in reminder
    assert "Claim win" in notice.labels
    assert ([each.id for each in ann.pings], bob.pings) == ([notice.id], [])
    assert await record(club) == [], "nobody forfeits while a friend is happy to wait"


async def test_a_player_who_is_mid_turn_is_not_pinged(club):
    ann, bob = await club.pair()
    await ann.click("Pass")
    await club.env.advance_time(20)
    await bob.click("Take")
    await club.env.advance_time(20)

    assert bob.pings == []


async def test_a_relaxed_turn_is_pinged_at_once_and_lasts_a_day(club):
    ann, bob = await club.pair(pace="relaxed")
    await ann.click("Pass")
    assert len(bob.pings) == 1
    await club.env.advance_time(DAY - 1)
    assert "Claim win" not in (await ann.slash("hand")).labels
    await club.env.advance_time(1)

    assert "Claim win" in (await ann.slash("hand")).labels


async def test_a_hand_that_cannot_be_edited_means_a_ping(club):
    ann, bob = await club.pair()
    await club.env.advance_time(16 * 60)
    await ann.click("Pass")

    assert len(bob.pings) == 1
    assert "Bob's turn" in club.cat.sees()[0]
    assert "Take 10♣" in (await bob.click("My hand", bob.pings[0])).labels


async def test_turn_pings_can_be_switched_off_but_the_reminder_stays(club):
    ann, bob = await club.pair()
    await bob.slash("settings")
    await bob.click("Turn pings")
    await ann.click("Pass")
    await club.env.advance_time(100)
    assert bob.pings == []
    await club.env.advance_time(140)

    assert "your time runs out" in bob.pings[0]


async def test_only_the_waiting_player_may_claim_and_only_past_the_deadline(club):
    ann, bob = await club.pair()
    table = club.cat.sees()[0]
    assert "Turn ends <t:" in table
    assert "still has time" in await bob.send_click(table, "gin:claim:1:0:")
    await club.env.advance_time(300)

    assert ("Claim win" in bob.hand.labels, "Claim win" in ann.hand.labels) == (True, False)
    assert "your own turn" in await ann.click("Claim win")
    assert "not playing" in await club.cat.click("Claim win")
    await bob.click("Claim win")
    assert "Bob won the match.** Ann ran out of time." in club.cat.sees()[-1]
    assert await record(club) == [("Ann", 0), ("Bob", 1)]


async def test_a_late_move_stands_and_spoils_the_claim(club):
    ann, bob = await club.pair()
    await club.env.advance_time(400)
    overdue = bob.hand
    await ann.click("Pass")

    assert "has moved since" in await bob.click_stale(overdue, "Claim win")
    assert await record(club) == []


async def test_a_player_who_never_saw_a_hand_loses_nothing(club):
    await club.ann.slash("challenge")
    await club.bob.click("Accept")
    await club.env.advance_time(300)
    assert "Claiming cancels the match" in club.bob.pings[0]
    assert "a claim cancels" in club.bob.hand
    await club.bob.click("Claim win")

    assert "Ann left before seeing a hand" in club.cat.sees()[-1]
    assert await record(club) == []


async def test_a_match_an_hour_overdue_gives_way(club):
    await club.pair()
    await club.env.advance_time(300 + HOUR - 1)
    assert "Start in a thread" in (await club.cat.slash("play")).labels
    await club.env.advance_time(1)
    await club.cat.slash("play")

    assert club.cat.find("classic Marty", label="My hand")
    assert club.cat.find("Your turn", label="Sort")  # the old result may land on either side
    assert await record(club) == [("Ann", 0), ("Bob", 1)]


async def test_an_abandoned_match_ends_after_seven_days_but_not_in_the_dm(club):
    await club.bob.slash("play")
    hand = await club.dm.slash("play")
    await club.env.advance_time(300 + 7 * DAY - 1)
    assert await record(club) == []
    await club.env.advance_time(1)

    assert await record(club) == [("Bob", 0)]
    assert "Bob ran out of time" in club.cat.sees()[-1]
    assert "Turn ends" not in hand
    assert ": discard a card" in await club.dm.click("Take")


async def test_time_without_a_gateway_counts_against_nobody(club):
    _, bob = await club.pair()
    await club.env.advance_time(100)
    with club.env.time_context():
        await club.env.bot.on_shard_disconnect(0)
    await club.env.advance_time(8 * DAY)
    with club.env.time_context():
        await club.env.bot.on_shard_resumed(0)
    await club.env.advance_time(199)
    assert "Claim win" not in (await bob.slash("hand")).labels
    await club.env.advance_time(1)

    assert "Claim win" in (await bob.slash("hand")).labels


async def test_time_switched_off_counts_against_nobody(club):
    _, bob = await club.pair()
    await club.env.advance_time(100)
    await club.env.restart_bot(discord.Client(intents=discord.Intents.none()))
    await club.env.advance_time(8 * DAY)
    await club.restart()
    await club.env.advance_time(199)
    assert "Claim win" not in (await bob.slash("hand")).labels
    await club.env.advance_time(1)

    assert "Claim win" in (await bob.slash("hand")).labels


async def test_an_overdue_match_against_marty_says_what_is_at_stake(club):
    await club.ann.slash("play")
    await club.env.advance_time(300)

    assert "a new match here ends this one as a loss" in club.ann.pings[0]
    assert "Claim win" not in club.ann.hand.labels


async def test_a_channel_deleted_while_the_bot_was_off_costs_nobody_a_loss(club):
    await club.pair()
    await club.env.restart_bot(discord.Client(intents=discord.Intents.none()))
    club.env.backend.delete_channel(club.channel.id)
    await club.restart()
    await club.env.advance_time(8 * DAY)

    assert await club.database.value("SELECT ended_how FROM matches") == "cancelled"


async def test_a_player_who_draws_after_the_deadline_gets_time_to_discard(club):
    ann, bob = await club.pair()
    await club.env.advance_time(400)
    await ann.click("Take")

    assert "Claim win" not in bob.hand.labels
    assert "still has time" in await bob.send_click(bob.hand, "gin:claim:1:1:")
    await club.env.advance_time(60)
    assert "Claim win" in bob.hand.labels


@pytest.mark.parametrize("resumed", [False, True])
async def test_a_match_set_aside_is_lost_after_seven_days(club, resumed):
    await club.ann.slash("play")
    await club.mod.slash("end")
    if resumed:
        await club.dm.slash("play")
    await club.env.advance_time(7 * DAY - 1)
    assert await record(club) == []
    await club.env.advance_time(1)

    assert await record(club) == [("Ann", 0)]


async def test_a_move_after_a_quiet_spell_takes_the_last_ping_away(club):
    ann, bob = await club.pair()
    await club.env.advance_time(HOUR)
    assert bob.find("has run out of time")

    await ann.click("Pass")

    assert not bob.find("has run out of time")


async def test_nobody_is_told_that_a_claim_is_unrated_once_the_absent_player_has_looked(club):
    await club.ann.slash("challenge", opponent=club.bob.actor)
    await club.bob.click("Accept")
    await club.env.advance_time(301)
    assert club.bob.find("unrated")

    await club.ann.click("My hand")

    assert not club.bob.find("unrated")
