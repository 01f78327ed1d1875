"""The limiter, on a clock that jumps to the next timer."""

import asyncio
import selectors
from random import Random

from bot.delivery.limiter import Limiter


def run_at_once(play):
    now = 0.0

    class Jumping(selectors.DefaultSelector):
        def select(self, timeout=None):
            nonlocal now
            now += timeout
            return []

    loop = asyncio.SelectorEventLoop(Jumping())
    loop.time = lambda: now
    limiter = Limiter()
    limiter.set_share(1)

    async def call(there=0.1, back=0.1, urgent=True):
        """Returns when it reached Discord."""
        async with limiter.slot(urgent=urgent):
            await asyncio.sleep(there)
            return await asyncio.sleep(back, now)

    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        return runner.run(play(call))


def test_no_second_has_fifty_calls_however_delays_bunch_them():
    random = Random(0)

    async def play(call):
        calls = (call(random.uniform(0, 2), 0, random.random() < 0.5) for _ in range(500))
        return sorted(await asyncio.gather(*calls))

    arrivals = run_at_once(play)

    assert min(late - early for early, late in zip(arrivals, arrivals[49:], strict=False)) >= 1


def test_an_urgent_call_does_not_wait_for_a_backlog_of_tables():
    async def play(call):
        tables = asyncio.gather(*(call(urgent=False) for _ in range(300)))
        await asyncio.sleep(2)
        return await call(), max(await tables)

    urgent, last_table = run_at_once(play)

    assert urgent < 2.2 < 9 < last_table


def test_an_urgent_call_is_not_queued_behind_tables_when_every_slot_is_taken():
    async def play(call):
        urgent = [call() for _ in range(45)]
        *_, last = await asyncio.gather(*urgent, *(call(urgent=False) for _ in range(300)), call())
        return last

    assert run_at_once(play) < 1.5


def test_calls_that_hang_hold_up_the_rest_only_for_seconds():
    async def play(call):
        *_, last = await asyncio.gather(*(call(back=300) for _ in range(45)), call())
        return last

    assert run_at_once(play) < 5
