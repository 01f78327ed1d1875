"""Loading matches and changing them.

There are no locks. Every change is worked out from a table as it was read, Marty's thinking
included, and then committed only if that table is still the latest. Otherwise storage raises
`Conflict` with nothing written, and the caller starts again from a fresh read.
"""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace

from cachetools import LRUCache

from bot.tables import opponent, pace
from bot.tables.refusal import Refusal
from bot.tables.table import PERSON_SEAT, Step, Table
from engine.marty import LEVELS
from engine.match import Match
from engine.moves import DRAW, TAKE, IllegalMove, Move
from engine.scoring import Ending, How
from storage import matches, players, results, rounds
from storage.matches import NO_CHANNEL, Hints, StoredMatch
from storage.players import Preferences
from storage.sql import Database, StorageError, Transaction, Writer
from storage.terms import NO_GUILD, Person, Place

log = logging.getLogger(__name__)

_MOVES_KEPT = 150_000  # in memory, across all tables: about 24 MB
_MOVES_IN_A_NEW_TABLE = 20  # what its seats and first deck weigh


class Tables:
    def __init__(
        self, database: Database, now: Callable[[], int], wake_at: Callable[[int], None]
    ) -> None:
        self.database, self.now, self.wake_at = database, now, wake_at
        self._known: LRUCache[int, Table] = LRUCache(
            _MOVES_KEPT, getsizeof=lambda table: _MOVES_IN_A_NEW_TABLE + table.stored.move_count
        )

    async def get(self, match_id: int) -> Table | None:
        stored = await matches.get(self.database, match_id)
        return await self._replayed(stored) if stored else None

    async def at_move(self, match_id: int, move_count: int) -> Table | None:
        """A table to move on, unread if it is in memory. Should it be stale, the commit fails."""
        known = self._known.get(match_id)
        return (
            known if known and known.stored.move_count == move_count else await self.get(match_id)
        )

    async def set_preference(self, person: Person, name: str, value: str | bool) -> Preferences:
        async with self.database.transaction() as sql:
            await players.meet(sql, person, NO_GUILD)
            await players.set_preference(sql, person.id, name, value)
            preferences = await players.preferences(sql, person.id)
            changed = await matches.open_ids_of(sql, person.id)
        for match_id in changed:
            self._known.pop(match_id, None)
        return preferences

    async def open_in(self, channel_id: int) -> Table | None:
        stored = await matches.open_in(self.database, channel_id)
        return await self._replayed(stored) if stored else None

    async def look(self, table: Table, seat: int) -> Table:
        """Call this before showing a seat anything of its cards: resigning is a loss from then."""
        if table.stored.seats[seat].saw_hand or table.match.over:
            return table
        return await self.amend(table, having_seen(table.stored, seat))

    async def move(self, table: Table, seat: int, move: Move) -> Step:
        """Commit a person's move, with Marty's replies and whatever follows from them."""
        require_turn(table, seat)
        try:
            match = table.dealer.advance(table.match.play(move))
        except IllegalMove as error:
            raise Refusal(str(error)) from None
        replies = await self.replies(table, match)
        stored, new_turn = table.stored, move not in (DRAW, TAKE)
        if new_turn:
            stored = replace(stored, clock=pace.start_turn(stored, self.now()))
        else:
            stored = replace(stored, clock=pace.after_draw(stored.clock, self.now()))
        if stored.level and stored.marty_version != LEVELS[stored.level].version:
            stored = replace(stored, marty_version=None)
        step = await self._commit(table, stored, replies)
        return replace(step, new_turn=new_turn)

    async def replies(self, table: Table, match: Match) -> opponent.Replies:
        if opponent.to_move(table, match) and LEVELS[table.stored.level or ""].searches:
            return await asyncio.to_thread(opponent.reply, table, match)
        return opponent.reply(table, match)

    async def resign(self, table: Table, seat: int, how: How = How.RESIGNED) -> Step:
        """A loss for this seat, unless it never saw a hand."""
        return await self.stop(table, forfeit(table, seat, how))

    async def claim(self, table: Table, seat: int) -> Step:
        require_open(table)
        if table.match.turn == seat:
            raise Refusal("It is your own turn, so there is no win to claim; make your move.")
        if table.stored.level or not table.overdue(self.now()):
            raise Refusal("Your opponent still has time. You can claim the win once it runs out.")
        return await self.resign(table, 1 - seat, How.TIMEOUT)

    async def close_channel(self, channel_id: int) -> None:
        """The channel is gone. People owe each other nothing, but a loss to Marty stands."""
        table = await self.open_in(channel_id)
        if table and table.stored.level:
            await self.resign(table, PERSON_SEAT)
        elif table:
            await self.stop(table, Ending(How.CANCELLED))

    async def set_aside(self, table: Table) -> Table:
        """Free the channel and rate nothing, but keep the match for the person to finish."""
        nowhere, clock = Place(NO_CHANNEL), pace.set_aside(self.now())
        stored = replace(table.stored, place=nowhere, clock=clock, message_id=None, ping_id=None)
        return await self.amend(table, stored)

    async def set_hints(self, table: Table, hints: Hints) -> Table:
        if table.stored.hints is hints:
            return table
        return await self.amend(table, replace(table.stored, hints=hints))

    async def stop(self, table: Table, ending: Ending) -> Step:
        require_open(table)
        return await self._commit(table, table.stored, opponent.Replies(table.match.stop(ending)))

    async def amend(self, table: Table, stored: StoredMatch) -> Table:
        """Commit a change that moves no card."""
        return (await self._commit(table, stored, opponent.Replies(table.match))).table

    async def write(
        self, sql: Transaction, before: Table, stored: StoredMatch, replies: opponent.Replies
    ) -> Step:
        """Write a change inside the caller's transaction. Call `committed` once that has ended."""
        step = await self._write_moves(sql, before, stored, replies)
        if step.ended:
            await results.settle(sql, step.table.stored, step.table.match)
        return step

    def committed(self, step: Step) -> Step:
        table = self._remember(step.table)
        if table.stored.clock:
            self.wake_at(table.stored.clock.alarm_at)
        if step.ended:
            how = table.match.ending.how if table.match.ending else "played out"
            log.info("match %d: over (%s), won by seat %s", table.id, how, table.match.winner)
        return step

    async def _commit(self, before: Table, stored: StoredMatch, replies: opponent.Replies) -> Step:
        try:
            if replies.match.over:
                async with self.database.transaction() as sql:
                    step = await self.write(sql, before, stored, replies)
            else:
                async with self.database.script() as script:
                    step = await self._write_moves(script, before, stored, replies)
        except StorageError:
            self._known.pop(before.id, None)
            raise
        return self.committed(step)

    async def _write_moves(
        self, sql: Writer, before: Table, stored: StoredMatch, replies: opponent.Replies
    ) -> Step:
        match, ended = replies.match, replies.match.over and not before.match.over
        stored = replace(stored, move_count=match.move_count)
        if ended:
            stored = replace(stored, finished_at=self.now(), ending=match.ending, clock=None)
        stored = await matches.update(sql, before.stored, stored)
        await rounds.append(sql, stored.id, before.match, match, replies.fallbacks)
        showdowns = range(len(before.match.score.results), len(match.score.results))
        return Step(Table(stored, match), showdowns, ended=ended)

    async def _replayed(self, stored: StoredMatch) -> Table:
        known, reached = self._known.get(stored.id), (stored.move_count, stored.ending)
        if known and (known.stored.move_count, known.stored.ending) == reached:
            return self._remember(Table(stored, known.match))
        history = await rounds.history(self.database, stored)
        return self._remember(
            Table(stored, await asyncio.to_thread(rounds.replay, stored, history))
        )

    def _remember(self, table: Table) -> Table:
        known = self._known.get(table.id)
        if table.match.over:
            self._known.pop(table.id, None)
        elif known is None or known.stored.revision <= table.stored.revision:
            self._known[table.id] = table
        return table


def having_seen(stored: StoredMatch, seat: int) -> StoredMatch:
    seats = list(stored.seats)
    seats[seat] = seats[seat]._replace(saw_hand=True)
    return replace(stored, seats=tuple(seats))


def forfeit(table: Table, seat: int, how: How) -> Ending:
    return Ending(how if table.stored.seats[seat].saw_hand else How.CANCELLED, seat)


def require_open(table: Table) -> None:
    if table.match.over:
        raise Refusal("This match is over. Start another with `/play` or `/challenge`.")


def require_turn(table: Table, seat: int) -> None:
    require_open(table)
    if table.match.turn != seat:
        raise Refusal("It is not your turn. Your hand updates when your opponent has moved.")
