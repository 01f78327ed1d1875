"""Which messages each event in a match posts, edits and takes away."""

import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import discord
from cachetools import LRUCache

from bot.delivery.courier import Courier, Posted
from bot.delivery.reply import Reply
from bot.delivery.scene import Scene, Showdown
from bot.screens import challenge as challenge_screens
from bot.screens import hand, showdown, table
from bot.screens.screen import Screen
from bot.tables.lobby import CHALLENGER_SEAT
from bot.tables.refusal import Refusal
from bot.tables.table import PERSON_SEAT, Step, Table
from bot.tables.tables import Tables
from storage import challenges, matches, results
from storage.challenges import Challenge
from storage.matches import Alarm
from storage.sql import StorageError
from storage.terms import Place

log = logging.getLogger(__name__)

_SCENES_KEPT = 20_000
_CHALLENGES_KEPT = 1000  # any other is still marked as lapsed, by the bot's own token
_FINISHED_KEPT = 200  # only for the clicks that were under way as their match ended


class Stage:
    """Everything that it is given has already been committed."""

    def __init__(self, client: discord.Client, tables: Tables, rushed: Callable[[], bool]) -> None:
        self._rushed = rushed
        self._client, self._tables, self._now = client, tables, tables.now
        self._scenes: LRUCache[int, Scene] = LRUCache(_SCENES_KEPT)
        self._finished: LRUCache[int, Scene] = LRUCache(_FINISHED_KEPT)
        self._challenges: LRUCache[int, Posted] = LRUCache(_CHALLENGES_KEPT)
        self._threads: LRUCache[int, tuple[int, Place | None]] = LRUCache(_CHALLENGES_KEPT)

    async def show_hand(
        self, reply: Reply, current: Table, seat: int, screen: Screen | None = None, *, fresh: bool
    ) -> None:
        """Show a seat its hand: in a new message if `fresh`, or else in the one clicked."""
        step = Step(current)
        async with self._scene(step, reply) as scene:
            screen = screen or scene.private_screen(step, seat)
            await scene.adopt_hand(seat, await _show(reply, screen, fresh), current)

    async def show_step(self, reply: Reply, step: Step, seat: int, *, fresh: bool) -> None:
        """Show what a seat's move, resignation or claim led to."""
        current = step.table
        async with self._scene(step, reply) as scene:
            closing = await self._closing_screens(step)
            if closing and current.stored.place.private:
                await self._close_in_dm(scene, reply, closing, fresh)
                return
            posted = await _show(reply, scene.private_screen(step, seat), fresh)
            scene.turn_pinged &= not step.new_turn
            scene.owed_ping = step.new_turn and current.match.turn != seat
            await scene.adopt_hand(seat, posted, current)
            if closing:
                await self._close_in_public(scene, reply, current, closing)
            if scene.pinged_seat in (seat, None):
                await scene.drop_ping()

    async def show_opening(self, reply: Reply, step: Step, seat: int) -> None:
        """A match begins here, by a command or by a click on `Accept` or `Rematch`."""
        current, now = step.table, self._now()
        accepted = current.stored.level is None
        async with self._scene(step, reply) as scene:
            for screen in await self._closing_screens(step):  # Marty may knock on his first turn
                await reply.post(screen, public=True)
            if current.match.over:
                return
            if not current.stored.place.private:
                screen = table.table(current.sight(None, now))
                posted = await reply.replace(screen) if accepted else None
                await scene.adopt_board(posted or await scene.post(screen, reply), current)
            if accepted:
                screen = table.accepted(current.sight(None, now), CHALLENGER_SEAT)
                await scene.call(CHALLENGER_SEAT, screen, current, reply)
            posted = await _show(reply, hand.hand(current.sight(seat, now)), fresh=True)
            await scene.adopt_hand(seat, posted, current)

    async def show_opening_elsewhere(self, step: Step) -> None:
        """A match against Marty begins in a new thread, where nobody has clicked anything yet."""
        current = step.table
        async with self._scene(step, None) as scene:
            await self._close_in_public(scene, None, current, await self._closing_screens(step))
            if not current.match.over:
                screen = table.ready(current.sight(None, self._now()), PERSON_SEAT)
                await scene.call(PERSON_SEAT, screen, current, None)

    async def announce(self, step: Step, reply: Reply | None = None) -> None:
        """A match ended by something other than a player's own click."""
        if step.table.stored.place.channel_id == matches.NO_CHANNEL:
            return
        async with self._scene(step, None) as scene:
            await self._close_in_public(scene, reply, step.table, await self._closing_screens(step))

    async def is_gone(self, current: Table) -> bool:
        return await self._courier(current.stored.place, f"match {current.id}").place_is_gone()

    async def clear(self, current: Table, note: Screen) -> None:
        """The match has left its channel."""
        scene = self._scenes.pop(current.id, None) or self._recall(current)
        for posted in scene.hands.values():
            await scene.courier.edit(posted, note)
        if scene.board:
            await scene.courier.delete(scene.board)
        await scene.drop_ping()

    async def ring(self, current: Table, alarm: Alarm) -> None:
        async with self._scene(Step(current), None) as scene:
            if alarm is Alarm.PING:
                await scene.call_to_move(current, None)
            elif alarm is Alarm.REMIND:
                screen = table.reminder(current.sight(None, self._now()))
                await scene.call(current.match.turn, screen, current, None)

    async def closing_screen(self, current: Table, index: int | None) -> Screen:
        """The showdown of one round, or with no index the notice of a match that stopped short."""
        sight = current.sight(PERSON_SEAT if current.stored.place.private else None, self._now())
        ratings = {}
        if sight.over:
            try:
                ratings = await results.new_ratings(self._tables.database, current.id)
            except StorageError as error:
                log.warning("match %d: showing the result without ratings: %s", current.id, error)
        if index is None:
            return showdown.stopped(sight, ratings)
        return showdown.showdown(sight, index, ratings)

    async def post_challenge(
        self, reply: Reply, challenge: Challenge, screen: Screen
    ) -> Posted | None:
        if challenge.place.channel_id == reply.place.channel_id:
            posted = await reply.post(screen, public=True)
        else:
            posted = await self._courier(challenge.place, f"challenge {challenge.id}").send(screen)
        if posted:
            self._challenges[challenge.id] = posted
            try:
                async with self._tables.database.transaction() as sql:
                    await challenges.set_message(sql, challenge.id, posted.message_id)
            except StorageError as error:
                log.warning("challenge %d: its message was not noted: %s", challenge.id, error)
        return posted

    async def lapse(self, challenge: Challenge, screen: Screen | None = None) -> None:
        posted = self._challenges.pop(challenge.id, None)
        if posted is None and challenge.message_id:
            posted = Posted(challenge.message_id)
        if posted:
            courier = self._courier(challenge.place, f"challenge {challenge.id}")
            await courier.edit(posted, screen or challenge_screens.lapsed(challenge.challenger))

    async def thread_for(self, reply: Reply, name: str) -> Place | None:
        """The one thread of the offer that was clicked, or None if another click has claimed it."""
        offer, click = reply.clicked.id if reply.clicked else 0, reply.interaction.id
        taker, thread = self._threads.setdefault(offer, (click, None))
        if taker != click:
            return None
        thread = thread or await reply.open_thread(name)  # a handler may be run again
        if thread is None:
            del self._threads[offer]
            raise Refusal(
                "I could not make a thread: I need Create Public Threads in a text channel. "
                "Make one yourself and try there, or use another channel."
            )
        self._threads[offer] = click, thread
        return thread

    async def _closing_screens(self, step: Step) -> list[Screen]:
        stopped = [None] if step.ended and step.table.match.ending else []
        return [await self.closing_screen(step.table, at) for at in (*step.showdowns, *stopped)]

    async def _close_in_dm(
        self, scene: Scene, reply: Reply, screens: list[Screen], fresh: bool
    ) -> None:
        """The round's one message becomes its showdown, and is never edited again."""
        live = scene.hands.pop(PERSON_SEAT, None)
        replaced = None
        if reply.clicked and not fresh:
            scene.showdown = Showdown(reply.clicked.id, screens[0], self._now())
            replaced = await reply.replace(screens[0])
        for screen in screens[1:] if replaced else screens:
            await reply.post(screen, public=True)
        if live and not (replaced and replaced.message_id == live.message_id):
            await scene.courier.retire(live)

    async def _close_in_public(
        self, scene: Scene, reply: Reply | None, current: Table, screens: list[Screen]
    ) -> None:
        """Showdowns stay in the channel, and the table moves down below them."""
        for screen in screens:
            await scene.post(screen, reply)
        if not current.match.over:
            if not scene.courier.locked:
                screen = table.table(current.sight(None, self._now()))
                await scene.adopt_board(await scene.post(screen, reply), current)
            return
        board, scene.board = scene.board, None
        if board:
            await scene.courier.delete(board)
        await scene.drop_ping()

    @asynccontextmanager
    async def _scene(self, step: Step, reply: Reply | None) -> AsyncIterator[Scene]:
        """After the caller's own messages, bring the match's others up to date."""
        current = step.table
        scene = self._finished.get(current.id)
        if scene is None:
            scene = self._scenes[current.id] = self._scenes.get(current.id) or self._recall(current)
        if reply:
            scene.learn_from(reply)
        yield scene
        try:
            rushed = reply is not None and reply.delivered and self._rushed()
            if current.stored.revision < scene.revision:  # overtaken while it was answering
                step, rushed = Step(await self._tables.get(current.id) or current), False
            await scene.refresh(step, reply, rushed)
            await self._remember(scene, current.id)
        except StorageError as error:
            log.warning("match %d: its messages were not noted: %s", current.id, error)
        if reply:
            await _tell_troubles(scene, reply)
        if current.match.over:
            self._scenes.pop(current.id, None)
            self._finished[current.id] = scene

    async def _remember(self, scene: Scene, match_id: int) -> None:
        if (ids := scene.message_ids) != scene.saved_ids:
            async with self._tables.database.script() as sql:
                await matches.set_messages(sql, match_id, *ids)
            scene.saved_ids = ids

    def _recall(self, current: Table) -> Scene:
        return Scene.recalled(self._courier(current.stored.place, f"match {current.id}"), current)

    def _courier(self, place: Place, subject: str) -> Courier:
        return Courier(self._client, self._now, place, subject)


async def _show(reply: Reply, screen: Screen, fresh: bool) -> Posted | None:
    """A hand is an ordinary message in the bot's DM, and ephemeral everywhere else."""
    clicked = reply.clicked
    if not fresh and clicked and (reply.place.private or clicked.flags.ephemeral):
        posted = await reply.replace(screen)
        if not reply.clicked_is_gone:
            return posted
    return await reply.post(screen, public=reply.place.private)


async def _tell_troubles(scene: Scene, reply: Reply) -> None:
    notes: list[str] = [*reply.courier.troubles, *scene.courier.troubles]
    if reply.missing:
        notes.append(
            f"I lack {' and '.join(reply.missing)} here. The match still works, but it looks "
            "better if a moderator grants that."
        )
    untold = [note for note in dict.fromkeys(notes) if note not in scene.told]
    if untold and reply.answered:
        scene.told += tuple(untold)  # now, or an overlapping click would say it too
        if not await reply.post(Screen("\n".join(untold))):
            scene.told = tuple(note for note in scene.told if note not in untold)
