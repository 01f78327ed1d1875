"""What a button means. All of it is in the `custom_id`, so buttons outlive any restart.

Posted buttons must keep working: add verbs freely, but never change what one means.
"""

from enum import StrEnum
from typing import NamedTuple

_PREFIX = "gin"


class Verb(StrEnum):
    # The subject of these is a match.
    MOVE = "move"  # detail: the move, as a record writes it
    PICK = "pick"  # detail: the card tapped
    SORT = "sort"  # detail: the order, and the card being asked about if there is one
    BACK = "back"  # the hand, in place of this message
    HAND = "hand"  # the hand, in a new message
    HINT = "hint"  # detail: "warned" once the player knows what a hint costs
    RESIGN = "resign"
    CLAIM = "claim"
    REMATCH = "rematch"
    REVIEW = "review"  # at: the round, or 0 for the match; detail: the page, when paging
    # The subject of these is a challenge.
    ACCEPT = "accept"
    DECLINE = "decline"
    # The subject of these is the person whose button it is.
    THREAD = "thread"  # at: the target; detail: the other terms
    BOARD = "board"  # at: the page; detail: the board
    SETTING = "setting"  # at: the new value; detail: its name
    FORGET = "forget"  # at: 1 to go ahead


MOVE_VERBS = (Verb.MOVE, Verb.PICK)
MOVE_IDS = tuple(f"{_PREFIX}:{verb}:" for verb in MOVE_VERBS)


class Click(NamedTuple):
    verb: Verb
    subject: int
    at: int = 0  # for a match, the move count at which the button was drawn
    detail: str = ""

    @classmethod
    def parse(cls, custom_id: str) -> "Click":
        """Raises `ValueError` for a button that is not this bot's."""
        prefix, verb, subject, at, detail = custom_id.split(":", 4)
        numbers = int(subject), int(at)
        if prefix != _PREFIX or not all(0 <= number < 2**63 for number in numbers):
            raise ValueError("not one of our buttons")
        return cls(Verb(verb), *numbers, detail)

    def __str__(self) -> str:
        return f"{_PREFIX}:{self.verb}:{self.subject}:{self.at}:{self.detail}"
