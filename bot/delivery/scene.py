"""The messages of one match that can still be edited, and keeping them up to date."""

from dataclasses import dataclass, field
from typing import NamedTuple

from bot.delivery.courier import Courier, Outcome, Posted, Token, Trouble
from bot.delivery.reply import Reply
from bot.screens import hand, showdown, table
from bot.screens.screen import Screen
from bot.tables.table import PERSON_SEAT, Step, Table
from storage.matches import Alarm
from storage.terms import Pace

_LONGEST_LAG = 60  # seconds, in a rush, after which a move brings every message up to date
_LATEST_EDIT = 120  # seconds, by which discord.py has given up on any call


class Showdown(NamedTuple):
    """A hand in the bot's DM that has become a showdown, and must stay one."""

    message_id: int
    screen: Screen
    shown_at: int


@dataclass(slots=True)
class Scene:
    """Held in memory only. Losing it costs a ping, since `/hand` rebuilds it."""

    courier: Courier
    board: Posted | None = None  # the public table
    hands: dict[int, Posted] = field(default_factory=dict)
    showdown: Showdown | None = None
    ping: Posted | None = None
    pinged_seat: int | None = None
    turn_pinged: bool = False
    owed_ping: bool = False
    revision: int = 0
    told: tuple[str, ...] = ()
    permissions: int | None = None
    saved_ids: tuple[int | None, int | None] = (None, None)
    _pending: tuple[Step, bool] | None = None
    _caught_up_at: int = 0
    _refreshing: bool = False

    @classmethod
    def recalled(cls, courier: Courier, current: Table) -> "Scene":
        """What the database remembers: the messages that the bot's own token can edit."""
        scene, stored = cls(courier), current.stored
        if stored.message_id and stored.place.private:
            scene.hands[PERSON_SEAT] = Posted(stored.message_id)
        elif stored.message_id:
            scene.board = Posted(stored.message_id)
        if stored.ping_id:
            scene.ping = Posted(stored.ping_id)
        scene.saved_ids = stored.message_id, stored.ping_id
        return scene

    def learn_from(self, reply: Reply) -> None:
        """Only a change in the bot's permissions is a reason to try again after a refusal."""
        reply.courier.subject = self.courier.subject
        permissions = reply.interaction.app_permissions.value
        if permissions != self.permissions:
            self.permissions = permissions
            self.courier.abilities = reply.courier.abilities
            self.courier.barred = reply.courier.barred
        self.courier.locked = reply.courier.locked
        if reply.place == self.courier.place:
            reply.courier = self.courier  # so that what one was refused, no other asks for again

    @property
    def message_ids(self) -> tuple[int | None, int | None]:
        main = self.hands.get(PERSON_SEAT) if self.courier.place.private else self.board
        return main.message_id if main else None, self.ping.message_id if self.ping else None

    def position(self, current: Table) -> object:
        """Two tables with the same position look the same."""
        stored = current.stored
        deadline = stored.clock and stored.clock.deadline
        return (
            stored.move_count,
            current.match.over,
            deadline,
            current.overdue(self.courier.now()),
        )

    def private_screen(self, step: Step, seat: int) -> Screen:
        sight = step.table.sight(seat, self.courier.now())
        if sight.over:
            return showdown.match_over(sight)
        return showdown.round_over(sight) if step.showdowns else hand.hand(sight)

    async def adopt_hand(self, seat: int, posted: Posted | None, current: Table) -> None:
        """Make this the seat's one live hand."""
        if posted is None or await self._restore_showdown(posted):
            return
        posted.shows = self.position(current)
        old, self.hands[seat] = self.hands.get(seat), posted
        if old and old.message_id != posted.message_id:
            await (self.courier.delete if old.ephemeral else self.courier.retire)(old)

    async def adopt_board(self, posted: Posted | None, current: Table) -> None:
        if posted is None:
            return
        posted.shows = self.position(current)
        old, self.board = self.board, posted
        if old and old.message_id != posted.message_id:
            await self.courier.delete(old)

    async def post(self, screen: Screen, reply: Reply | None) -> Posted | None:
        """Post for all to see."""
        if reply and reply.place.channel_id == self.courier.place.channel_id:
            return await reply.post(screen, public=True)
        return await self.courier.send(screen, *self._tokens)

    async def call(self, seat: int, screen: Screen, current: Table, reply: Reply | None) -> None:
        """Ping a seat, in place of any earlier ping."""
        self.turn_pinged |= seat == current.match.turn
        if not self.courier.locked and (posted := await self.post(screen, reply)):
            old, self.ping, self.pinged_seat = self.ping, posted, seat
            if old:
                await self.courier.delete(old)

    async def call_to_move(self, current: Table, reply: Reply | None) -> None:
        seat = current.match.turn
        if current.stored.seats[seat].preferences.turn_pings and not self.turn_pinged:
            screen = table.your_turn(current.sight(None, self.courier.now()))
            await self.call(seat, screen, current, reply)

    async def drop_ping(self) -> None:
        old, self.ping = self.ping, None
        if old:
            await self.courier.delete(old)

    async def refresh(self, step: Step, reply: Reply | None, rushed: bool) -> None:
        """Edit whatever is behind. Steps that arrive meanwhile merge into one further round."""
        if step.table.stored.revision >= self.revision:
            self.revision = step.table.stored.revision
            self._pending = step, rushed and self._may_lag(step)
        if self._refreshing:
            return
        self._refreshing = True
        try:
            while self._pending:
                (latest, lagging), self._pending = self._pending, None
                if not lagging or latest.new_turn:
                    await self._refresh_hands(latest)
                if not lagging:
                    self._caught_up_at = self.courier.now()
                    await self._refresh_board(latest.table, reply)
                await self._settle_ping(latest.table, reply)
        finally:
            self._refreshing = False

    @property
    def _tokens(self) -> list[Token]:
        posted = (self.board, *self.hands.values())
        return [each.token for each in posted if each and each.token]

    def _may_lag(self, step: Step) -> bool:
        """Edits that nobody needs in order to move can wait, if the ping's alarm will make them."""
        clock = step.table.stored.clock
        recent = self.courier.now() - self._caught_up_at < _LONGEST_LAG
        return recent and clock is not None and clock.alarm is Alarm.PING

    async def _restore_showdown(self, posted: Posted) -> bool:
        """An edit that was slow to arrive may have landed on what had since become a showdown."""
        last = self.showdown
        if last and last.message_id == posted.message_id:
            await self.courier.edit(posted, last.screen)
            return True
        if last and self.courier.now() - last.shown_at > _LATEST_EDIT:
            self.showdown = None  # it weighs more than all the rest of the scene
        return False

    async def _refresh_hands(self, step: Step) -> None:
        position = self.position(step.table)
        for seat in list(self.hands):
            posted = self.hands.get(seat)
            if posted is None or posted.shows == position:
                continue
            outcome = await self.courier.edit(posted, self.private_screen(step, seat))
            await self._restore_showdown(posted)
            live = self.hands.get(seat)
            if outcome is Outcome.DONE and live and live.message_id == posted.message_id:
                # A click's answer may have crossed with this edit. The later arrival is showing.
                live.shows = position
            elif outcome in (Outcome.GONE, Outcome.OUT_OF_REACH) and live is posted:
                del self.hands[seat]

    async def _refresh_board(self, current: Table, reply: Reply | None) -> None:
        board, position = self.board, self.position(current)
        if (
            current.stored.place.private
            or current.match.over
            or (board and board.shows == position)
        ):
            return
        if self.courier.locked:
            self.courier.note(Trouble.THREAD)
            return
        screen = table.table(current.sight(None, self.courier.now()))
        outcome = await self.courier.edit(board, screen) if board else Outcome.OUT_OF_REACH
        if board and outcome is Outcome.DONE:
            board.shows = position
        elif outcome is not Outcome.LATER and self.board is board and reply:
            self.board = None
            await self.adopt_board(await self.post(screen, reply), current)
            if outcome is Outcome.GONE and self.board:
                self.courier.note(Trouble.DELETED)

    async def _settle_ping(self, current: Table, reply: Reply | None) -> None:
        if not self.owed_ping or self._pending or current.match.over:
            return
        self.owed_ping = False
        posted = self.hands.get(current.match.turn)
        can_see = posted is not None and posted.shows == self.position(current)
        if current.stored.terms.pace is Pace.RELAXED or not can_see:
            await self.call_to_move(current, reply)
