"""How long a click takes under a steady load, and how many API calls a turn makes."""

import asyncio
from collections import Counter

from tests.benchmarks.load.games import Kind, Outcome
from tests.benchmarks.load.report import listed, milliseconds, percentile

SLOWEST_P99 = 0.100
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
