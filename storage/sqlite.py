"""SQLite through aiosqlite: one writer, taken in turn, and readers of their own.

Coroutines that share an aiosqlite connection share its transaction, so nothing reads through the
writer unless it holds the writer's lock.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path

import aiosqlite

from storage.sql import Conflict, Database, Row, Transaction, Unavailable

_READERS = 3  # so that a leaderboard never holds up a move
_BUSY_SECONDS = 2
_HAS_TABLE = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?"


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except sqlite3.IntegrityError as error:
        raise Conflict(str(error)) from None
    except sqlite3.DatabaseError as error:
        if isinstance(error, sqlite3.ProgrammingError) or error.sqlite_errorname == "SQLITE_ERROR":
            raise  # a fault in a query, not in the database
        raise Unavailable(str(error)) from None


class Connection(Transaction):
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self.connection = connection

    async def rows(self, query: str, *parameters: object) -> Sequence[Row]:
        with _translated():
            return list(await self.connection.execute_fetchall(query, parameters))

    async def run(self, query: str, *parameters: object) -> int:
        with _translated():
            return (await self.connection.execute(query, parameters)).rowcount

    async def run_many(self, query: str, rows: Sequence[Sequence[object]]) -> None:
        with _translated():
            await self.connection.executemany(query, rows)

    async def has_table(self, name: str) -> bool:
        return bool(await self.rows(_HAS_TABLE, name))


@asynccontextmanager
async def connect(path: Path, *, create: bool) -> AsyncIterator[Connection]:
    """One connection, which changes nothing in the file until it is asked to."""
    uri = f"{path.absolute().as_uri()}?mode={'rwc' if create else 'rw'}"  # noqa: ASYNC240
    with _translated():
        connection = await aiosqlite.connect(
            uri, uri=True, isolation_level=None, timeout=_BUSY_SECONDS
        )
    try:
        connection.row_factory = sqlite3.Row
        yield Connection(connection)
    finally:
        await connection.close()


class Sqlite(Database):
    def __init__(self, writer: Connection, readers: list[Connection], stack: AsyncExitStack):
        self._writer, self._readers, self._stack = writer, readers, stack
        self._reading = asyncio.Semaphore(len(readers))
        self._writing = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> "Sqlite":
        async with AsyncExitStack() as stack:
            writer = await stack.enter_async_context(connect(path, create=True))
            for setting in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
                await writer.rows(f"PRAGMA {setting}")
            await writer.rows("PRAGMA secure_delete=ON")
            readers = [
                await stack.enter_async_context(connect(path, create=False))
                for _ in range(_READERS)
            ]
            return cls(writer, readers, stack.pop_all())

    async def rows(self, query: str, *parameters: object) -> Sequence[Row]:
        async with self._reading:
            reader = self._readers.pop()
            try:
                return await reader.rows(query, *parameters)
            finally:
                self._readers.append(reader)

    async def has_table(self, name: str) -> bool:
        return bool(await self.rows(_HAS_TABLE, name))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with self._writing:
            try:
                await self._writer.run("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.run("COMMIT")
            except BaseException:
                with _translated():
                    await self._writer.connection.rollback()
                raise

    async def lock_schema(self, sql: Transaction) -> None:
        """BEGIN IMMEDIATE has already locked the whole file."""

    async def scrub(self) -> None:
        async with self._writing:
            await self._writer.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    async def close(self) -> None:
        async with self._writing:
            await self._stack.aclose()
