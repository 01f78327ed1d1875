"""Alt text for the pictures of cards."""

from collections.abc import Iterable

from bot.screens.layout import Layout, lay_out_arrangement
from bot.screens.pictures.opponent import Opponent
from engine.cards import Card, CardSet, by_rank, label_cards
from engine.melds import is_run
from engine.scoring import End, RoundResult
from engine.view import View

_ENDINGS = {
    End.KNOCK: "wins with a knock",
    End.UNDERCUT: "wins with an undercut",
    End.GIN: "wins with gin",
    End.BIG_GIN: "wins with Big Gin",
}


def hand(view: View, layout: Layout, opponent: Opponent) -> str:
    board = view.board
    sentences = [f"Your hand: {_arranged(layout)}"]
    if view.drawn:
        sentences.append(f"Just drawn: {view.drawn.label}")
    sentences.append(f"Top discard: {board.top.label}" if board.top else "No discard")
    sentences.append(f"Stock: {board.stock_size}")
    held = [f"{opponent.hidden} face down", *map(_meld, opponent.melds)]
    if opponent.loose:
        held.append(_cards(opponent.loose))
    sentences.append(f"Opponent's cards: {', '.join(held)}")
    sentences.append(f"Knock limit {board.knock_limit}" if board.knock_limit else "Gin only")
    if board.multiplier > 1:
        sentences.append("Points are doubled")
    return ". ".join(sentences) + "."


def showdown(result: RoundResult, top_seat: int) -> str:
    places = {top_seat: "Top hand", 1 - top_seat: "Bottom hand"}
    if result.winner is None:
        sentences = ["The round is void"]
    else:
        sentences = [f"{places[result.winner]} {_ENDINGS[result.end]} and scores {result.points}"]
    for seat, place in places.items():
        sentences.append(f"{place}: {_arranged(lay_out_arrangement(result.hands[seat]))}")
    for layoff in result.layoffs:
        sentences.append(f"Laid off: {_cards(layoff.cards)} on the {_meld(layoff.meld)}")
    return ". ".join(sentences) + "."


def _arranged(layout: Layout) -> str:
    loose = layout.loose
    deadwood = f"deadwood {_cards(loose)}, counting {loose.value}" if loose else "no deadwood"
    return "; ".join([*map(_meld, layout.melds), deadwood])


def _meld(meld: CardSet) -> str:
    return f"{'run' if is_run(meld) else 'set'} {label_cards(meld)}"


def _cards(cards: Iterable[Card]) -> str:
    return label_cards(by_rank(cards))
