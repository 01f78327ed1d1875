"""A hint is `master`'s move in the player's place, with a reason."""

from dataclasses import dataclass
from random import Random

from engine.coach.reasons import explain
from engine.marty import master
from engine.moves import Move
from engine.view import View


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    reason: str


def hint(view: View, generator: Random) -> Hint:
    if not view.my_turn:
        raise ValueError("a hint needs the view of the seat that is to move")
    move = master.choose(view, generator)
    return Hint(move, explain(view, move, "Marty"))
