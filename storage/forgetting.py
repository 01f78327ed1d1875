"""Removing a person from everything that is stored."""

from storage import matches, ratings
from storage.sql import Conflict, Database

FORMER_PLAYER = "A former player"

_THEIR_MATCHES = "SELECT match_id FROM seats WHERE player_id = ?"


async def forget(database: Database, player_id: int, own_dm_id: int | None = None) -> None:
    """End their open matches first. Opponents keep their results, ratings and records."""
    async with database.transaction() as sql:
        await ratings.lock(sql)
        if await matches.open_ids_of(sql, player_id):
            raise Conflict("the player is still in a match")
        await sql.run(
            "DELETE FROM next_secrets WHERE channel_id = ? OR channel_id IN "
            f"(SELECT channel_id FROM matches WHERE guild_id = 0 AND id IN ({_THEIR_MATCHES}))",
            own_dm_id,
            player_id,
        )
        # A match that nobody else was in, or that everybody else has left, goes altogether.
        await sql.run(
            f"DELETE FROM matches WHERE id IN ({_THEIR_MATCHES}) AND NOT EXISTS "
            "(SELECT 1 FROM seats WHERE match_id = matches.id AND player_id <> ?)",
            player_id,
            player_id,
        )
        await sql.run(
            "UPDATE seats SET player_id = NULL, name = ? WHERE player_id = ?",
            FORMER_PLAYER,
            player_id,
        )
        await sql.run("DELETE FROM challenges WHERE opponent_id = ?", player_id)
        await sql.run("DELETE FROM players WHERE id = ?", player_id)  # and, by cascade, the rest
    await database.scrub()
