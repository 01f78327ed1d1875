"""Which handler each button's verb goes to."""

from collections.abc import Awaitable, Callable

from bot.commands import account, coaching, leaving, looking, playing, starting
from bot.commands.request import Request
from bot.screens.clicks import Click, Verb
from bot.tables.refusal import Refusal

HANDLERS: dict[Verb, Callable[[Request, Click], Awaitable[None]]] = {
    Verb.MOVE: playing.press_move,
    Verb.PICK: playing.press_card,
    Verb.SORT: playing.sort,
    Verb.BACK: playing.go_back,
    Verb.HAND: playing.show_hand,
    Verb.HINT: coaching.hint,
    Verb.REVIEW: coaching.press_review,
    Verb.RESIGN: leaving.resign,
    Verb.CLAIM: leaving.claim,
    Verb.REMATCH: starting.rematch,
    Verb.ACCEPT: starting.accept,
    Verb.DECLINE: starting.decline,
    Verb.THREAD: starting.start_in_thread,
    Verb.BOARD: looking.turn_page,
    Verb.SETTING: account.switch,
    Verb.FORGET: account.forget,
}


async def press(request: Request, custom_id: str) -> None:
    try:
        click = Click.parse(custom_id)
    except ValueError:
        raise Refusal("I do not know that button. `/hand` shows your match.") from None
    await HANDLERS[click.verb](request, click)
