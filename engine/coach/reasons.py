"""One line on why a move is good, made only of facts that the player can check.

The search picks the move. These sentences say what on the table speaks for it, the weightiest
first, and never quote the search.
"""

from collections.abc import Iterator

from engine.board import Phase
from engine.cards import Card, CardSet, label_cards
from engine.coach import facts
from engine.coach.wording import counted, line, listed
from engine.melds import deadwood, melds_holding
from engine.moves import TAKE, Action, Move
from engine.rules import DEAD_STOCK
from engine.view import View

Sentences = Iterator[str | None]

MOST_LISTED = 4  # more cards than this are counted, not named
NEARLY_THERE = 15  # points from the target; an ordinary knock may cover that


def explain(view: View, move: Move, opponent: str, instead_of: Move | None = None) -> str:
    """Why to make this move and, where one is given, what is wrong with the other."""
    return line(_sentences(view, move, opponent, instead_of))


def _sentences(view: View, move: Move, opponent: str, other: Move | None) -> Sentences:
    if move.action is Action.BIG_GIN:
        yield "all 11 cards are in melds"
        yield _bonus(view, "Big Gin", view.rules.big_gin_bonus, opponent)
    elif move.card is None:
        yield _last_turn(view, opponent)
        yield from _take(view) if move == TAKE else _leave(view, move)
    elif move.action is Action.KNOCK:
        yield from _knock(view, move.card, opponent, other)
    else:
        yield _last_turn(view, opponent)
        yield from _play_on(view, move.card, opponent)
        if other and other.card and other.card != move.card:
            yield _fault(view, other.card, move.card, opponent)
        yield _throw(view, move.card, opponent)
        if view.board.knocker is None:
            yield _keep(view, view.hand.minus(move.card), other.card if other else None)


def _last_turn(view: View, opponent: str) -> str | None:
    if view.board.knocker is None:
        return None
    return f"{opponent} has knocked, so this is your last turn"


def _bonus(view: View, name: str, bonus: int, opponent: str) -> str:
    doubled = ", doubled" if view.board.multiplier > 1 else ""
    return f"{name} scores {opponent}'s deadwood plus {bonus}{doubled}, and cannot be undercut"


def _take(view: View) -> Sentences:
    top, swap = view.board.discards[-1], facts.best_swap(view)
    assert swap
    now, left = deadwood(view.hand), deadwood(swap.kept)
    if meld := facts.meld_of(top, swap.kept):
        yield f"{top.label} melds with {label_cards(meld.minus(top))}"
    yield f"taking {top.label} and throwing {swap.thrown.label} {_change(now, left)}"
    if view.board.knocker is not None:
        return
    if left <= view.board.knock_limit:
        yield "that is low enough to knock" if left else "that is gin"
    elif not meld and (prospect := facts.best_prospect(view, swap.kept, holding=top)):
        yield f"it goes with {label_cards(prospect.pair.minus(top))}: {_live(prospect.outs)}"


def _change(now: int, left: int) -> str:
    if left == now:
        return f"keeps your deadwood at {now}"
    return f"{'cuts' if left < now else 'raises'} your deadwood from {now} to {left}"


def _leave(view: View, move: Move) -> Sentences:
    top, now, swap = view.board.discards[-1], deadwood(view.hand), facts.best_swap(view)
    if view.board.phase is Phase.STOCK_ONLY:
        yield f"you both passed on {top.label}, so the stock is the only choice"
    elif swap is None:
        yield f"{top.label} makes no meld for you, so you may not take it"
    elif (left := deadwood(swap.kept)) >= now:
        yield f"taking {top.label} would not lower your deadwood of {now}"
    elif melds_holding(top, view.hand):
        yield f"taking {top.label} would still leave {left} deadwood"
    else:
        yield f"{top.label} makes no meld for you, and would save {counted(now - left, 'point')}"
    if view.board.knocker is not None:
        lowering = facts.draws_reaching(view, view.hand, now - 1)
        yield _outs(view, lowering, "lower your deadwood")
    elif move.action is Action.DRAW and (ending := _ending_outs(view, view.hand)):
        yield ending
    else:
        yield _outs(view, facts.melding_outs(view, view.hand), "meld")


def _ending_outs(view: View, hand: CardSet) -> str | None:
    """The draws that would end the round, where the hand cannot end it that way already."""
    now, limit = deadwood(hand), view.board.knock_limit
    if now > limit > 0 and (outs := facts.draws_reaching(view, hand, limit)):
        return _outs(view, outs, "let you knock")
    if outs := facts.draws_reaching(view, hand, 0):
        return _outs(view, outs, "make gin")
    return None


def _outs(view: View, outs: CardSet, effect: str) -> str:
    if not outs:
        return f"no live card would {effect}"
    named = f": {listed(outs)}" if len(outs) <= MOST_LISTED else ""
    return f"{len(outs)} of the {len(view.unseen)} live cards would {effect}{named}"


def _live(outs: CardSet) -> str:
    return f"{listed(outs)} {'are' if len(outs) > 1 else 'is'} live"


