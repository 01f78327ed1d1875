"""The cards of a match: its decks and its moves, from which its state is replayed."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from engine.cards import parse_pile, write_cards
from engine.match import Match
from engine.moves import Move
from storage.matches import StoredMatch
from storage.sql import Row, Sql, Writer


class History(NamedTuple):
    rounds: Sequence[Row]
    moves: Sequence[Row]


async def append(
    sql: Writer, match_id: int, before: Match, after: Match, fallbacks: Collection[int] = ()
) -> None:
    """Store the deals, moves and round results that lead from one state to the next."""
    rounds, moves = [], []
    sequence = before.move_count
    for index in range(len(before.score.results), len(after.rounds)):
        played = after.rounds[index]
        known = before.rounds[index] if index < len(before.rounds) else None
        finished = index < len(after.score.results)
        if known is None or finished or played.reshuffles != known.reshuffles:
            rounds.append(_round_row(match_id, after, index))
        for event in played.board.history[len(known.board.history) if known else 0 :]:
            moves.append(
                {
                    "match_id": match_id,
                    "sequence": sequence,
                    "round": index + 1,
                    "move": str(event.move),
                    "fallback": sequence in fallbacks,
                }
            )
            sequence += 1
    await sql.insert("rounds", *rounds, key="match_id, number")
    await sql.insert("moves", *moves)


def _round_row(match_id: int, match: Match, index: int) -> dict[str, object]:
    played, results = match.rounds[index], match.score.results
    result = results[index] if index < len(results) else None
    return {
        "match_id": match_id,
        "number": index + 1,
        "first_seat": played.board.first,
        "deck": write_cards(played.deck),
        "reshuffles": ",".join(map(write_cards, played.reshuffles)),
        "outcome": result and result.end.value,
        "winner": result and result.winner,
        "points": result and result.points,
    }


async def history(sql: Sql, stored: StoredMatch) -> History:
    """Enough to replay the match as far as `stored` had got, whatever was played since."""
    moves = await sql.rows(
        "SELECT move FROM moves WHERE match_id = ? AND sequence < ? ORDER BY sequence",
        stored.id,
        stored.move_count,
    )
    rounds = await sql.rows(
        "SELECT first_seat, deck, reshuffles FROM rounds WHERE match_id = ? ORDER BY number",
        stored.id,
    )
    return History(rounds, moves)


def replay(stored: StoredMatch, history: History) -> Match:
    def dealt(match: Match) -> Match:
        if match.needs_deal:
            row = history.rounds[len(match.rounds)]
            return match.deal(row["first_seat"], parse_pile(row["deck"]))
        if match.needs_reshuffle:
            stocks = history.rounds[len(match.rounds) - 1]["reshuffles"].split(",")
            return match.reshuffle(parse_pile(stocks[len(match.round.reshuffles)]))
        return match

    match = dealt(Match.start(stored.terms.rules))
    for row in history.moves:
        match = dealt(match.play(Move.parse(row[0])))
    return match.stop(stored.ending) if stored.ending else match


async def fallbacks(sql: Sql, match_id: int) -> list[int]:
    """The sequence numbers of the moves that the fallback level made for Marty."""
    query = "SELECT sequence FROM moves WHERE match_id = ? AND fallback = 1 ORDER BY sequence"
    return [row[0] for row in await sql.rows(query, match_id)]
