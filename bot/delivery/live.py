"""A message that keeps itself in step with its match."""

from __future__ import annotations

import weakref
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from bot.delivery.sender import Posted

if TYPE_CHECKING:
    from bot.delivery.messages import MatchMessages


class LiveMessage(ABC):
    """It has at most one call of its own in flight, and waits for no other message."""

    def __init__(self, messages: MatchMessages, posted: Posted | None = None) -> None:
        # With a cycle, matches that have left the cache would pile up until a full collection.
        self._messages: MatchMessages = weakref.proxy(messages)
        self.posted = posted
        self.shown: object = None  # what `wanted` gave when the message was last drawn
        self._given_up: object = None
        self._busy = self._asked_again = False

    @abstractmethod
    def wanted(self) -> object:
        """What the message should show now, as a value that is equal whenever it looks the same."""

    @abstractmethod
    async def _catch_up(self) -> None:
        """Make the calls that lead to what is wanted, and set `shown` if they succeed."""

    def follow(self) -> None:
        """Catch up if need be."""
        if self._busy:
            self._asked_again = True
        elif self._is_behind():
            self._busy = True
            self._messages.spawn(self._run)

    def _is_behind(self) -> bool:
        wanted = self.wanted()
        return wanted != self.shown and self._given_up != self._attempt(wanted)

    def _attempt(self, wanted: object) -> object:
        return wanted, self._messages.match.stored.revision

    async def _run(self) -> None:
        sender = self._messages.sender
        try:
            self._asked_again = True
            while self._asked_again and self._is_behind():
                self._asked_again = False
                attempt, faults = self._attempt(self.wanted()), sender.passing_faults
                await self._catch_up()
                # discord.py has tried several times by now, so wait for the match to change.
                self._given_up = attempt if sender.passing_faults > faults else None
        finally:
            self._busy = False
