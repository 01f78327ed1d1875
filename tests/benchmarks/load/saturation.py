"""The most clicks a second that the bot serves, beside an idle bot's, and a burst beyond that."""

import time

from tests.benchmarks.load.crowd import AT_ONCE, Crowd
from tests.benchmarks.load.games import IdleGame, Outcome
from tests.benchmarks.load.report import listed, milliseconds, percentile
from tests.benchmarks.load.rig import IDLE_BOT, Rig

LEAST_SHARE = 0.25
BURST_FACTOR = 3
LEAST_BURST_FACTOR = 1.5  # what must really be sent, since a match has one click in flight at most
_WARM_UP_SHARE = 1 / 10


async def measure(crowd, sizes, report):
    seconds, size = sizes.saturation_seconds, len(crowd.games)
    report.heading(f"Saturation: {size:,} matches, {AT_ONCE} clicks in flight, {seconds} s")
    rate = await _saturate("bot", crowd, seconds, report)
    burst = await crowd.open_loop(max(rate, 1) * BURST_FACTOR, sizes.burst_seconds)
    report.faults(crowd.rig)
    await crowd.rig.bot.kill()  # or its pings would take time from the baseline
    async with Rig() as rig:
        idlers = Crowd(rig, size, IdleGame)
        await rig.start_bot(IDLE_BOT)
        await idlers.open()
        baseline = await _saturate("idle bot", idlers, seconds, report)
    share = rate / baseline
    report.target(
        "share of the idle bot's rate",
        f"{share:.1%}",
        f"at least {LEAST_SHARE:.0%}",
        share >= LEAST_SHARE,
    )
    _report_burst(burst, rate, sizes, report)


async def _saturate(name, crowd, seconds, report):
    await crowd.closed_loop(seconds * _WARM_UP_SHARE)

    def gauges():
        return crowd.rig.cpu_seconds(), time.process_time(), crowd.total("thinking_seconds")

    before = gauges()
    async with crowd.rig.profiled():
        tally = await crowd.closed_loop(seconds)
    bot, harness, players = (now - then for now, then in zip(gauges(), before, strict=True))
    rate, served = tally.served / tally.seconds, max(tally.served, 1)
    report.figure(f"{name}: clicks served a second", f"{rate:.0f} ({listed(tally.outcomes)})")
    for whose, spent in (("its", bot), ("the harness's", harness)):
        report.figure(
            f"  {whose} CPU a click",
            f"{milliseconds(spent / served)} ({spent / tally.seconds:.0%} of a core)",
        )
    if players:
        report.figure("    of which reading and choosing", milliseconds(players / served))
    return rate


def _report_burst(burst, rate, sizes, report):
    report.heading(f"Burst: {BURST_FACTOR} times the saturation rate, {sizes.burst_seconds} s")
    sent = burst.outcomes.total() / burst.seconds
    report.figure("clicks", f"{listed(burst.outcomes + burst.refusals)}; {burst.deferred} deferred")
    report.figure("unsent, as every match was waiting", f"{burst.unsent:,}")
    report.figure("slowest first answer", milliseconds(percentile(burst.first_latencies, 100)))
    least = rate * LEAST_BURST_FACTOR
    report.target("clicks sent a second", f"{sent:.0f}", f"at least {least:.0f}", sent >= least)
    late = burst.outcomes[Outcome.LATE]
    report.none("late in the burst", late)
    report.none(
        "neither served nor told busy", burst.unserved - late - burst.outcomes[Outcome.BUSY]
    )
