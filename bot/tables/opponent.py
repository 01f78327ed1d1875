"""Marty's side of a match."""

import logging
from random import Random
from typing import NamedTuple

from bot.tables.table import MARTY_SEAT, Table
from engine.marty import FALLBACK_LEVEL, LEVELS
from engine.match import Match

log = logging.getLogger(__name__)


class Replies(NamedTuple):
    match: Match
    fallbacks: tuple[int, ...] = ()  # the moves that the fallback level had to make


def to_move(table: Table, match: Match) -> bool:
    return table.stored.level is not None and not match.over and match.turn == MARTY_SEAT


def reply(table: Table, match: Match) -> Replies:
    """Play for Marty until it is the person's turn. A search must run off the event loop."""
    dealer, fallbacks = table.dealer, []
    while to_move(table, match):
        view, seed = match.view(MARTY_SEAT), dealer.marty_seed(match.move_count)
        try:
            played = match.play(LEVELS[table.stored.level or ""].choose(view, Random(seed)))
        except Exception as error:
            # The error's own text could name his cards, so only its kind is logged.
            log.error(
                "match %d: Marty (%s) failed with %s at move %d; playing the %s move",
                *(table.id, table.stored.level, type(error).__name__),
                *(match.move_count, FALLBACK_LEVEL.name),
            )
            fallbacks.append(match.move_count)
            played = match.play(FALLBACK_LEVEL.choose(view, Random(seed)))
        match = dealer.advance(played)
    return Replies(match, tuple(fallbacks))
