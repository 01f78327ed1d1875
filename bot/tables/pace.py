"""How a turn's clock runs: a ping, a reminder, the deadline, and at last the end of the match."""

from typing import NamedTuple

from storage.matches import Alarm, Clock, StoredMatch
from storage.terms import Pace

MINUTE, HOUR, DAY = 60, 3600, 86400
PING_AFTER = 30
GIVE_WAY_AFTER = HOUR
EXPIRE_AFTER = 7 * DAY


class Timing(NamedTuple):
    turn: int
    warning: int  # how long before the deadline the reminder comes


TIMINGS = {Pace.LIVE: Timing(5 * MINUTE, MINUTE), Pace.RELAXED: Timing(DAY, 2 * HOUR)}


def start_turn(stored: StoredMatch, now: int) -> Clock | None:
    if stored.place.private:
        return None
    pace = stored.terms.pace
    clock = Clock(now + TIMINGS[pace].turn, Alarm.PING, now + PING_AFTER)
    # A relaxed player is pinged as the turn begins, so that alarm has nothing to add.
    return clock if pace is Pace.LIVE else after_alarm(clock, pace, now)


def set_aside(now: int) -> Clock:
    """Nobody is pinged about a match that has no channel, but it cannot wait for ever."""
    return Clock(now, Alarm.EXPIRE, now + EXPIRE_AFTER)


def after_draw(clock: Clock | None, now: int) -> Clock | None:
    """A player who is mid-turn is plainly here, so the ping can wait."""
    if clock and clock.alarm is Alarm.PING:
        return clock._replace(alarm_at=now + PING_AFTER)
    return clock


def after_alarm(clock: Clock, pace: Pace, now: int) -> Clock:
    deadline = clock.deadline
    if clock.alarm is Alarm.PING:
        return Clock(deadline, Alarm.REMIND, max(now, deadline - TIMINGS[pace].warning))
    if clock.alarm is Alarm.REMIND:
        return Clock(deadline, Alarm.OVERDUE, deadline)
    return Clock(deadline, Alarm.EXPIRE, deadline + EXPIRE_AFTER)
