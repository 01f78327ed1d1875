"""A record with its seal and secret, and checking that every card and move follows from them."""

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

from engine import record
from engine.marty import FALLBACK_LEVEL, LEVELS, RETIRED, Level
from engine.match import Match
from engine.moves import Move
from engine.record import BadRecord, Record
from engine.round import Pile
from engine.shuffle import SECRET_BYTES, Dealer, seal_of


class Marty(NamedTuple):
    level: str
    version: int | None  # None if the bot was upgraded during the match
    fallbacks: Sequence[int]  # the moves that the fallback level made, from 0 through the match

    @property
    def can_be_recomputed(self) -> bool:
        return self.level in LEVELS and LEVELS[self.level].version == self.version

    @property
    def commit(self) -> str | None:
        """A commit that can recompute the moves of this earlier version."""
        return None if self.version is None else RETIRED.get((self.level, self.version))


class Verified(NamedTuple):
    match: Match
    dealer: Dealer
    marty: Marty | None
    recomputed: int | None  # how many of Marty's moves, or None if this release cannot
    scores_stated: bool


def write(match: Match, dealer: Dealer, marty: Marty | None) -> Record:
    """The record of a finished match. It reveals the secret."""
    if not match.over:
        raise ValueError("an open match's secret would give away its cards")
    written: Record = record.write(match) | {
        "seal": seal_of(dealer.secret),
        "secret": dealer.secret.hex(),
        "cut": dealer.cut,
        "outcome": record.summarise(match),
    }
    if marty:
        written["marty"] = {"seat": dealer.marty_seat, **marty._asdict()}
        written["marty"]["fallbacks"] = list(marty.fallbacks)
    return written


def verify(written: Mapping[str, Any]) -> Verified:
    """Raises `BadRecord` at the first place that does not follow from the secret."""
    dealer, marty = _read_dealer(written), _read_marty(written)
    fallbacks = set(marty.fallbacks if marty else ())
    move_count = recomputed = 0

    def check(match: Match, move: Move | None) -> None:
        nonlocal dealer, move_count, recomputed
        if move is None:
            if not move_count:
                dealer = _with_cut_as_played(dealer, match.round.deck)
            _check_deal(match, dealer)
            return
        if marty and marty.can_be_recomputed and match.view(dealer.marty_seat).my_turn:
            level = FALLBACK_LEVEL if move_count in fallbacks else LEVELS[marty.level]
            _check_marty(match, move, level, dealer.marty_seed(move_count))
            recomputed += 1
        move_count += 1

    match = record.replay(written, check)
    if "outcome" in written:
        _check_outcome(written["outcome"], record.summarise(match))
    counted = recomputed if marty and marty.can_be_recomputed else None
    return Verified(match, dealer, marty, counted, "outcome" in written)


def _read_dealer(written: Mapping[str, Any]) -> Dealer:
    seal, cut, marty = written.get("seal"), written.get("cut") or "", written.get("marty")
    if not isinstance(seal, str) or not isinstance(written.get("secret"), str):
        raise BadRecord('there is no "seal" and "secret" to verify; /export writes both')
    try:
        secret = bytes.fromhex(written["secret"])
    except ValueError:
        secret = b""
    if len(secret) != SECRET_BYTES:
        raise BadRecord(f'the "secret" must be {2 * SECRET_BYTES} hex digits')
    if seal_of(secret) != seal.strip().lower():
        raise BadRecord('the "secret" does not match the "seal"')
    if not isinstance(cut, str) or not cut.isprintable():
        raise BadRecord('the "cut" must be one line of text')
    if marty is not None and not (isinstance(marty, dict) and record.is_seat(marty.get("seat"))):
        raise BadRecord('"marty" needs a "seat" of 0 or 1')
    return Dealer(secret, cut, marty["seat"] if marty else None)


def _read_marty(written: Mapping[str, Any]) -> Marty | None:
    marty = written.get("marty")
    if marty is None:
        return None
    level, version, fallbacks = marty.get("level"), marty.get("version"), marty.get("fallbacks", [])
    if not (isinstance(level, str) and level.isidentifier() and isinstance(version, int | None)):
        raise BadRecord('"marty" needs a "level" and a "version"')
    if not isinstance(fallbacks, list) or any(type(number) is not int for number in fallbacks):
        raise BadRecord('Marty\'s "fallbacks" must be a list of move numbers')
    return Marty(level, version, fallbacks)


def _with_cut_as_played(dealer: Dealer, first_deck: Pile) -> Dealer:
    """The shuffle reads the cut's bytes, and an editor may compose or decompose its accents."""
    cuts = (dealer.cut, *(unicodedata.normalize(form, dealer.cut) for form in ("NFC", "NFD")))
    dealers = (replace(dealer, cut=cut) for cut in cuts)
    return next((each for each in dealers if each.deck(1) == first_deck), dealer)


def _check_deal(match: Match, dealer: Dealer) -> None:
    played, number = match.round, len(match.rounds)
    if played.reshuffles:
        count, stock = len(played.reshuffles), played.stock
        _check_pile(f"reshuffle {count}", stock, dealer.restock(number, count, stock), number)
        return
    _check_pile("deck", played.deck, dealer.deck(number), number)
    if played.board.first != dealer.first(match):
        raise BadRecord(f"seat {dealer.first(match)} should have been first", number)


def _check_pile(name: str, found: Pile, derived: Pile, number: int) -> None:
    for place, (card, expected) in enumerate(zip(found, derived, strict=True), 1):
        if card != expected:
            cause = f"card {place} of the {name} is {card}, but the secret and cut give {expected}"
            raise BadRecord(cause, number)


def _check_marty(match: Match, move: Move, level: Level, seed: int) -> None:
    own = level.choose(match.view(match.turn), Random(seed))
    if own != move:
        cause = f'the record says "{move}", but {level.name} Marty plays "{own}"'
        raise BadRecord(cause, len(match.rounds), len(match.round.board.history) + 1)


def _check_outcome(stated: Any, replayed: Record) -> None:
    if not isinstance(stated, dict) or not isinstance(stated.get("rounds"), list):
        raise BadRecord('"outcome" must be an object with a list of "rounds"')
    pairs = zip(stated["rounds"], replayed["rounds"], strict=False)
    for number, (claim, truth) in enumerate(pairs, 1):
        if claim != truth:
            cause = f"the stated score is wrong: it was {truth['end']} for {truth['points']}"
            raise BadRecord(cause, number)
    for key, truth in replayed.items():
        if stated.get(key) != truth:
            raise BadRecord(f'the stated "{key}" of the outcome is not what the moves give')
