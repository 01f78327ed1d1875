"""The bot's resident memory with many open matches, and whether clicks make it grow."""

import math
import sqlite3
from collections import Counter
from contextlib import closing

from tests.benchmarks.load.answers import Outcome
from tests.benchmarks.load.crowd import Crowd
from tests.benchmarks.load.report import listed
from tests.benchmarks.load.rig import Rig

MOST_MEGABYTES = 400
MOST_GROWTH = 0.05  # from halfway through the clicks to their end
LEAST_SHARE = 0.98  # of the matches open and of the clicks served; a few are between matches
_READINGS = 10


async def measure(sizes, report, profile):
    matches, clicks = sizes.open_matches, sizes.memory_clicks
    report.heading(f"Memory: {matches:,} open matches, then {clicks:,} clicks")
    async with Rig(profile) as rig:
        crowd = Crowd(rig, matches)
        await rig.start_bot()
        report.figure("resident at the start", f"{rig.megabytes():.0f} MB")
        await crowd.open()
        report.figure("with every hand open", f"{rig.megabytes():.0f} MB")
        readings, outcomes, batch = [], Counter(), clicks // _READINGS
        async with rig.profiled():
            for _ in range(_READINGS):
                # The run outlasts the tables' tokens, and so many tables then lag behind.
                tally = await crowd.closed_loop(math.inf, batch, in_full=False)
                outcomes += tally.outcomes
                readings.append(rig.megabytes())
                report.figure(
                    f"after {outcomes.total():,} clicks",
                    f"{readings[-1]:.1f} MB, at {tally.served / tally.seconds:.0f} a second",
                )
        report.figure("clicks", listed(outcomes))
        for name, got, wanted in (
            ("clicks served", outcomes[Outcome.SERVED], clicks),
            ("matches open in the database", _open_matches(rig.database), matches),
        ):
            least = wanted * LEAST_SHARE
            report.target(name, f"{got:,}", f"at least {least:,.0f}", got >= least)
        peak, growth = rig.megabytes(peak=True), readings[-1] / readings[_READINGS // 2 - 1] - 1
        report.target(
            "peak resident", f"{peak:.0f} MB", f"under {MOST_MEGABYTES} MB", peak < MOST_MEGABYTES
        )
        report.target(
            "growth over the second half",
            f"{growth:+.1%}",
            f"under {MOST_GROWTH:.0%}",
            growth < MOST_GROWTH,
        )
        report.faults(rig)


def _open_matches(path):
    with closing(sqlite3.connect(path)) as database:
        query = "SELECT COUNT(*) FROM matches WHERE finished_at IS NULL"
        return database.execute(query).fetchone()[0]
