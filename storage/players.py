"""People, their preferences, and the servers that they play in."""

from dataclasses import dataclass, fields

from storage import ratings
from storage.sql import Row, Sql, Transaction
from storage.terms import NO_GUILD, Person


@dataclass(frozen=True, slots=True)
class Preferences:
    sort: str = "melds"
    text_only: bool = False
    four_colour: bool = False
    confirm_discards: bool = False
    turn_pings: bool = True
    hidden: bool = False  # from the global board


PREFERENCES = tuple(field.name for field in fields(Preferences))


def read_preferences(row: Row | None) -> Preferences:
    if row is None or row["sort"] is None:
        return Preferences()
    return Preferences(row["sort"], *(bool(row[name]) for name in PREFERENCES[1:]))


async def preferences(sql: Sql, player_id: int) -> Preferences:
    return read_preferences(await sql.row("SELECT * FROM players WHERE id = ?", player_id))


async def is_news(sql: Sql, person: Person, guild_id: int) -> bool:
    """Whether a player whom the bot knows is new to this server, or has changed their name."""
    row = await sql.row(
        "SELECT players.name, server_players.name FROM players "
        "LEFT JOIN server_players ON player_id = id AND guild_id = ? WHERE id = ?",
        guild_id,
        person.id,
    )
    nickname = None if guild_id == NO_GUILD else person.name
    return row is not None and (row[0], row[1]) != (person.account_name, nickname)


async def meet(sql: Transaction, person: Person, guild_id: int) -> None:
    """Note a person's present name, and that they are one of this server's players."""
    await ratings.lock(sql)
    await sql.insert("players", {"id": person.id, "name": person.account_name}, key="id")
    if guild_id != NO_GUILD:
        member = {"player_id": person.id, "guild_id": guild_id, "name": person.name}
        await sql.insert("server_players", member, key="player_id, guild_id")
        await ratings.copy_to_servers(sql, person.id)


async def set_preference(sql: Transaction, player_id: int, name: str, value: str | bool) -> None:
    if name not in PREFERENCES:
        raise ValueError(f"no preference is called {name}")
    await sql.run(f"UPDATE players SET {name} = ? WHERE id = ?", value, player_id)
    # A table holds its players' preferences, so any copy of one is now out of date.
    await sql.run(
        "UPDATE matches SET revision = revision + 1 "
        "WHERE finished_at IS NULL AND id IN (SELECT match_id FROM seats WHERE player_id = ?)",
        player_id,
    )
    if name == "hidden":
        await ratings.set_listed(sql, player_id, not value)
