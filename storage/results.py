"""What each finished match meant for each person in it, and the statistics drawn from that."""

from dataclasses import dataclass
from itertools import takewhile

from engine.match import Match
from engine.scoring import End, Score
from storage import ratings, skill
from storage.matches import Hints, StoredMatch
from storage.ratings import Board
from storage.sql import Sql, Transaction
from storage.terms import NO_GUILD

LOWEST_RATED_TARGET = 100
_COUNTS = ("gins", "big_gins", "undercuts_for", "undercuts_against", "knocks", "knock_deadwood")


@dataclass(frozen=True, slots=True)
class Stats:
    records: dict[Board, tuple[int, int]]  # wins and losses, against Marty and against people
    streak: int  # negative for losses
    gins: int
    big_gins: int
    undercuts_for: int
    undercuts_against: int
    knocks: int
    knock_deadwood: int
    ratings: dict[Board, list[tuple[int, float]]]  # the rating after each rated match, by time


def can_be_rated(stored: StoredMatch) -> bool:
    """People who play outside any server share no board."""
    has_board = stored.level is not None or stored.place.guild_id != NO_GUILD
    return has_board and stored.terms.rules.target >= LOWEST_RATED_TARGET


async def settle(sql: Transaction, stored: StoredMatch, match: Match) -> None:
    """Write results and ratings. Call it in the transaction that ends the match."""
    winner = match.winner
    if winner is None:
        return
    serial = await ratings.lock(sql)
    board = Board.MARTY if stored.level else Board.SERVER
    guild_id = NO_GUILD if stored.level else stored.place.guild_id
    people = {n: seat.player_id for n, seat in enumerate(stored.seats) if seat.player_id}
    before = {seat: await ratings.get(sql, id_, board, guild_id) for seat, id_ in people.items()}
    after = _rerate(stored, before, winner)
    for seat, player_id in people.items():
        if seat in after:
            await ratings.put(sql, player_id, board, guild_id, after[seat])
        row = {
            "match_id": stored.id,
            "player_id": player_id,
            "serial": serial,
            "board": board.value,
            "guild_id": guild_id,
            "finished_at": stored.finished_at,
            "won": seat == winner,
            "total": match.score.tally(seat).total,
            "rating": after[seat].rating if seat in after else None,
        }
        await sql.insert("results", row | _counts(match.score, seat))


def _rerate(
    stored: StoredMatch, before: dict[int, skill.Rating], winner: int
) -> dict[int, skill.Rating]:
    if not can_be_rated(stored) or (stored.hints is Hints.USED and winner in before):
        return {}
    if stored.level:
        return {
            seat: skill.after_marty(rating, stored.level, seat == winner)
            for seat, rating in before.items()
        }
    won, lost = skill.after_match(before[winner], before[1 - winner])
    return {winner: won, 1 - winner: lost}


def _counts(score: Score, seat: int) -> dict[str, int]:
    ended = [result for result in score.results if result.board.knocker == seat]
    won = [result.end for result in score.results if result.winner == seat]
    knocks = [result for result in ended if result.end not in (End.GIN, End.BIG_GIN)]
    return {
        "gins": won.count(End.GIN),
        "big_gins": won.count(End.BIG_GIN),
        "undercuts_for": won.count(End.UNDERCUT),
        "undercuts_against": sum(result.end is End.UNDERCUT for result in ended),
        "knocks": len(knocks),
        "knock_deadwood": sum(result.deadwood[seat] for result in knocks),
    }


async def new_ratings(sql: Sql, match_id: int) -> dict[int, tuple[int, int]]:
    """Each rated player's rating before and after this match, by player id."""
    rows = await sql.rows(
        """
        SELECT player_id, rating, (
            SELECT rating FROM results AS earlier
            WHERE player_id = this.player_id AND serial < this.serial
                AND board = this.board AND guild_id = this.guild_id AND rating IS NOT NULL
            ORDER BY serial DESC LIMIT 1
        )
        FROM results AS this WHERE match_id = ? AND rating IS NOT NULL
        """,
        match_id,
    )
    start = skill.Rating().rating
    return {row[0]: (round(start if row[2] is None else row[2]), round(row[1])) for row in rows}


async def stats(sql: Sql, player_id: int, guild_id: int) -> Stats | None:
    """A player's whole record, with their ratings against Marty and in this server."""
    rows = await sql.rows("SELECT * FROM results WHERE player_id = ? ORDER BY serial", player_id)
    if not rows:
        return None
    records, plotted = {}, {}
    for board in Board:
        played = [row for row in rows if row["board"] == board]
        wins = sum(row["won"] for row in played)
        records[board] = wins, len(played) - wins
        plotted[board] = [
            (row["finished_at"], row["rating"])
            for row in played
            if row["rating"] is not None and row["guild_id"] in (NO_GUILD, guild_id)
        ]
    last = rows[-1]["won"]
    run = len(list(takewhile(lambda row: row["won"] == last, reversed(rows))))
    counts = {name: sum(row[name] for row in rows) for name in _COUNTS}
    return Stats(records=records, streak=run if last else -run, ratings=plotted, **counts)
