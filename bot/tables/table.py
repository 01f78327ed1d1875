"""One match at one moment: what is stored about it, and the state that its moves replay to."""

from dataclasses import dataclass

from bot.tables.refusal import Refusal
from bot.tables.sight import Sight
from engine.match import Match
from engine.shuffle import Dealer, seal_of
from storage import results
from storage.matches import StoredMatch
from storage.players import Preferences

PERSON_SEAT, MARTY_SEAT = 0, 1


@dataclass(frozen=True, slots=True)
class Table:
    stored: StoredMatch
    match: Match

    @property
    def id(self) -> int:
        return self.stored.id

    @property
    def dealer(self) -> Dealer:
        marty_seat = MARTY_SEAT if self.stored.level else None
        return Dealer(self.stored.secret, self.stored.terms.cut, marty_seat)

    def find_seat(self, player_id: int) -> int | None:
        ids = [seat.player_id for seat in self.stored.seats]
        return ids.index(player_id) if player_id in ids else None

    def seat_of(self, player_id: int) -> int:
        seat = self.find_seat(player_id)
        if seat is None:
            raise Refusal("You are not playing in this match. Start your own with `/play`.")
        return seat

    def overdue_by(self, now: int) -> int:
        """Seconds past the deadline. Negative before it, and when there is no clock."""
        return now - self.stored.clock.deadline if self.stored.clock else -1

    def overdue(self, now: int) -> bool:
        return self.overdue_by(now) >= 0

    def sight(self, seat: int | None, now: int) -> Sight:
        stored, match = self.stored, self.match
        return Sight(
            match_id=stored.id,
            move_count=stored.move_count,
            view=match.view(seat),
            private=stored.place.private,
            names=tuple(each.name for each in stored.seats),
            player_ids=tuple(each.player_id for each in stored.seats),
            preferences=Preferences() if seat is None else stored.seats[seat].preferences,
            level=stored.level,
            hints=stored.hints,
            rated=results.can_be_rated(stored),
            pace=stored.terms.pace,
            deadline=stored.clock.deadline if stored.clock else None,
            overdue=self.overdue(now),
            seal=seal_of(stored.secret),
            cut=stored.terms.cut,
            over=match.over,
            winner=match.winner,
            ending=match.ending,
            secret=stored.secret.hex() if match.over else None,
        )


@dataclass(frozen=True, slots=True)
class Step:
    """A table just after a change that has been committed, and what that change did."""

    table: Table
    showdowns: range = range(0)  # the indexes of the rounds that it finished
    new_turn: bool = False
    ended: bool = False
