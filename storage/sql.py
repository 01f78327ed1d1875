"""What the queries need from a database. SQLite and PostgreSQL each provide it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from typing import Any, Protocol


class StorageError(Exception):
    """The message is safe to log: it holds no password and none of the values in a query."""


class Unusable(StorageError):
    """This database cannot be opened, and trying again will not help."""


class Unavailable(StorageError):
    """The database is full, locked or out of reach for now."""


class Conflict(StorageError):
    """Somebody else changed the same thing first. Nothing was written; read it again."""


class Row(Protocol):
    def __getitem__(self, column: str | int, /) -> Any: ...


class Sql(ABC):
    """Runs plain SQL, with `?` for each parameter."""

    @abstractmethod
    async def rows(self, query: str, *parameters: object) -> Sequence[Row]: ...

    @abstractmethod
    async def has_table(self, name: str) -> bool: ...

    async def row(self, query: str, *parameters: object) -> Row | None:
        rows = await self.rows(query, *parameters)
        return rows[0] if rows else None

    async def value(self, query: str, *parameters: object) -> Any:
        row = await self.row(query, *parameters)
        return None if row is None else row[0]


class Transaction(Sql):
    """Only a transaction can write."""

    @abstractmethod
    async def run(self, query: str, *parameters: object) -> int:
        """Returns the number of rows changed."""

    @abstractmethod
    async def run_many(self, query: str, rows: Sequence[Sequence[object]]) -> None: ...

    async def insert(self, table: str, *rows: Mapping[str, object], key: str = "") -> None:
        """Insert rows. With `key`, a row that has the same values in those columns is updated."""
        if not rows:
            return
        columns = list(rows[0])
        query = (
            f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
        )
        if key:
            updates = ", ".join(f"{column} = excluded.{column}" for column in columns)
            query += f" ON CONFLICT ({key}) DO UPDATE SET {updates}"
        await self.run_many(query, [tuple(row.values()) for row in rows])

    async def next_number(self, counter: str) -> int:
        """Count up. Other transactions that want this counter wait until this one ends."""
        await self.run(
            "INSERT INTO counters (name, value) VALUES (?, 1) "
            "ON CONFLICT (name) DO UPDATE SET value = counters.value + 1",
            counter,
        )
        return int(await self.value("SELECT value FROM counters WHERE name = ?", counter))


class Database(Sql):
    """Reads outside a transaction see only what has been committed."""

    @abstractmethod
    def transaction(self) -> AbstractAsyncContextManager[Transaction]:
        """Commits when the block ends, or rolls back if it raises."""

    @abstractmethod
    async def lock_schema(self, sql: Transaction) -> None:
        """Keep other processes from migrating until this transaction ends."""

    @abstractmethod
    async def scrub(self) -> None:
        """Clear deleted rows from any files that the bot itself controls."""

    @abstractmethod
    async def close(self) -> None: ...
