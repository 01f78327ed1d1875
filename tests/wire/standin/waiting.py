"""Waiting for a condition without polling."""

import asyncio

PATIENCE = 10.0


class Signal:
    """Wakes its waiters whenever something they may care about has changed."""

    __slots__ = ("_waiters",)

    def __init__(self):
        self._waiters = []

    def notify(self):
        while self._waiters:
            waiter = self._waiters.pop()
            if not waiter.done():
                waiter.set_result(None)

    async def until(self, condition, within=PATIENCE):
        """The first true value of `condition()`, or TimeoutError."""
        async with asyncio.timeout(within):
            while not (value := condition()):
                waiter = asyncio.get_running_loop().create_future()
                self._waiters.append(waiter)
                await waiter
        return value
