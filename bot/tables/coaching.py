"""Running the coach off the event loop."""

import asyncio
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

from cachetools import LRUCache

from bot.tables.refusal import Refusal
from bot.tables.table import Table
from engine import coach
from engine.view import View

_REVIEWS_KEPT = 200
_MOST_QUEUED = 20


def _give_way() -> None:
    """Let moves have the cores first. Only on Linux does this apply to the one thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(19)


class Coach:
    """Reviews queue for one thread of their own, so they never take a thread from a move."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "review", initializer=_give_way)
        self._reviews: LRUCache[tuple[int, int, int | None], asyncio.Future[coach.Review]]
        self._reviews = LRUCache(_REVIEWS_KEPT)

    async def hint(self, view: View, move_count: int) -> coach.Hint:
        # The seed is public, so asking twice gives the same hint and tells nothing of the deck.
        return await asyncio.to_thread(coach.hint, view, Random(move_count))

    async def review(self, table: Table, seat: int, round_number: int | None) -> coach.Review:
        key = table.id, seat, round_number
        work = self._reviews.get(key)
        if work is None or (work.done() and (work.cancelled() or work.exception())):
            if sum(not each.done() for each in self._reviews.values()) >= _MOST_QUEUED:
                raise Refusal("Many reviews are waiting just now. Try again in a minute.")
            work = self._reviews[key] = asyncio.get_running_loop().run_in_executor(
                self._thread, coach.review, table.match, seat, round_number
            )
        return await work

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
