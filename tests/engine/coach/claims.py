"""Every sentence that the coach may say, and how to check it.

Each claim returns whether its figures are right, and the merit that it speaks of as a function of
a move. The claim tells the moves apart only if the advised one has more of that merit.
"""

import re
from itertools import combinations

from engine.cards import parse_card
from engine.melds import deadwood
from engine.moves import PASS, TAKE

CARD = r"(?:10|[2-9AJQK])[♠♥♦♣]"
_CARDS = f"{CARD}(?:(?:, | and | or | ){CARD})*"
_SLOTS = {
    "card": f"({CARD})",
    "cards": f"({_CARDS})",
    "n": r"(\d+|none|no)",
    "them": "(?:marty|your opponent)",
    "move": rf"(taking {CARD}(?: for {CARD})?|throwing {CARD}|knocking with \d+"
    "|drawing|passing|going gin|big gin)",
    "effect": "(meld|make gin|let you knock)",
    "outs": rf"({_CARDS}|(?:\d+|none) of the \d+ live cards)",
}
CLAIMS, CONCESSIONS = {}, {}


def claim(template, among=CLAIMS):
    return lambda check: among.setdefault(template.format(**_SLOTS), check)


def cards_in(text):
    return {parse_card(label) for label in re.findall(CARD, text)}


def is_meld(cards):
    ranks, suits = sorted(card.rank for card in cards), {card.suit for card in cards}
    in_a_row = ranks == list(range(ranks[0], ranks[0] + len(ranks)))
    return len(cards) >= 3 and (len(set(ranks)) == 1 or (len(suits) == 1 and in_a_row))


def ways(card, cards):
    near = [each for each in cards if is_near(card, each)]
    return sum(is_meld({card, *pair}) for pair in combinations(near, 2))


def is_near(card, other):
    in_suit = card.suit == other.suit and abs(card.rank - other.rank) <= 2
    return card != other and (card.rank == other.rank or in_suit)


def as_set(value):
    return cards_in(value) if isinstance(value, str) else {value}


def _percent(chance):
    return int(f"{chance:.0%}"[:-1])


@claim("{card} melds nothing yet", CONCESSIONS)
def _(r, card):
    kept = r.ours.kept
    return card == r.top and deadwood(kept) == deadwood(kept - {card}) + card.value


@claim("{card} would meld", CONCESSIONS)
def _(r, card):
    return card == r.top and ways(card, r.hand)


@claim("you could (?:knock with {n}|go gin|declare big gin)", CONCESSIONS)
def _(r, count):
    return r.theirs.knocks and deadwood(r.theirs.kept) == (count or 0)


@claim("{card} is in a meld", CONCESSIONS)
def _(r, card):
    return card == r.ours.thrown and ways(card, r.theirs.kept)


@claim("{card} is cheap to hold", CONCESSIONS)
def _(r, card):
    return card == r.ours.thrown and card.value < min(r.theirs.thrown.value, 4)


@claim("{card} is near {them}'s {cards}", CONCESSIONS)
def _(r, card, near):
    return as_set(near) <= r.held and all(is_near(card, other) for other in as_set(near))


@claim("{card} is unconnected", CONCESSIONS)
def _(r, card):
    kept = r.ours.kept
    loose = {each for each in kept if deadwood(kept - {each}) == deadwood(kept) - each.value}
    surely_loose = {each for each in loose - {card} if not ways(each, kept)}
    fits = (is_meld({card, other, third}) for other in surely_loose for third in r.live)
    return card == r.theirs.thrown and not any(fits)


@claim("the bonus for big gin is {n}, not {n}")
def _(r, big, plain):
    rules = r.view.rules
    is_true = (big, plain) == (rules.big_gin_bonus, rules.gin_bonus)
    return is_true, lambda side: big if len(side.kept) == 11 and side.knocks else plain


@claim("(big gin|gin) is sure to score {them}'s deadwood plus {n}(, doubled)?, and {move} is not")
def _(r, name, bonus, doubled, other):
    due = r.view.rules.gin_bonus if name.lower() == "gin" else r.view.rules.big_gin_bonus
    is_true = bonus == due and bool(doubled) == (r.board.multiplier == 2)
    return is_true and r.names(
        other, r.theirs
    ), lambda side: side.knocks and not deadwood(side.kept)


