"""A record with its seal and secret, and checking that every card and move follows from them."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from engine import record
from engine.marty import FALLBACK_LEVEL, LEVELS
from engine.match import Match
from engine.record import BadRecord, Record
from engine.round import Pile
from engine.shuffle import SECRET_BYTES, Dealer, seal_of


class Marty(NamedTuple):
    level: str
    version: int | None  # None if the bot was upgraded during the match
    fallbacks: Sequence[int]  # the moves that the fallback level made, counted through the match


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
    written = record.write(match) | {
        "seal": seal_of(dealer.secret),
        "secret": dealer.secret.hex(),
        "cut": dealer.cut,
        "outcome": record.summarise(match),
    }
    if marty:
        places = _places(match)
        written["marty"] = {
            "seat": dealer.marty_seat,
            "level": marty.level,
            "version": marty.version,
            "fallbacks": [places[sequence] for sequence in marty.fallbacks],
        }
    return written


def verify(written: Mapping[str, Any]) -> Verified:
    """Raises `BadRecord` at the first place that does not follow from the secret."""
    dealer = _read_dealer(written)
    _check_decks(written, dealer)  # first, so that a changed card is not blamed on a later move
    match = record.replay(written)
    marty = _read_marty(written, match)
    _check_leads_and_reshuffles(match, dealer)
    recomputed = _check_marty(match, dealer, marty) if marty else None
    if "outcome" in written:
        _check_outcome(written["outcome"], record.summarise(match))
    return Verified(match, dealer, marty, recomputed, "outcome" in written)


def _places(match: Match) -> list[dict[str, int]]:
    return [
        {"round": number, "move": move}
        for number, played in enumerate(match.rounds, 1)
        for move in range(1, len(played.board.history) + 1)
    ]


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


def _read_marty(written: Mapping[str, Any], match: Match) -> Marty | None:
    marty, places = written.get("marty"), _places(match)
    if marty is None:
        return None
    level, version, fallbacks = marty.get("level"), marty.get("version"), marty.get("fallbacks", [])
    if (
        not isinstance(level, str)
        or not level.isidentifier()
        or not isinstance(version, int | None)
    ):
        raise BadRecord('"marty" needs a "level" and a "version"')
    if not isinstance(fallbacks, list) or any(place not in places for place in fallbacks):
        raise BadRecord('each of Marty\'s "fallbacks" must be a round and a move of this match')
    return Marty(level, version, [places.index(place) for place in fallbacks])


def _check_decks(written: Mapping[str, Any], dealer: Dealer) -> None:
    for number, deck in enumerate(record.decks(written), 1):
        _check_pile("deck", deck, dealer.deck(number), number)


def _check_leads_and_reshuffles(match: Match, dealer: Dealer) -> None:
    for number, played in enumerate(match.rounds, 1):
        first = dealer.first(Match(match.score.up_to(number - 1)))
        if played.board.first != first:
            raise BadRecord(f"seat {first} should have been first", number)
        for count, stock in enumerate(played.reshuffles, 1):
            _check_pile(f"reshuffle {count}", stock, dealer.restock(number, count, stock), number)


def _check_pile(name: str, found: Pile, derived: Pile, number: int) -> None:
    for place, (card, expected) in enumerate(zip(found, derived, strict=False), 1):
        if card != expected:
            message = (
                f"card {place} of the {name} is {card}, but the secret and cut give {expected}"
            )
            raise BadRecord(message, number)


def _check_marty(match: Match, dealer: Dealer, marty: Marty) -> int | None:
    level = LEVELS.get(marty.level)
    if level is None or level.version != marty.version:
        return None
    recomputed = 0
    for sequence, (then, move) in enumerate(match.decisions()):
        if then.turn == dealer.marty_seat:
            player = FALLBACK_LEVEL if sequence in marty.fallbacks else level
            own = player.choose(then.view(then.turn), Random(dealer.marty_seed(sequence)))
            if own != move:
                message = f'the record says "{move}", but {player.name} Marty plays "{own}"'
                raise BadRecord(message, len(then.rounds), len(then.round.board.history) + 1)
            recomputed += 1
    return recomputed


def _check_outcome(stated: Any, replayed: Record) -> None:
    if not isinstance(stated, dict) or not isinstance(stated.get("rounds"), list):
        raise BadRecord('"outcome" must be an object with a list of "rounds"')
    for number, (claim, truth) in enumerate(
        zip(stated["rounds"], replayed["rounds"], strict=False), 1
    ):
        if claim != truth:
            raise BadRecord(
                f"the stated score is wrong: it was {truth['end']} for {truth['points']}", number
            )
    for key, truth in replayed.items():
        if stated.get(key) != truth:
            raise BadRecord(f'the stated "{key}" of the outcome is not what the moves give')
