"""A player's private hand, and the questions asked before a discard."""

from bot.screens import status, words
from bot.screens.clicks import Verb
from bot.screens.layout import Layout, Sort, lay_out
from bot.screens.pictures import hand_picture
from bot.screens.screen import Button, Screen, Style, Tone, paragraphs
from bot.tables.sight import Sight
from engine.board import Phase
from engine.cards import Card, by_rank, label_cards
from engine.melds import deadwood
from engine.moves import DRAW, PASS, TAKE, Action, Move
from engine.rules import DEAD_STOCK
from engine.view import View
from storage.matches import Hints

CARDS_IN_A_ROW = 4  # five wrap on a phone
HINT_WARNED = "warned"

Rows = list[list[Button]]


def hand(sight: Sight, note: str = "", asking: Card | None = None) -> Screen:
    """The hand. With `asking`, its buttons ask how to throw that card."""
    view, sort = sight.view, Sort(sight.preferences.sort)
    layout = lay_out(view.hand, sort)
    left = view.discards()
    if asking:
        heading, rows = _question(sight, asking)
    else:
        heading, rows = _heading(sight), _move_rows(sight, layout, left)
    rows.append(_tools(sight, sort, asking))
    text = paragraphs(
        [heading, status.score_line(sight, view.score), *status.rules_in_force(sight)],
        [*status.last_moves(sight), *_known(sight), *_piles(sight), status.clock_line(sight)],
        _holding(layout, left),
        note,
    )
    picture = None
    if not sight.preferences.text_only:
        picture = hand_picture(view, layout, sight.preferences.four_colour)
    tone = Tone.FELT if view.my_turn else Tone.WAITING
    if sight.private:  # with no public table, the whole seal has to be here
        return Screen(text, rows, tone, status.footer(sight), picture, status.seal(sight))
    return Screen(text, rows, tone, f"{status.footer(sight)} · seal {sight.seal[:8]}…", picture)


def breaks_meld(view: View, card: Card) -> bool:
    """Whether throwing the card raises the hand's deadwood, which only a melded card can do."""
    return deadwood(view.hand.minus(card)) > deadwood(view.hand)


def _heading(sight: Sight) -> str:
    view, board = sight.view, sight.view.board
    if not view.my_turn:
        doing = " to take a last turn" if board.knocker is not None else ""
        return f"**Waiting for {status.name(sight, board.turn)}**{doing}"
    top = board.top.label if board.top else ""
    may_take = view.allows(TAKE)
    if board.phase is Phase.OFFER:
        task = f"take {top} or pass"
    elif board.phase is Phase.LAST_TURN:
        task = f"draw, take {top} or pass" if may_take else "draw or pass"
    elif board.phase is Phase.DISCARD:
        task = "discard a card"
    else:
        task = f"draw, or take {top}" if may_take else "draw a card"
    return f"**Your {'turn' if board.knocker is None else 'last turn'}**: {task}"


def _known(sight: Sight) -> list[str]:
    view = sight.view
    opponent, known = status.name(sight, 1 - (view.seat or 0)), view.opponent_holds
    holds = f"{opponent} holds {label_cards(by_rank(known))}" if known else ""
    return [*status.face_up(sight), holds]


def _piles(sight: Sight) -> list[str]:
    board = sight.view.board
    lines = [status.piles(sight)]
    if len(board.discards) > 1:
        lines.append(f"Before it: {label_cards(reversed(board.discards[:-1]))}")
    draws_left = board.stock_size - DEAD_STOCK
    if not board.rules.reshuffle and draws_left <= 2:
        when = f"after {words.count(draws_left, 'more draw')}" if draws_left else "after this turn"
        lines.append(f"⚠️ Unless somebody ends it, the round is void {when}.")
    return lines


def _holding(layout: Layout, left: dict[Card, int]) -> list[str]:
    total = f"🟥 **Deadwood {layout.loose.value}**"
    loose = [card for card in layout.cards if card in layout.loose]
    return [
        *(f"🟩 {words.meld(meld)}" for meld in layout.melds),
        f"{total}: {label_cards(loose)}" if loose else total,
        f"After your best discard: **{min(left.values())}**" if left else "",
    ]


def _move_rows(sight: Sight, layout: Layout, left: dict[Card, int]) -> Rows:
    view, board = sight.view, sight.view.board
    if not view.my_turn:
        return []
    if board.phase is not Phase.DISCARD:
        draw = _move(sight, "Draw", DRAW, Style.BLUE)
        take = _move(sight, f"Take {board.discards[-1].label}", TAKE, Style.BLUE)
        decline = _move(sight, "Pass", PASS)
        choices = {Phase.OFFER: [take, decline], Phase.LAST_TURN: [draw, take, decline]}
        return [choices.get(board.phase, [draw, take])]
    buttons = [
        status.button(
            sight,
            card.label,
            Verb.PICK,
            str(card),
            Style.GREY if card in layout.loose else Style.GREEN,
            enabled=card in left,
        )
        for card in layout.cards
    ]
    rows = [buttons[at : at + CARDS_IN_A_ROW] for at in range(0, len(buttons), CARDS_IN_A_ROW)]
    if ending := view.best_ending():
        label = _ending_label(view, ending)
        if ending.card and left[ending.card]:
            label += f" ({ending.card.label})"
        rows.append([_move(sight, label, ending, Style.BLUE)])
    return rows


def _ending_label(view: View, ending: Move) -> str:
    if ending.card is None:
        return "Big Gin!"
    kept = deadwood(view.hand.minus(ending.card))
    return f"Knock with {kept}" if kept else "Gin!"


def _question(sight: Sight, card: Card) -> tuple[str, Rows]:
    view = sight.view
    knock, discard = Move(Action.KNOCK, card), Move(Action.DISCARD, card)
    kept, breaks = deadwood(view.hand.minus(card)), breaks_meld(view, card)
    effect = f"{'breaks a meld and ' if breaks else ''}leaves {kept} deadwood"
    back = status.button(sight, "Back", Verb.BACK)
    if not view.allows(knock):
        confirm = _move(
            sight, f"Discard {card.label}", discard, Style.RED if breaks else Style.BLUE
        )
        return f"**Discard {card.label}?** That {effect}.", [[confirm, back]]
    opponent = words.plain_name(sight.names[1 - view.board.turn])
    choices = [
        _move(sight, _ending_label(view, knock), knock, Style.BLUE),
        _move(sight, f"Pass to {opponent}", discard),
    ]
    question = "Knock" if kept else "Go gin"
    return f"**{question}, or play on?** Discarding {card.label} {effect}.", [choices, [back]]


def _tools(sight: Sight, sort: Sort, asking: Card | None) -> list[Button]:
    tools = [status.button(sight, "Sort", Verb.SORT, f"{sort.next} {asking or ''}".strip())]
    if sight.level and not asking:
        warned = "" if sight.hints is Hints.NONE else HINT_WARNED
        tools.append(status.button(sight, "Hint", Verb.HINT, warned))
    return [*tools, *status.claim_button(sight)]


def _move(sight: Sight, label: str, move: Move, style: Style = Style.GREY) -> Button:
    return status.button(sight, label, Verb.MOVE, str(move), style, sight.view.allows(move))