@claim("{move} leaves {n} deadwood, and a draw {n} on average")
def _(r, move, left, average):
    is_true = (left, average) == (deadwood(r.ours.kept), round(r.least(r.theirs)))
    return is_true and r.names(move, r.ours), lambda side: -r.least(side)


@claim("{move} leaves at least {n} deadwood, and (?:waiting for )?a draw {n} on average")
def _(r, move, left, average):
    is_true = (left, average) == (r.least(r.theirs), round(r.least(r.ours)))
    return is_true and r.names(move, r.theirs), lambda side: -r.least(side)


@claim("{move} lets you knock, while {outs} would")
def _(r, move, outs):
    is_true = r.ours.knocks and r.are(outs, r.outs("let you knock", r.hand))
    return is_true and r.names(move, r.ours), lambda side: r.chance("let you knock", side)


@claim("{card} is sure to meld, with {cards}")
def _(r, card, others):
    is_true = card == r.top and is_meld({card, *as_set(others)}) and as_set(others) <= r.ours.kept
    return is_true, lambda side: r.chance("meld", side)


@claim("{move} pairs your {card}, so that {cards} would meld")
def _(r, move, partner, outs):
    fits = all(is_meld({r.top, partner, card}) for card in as_set(outs))
    is_true = fits and partner in r.ours.kept and as_set(outs) <= r.live and r.names(move, r.ours)
    return is_true, lambda side: len(as_set(outs) & r.outs("meld", side.kept))


@claim("passing offers {card} to {them}, who could meld it {n}% of the time")
def _(r, card, percent):
    is_true = card == r.top and percent == _percent(r.danger(card)) and not r.board.history
    return is_true, lambda side: -r.danger(card) if side.move == PASS else 0


@claim("{card} would not {effect}, while {outs} would(, and passing keeps your draw)?")
def _(r, card, effect, outs, passes):
    is_true = card == r.top and not r.chance(effect, r.theirs)
    is_true &= r.are(outs, r.outs(effect, r.hand)) and bool(passes) == (r.ours.move == PASS)
    return is_true, lambda side: r.chance(effect, side)


@claim("{move} makes the round void")
def _(r, move):
    return r.names(move, r.theirs) and r.voids(r.theirs), lambda side: not r.voids(side)


@claim("{move} makes the round void, with no undercut to fear")
def _(r, move):
    return r.names(move, r.ours) and r.voids(r.ours), r.voids


@claim("playing on, {outs} would make gin")
def _(r, outs):
    def merit(side):
        return 0 if side.knocks else len(r.outs("make gin", side.kept))

    return r.are(outs, r.outs("make gin", r.ours.kept)), merit


@claim("{move} (?:breaks up {cards} and )?leaves {n} deadwood, not {n}")
def _(r, move, meld, more, left):
    in_meld = meld is None or (
        is_meld(as_set(meld)) and r.theirs.thrown in as_set(meld) <= r.ours.kept
    )
    is_true = (left, more) == (deadwood(r.ours.kept), deadwood(r.theirs.kept))
    return is_true and in_meld and r.names(move, r.theirs), lambda side: -deadwood(side.kept)


@claim(
    "{move} (?:breaks up {cards} and )?leaves {n} live cards? that would {effect}, instead of {n}"
)
def _(r, move, pair, fewer, effect, more):
    def merit(side):
        return len(r.outs(effect, side.kept))

    is_pair = pair is None or (
        r.theirs.thrown in as_set(pair) <= r.ours.kept and is_near(*as_set(pair))
    )
    is_true = (more, fewer) == (merit(r.ours), merit(r.theirs))
    return is_true and is_pair and r.names(move, r.theirs), merit


@claim("{n} live cards? could start a meld with {card}, and (?:only )?{n} with {card}")
def _(r, more, spared, fewer, thrown):
    def starts(card):
        pairs = combinations([each for each in r.live if is_near(card, each)], 2)
        return len({each for pair in pairs if is_meld({card, *pair}) for each in pair})

    is_true = (more, fewer) == (starts(spared), starts(thrown))
    return is_true and _throws(r, thrown, spared), lambda side: -starts(side.thrown)


