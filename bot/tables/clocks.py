"""Ringing the alarms that the database holds, and stopping the clocks while the bot is away."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from bot.logs import log_fault
from bot.tables import pace
from bot.tables.table import Step, Table
from bot.tables.tables import Tables
from engine.scoring import How
from storage import alarms, challenges
from storage.challenges import Challenge
from storage.matches import Alarm
from storage.sql import Conflict, Unavailable
from storage.terms import Shards

log = logging.getLogger(__name__)

_BATCH = 50
_RETRY_SECONDS = 10
# Every alarm is also a heartbeat, so this matters only on an idle bot. An old heartbeat can only
# overstate an outage, which costs no player anything.
_LONGEST_SLEEP = 12 * pace.HOUR


class Announcer(Protocol):
    async def ring(self, table: Table, alarm: Alarm) -> None: ...

    async def announce(self, step: Step) -> None: ...

    async def lapse(self, challenge: Challenge) -> None: ...

    async def is_gone(self, table: Table) -> bool: ...


class Sleeper(Protocol):
    async def sleep(self, seconds: float) -> None: ...

    def wake(self) -> None:
        """Cut short the present sleep."""


class Clocks:
    """Sleeps until the earliest alarm. Each is committed before it rings, so it rings once."""

    def __init__(
        self, tables: Tables, shards: Callable[[], Shards], announcer: Announcer, sleeper: Sleeper
    ) -> None:
        self._tables, self._database, self._now = tables, tables.database, tables.now
        self._shards, self._announcer, self._sleeper = shards, announcer, sleeper
        self._connected: set[int] = set()
        self._running: set[int] = set()  # the shards whose clocks are going
        self._stopped_at: dict[int, int] = {}
        self._resuming = asyncio.Lock()
        self._wake_at = self._now()

    async def run(self) -> None:
        while True:
            self._wake_at = self._now() + _LONGEST_SLEEP
            try:
                await self._tick()
            except Unavailable as error:
                log.error("clocks: the database is unavailable: %s", error)
                self.suspend()
            except Exception as error:
                log_fault("clocks", error)
                self.wake_at(self._now() + _RETRY_SECONDS)
            while (seconds := self._wake_at - self._now()) > 0:
                await self._sleeper.sleep(seconds)

    def wake_at(self, at: int) -> None:
        if at < self._wake_at:
            self._wake_at = at
            self._sleeper.wake()

    def connect(self, shard_id: int) -> None:
        if shard_id not in self._connected:
            self._connected.add(shard_id)
            self.wake_at(self._now())

    def disconnect(self, shard_id: int) -> None:
        self._connected.discard(shard_id)
        self._pause({shard_id})

    def suspend(self) -> None:
        """The database has failed. Stop every clock, and keep trying to start them again."""
        self._pause(self._running)
        self.wake_at(self._now() + _RETRY_SECONDS)

    async def resume(self, shard_id: int) -> None:
        """If the shard's clocks were stopped, give its players back the time lost."""
        if shard_id in self._running:
            return
        async with self._resuming:
            if shard_id in self._running:
                return
            shard, now = replace(self._shards(), ids=(shard_id,)), self._now()
            async with self._database.transaction() as sql:
                since = self._stopped_at.get(shard_id) or await alarms.last_beat(sql, shard_id)
                if since is not None and since < now:
                    for name, timing in pace.TIMINGS.items():
                        await alarms.give_back(sql, shard, name, now - since, now + timing.turn)
                await alarms.beat(sql, shard, now)
            self._stopped_at.pop(shard_id, None)
            self._running.add(shard_id)
        self.wake_at(now)

    async def beat(self) -> None:
        async with self._database.script() as sql:
            await alarms.beat(sql, self._live, self._now())

    @property
    def _live(self) -> Shards:
        return replace(self._shards(), ids=tuple(self._running))

    def _pause(self, shard_ids: set[int]) -> None:
        self._stopped_at |= dict.fromkeys(self._running & shard_ids, self._now())
        self._running = self._running - shard_ids

    async def _tick(self) -> None:
        for shard_id in tuple(self._connected):
            await self.resume(shard_id)
        shards, now = self._live, self._now()
        if not shards.ids:
            return
        await self.beat()
        lapsed = await challenges.lapsed(self._database, shards, now)
        due = await alarms.due(self._database, shards, now, _BATCH)
        work = [*map(self._lapse, lapsed), *map(self._ring, due)]
        for outcome in await asyncio.gather(*work, return_exceptions=True):
            if isinstance(outcome, Exception) and not isinstance(outcome, Conflict):
                raise outcome
        for earliest in (alarms.next_alarm, challenges.next_lapse):
            if at := await earliest(self._database, shards):
                self.wake_at(at)

    async def _lapse(self, challenge: Challenge) -> None:
        async with self._database.transaction() as sql:
            await challenges.remove(sql, challenge)
        await self._announcer.lapse(challenge)

    async def _expire(self, table: Table) -> None:
        # Nobody is absent from a channel that went while the bot was not there to be told.
        if table.stored.level is None and await self._announcer.is_gone(table):
            await self._tables.close_channel(table.stored.place.channel_id)
        else:
            step = await self._tables.resign(table, table.match.turn, How.TIMEOUT)
            await self._announcer.announce(step)

    async def _ring(self, match_id: int) -> None:
        table, now = await self._tables.get(match_id), self._now()
        clock = table.stored.clock if table else None
        if table is None or clock is None or clock.alarm_at > now:
            return
        if clock.alarm is Alarm.EXPIRE:
            await self._expire(table)
            return
        following = pace.after_alarm(clock, table.stored.terms.pace, now)
        table = await self._tables.amend(table, replace(table.stored, clock=following))
        await self._announcer.ring(table, clock.alarm)
