"""The public table, and the pings that call a player back to it."""

from bot.screens import status, words
from bot.screens.clicks import Verb
from bot.screens.screen import Button, Screen, Style, Tone, paragraphs
from bot.tables.sight import Sight
from engine.board import Phase


def table(sight: Sight) -> Screen:
    board = sight.view.board
    mover = status.name(sight, board.turn)
    turn = "last turn" if board.knocker is not None else "turn"
    task = {Phase.OFFER: " to take the upcard or pass", Phase.DISCARD: " to discard"}
    text = paragraphs(
        [
            f"**{mover}'s {turn}**{task.get(board.phase, '')}",
            status.score_line(sight, sight.view.score),
            *status.rules_in_force(sight),
        ],
        [
            *status.last_moves(sight),
            *status.face_up(sight),
            status.piles(sight),
            status.clock_line(sight),
        ],
    )
    row = [_my_hand(sight), *status.claim_button(sight)]
    return Screen(text, [row], Tone.FELT, status.footer(sight), small_print=status.seal(sight))


def accepted(sight: Sight, seat: int) -> Screen:
    return _ping(sight, seat, f"{status.name(sight, 1 - seat)} accepted your challenge.")


def ready(sight: Sight, seat: int) -> Screen:
    return _ping(sight, seat, "your match is ready.")


def your_turn(sight: Sight) -> Screen:
    return _ping(sight, sight.view.board.turn, "it is your turn.")


def reminder(sight: Sight) -> Screen:
    text = f"it is still your turn, and your time runs out {words.moment(sight.deadline or 0)}."
    return _ping(sight, sight.view.board.turn, text)


def _ping(sight: Sight, seat: int, text: str) -> Screen:
    player_id = sight.player_ids[seat] or 0
    return Screen(f"{words.mention(player_id)}, {text}", [[_my_hand(sight)]], ping=player_id)


def _my_hand(sight: Sight) -> Button:
    return status.button(sight, "My hand", Verb.HAND, style=Style.BLUE)
