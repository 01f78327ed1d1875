"""Rationing the calls that are made with the bot's own token. Discord allows 50 a second.

A call holds a slot until a second after its answer. Pacing the starts of calls would not do: a
delay on the way can bunch them, and discord.py retries by itself.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager

_SLOTS, _UNHURRIED_SLOTS = 45, 35  # the few left over are for logging in
_LONGEST_HOLD = 4  # seconds, so that calls which hang do not stop the rest


class Limiter:
    """It holds nothing back until it is given a share, which on SimCord it never is."""

    def __init__(self) -> None:
        self._slots: asyncio.Semaphore | None = None
        self._unhurried_slots, self._unhurried_queue = asyncio.Semaphore(), asyncio.Lock()

    def set_share(self, share: float) -> None:
        """This process's part of the limit, which every shard draws on."""
        self._slots = asyncio.Semaphore(max(1, int(_SLOTS * share)))
        self._unhurried_slots = asyncio.Semaphore(max(1, int(_UNHURRIED_SLOTS * share)))

    @asynccontextmanager
    async def slot(self, *, urgent: bool = True) -> AsyncIterator[None]:
        if self._slots is None:
            yield
            return
        held, loop = await self._take(self._slots, urgent), asyncio.get_running_loop()
        loop.call_later(_LONGEST_HOLD, held.close)
        try:
            yield
        finally:
            loop.call_later(1, held.close)

    async def _take(self, slots: asyncio.Semaphore, urgent: bool) -> ExitStack:
        with ExitStack() as held:
            if urgent:
                await slots.acquire()
            else:
                # They join the queue one at a time, so an urgent call has at most one ahead.
                async with self._unhurried_queue:
                    await self._unhurried_slots.acquire()
                    held.callback(self._unhurried_slots.release)
                    await slots.acquire()
            held.callback(slots.release)
            return held.pop_all()
