"""What players were shown and what they pressed, held against what the database kept."""

import re
from typing import NamedTuple

from bot.screens.clicks import Click, Verb
from tests.benchmarks import recount
from tests.reading import cards_held, plain

_PILES = re.compile(r"Top discard (?:\*\*(\S+)\*\*|none) · Stock \*\*(\d+)\*\*")
_AT_A_POSITION = (Verb.SORT, Verb.HAND, Verb.REMATCH)


class Shown(NamedTuple):
    match_id: int
    move_count: int
    over: bool
    piles: tuple | None  # the top discard's label, and the size of the stock
    holder: int | None
    hand: object


class Witness:
    """Notes every position that reaches a screen, and every move that a person asks for."""

    def __init__(self, discord):
        self.shown, self.asked = set(), set()
        discord.on_message.append(self._saw)
        discord.on_click.append(self._pressed)

    def _saw(self, message):
        clicks = (Click.parse(button.custom_id) for button in message.buttons)
        click = next((each for each in clicks if each.verb in _AT_A_POSITION), None)
        if click is None:
            return
        found, holder, hand = _PILES.search(plain(message.text)), None, None
        if click.verb is Verb.SORT:
            holder, hand = (
                (message.viewer or message.channel.people[0]).id,
                cards_held(message.text),
            )
        piles = found and (found[1], int(found[2]))
        over = click.verb is Verb.REMATCH
        self.shown.add(Shown(click.subject, click.at, over, piles, holder, hand))

    def _pressed(self, user, button):
        click = Click.parse(button.custom_id)
        move = f"discard {click.detail}" if click.verb is Verb.PICK else click.detail
        if click.verb in (Verb.PICK, Verb.MOVE):
            self.asked.add((click.subject, click.at, user.id, move))


class Faults(NamedTuple):
    lost: list
    doubled: list
    unfinished: list
    misrated: list


async def audit(database, witness):
    """Every move must have been made by a button, since a typed one names no position."""
    played = await recount.replays(database)
    return Faults(
        lost=sorted(
            f"match {shown.match_id}: what was shown at move {shown.move_count} is not stored"
            for shown in witness.shown
            if not _is_stored(shown, played.get(shown.match_id))
        ),
        doubled=[fault for replay in played.values() for fault in _unasked(replay, witness.asked)],
        unfinished=[
            f"match {match_id} was not played to its end"
            for match_id, replay in played.items()
            if replay.row["finished_at"] is None or replay.winner is None
        ]
        + ([] if played else ["no match was played at all"]),
        misrated=await recount.wrong_ratings(database, played),
    )


def _is_stored(shown, replay):
    if replay is None or shown.move_count >= len(replay.positions):
        return False
    match = replay.positions[shown.move_count]
    board = match.round.board
    piles = board.top.label if board.top else None, board.stock_size
    hands = dict(zip(replay.players, match.round.hands, strict=True))
    return (
        shown.move_count <= replay.row["move_count"]
        and shown.piles in (None, piles)
        and (shown.holder is None or hands.get(shown.holder) == shown.hand)
        and not (shown.over and replay.row["finished_at"] is None)
    )


def _unasked(replay, asked):
    """A button names its position, so a move applied twice is stored where nobody pressed it."""
    match_id = replay.row["id"]
    if len(replay.positions) <= len(replay.moves):
        yield f"match {match_id}: move {len(replay.positions) - 1} is illegal"
    for sequence, (match, move) in enumerate(zip(replay.positions, replay.moves, strict=False)):
        player = replay.players[match.turn]
        if player and (match_id, sequence, player, move) not in asked:
            yield f"match {match_id}: nobody asked for move {sequence}"
