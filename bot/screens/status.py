"""The public facts of a match, as the table and both hands tell them."""

from bot.screens import words
from bot.screens.clicks import Click, Verb
from bot.screens.screen import Button, Style
from bot.tables.sight import Sight
from engine.board import Event
from engine.cards import label_cards
from engine.moves import Action
from engine.scoring import SEATS, Score
from storage.matches import Hints

_PHRASES = {
    Action.PASS: "passed on {}",
    Action.TAKE: "took **{}**",
    Action.DRAW: "drew **{}**",
    Action.DISCARD: "discarded **{}**",
    Action.KNOCK: "**knocked**, discarding **{}**",
    Action.BIG_GIN: "declared Big Gin",
}


def name(sight: Sight, seat: int) -> str:
    return words.escape(sight.names[seat])


def who(sight: Sight, seat: int) -> str:
    """A seat as the subject of a sentence."""
    return "You" if seat == sight.view.seat else name(sight, seat)


def button(
    sight: Sight,
    label: str,
    verb: Verb,
    detail: str = "",
    style: Style = Style.GREY,
    enabled: bool = True,
) -> Button:
    return Button(label, Click(verb, sight.match_id, sight.move_count, detail), style, enabled)


def claim_button(sight: Sight) -> list[Button]:
    offered = sight.claimable and not sight.view.my_turn
    return [button(sight, "Claim win", Verb.CLAIM, style=Style.RED)] if offered else []


def score_line(sight: Sight, score: Score) -> str:
    seats = SEATS[::-1] if sight.view.seat == 1 else SEATS
    points = " · ".join(f"{who(sight, seat)} **{score.points[seat]}**" for seat in seats)
    return f"{points} · to {score.rules.target}"


def rules_in_force(sight: Sight) -> list[str]:
    """What this round's rules add to the ordinary game."""
    board, lines = sight.view.board, []
    if board.rules.upcard_sets_limit:
        limit = f"Knock limit **{board.knock_limit}**" if board.knock_limit else "**Gin only**"
        lines.append(f"{limit}: the first upcard was {board.upcard.label}.")
    elif not board.knock_limit:
        lines.append("**Gin only**: nobody may knock.")
    if board.multiplier > 1:
        lines.append("**Points are doubled**: the first upcard was a spade.")
    return lines


def last_moves(sight: Sight) -> list[str]:
    """The last two turns, the present one included."""
    board, turns = sight.view.board, _turns(sight)
    if not turns:
        return [f"The upcard is {board.upcard.label}."]
    lines = [f"{who(sight, turn[0].seat)} {_told(sight, turn)}." for turn in turns[-2:]]
    if any(event.reshuffled for turn in turns[-2:] for event in turn):
        lines.append("The stock ran out, so the discards were **reshuffled** into a new one.")
    return lines


def _turns(sight: Sight) -> list[list[Event]]:
    turns: list[list[Event]] = []
    for event in sight.view.board.history[-4:]:
        if turns and turns[-1][0].seat == event.seat:
            turns[-1].append(event)
        else:
            turns.append([event])
    return turns


def _told(sight: Sight, turn: list[Event]) -> str:
    phrases = []
    for event in turn:
        card = event.card.label if event.card else ""
        if event is sight.view.board.history[-1] and sight.view.drawn:
            card = sight.view.drawn.label
        hidden = event.action is Action.DRAW and not card
        phrases.append("drew" if hidden else _PHRASES[event.action].format(card))
    return ", then ".join(phrases)


def face_up(sight: Sight) -> list[str]:
    """The melds that have been shown, for both seats."""
    shown = {seat: sight.view.board.shown_melds(seat) for seat in SEATS}
    return [
        f"{who(sight, seat)} showed {' and '.join(map(label_cards, melds))}"
        for seat, melds in shown.items()
        if melds
    ]


def piles(sight: Sight) -> str:
    board = sight.view.board
    top = f"**{board.top.label}**" if board.top else "none"
    return f"Top discard {top} · Stock **{board.stock_size}**"


def clock_line(sight: Sight) -> str:
    if sight.deadline is None:
        return ""
    if not sight.overdue:
        return f"Turn ends {words.moment(sight.deadline)}."
    if not sight.claimable:
        return (
            f"⏰ Time ran out {words.moment(sight.deadline)}. Marty will wait, but an hour on, a "
            "new match here ends this one as a loss."
        )
    waiting = who(sight, 1 - sight.view.board.turn)
    return f"⏰ Time ran out {words.moment(sight.deadline)}. {waiting} may claim the win, or wait."


def footer(sight: Sight, round_number: int | None = None) -> str:
    view = sight.view
    facts = [f"Round {round_number or len(view.score.results) + 1}", f"{view.rules.name} rules"]
    if sight.level:
        facts.append(f"{sight.level} Marty")
    if not sight.rated:
        facts.append("unrated")
    elif sight.hints is Hints.USED:
        facts.append("hints used")
    return " · ".join(facts)


def seal(sight: Sight) -> str:
    return words.seal(sight.seal) + (f"\nSecret\u00a0{sight.secret}" if sight.secret else "")
