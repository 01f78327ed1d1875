"""One channel's players, who follow its messages and play match after match, a click at a time."""

import time
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from bot.commands.desk import BUSY
from bot.screens.clicks import Click, Verb
from tests.benchmarks.load import player
from tests.wire.standin import Response

PATIENCE = 20  # seconds, for a screen that is owed
_DEFERRALS = (Response.DEFERRED_MESSAGE, Response.DEFERRED_UPDATE)
_MOVES = (Verb.MOVE, Verb.PICK)
_MID_TURN = ("draw", "take")


class Kind(StrEnum):
    DM = "Marty in a DM"
    SERVER = "Marty in a server"
    PEOPLE = "two people"


class Outcome(StrEnum):
    SERVED = "served"
    BUSY = "told busy"
    LATE = "late"  # no answer within Discord's three seconds
    DROPPED = "deferred and then dropped"
    REFUSED = "refused"
    STALE = "stale"
    STUCK = "left with nothing to press"


class Answer(NamedTuple):
    outcome: Outcome
    shown_at: float | None = None  # when the new screen arrived
    first_latency: float | None = None  # to the first response, which may be a deferral
    deferred: bool = False
    moved: bool = False
    ended_turn: bool = False
    words: str = ""  # of a refusal


class Screen(NamedTuple):
    message: object
    click: Click  # its first button, which says what kind of screen it is


async def answer_to(interaction, edits_before=0):
    """Follow an interaction, through any deferral, to the message that really answers it."""
    # A busy stand-in's own timer may ring late, so the time taken is checked too.
    if not interaction.answered or interaction.latency > interaction.channel.discord.deadline:
        return Answer(Outcome.LATE), None
    message, deferred = interaction.message, interaction.response in _DEFERRALS
    answer = Answer(
        Outcome.SERVED, interaction.sent_at + interaction.latency, interaction.latency, deferred
    )
    if deferred:
        message = await _after_deferral(interaction, edits_before)
        if message is None:
            return answer._replace(outcome=Outcome.DROPPED, shown_at=None), None
        answer = answer._replace(shown_at=time.monotonic())
    if not message.rows and message is not interaction.clicked:
        outcome = Outcome.BUSY if BUSY in message.text else Outcome.REFUSED
        answer = answer._replace(outcome=outcome, words=message.text)
    return answer, message


async def _after_deferral(interaction, edits_before):
    original, changed = interaction.message, interaction.channel.changed

    def answering():
        if interaction.followups:
            return interaction.followups[0]
        if original is interaction.clicked:
            return original.edits > edits_before and original
        # A private placeholder gets only an apology when the answer is to be public.
        return (original.rows or BUSY in original.text) and original

    with suppress(TimeoutError):
        return await changed.until(answering, PATIENCE)
    return original if original is not interaction.clicked and original.edits else None


class Game:
    def __init__(self, kind, channel, people, options):
        self.kind, self.channel, self.people, self.options = kind, channel, people, options
        self.rounds_ended = self.matches_ended = 0
        self._match_id, self._move_count, self._over = 0, 0, True
        self._hands, self._table, self._offer, self._lost = {}, None, None, []

    @property
    def in_play(self):
        return not self._over and len(self._hands) == len(self.people)

    def see(self, message):
        if message.rows:
            self._read(message, Click.parse(message.rows[0]["components"][0]["custom_id"]))

    async def ready(self):
        """Wait for something to press, as a player waits for their hand to update."""
        with suppress(TimeoutError):
            return self._next() or await self.channel.changed.until(self._next, PATIENCE)
        return None

    async def step(self):
        """One click or command, by whoever has one to make."""
        action = await self.ready()
        answer = await action[0](*action[1:]) if action else Answer(Outcome.STUCK)
        if answer.outcome not in (Outcome.SERVED, Outcome.BUSY):
            # The screens may be behind the match now, so everybody asks for their hand again.
            self._offer, self._lost = None, list(self.people)
        return answer

    def _read(self, message, click):
        if click.verb is Verb.ACCEPT:
            self._offer = message
            return
        if click.verb is Verb.REVIEW or click.subject < self._match_id:
            return
        if click.subject > self._match_id:
            self._match_id, self._move_count, self._over = click.subject, 0, False
            self._hands, self._table, self._offer, self._lost = {}, None, None, []
        self._move_count = max(self._move_count, click.at)
        owner = self.people[0] if self.kind is Kind.DM else message.viewer
        if click.verb is Verb.HAND and message.attachments:
            self.rounds_ended += 1
        if click.verb is Verb.REMATCH:
            self.matches_ended += not self._over
            self._over = True
        elif owner is None:
            self._table = message
        elif owner not in self._hands or message.id >= self._hands[owner].message.id:
            self._hands[owner] = Screen(message, click)

    def _next(self):
        """A method and its arguments, or None while the next screen is on its way."""
        first = self.people[0]
        if self._offer:
            return self._press, self.people[1], self._offer, "Accept"
        if self._over:
            return (self._start,)
        if self._lost:
            return (self._recover,)
        if self.kind is Kind.PEOPLE and first not in self._hands:
            # The accepter's hand comes last, after the ping that calls the challenger.
            return (self._press, first, self._table, "My hand") if self._hands else None
        for person, (message, click) in self._hands.items():
            if not message.rows:
                continue
            if click.verb is Verb.HAND:
                return self._press, person, message, "Next round"
            if click.verb in _MOVES and click.at == self._move_count:
                return self._move, person, message
        return None

    async def _start(self):
        first, *rivals = self.people
        if rivals:
            sent = first.slash(self.channel, "challenge", opponent=rivals[0], **self.options)
        else:
            sent = first.slash(self.channel, "play", **self.options)
        return (await answer_to(await sent))[0]

    async def _recover(self):
        answer, _ = await answer_to(await self._lost[0].slash(self.channel, "hand"))
        if answer.outcome is Outcome.SERVED:
            self._lost = self._lost[1:]
        elif answer.outcome is Outcome.REFUSED:  # the match ended unseen
            self._over = True
        return answer

    async def _press(self, person, message, label):
        button, edits = message.button(label), message.edits
        return (await answer_to(await person.click(message, button), edits))[0]

    async def _move(self, person, hand):
        button, edits = player.choose(hand), hand.edits
        click = Click.parse(button.custom_id)
        answer, shown = await answer_to(await person.click(hand, button), edits)
        if answer.outcome is not Outcome.SERVED:
            return answer
        if self._move_count > click.at or not shown.rows:
            return answer._replace(moved=True, ended_turn=click.detail not in _MID_TURN)
        asked_to_confirm = click.verb is Verb.PICK and "Back" in shown.labels
        return answer if asked_to_confirm else answer._replace(outcome=Outcome.STALE)


class IdleGame(Game):
    """The same seats at the idle bot, whose one screen never changes."""

    @property
    def in_play(self):
        return self._table is not None

    def see(self, message):
        self._table = message

    def _next(self):
        if self._table:
            return self._press, self.people[0], self._table, "Draw"
        return (self._start,)

    async def _start(self):
        return (await answer_to(await self.people[0].slash(self.channel, "play")))[0]
