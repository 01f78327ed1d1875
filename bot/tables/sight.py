"""All that a screen is given about a match. Its type holds no hidden card and no live secret."""

from dataclasses import dataclass

from engine.scoring import Ending
from engine.view import View
from storage.matches import Hints
from storage.players import Preferences
from storage.terms import Pace


@dataclass(frozen=True, slots=True)
class Sight:
    match_id: int
    move_count: int
    view: View
    private: bool  # in the bot's own DM
    names: tuple[str, ...]
    player_ids: tuple[int | None, ...]
    preferences: Preferences  # the viewer's
    level: str | None  # None between people
    hints: Hints
    rated: bool
    pace: Pace
    deadline: int | None
    overdue: bool
    seal: str
    cut: str
    over: bool
    winner: int | None
    ending: Ending | None
    secret: str | None  # once the match is over

    @property
    def claimable(self) -> bool:
        return self.overdue and self.level is None
