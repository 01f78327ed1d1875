"""Many games on one bot, and the ways of pacing their clicks."""

import asyncio
import time
from collections import Counter
from itertools import count
from random import Random

from engine.marty import LEVELS
from tests.benchmarks.load import player
from tests.benchmarks.load.games import Game, Kind, Outcome

AT_ONCE = 64  # players in a closed loop: ample to keep a bot busy, too few to be turned away
CHANNELS_IN_A_SERVER = 10
_KINDS = (Kind.DM, Kind.PEOPLE, Kind.SERVER, Kind.PEOPLE)
# A minute gives each match only a few clicks. So that showdowns and endings fall within it, all
# start somewhere in a round, a few anywhere in a match, and some are played to a low target.
_CLICKS_IN_A_ROUND, _CLICKS_IN_A_MATCH, _DEEP_SHARE = 24, 150, 0.05
_SHORT_TARGET, _SHORT_SHARE = 25, 0.25
_OPENING_ATTEMPTS = 12


class Tally:
    """What became of a run of clicks."""

    def __init__(self):
        self.outcomes, self.turns, self.refusals = Counter(), Counter(), Counter()
        self.waits, self.first_latencies = [], []
        self.deferred = self.unsent = 0
        self.seconds = 0.0

    @property
    def served(self):
        return self.outcomes[Outcome.SERVED]

    @property
    def unserved(self):
        return self.outcomes.total() - self.served

    def add(self, game, answer, clicked_at):
        self.outcomes[answer.outcome] += 1
        self.turns[game.kind] += answer.ended_turn
        self.deferred += answer.deferred
        if answer.first_latency is not None:
            self.first_latencies.append(answer.first_latency)
        if answer.outcome is Outcome.SERVED:
            self.waits.append(answer.shown_at - clicked_at)
        elif answer.outcome is Outcome.REFUSED:
            self.refusals[repr(answer.words[:60])] += 1


class Crowd:
    """Half play Marty, in DMs and in servers alike; half play each other."""

    def __init__(self, rig, size, game=Game, levels=tuple(LEVELS), server=None, people=None):
        player.warm_up()
        self.rig, self._random = rig, Random(0)
        people = people or (rig.discord.user(f"Player {number}") for number in count())
        channels = _channels(rig.discord, server)
        self.games = []
        for number in range(size):
            kind = _KINDS[number % len(_KINDS)]
            seated = [next(people) for _ in range(2 if kind is Kind.PEOPLE else 1)]
            options = {"target": _SHORT_TARGET} if self._random.random() < _SHORT_SHARE else {}
            if kind is not Kind.PEOPLE:
                options["level"] = levels[number // len(_KINDS) % len(levels)]
            channel = seated[0].dm if kind is Kind.DM else next(channels)
            self.games.append(game(kind, channel, seated, options))
        self.by_channel = {game.channel: game for game in self.games}
        self._resting = list(self.games)
        rig.discord.on_message.append(self._show)

    def total(self, name):
        return sum(getattr(game, name) for game in self.games)

    async def open(self, staggered=False):
        """Start every match and open every hand."""
        waiting = iter(self.games)

        async def open_each():
            for game in waiting:
                await _bring_into_play(game)
                for _ in range(self._head_start() if staggered else 0):
                    await game.step()
                await _bring_into_play(game)

        await _together(open_each, AT_ONCE // 2)

    async def closed_loop(self, seconds, clicks=None, tally=None):
        """Each of a few players clicks again, in some other match, as soon as it is answered."""
        tally, began = tally or Tally(), time.monotonic()
        tickets = iter(range(clicks)) if clicks else count()

        async def keep_clicking():
            for _ in tickets:
                if time.monotonic() - began >= seconds:
                    return
                await self._click(self._wake(), tally, time.monotonic())

        await _together(keep_clicking, min(AT_ONCE, len(self.games)))
        tally.seconds = time.monotonic() - began
        return tally

    async def open_loop(self, rate, seconds):
        """Poisson arrivals, each timed from when it was due, so that no stall hides a wait."""
        tally, began = Tally(), time.monotonic()
        due = began
        async with asyncio.TaskGroup() as clicks:
            while (due := due + self._random.expovariate(rate)) < began + seconds:
                if (early := due - time.monotonic()) > 0:
                    await asyncio.sleep(early)
                if self._resting:
                    clicks.create_task(self._click(self._wake(), tally, due))
                else:
                    tally.unsent += 1
            tally.seconds = max(seconds, time.monotonic() - began)
        return tally

    def _show(self, message):
        if game := self.by_channel.get(message.channel):
            game.see(message)

    def _head_start(self):
        deep = self._random.random() < _DEEP_SHARE
        return self._random.randrange(_CLICKS_IN_A_MATCH if deep else _CLICKS_IN_A_ROUND)

    def _wake(self):
        return self._resting.pop(self._random.randrange(len(self._resting)))

    async def _click(self, game, tally, clicked_at):
        tally.add(game, await game.step(), clicked_at)
        await game.ready()
        self._resting.append(game)


def _channels(discord, only_server):
    while True:
        server = only_server or discord.server()
        for number in range(CHANNELS_IN_A_SERVER):
            yield server.channel(f"table-{number}")


async def _bring_into_play(game):
    for _ in range(_OPENING_ATTEMPTS):
        await game.ready()
        if game.in_play:
            return
        answer = await game.step()
    raise RuntimeError(f"a match ({game.kind}) would not start: {answer}")


async def _together(work, workers):
    async with asyncio.TaskGroup() as group:
        for _ in range(workers):
            group.create_task(work())
