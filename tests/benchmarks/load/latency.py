"""How long a click takes under a steady load, and how many API calls a turn makes."""

import asyncio
import time
from collections import Counter

from tests.benchmarks.load.games import PATIENCE, Kind, Outcome
from tests.benchmarks.load.report import listed, milliseconds, percentile

SLOWEST_P99 = 0.100
SLOWEST_REVIEW = 5
_WARM_UP_SHARE = 1 / 6
_LAST_EDITS_SECONDS = 0.5


async def measure(crowd, sizes, report):
    rig, rate, seconds = crowd.rig, sizes.clicks_a_second, sizes.latency_seconds
    report.heading(f"Latency: {len(crowd.games):,} matches, {rate} clicks a second, {seconds} s")
    await crowd.open_loop(rate, seconds * _WARM_UP_SHARE)
    await asyncio.sleep(_LAST_EDITS_SECONDS)
    rounds, matches = crowd.total("rounds_ended"), crowd.total("matches_ended")
    rig.discord.by_channel = calls = Counter()
    cpu = rig.cpu_seconds()
    async with rig.profiled():
        tally = await crowd.open_loop(rate, seconds)
    await asyncio.sleep(_LAST_EDITS_SECONDS)
    rig.discord.by_channel = None

    report.figure("clicks", f"{listed(tally.outcomes + tally.refusals)}; {tally.deferred} deferred")
    rounds, matches = crowd.total("rounds_ended") - rounds, crowd.total("matches_ended") - matches
    report.figure("ended meanwhile", f"{rounds + matches} rounds, {matches} matches")
    report.figure("bot's CPU", f"{(rig.cpu_seconds() - cpu) / tally.seconds:.0%} of a core")
    for name, percent in (("p50", 50), ("p90", 90), ("slowest", 100)):
        report.figure(
            f"click to new screen, {name}", milliseconds(percentile(tally.waits, percent))
        )
    p99 = percentile(tally.waits, 99)
    limit = f"under {milliseconds(SLOWEST_P99)}"
    report.target("click to new screen, p99", milliseconds(p99), limit, p99 < SLOWEST_P99)
    late = tally.outcomes[Outcome.LATE]
    report.none("late", late)
    report.none("otherwise not served", tally.unserved - late + tally.unsent)
    report.faults(rig)
    _report_calls(crowd, calls, tally, report)
    await _measure_beside_reviews(crowd, rate, seconds / 3, report)


async def _measure_beside_reviews(crowd, rate, seconds, report):
    report.heading(f"The same, while one review after another is made, {seconds:.0f} s")
    clicking, reviews = asyncio.create_task(crowd.open_loop(rate, seconds)), []
    # Whole matches come first, since a review of one round is quick.
    finished = [game for game in crowd.games if game.matches_ended]
    for game in sorted(finished, key=lambda game: game.kind is not Kind.PEOPLE):
        for person in game.people:
            if not clicking.done():
                reviews.append(await _review(person, game.channel))
    tally = await clicking
    report.figure("reviews", f"{len(reviews)}, taking {sum(reviews):.1f} s in all")
    slowest, p99 = max(reviews, default=PATIENCE), percentile(tally.waits, 99)
    report.target("slowest review", f"{slowest:.1f} s", "under 5 s", slowest < SLOWEST_REVIEW)
    limit = f"under {milliseconds(SLOWEST_P99)}"
    report.target("p99 beside reviews", milliseconds(p99), limit, p99 < SLOWEST_P99)


async def _review(person, channel):
    began = time.monotonic()
    answer = (await person.slash(channel, "review")).message
    await channel.changed.until(lambda: "Judged from" in answer.text, PATIENCE)
    return time.monotonic() - began


def _report_calls(crowd, calls, tally, report):
    report.heading("API calls for each turn that a person takes, with pings, deals and showdowns")
    for kind in Kind:
        routes, turns = Counter(), tally.turns[kind]
        for (channel, route, as_bot), number in calls.items():
            if channel and crowd.by_channel[channel].kind is kind:
                routes[route, as_bot] += number
        if not turns:
            report.figure(kind, "no turn was taken")
            continue
        by_bot = sum(number for (_, as_bot), number in routes.items() if as_bot)
        report.figure(
            f"{kind} ({turns:,} turns)",
            f"{routes.total() / turns:.2f}, of which {by_bot / turns:.3f} by bot token",
        )
        for (route, as_bot), number in routes.most_common():
            report.figure(f"  {route}{' (bot token)' * as_bot}", f"{number / turns:.3f}")
    by_bot = sum(number for (_, _, as_bot), number in calls.items() if as_bot)
    allowed = crowd.rig.discord.rate_limit.calls
    report.figure("bot-token calls a second", f"{by_bot / tally.seconds:.2f} of {allowed} allowed")
