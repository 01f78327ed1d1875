"""Mirrored matches between two players, and what they add up to."""

import hashlib
import math
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from engine.board import Phase
from engine.marty import LEVELS, Player, sparring
from engine.match import Match
from engine.moves import IllegalMove, Move
from engine.rules import Rules
from engine.scoring import SEATS
from engine.shuffle import Dealer

PLAYERS: dict[str, Player] = {
    **{name: level.choose for name, level in LEVELS.items()},
    "simple": sparring.simple,
    "hunter": sparring.hunter,
}
MOST_VOID_ROUNDS = 200  # in a row; two players who never knock would otherwise play for ever
_Z = 1.96  # for a 95% interval

Clock = Callable[[], float]  # CPU seconds


class Entrant(NamedTuple):
    name: str
    choose: Player


class Abandoned(Exception):
    """A match that cannot go on. The message says who did what, and where."""


class Bout(NamedTuple):
    match: Match
    turn_seconds: tuple[list[float], list[float]]  # by seat; a draw and its discard are one turn


def dealer_of(seed: int, number: int) -> Dealer:
    return Dealer(hashlib.sha256(f"arena {seed} {number // 2}".encode()).digest())


def play(entrants: Sequence[Entrant], rules: Rules, seed: int, number: int, clock: Clock) -> Bout:
    """Match `number`, from 0. Matches 2n and 2n + 1 have the same decks with the hands swapped."""
    dealer = dealer_of(seed, number)
    match = Match.start(rules).deal(number % 2, dealer.deck(1))
    turn_seconds: tuple[list[float], list[float]] = [], []
    while not match.over:
        seat, seconds = match.turn, turn_seconds[match.turn]
        if match.round.board.phase is not Phase.DISCARD:
            seconds.append(0.0)
        try:
            moved, spent = _move(match, entrants[seat], dealer, clock)
        except Abandoned as error:
            place = f"round {len(match.rounds)}, move {len(match.round.board.history) + 1}"
            raise Abandoned(f"match {number + 1}, {place}: {error}") from error
        seconds[-1] += spent
        if moved.needs_deal and _is_stalemate(moved):
            raise Abandoned(f"match {number + 1}: nobody won in {MOST_VOID_ROUNDS} rounds in a row")
        match = dealer.advance(moved)
    return Bout(match, turn_seconds)


def _move(match: Match, entrant: Entrant, dealer: Dealer, clock: Clock) -> tuple[Match, float]:
    view, generator = match.view(match.turn), Random(dealer.marty_seed(match.move_count))
    began = clock()
    try:
        move: object = entrant.choose(view, generator)
    except (Exception, SystemExit) as error:
        raise Abandoned(f"{entrant.name} raised {type(error).__name__}: {error}") from error
    spent = clock() - began
    if not isinstance(move, Move):
        raise Abandoned(f"{entrant.name} returned {move!r:.60}, which is not a Move")
    try:
        return match.play(move), spent
    except IllegalMove as error:
        raise Abandoned(f"{entrant.name} made the illegal move '{move}'. {error}") from error


def _is_stalemate(match: Match) -> bool:
    recent = match.score.results[-MOST_VOID_ROUNDS:]
    return len(recent) == MOST_VOID_ROUNDS and all(result.winner is None for result in recent)


class Standings:
    """The results so far. Add matches in the order of their numbers, so that pairs line up."""

    def __init__(self) -> None:
        self._winners: list[int | None] = []
        self._turn_seconds: tuple[list[float], list[float]] = [], []

    def add(self, winner: int | None, turn_seconds: Sequence[Sequence[float]]) -> None:
        self._winners.append(winner)
        for seat in SEATS:
            self._turn_seconds[seat].extend(turn_seconds[seat])

    @property
    def matches(self) -> int:
        return len(self._winners)

    @property
    def wins(self) -> list[int]:
        return [self._winners.count(seat) for seat in SEATS]

    @property
    def interval(self) -> tuple[float, float]:
        """A 95% interval for seat 0's share of the matches.

        The two matches of a pair share their decks, so the pair is the independent trial. Two
        pairs won and two lost are added, after Agresti and Coull, so that a short or one-sided
        run does not claim certainty.
        """
        starts = range(0, self.matches - 1, 2)
        shares = [*(self._winners[start : start + 2].count(0) / 2 for start in starts), 0, 0, 1, 1]
        mean = sum(shares) / len(shares)
        margin = _Z * math.sqrt(sum((share - mean) ** 2 for share in shares)) / len(shares)
        return max(mean - margin, 0.0), min(mean + margin, 1.0)

    @property
    def ms_per_turn(self) -> list[float]:
        return [1000 * sum(seconds) / max(len(seconds), 1) for seconds in self._turn_seconds]

    @property
    def ms_99th_percentile(self) -> list[float]:
        ordered = (sorted(seconds) or [0.0] for seconds in self._turn_seconds)
        return [1000 * seconds[math.ceil(0.99 * len(seconds)) - 1] for seconds in ordered]