def _knock(view: View, card: Card, opponent: str, other: Move | None) -> Sentences:
    kept, board = view.hand.minus(card), view.board
    left = deadwood(kept)
    if not left:
        yield f"without {card.label}, all ten cards are in melds"
        yield _bonus(view, "gin", view.rules.gin_bonus, opponent)
        return
    yield f"throwing {card.label} leaves {left} deadwood, and the limit is {board.knock_limit}"
    if other and other.card and (worse := deadwood(view.hand.minus(other.card))) > left:
        yield f"throwing {other.card.label} leaves {worse}"
    if _discard_voids(view):
        yield "a plain discard now would make the round void"
        return
    if (needed := view.rules.target - view.score.points[board.turn]) <= NEARLY_THERE:
        yield f"you need only {counted(needed, 'point')} to win the match"
    yield _outs(view, facts.draws_reaching(view, kept, 0), "make gin")
    yield f"{opponent} has had {counted(facts.opponent_turns(view), 'turn')} to cut deadwood"


def _discard_voids(view: View) -> bool:
    board, rules = view.board, view.rules
    stock_is_dead = not rules.reshuffle and board.stock_size <= DEAD_STOCK
    return stock_is_dead or board.discard_count + 1 >= rules.discard_limit


def _play_on(view: View, card: Card, opponent: str) -> Sentences:
    """What speaks against a knock that is on offer."""
    if view.best_ending() is None or not min(view.discards().values()):
        return
    could = f"you could knock with {min(view.discards().values())}"
    gin_outs = facts.draws_reaching(view, view.hand.minus(card), 0)
    if _discard_voids(view):
        yield f"{could}, but a plain discard makes the round void, with no risk of an undercut"
    elif gin_outs:
        yield f"{could}, but {_outs(view, gin_outs, 'make gin')}"
    else:
        turns = counted(facts.opponent_turns(view), "turn")
        yield f"{could}, but {opponent} has had {turns} and could undercut you"


def _fault(view: View, worse: Card, better: Card, opponent: str) -> str | None:
    """The plainest thing wrong with throwing `worse`."""
    kept, otherwise = view.hand.minus(better), view.hand.minus(worse)
    left, more = deadwood(kept), deadwood(otherwise)
    meld, throwing = facts.meld_of(worse, kept), f"throwing {worse.label}"
    if meld and more > left:
        return f"{throwing} from {label_cards(meld)} leaves {more} deadwood, not {left}"
    if view.board.knocker is None:
        if melds := melds_holding(worse, view.opponent_holds):
            held = label_cards(melds[0].minus(worse))
            return f"{worse.label} melds with {held}, which {opponent} holds"
        if near := facts.could_meld_with(view, worse):
            return f"{worse.label} could meld with {listed(near, 'or')}, which {opponent} holds"
        outs, fewer = (len(facts.melding_outs(view, hand)) for hand in (kept, otherwise))
        if outs > fewer:
            return f"{throwing} leaves {counted(fewer, 'live card')} to meld, not {outs}"
    if more > left:
        return f"{throwing} leaves {more} deadwood, not {left}"
    ways, safer = (facts.opponent_ways(view, card) for card in (worse, better))
    if ways > safer > 0 and view.board.knocker is None:
        risk = f"{opponent} could meld {worse.label} in {ways} ways"
        return f"{risk}, and {better.label} in only {safer}"
    return None


def _throw(view: View, card: Card, opponent: str) -> str:
    safety = _safety(view, card, opponent) if view.board.knocker is None else None
    return f"{card.label}: {_little_use(view, card)}{f', and {safety}' if safety else ''}"


def _little_use(view: View, card: Card) -> str:
    left = view.discards()
    lowest = left[card] == min(left.values())
    if view.board.knocker is None and not melds_holding(card, view.hand):
        gone = CardSet.of(other for other in view.board.discards if other.rank == card.rank)
        if len(gone) > 1:
            return f"{listed(gone)} are gone"
        outs = [live for live in view.unseen if melds_holding(card, view.hand.plus(live))]
        if not outs:
            return "no single draw would meld it"
        if len(outs) <= 2 and not lowest:
            return f"only {listed(outs, 'or')} would meld it"
    return f"throwing it leaves {left[card]} deadwood{' (your lowest)' if lowest else ''}"


def _safety(view: View, card: Card, opponent: str) -> str | None:
    if not facts.opponent_ways(view, card):
        return f"{opponent} cannot meld it"
    if near := facts.neighbours(card, facts.opponent_threw(view)):
        return f"{opponent} threw {listed(list(near)[:2])}"
    if near := facts.neighbours(card, facts.opponent_passed_on(view)):
        return f"{opponent} passed on {listed(list(near)[:2])}"
    return None


def _keep(view: View, kept: CardSet, spared: Card | None) -> str | None:
    if view.best_ending() or _discard_voids(view):
        return None
    if prospect := facts.best_prospect(view, kept, spared) or facts.best_prospect(view, kept):
        return f"keep {label_cards(prospect.pair)}: {_live(prospect.outs)}"
    return _ending_outs(view, kept)
