"""Which clocks are due, and how long the bot itself was away."""

from storage.sql import Sql, Transaction, Writer
from storage.terms import Pace, Shards


async def due(sql: Sql, shards: Shards, now: int, limit: int) -> list[int]:
    """The ids of the matches whose alarm should have rung, oldest first."""
    query = f"SELECT id FROM matches WHERE alarm_at <= ? AND {shards.condition()}"
    return [row[0] for row in await sql.rows(f"{query} ORDER BY alarm_at LIMIT ?", now, limit)]


async def next_alarm(sql: Sql, shards: Shards) -> int | None:
    at: int | None = await sql.value(
        "SELECT alarm_at FROM matches "
        f"WHERE alarm_at IS NOT NULL AND {shards.condition()} ORDER BY alarm_at LIMIT 1"
    )
    return at


async def beat(sql: Writer, shards: Shards, now: int) -> None:
    rows = ({"shard_id": shard, "alive_at": now} for shard in shards.ids)
    await sql.insert("heartbeats", *rows, key="shard_id")


async def last_beat(sql: Sql, shard_id: int) -> int | None:
    """A shard that is new, because the count went up, takes the oldest beat of any."""
    at: int | None = await sql.value(
        "SELECT COALESCE((SELECT alive_at FROM heartbeats WHERE shard_id = ?), "
        "(SELECT MIN(alive_at) FROM heartbeats))",
        shard_id,
    )
    return at


async def give_back(
    sql: Transaction, shards: Shards, pace: Pace, seconds: int, latest_deadline: int
) -> None:
    """Push clocks back by the time that was lost, but no deadline past `latest_deadline`."""
    gain = "CASE WHEN deadline + ? > ? THEN ? - deadline ELSE ? END"
    amounts = (seconds, latest_deadline, latest_deadline, seconds)
    await sql.run(
        f"UPDATE matches SET deadline = deadline + {gain}, alarm_at = alarm_at + {gain}, "
        f"revision = revision + 1 WHERE alarm_at IS NOT NULL AND pace = ? AND {shards.condition()}",
        *amounts,
        *amounts,
        pace.value,
    )
