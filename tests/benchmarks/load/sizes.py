"""How large each part of the benchmark is."""

from typing import NamedTuple


class Sizes(NamedTuple):
    live_matches: int
    clicks_a_second: int
    latency_seconds: int
    saturation_seconds: int
    burst_seconds: int
    open_matches: int
    memory_clicks: int
    players: int
    finished_matches: int
    recorded_matches: int  # the finished matches that also have their rounds and moves
    leaderboard_asks: int  # for each board and viewer
    compared_clicks: int  # at each size of database


FULL = Sizes(
    live_matches=1000,
    clicks_a_second=100,
    latency_seconds=60,
    saturation_seconds=40,
    burst_seconds=5,
    open_matches=10_000,
    memory_clicks=100_000,
    players=100_000,
    finished_matches=1_000_000,
    recorded_matches=100_000,
    leaderboard_asks=20,
    compared_clicks=2000,
)
QUICK = Sizes(
    live_matches=96,
    clicks_a_second=30,
    latency_seconds=8,
    saturation_seconds=10,
    burst_seconds=2,
    open_matches=200,
    memory_clicks=2000,
    players=5000,
    finished_matches=50_000,
    recorded_matches=2000,
    leaderboard_asks=5,
    compared_clicks=300,
)
