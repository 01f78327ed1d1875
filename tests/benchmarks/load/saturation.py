"""The most clicks a second that the bot serves, beside an idle bot's, and a burst beyond that."""

import asyncio
import os
import signal
import time
from collections import Counter
from contextlib import contextmanager

from tests.benchmarks.load.crowd import AT_ONCE, Crowd, Tally
from tests.benchmarks.load.games import IdleGame, Outcome
from tests.benchmarks.load.report import listed, milliseconds, percentile
from tests.benchmarks.load.rig import IDLE_BOT, Rig

LEAST_SHARE = 0.25
BURST_FACTOR = 3
LEAST_BURST_FACTOR = 1.5  # what must really be sent, since a match has one click in flight at most
_TURNS = 20
_WARM_UP_SHARE = 1 / 5


async def measure(crowd, sizes, report):
    seconds, size = sizes.saturation_seconds, len(crowd.games)
    report.heading(f"Saturation: {size:,} matches, {AT_ONCE} clicks in flight, {seconds} s")
    async with Rig() as rig, crowd.rig.profiled():
        idlers = Crowd(rig, size, IdleGame)
        await rig.start_bot(IDLE_BOT)
        await idlers.open()
        ours, theirs = Counter(), Counter()
        # Taking turns, so that a machine whose speed drifts treats both alike.
        for _ in range(_TURNS):
            await _saturate(crowd, seconds / _TURNS, ours)
            with _paused(crowd.rig.bot):  # or its pings would take time from the baseline
                await _saturate(idlers, seconds / _TURNS, theirs)
    rate, baseline = _report_rate("bot", ours, report), _report_rate("idle bot", theirs, report)
    burst = await crowd.open_loop(max(rate, 1) * BURST_FACTOR, sizes.burst_seconds)
    report.faults(crowd.rig)
    share = rate / baseline
    report.target(
        "share of the idle bot's rate",
        f"{share:.1%}",
        f"at least {LEAST_SHARE:.0%}",
        share >= LEAST_SHARE,
    )
    _report_burst(burst, rate, sizes, report)


@contextmanager
def _paused(bot):
    os.kill(bot.pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(bot.pid, signal.SIGCONT)


async def _saturate(crowd, seconds, totals):
    """Count only while the load is full: not as it builds up, nor as it drains."""
    tally, warm_up = Tally(), seconds * _WARM_UP_SHARE
    clicking = asyncio.create_task(crowd.closed_loop(warm_up + seconds, tally=tally))
    await asyncio.sleep(warm_up)
    totals.subtract(_gauges(crowd.rig, tally))
    await asyncio.sleep(seconds)
    totals.update(_gauges(crowd.rig, tally))
    await clicking


def _gauges(rig, tally):
    calls = rig.discord.calls
    return {
        "served": tally.served,
        "unserved": tally.unserved,
        "calls": calls.by_interaction_token.total() + calls.by_bot_token.total(),
        "seconds": time.monotonic(),
        "cpu": rig.cpu_seconds(),
        "harness": time.process_time(),
    }


def _report_rate(name, totals, report):
    seconds, served = totals["seconds"], max(totals["served"], 1)
    clicks = f"{totals['served']:,} served, {totals['unserved']:,} not"
    report.figure(f"{name}: clicks served a second", f"{served / seconds:.0f} ({clicks})")
    report.figure("  API calls a click", f"{totals['calls'] / served:.2f}")
    for whose, spent in (("its", totals["cpu"]), ("the harness's", totals["harness"])):
        report.figure(
            f"  {whose} CPU a click",
            f"{milliseconds(spent / served)} ({spent / seconds:.0%} of a core)",
        )
    return served / seconds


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
