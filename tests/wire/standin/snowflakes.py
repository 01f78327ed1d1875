"""Discord's ids and timestamps."""

import time
from datetime import UTC, datetime

EPOCH_MS = 1_420_070_400_000
_latest = 0


def snowflake():
    """A fresh id that carries the time, from which discord.py works out a token's age."""
    global _latest
    _latest = max(_latest + 1, time.time_ns() // 1_000_000 - EPOCH_MS << 22)
    return _latest


def shard_of(server_id, shard_count):
    return (server_id >> 22) % shard_count


def timestamp():
    return datetime.now(UTC).isoformat()
