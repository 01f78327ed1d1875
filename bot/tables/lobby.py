"""Starting matches: against Marty at once, and between people by a challenge."""

import logging
from dataclasses import replace
from typing import NamedTuple

from cachetools import TTLCache

from bot.tables import opponent, pace
from bot.tables.refusal import ChannelBusy, Refusal
from bot.tables.table import PERSON_SEAT, Step, Table
from bot.tables.tables import Tables, forfeit, having_seen
from engine.marty import DEFAULT_LEVEL, LEVELS
from engine.match import Match
from engine.rules import HOUSE, PRESETS, Rules
from engine.scoring import How
from storage import challenges, matches, players, seals, servers
from storage.challenges import Challenge
from storage.matches import Seat, StoredMatch
from storage.sql import Conflict, Transaction
from storage.terms import Person, Place, Terms

log = logging.getLogger(__name__)

MARTY = "Marty"
LOWEST_TARGET, HIGHEST_TARGET = 25, 500
CHALLENGE_SECONDS = 10 * pace.MINUTE
MOST_UNACCEPTED = 5  # challenges by one person in that time
MOST_UNACCEPTED_TO_ONE = 3
CHALLENGER_SEAT, ACCEPTER_SEAT = 0, 1


class Opening(NamedTuple):
    step: Step
    displaced: Step | None = None  # an abandoned match that gave way to this one
    resumed: bool = False


