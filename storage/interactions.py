"""Interactions that have been taken up. While two processes overlap, Discord sends to both."""

from storage.sql import Conflict, Database

_KEPT_SECONDS = 60


async def claim(database: Database, interaction_id: int, now: int) -> bool:
    """True for the first process to ask."""
    try:
        async with database.script() as sql:
            await sql.run("DELETE FROM interactions WHERE claimed_at < ?", now - _KEPT_SECONDS)
            await sql.insert("interactions", {"id": interaction_id, "claimed_at": now})
    except Conflict:
        return False
    return True


async def clear(database: Database) -> None:
    """For a process that has yet to connect, and so can be sent none of these."""
    async with database.script() as sql:
        await sql.run("DELETE FROM interactions")