def _throws(r, ours, theirs):
    return (ours, theirs) == (r.ours.thrown, r.theirs.thrown)


@claim("{move} gives {them} a card that melds {n}% of the time")
def _(r, move, percent):
    is_true = r.names(move, r.theirs) and percent == _percent(r.danger(r.theirs.thrown))
    return is_true, lambda side: -r.danger(side.thrown)


@claim("{them} could meld {card} {n}% of the time, and {card} {n}%")
def _(r, risky, high, safer, low):
    is_true = (high, low) == (_percent(r.danger(risky)), _percent(r.danger(safer)))
    return is_true and _throws(r, safer, risky), lambda side: -_percent(r.danger(side.thrown))


@claim("{card} melds with {them}'s {cards}, unlike {card}")
def _(r, risky, others, safer):
    is_true = is_meld({risky, *as_set(others)}) and as_set(others) <= r.held
    return is_true and _throws(r, safer, risky), lambda side: not ways(side.thrown, r.held)


@claim("{card} could meld with {them}'s {cards}, unlike {card}")
def _(r, risky, others, safer):
    def merit(side):
        return not any(r.could_meld(side.thrown, known) for known in r.held)

    is_true = as_set(others) <= r.held and all(r.could_meld(risky, each) for each in as_set(others))
    return is_true and _throws(r, safer, risky), merit


@claim("{them} cannot meld {card}, and might meld {card}")
def _(r, safer, risky):
    def merit(side):
        return not ways(side.thrown, r.live | r.held)

    return _throws(r, safer, risky) and merit(r.ours), merit


@claim("{card} is safer than {card}, as {them} (threw|passed on) {cards}")
def _(r, safer, risky, verb, cards):
    def merit(side):
        return any(is_near(side.thrown, card) for card in r.shunned(verb))

    is_true = as_set(cards) <= r.shunned(verb) and r.danger(safer) < r.danger(risky)
    return is_true and _throws(r, safer, risky), merit


@claim("{them} could meld {card} in {n} ways, and {card} in {n}")
def _(r, risky, more, safer, fewer):
    def merit(side):
        return -ways(side.thrown, r.live | r.held)

    return _throws(r, safer, risky) and (-fewer, -more) == (merit(r.ours), merit(r.theirs)), merit


_OUTCOMES = {
    "ends in gin": (True, lambda endings: endings.gins > 0),
    "wins the round": (True, lambda endings: endings.points > 0),
    "wins the match": (True, lambda endings: endings.chances),
    "lets you undercut": (True, lambda endings: endings.undercuts > 0),
    "gets you undercut": (False, lambda endings: endings.undercuts < 0),
    "lets Marty go gin": (False, lambda endings: endings.gins < 0),
    "lets your opponent go gin": (False, lambda endings: endings.gins < 0),
}


@claim("{move} (" + "|".join(_OUTCOMES) + ") {n}% of the time, against {n}% for {move}")
def _(r, first, outcome, often, seldom, second):
    is_good, pick = _OUTCOMES[outcome]

    def rate(side):
        return _percent(pick(r.analysis.endings(side.move)).mean())

    sides = (r.ours, r.theirs) if is_good else (r.theirs, r.ours)
    is_true = all(map(r.names, (first, second), sides)) and [often, seldom] == [*map(rate, sides)]
    return is_true, lambda side: rate(side) if is_good else -rate(side)


@claim(r"{move} averages ([-+]\d+\.\d) points, against ([-+]\d+\.\d) for {move}")
def _(r, first, more, less, second):
    def merit(side):
        return round(float(r.analysis.endings(side.move).points.mean()), 1)

    is_true = (float(more), float(less)) == (merit(r.ours), merit(r.theirs))
    return is_true and r.names(first, r.ours) and r.names(second, r.theirs), merit


@claim("{move} scores no more and shows {them} a card in your hand")
def _(r, move):
    return r.names(move, r.theirs) and not r.theirs.knocks, lambda side: side.move != TAKE


@claim("{move} is about as good")
def _(r, move):
    return r.names(move, r.theirs), lambda _side: 0