class Lobby:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._database, self._now = tables, tables.database, tables.now
        # Kept apart from the database, so that withdrawing a challenge or /forget resets nothing.
        self._unaccepted: TTLCache[int, list[Challenge]] = TTLCache(
            100_000, CHALLENGE_SECONDS, timer=tables.now
        )

    async def rules(self, guild_id: int, name: str | None, target: int | None = None) -> Rules:
        """The named rule set, or else the server's default."""
        name = name or await servers.default_rules(self._database, guild_id) or HOUSE.name
        if name not in PRESETS:
            raise Refusal(f"Choose one of these rule sets: {', '.join(PRESETS)}.")
        if target is not None and not LOWEST_TARGET <= target <= HIGHEST_TARGET:
            raise Refusal(f"Choose a target from {LOWEST_TARGET} to {HIGHEST_TARGET}.")
        return replace(PRESETS[name], target=target or PRESETS[name].target)

    async def require_room(self, channel_id: int) -> Table | None:
        """Refuse a busy channel. Returns any abandoned match there, which must give way."""
        table = await self._tables.open_in(channel_id)
        if table and table.overdue_by(self._now()) < pace.GIVE_WAY_AFTER:
            raise ChannelBusy
        return table

    async def play(
        self, place: Place, person: Person, level: str | None, terms: Terms, asked_in: int
    ) -> Opening:
        """Seat a person against Marty. `asked_in` is the channel whose seal they may have seen."""
        level = level or DEFAULT_LEVEL.name
        if level not in LEVELS:
            raise Refusal(f"Choose one of these levels: {', '.join(LEVELS)}.")
        abandoned = await self.require_room(place.channel_id)
        for match_id in await matches.open_ids_of(self._database, person.id, set_aside=True):
            if table := await self._tables.get(match_id):
                return await self._resume(table, place, abandoned)
        promised = await seals.promised(self._database, asked_in)
        preferences = await players.preferences(self._database, person.id)
        shown_at_once = place.channel_id == asked_in
        seats = Seat(person.id, person.name, shown_at_once, preferences), Seat(None, MARTY)
        stored = StoredMatch(0, place, terms, promised or seals.new_secret(), seats, self._now())
        stored = replace(stored, level=level, marty_version=LEVELS[level].version)
        replies = await self._first_moves(stored)
        async with self._database.transaction() as sql:
            if promised:
                await seals.use(sql, asked_in, promised)
            await players.meet(sql, person, place.guild_id)
            opening = await self._begin(sql, stored, replies, abandoned)
        return self._committed(opening)

    async def challenge(
        self, place: Place, challenger: Person, rival: Person | None, terms: Terms, asked_in: int
    ) -> tuple[Challenge, list[Challenge]]:
        """Post a challenge. Also returns the same challenge made earlier, which it replaces."""
        if rival and rival.id == challenger.id:
            raise Refusal("You cannot challenge yourself. Name a friend, or `/play` Marty.")
        await self.require_room(place.channel_id)
        async with self._database.transaction() as sql:
            self.require_quota(challenger, rival)
            repeated = [
                earlier
                for earlier in await challenges.made_by(sql, challenger.id, place.channel_id)
                if (_id_of(earlier.opponent), earlier.terms) == (_id_of(rival), terms)
            ]
            for earlier in repeated:
                await challenges.remove(sql, earlier)
            if promised := await seals.promised(sql, asked_in):
                await seals.use(sql, asked_in, promised)
            await players.meet(sql, challenger, place.guild_id)
            secret, lapses_at = promised or seals.new_secret(), self._now() + CHALLENGE_SECONDS
            number = await sql.next_number("challenges")
            challenge = Challenge(number, place, challenger, rival, terms, secret, lapses_at)
            await challenges.add(sql, challenge)
            self._unaccepted[challenger.id] = [*self._recent(challenger), challenge]
        self._tables.wake_at(lapses_at)
        return challenge, repeated

    def require_quota(self, challenger: Person, rival: Person | None) -> None:
        recent = self._recent(challenger)
        to_rival = [each for each in recent if rival and _id_of(each.opponent) == rival.id]
        for made, most in ((recent, MOST_UNACCEPTED), (to_rival, MOST_UNACCEPTED_TO_ONE)):
            if len(made) >= most:
                minutes = -((self._now() - made[0].lapses_at) // pace.MINUTE)
                raise Refusal(
                    f"You have made {most} challenges that were not accepted. "
                    f"Try again in {minutes} min, or `/play` Marty meanwhile."
                )

    async def waiting(self, challenge_id: int, channel_id: int) -> Challenge:
        challenge = await challenges.get(self._database, challenge_id)
        if (
            challenge is None
            or challenge.place.channel_id != channel_id
            or challenge.lapses_at <= self._now()
        ):
            raise Refusal(
                "This challenge has lapsed or has already been answered. "
                "Make a new one with `/challenge`, or use `/hand` if you are playing."
            )
        return challenge

    async def accept(self, challenge: Challenge, person: Person) -> Opening:
        challenger, place = challenge.challenger, challenge.place
        if person.id == challenger.id:
            raise Refusal("This is your own challenge. Wait for an answer, or press Decline.")
        _require_addressee(challenge, person)
        abandoned = await self.require_room(place.channel_id)
        seats = [
            Seat(
                each.id,
                each.name,
                each is person,
                await players.preferences(self._database, each.id),
            )
            for each in (challenger, person)
        ]
        stored = StoredMatch(0, place, challenge.terms, challenge.secret, tuple(seats), self._now())
        replies = await self._first_moves(stored)
        async with self._database.transaction() as sql:
            await challenges.remove(sql, challenge)
            await players.meet(sql, person, place.guild_id)
            opening = await self._begin(sql, stored, replies, abandoned)
        others = [each for each in self._recent(challenger) if each.id != challenge.id]
        self._unaccepted[challenger.id] = others
        return self._committed(opening)

    async def decline(self, challenge: Challenge, person: Person) -> None:
        if person.id != challenge.challenger.id:
            if challenge.opponent is None:
                raise Refusal("This challenge is open to anyone, so only its maker can cancel it.")
            _require_addressee(challenge, person)
        await self.withdraw(challenge)

    async def withdraw(self, challenge: Challenge) -> None:
        async with self._database.transaction() as sql:
            await challenges.remove(sql, challenge)

    def _recent(self, challenger: Person) -> list[Challenge]:
        made = self._unaccepted.get(challenger.id, [])
        return [challenge for challenge in made if challenge.lapses_at > self._now()]

    async def _first_moves(self, stored: StoredMatch) -> opponent.Replies:
        table = Table(stored, Match.start(stored.terms.rules))
        return await self._tables.replies(table, table.dealer.advance(table.match))

    async def _begin(
        self,
        sql: Transaction,
        stored: StoredMatch,
        replies: opponent.Replies,
        abandoned: Table | None,
    ) -> Opening:
        displaced = await self._displace(sql, abandoned)
        stored = replace(stored, id=await sql.next_number("matches"))
        await matches.add(sql, stored)
        undealt = Table(stored, Match.start(stored.terms.rules))
        timed = replace(stored, clock=pace.start_turn(stored, self._now()))
        return Opening(await self._tables.write(sql, undealt, timed, replies), displaced)

    async def _resume(self, table: Table, place: Place, abandoned: Table | None) -> Opening:
        if table.match.over or table.stored.place.channel_id != matches.NO_CHANNEL:
            raise Conflict("the match was taken up elsewhere")
        stored = replace(having_seen(table.stored, PERSON_SEAT), place=place)
        stored = replace(stored, clock=pace.start_turn(stored, self._now()))
        async with self._database.transaction() as sql:
            displaced = await self._displace(sql, abandoned)
            step = await self._tables.write(sql, table, stored, opponent.Replies(table.match))
        return self._committed(Opening(step, displaced, resumed=True))

    async def _displace(self, sql: Transaction, table: Table | None) -> Step | None:
        if table is None:
            return None
        match = table.match.stop(forfeit(table, table.match.turn, How.TIMEOUT))
        return await self._tables.write(sql, table, table.stored, opponent.Replies(match))

    def _committed(self, opening: Opening) -> Opening:
        if opening.displaced:
            self._tables.committed(opening.displaced)
        stored = self._tables.committed(opening.step).table.stored
        rules, against = stored.terms.rules, stored.level or "a person"
        log.info("match %d: %s to %d against %s", stored.id, rules.name, rules.target, against)
        return opening


def _id_of(person: Person | None) -> int | None:
    return person.id if person else None


def _require_addressee(challenge: Challenge, person: Person) -> None:
    if challenge.opponent and challenge.opponent.id != person.id:
        raise Refusal("This challenge is for somebody else. Make your own with `/challenge`.")
