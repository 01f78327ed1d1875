"""A sceptical reader: it parses each sentence of a reason and checks it against the view.

It shares nothing with the coach, and a sentence that it does not know is a failure.
"""

import re
from itertools import combinations

from engine.cards import DECK, parse_card
from engine.melds import deadwood
from engine.moves import TAKE, Action, Move

_CARD = r"(?:10|[2-9AJQK])[♠♥♦♣]"
_SLOTS = {
    "card": f"({_CARD})",
    "cards": f"({_CARD}(?:(?:, | and | or | ){_CARD})*)",
    "n": r"(\d+|no)",
    "them": "(?:marty|your opponent)",
    "text": "(.+)",
}
CLAIMS = {}


def claim(template):
    return lambda check: CLAIMS.setdefault(template.format(**_SLOTS), check)


def cards_in(text):
    return {parse_card(label) for label in re.findall(_CARD, text)}


def is_meld(cards):
    ranks, suits = sorted(card.rank for card in cards), {card.suit for card in cards}
    in_a_row = ranks == list(range(ranks[0], ranks[0] + len(ranks)))
    return len(cards) >= 3 and (len(set(ranks)) == 1 or (len(suits) == 1 and in_a_row))


def melds_with(card, cards):
    return any(is_meld({card, *pair}) for pair in combinations(set(cards) - {card}, 2))


class Reader:
    """Reads the reason for one move, and notes which kinds of claim it met."""

    def __init__(self, view, move):
        self.view, self.board, self.move, self.met = view, view.board, move, set()
        self.hand, self.held = set(view.hand), set(view.opponent_holds)
        self.kept = self.hand - {move.card}
        self.live = set(DECK) - self.hand - self.held - set(view.board.discards)
        self.subject = None  # the card that "it" means

    def read(self, reason):
        assert reason.endswith(".")
        for sentence in reason[:-1].split(". "):
            assert self.believes(sentence), f"{sentence!r} is false of {self.view.hand}"

    def believes(self, sentence):
        for pattern, check in CLAIMS.items():
            if found := re.fullmatch(pattern, sentence, re.IGNORECASE):
                self.met.add(pattern)
                return check(self, *map(_value, found.groups()))
        raise AssertionError(f"unknown claim: {sentence!r}")

    def theirs(self, *actions):
        events = enumerate(self.board.history)
        return [(at, e) for at, e in events if e.seat != self.view.seat and e.action in actions]

    def after_draw(self, card):
        return min(deadwood((self.kept | {card}) - {thrown}) for thrown in self.kept | {card})

    def after_take(self):
        top = self.board.top
        hands = [(self.hand | {top}) - {thrown} for thrown in self.hand]
        free = not self.view.rules.take_only_to_meld
        return min(deadwood(hand) for hand in hands if free or melds_with(top, hand))

    def melding(self, hand):
        return {c for c in self.live if deadwood(hand | {c}) < deadwood(hand) + c.value}

    def outs(self, effect):
        most = {
            "make gin": 0,
            "let you knock": self.board.knock_limit,
            "lower your deadwood": deadwood(self.kept) - 1,
        }
        if effect == "meld":
            return self.melding(self.kept)
        return {card for card in self.live if self.after_draw(card) <= most[effect]}

    def may_knock_with(self, count):
        knocks = [move for move in self.view.legal_moves() if move.action is Action.KNOCK]
        return count == min(deadwood(self.hand - {move.card}) for move in knocks)

    def discard_voids(self):
        rules = self.view.rules
        at_the_wall = self.board.stock_size == 2 and not rules.reshuffle
        return at_the_wall or self.board.discard_count == rules.discard_limit - 1


def _value(text):
    if text is None:
        return None
    if re.fullmatch(r"\d+|no", text):
        return 0 if text == "no" else int(text)
    return parse_card(text) if re.fullmatch(_CARD, text) else text


def _set(value):
    return cards_in(value) if isinstance(value, str) else {value}


@claim("all 11 cards are in melds")
def _(r):
    return len(r.hand) == 11 and deadwood(r.hand) == 0


@claim("(big gin|gin) scores {them}'s deadwood plus {n}(, doubled)?, and cannot be undercut")
def _(r, name, bonus, doubled):
    due = r.view.rules.gin_bonus if name == "Gin" else r.view.rules.big_gin_bonus
    return bonus == due and bool(doubled) == (r.board.multiplier == 2)


@claim("without {card}, all ten cards are in melds")
def _(r, card):
    return card in r.hand and deadwood(r.hand - {card}) == 0


@claim("{them} has knocked, so this is your last turn")
def _(r):
    return bool(r.theirs(Action.KNOCK))


@claim("{card} melds with {cards}(, which {them} holds)?")
def _(r, card, others, theirs):
    return is_meld({card, *_set(others)}) and _set(others) <= (r.held if theirs else r.hand)


@claim("{card} could meld with {cards}, which {them} holds")
def _(r, card, others):
    thirds = r.live | r.held
    fits = (any(is_meld({card, other, third}) for third in thirds) for other in _set(others))
    return _set(others) <= r.held and all(fits)


@claim("taking {card} and throwing {card} (cuts|raises|keeps) your deadwood (?:from {n} to|at) {n}")
def _(r, top, thrown, verb, before, after):
    r.subject, r.kept = top, (r.hand | {top}) - {thrown}
    now, left = deadwood(r.hand), deadwood(r.kept)
    right_verb = "cuts" if left < now else "raises" if left > now else "keeps"
    stated = (after if before is None else before, after, verb)
    return top == r.board.top and thrown in r.hand and stated == (now, left, right_verb)


@claim("that is (gin|low enough to knock)")
def _(r, what):
    most = 0 if what == "gin" else r.board.knock_limit
    return deadwood(r.kept) <= most and r.board.knocker is None


@claim("(keep|it goes with) {cards}: {cards} (?:is|are) live")
def _(r, how, pair, outs):
    pair = _set(pair) | (set() if how == "Keep" else {r.subject})
    return pair <= r.kept and _set(outs) == {card for card in r.live if is_meld(pair | {card})}


@claim("you both passed on {card}, so the stock is the only choice")
def _(r, card):
    passes = [(event.action, event.card) for event in r.board.history]
    return passes == [(Action.PASS, card)] * 2


@claim("{card} makes no meld for you, (?:so you may not take it|and would save {n} points?)")
def _(r, card, saved):
    rest = not r.view.allows(TAKE) if saved is None else saved == deadwood(r.hand) - r.after_take()
    return card == r.board.top and not melds_with(card, r.hand) and rest


@claim("taking {card} would not lower your deadwood of {n}")
def _(r, card, count):
    return card == r.board.top and r.after_take() >= count == deadwood(r.hand)


@claim("taking {card} would still leave {n} deadwood")
def _(r, card, count):
    return card == r.board.top and r.after_take() == count


@claim("no live card would {text}")
def _(r, effect):
    return not r.outs(effect)


@claim("{n} of the {n} live cards would ([a-z ]+)(?:: {cards})?")
def _(r, count, live, effect, named):
    outs = r.outs(effect)
    return (count, live) == (len(outs), len(r.live)) and (named is None or _set(named) == outs)


@claim("throwing {card} leaves {n} deadwood, and the limit is {n}")
def _(r, card, count, limit):
    return count == deadwood(r.hand - {card}) <= limit == r.board.knock_limit


@claim("throwing {card}(?: from {cards})? leaves {n} deadwood, not {n}")
def _(r, card, meld, more, count):
    in_meld = meld is None or (is_meld(_set(meld)) and card in _set(meld) <= r.hand)
    return in_meld and deadwood(r.hand - {card}) == more > count == deadwood(r.kept)


@claim("throwing {card} leaves {n}")
def _(r, card, count):
    return card in r.hand and count == deadwood(r.hand - {card})


@claim("throwing {card} leaves {n} live cards? to meld, not {n}")
def _(r, card, fewer, count):
    return len(r.melding(r.hand - {card})) == fewer < count == len(r.melding(r.kept))


@claim("a plain discard (?:now would make|makes) the round void(?:, with no risk of an undercut)?")
def _(r):
    return r.discard_voids()


@claim("{them} has had {n} turns? (?:to cut deadwood|and could undercut you)")
def _(r, turns):
    return turns == len(r.theirs(Action.DRAW, Action.TAKE))


@claim("you could knock with {n}, but {text}")
def _(r, count, rest):
    return count > 0 and r.may_knock_with(count) and r.believes(rest)


@claim("{card}: {text}")
def _(r, card, rest):
    r.subject = card
    return r.move == Move(Action.DISCARD, card) and all(map(r.believes, rest.split(", and ")))


@claim("{cards} are gone")
def _(r, cards):
    return _set(cards) <= set(r.board.discards)


@claim("no single draw would meld it")
def _(r):
    return not any(melds_with(r.subject, r.hand | {card}) for card in r.live)


@claim(r"throwing it leaves {n} deadwood( \(your lowest\))?")
def _(r, count, lowest):
    options = [deadwood(r.hand - {move.card}) for move in r.view.legal_moves() if move.card]
    return count == deadwood(r.kept) and bool(lowest) == (count == min(options))


@claim("only {cards} would meld it")
def _(r, outs):
    return _set(outs) == {card for card in r.live if melds_with(r.subject, r.hand | {card})}


@claim("you need only {n} points? to win the match")
def _(r, points):
    return r.view.score.points[r.view.seat] + points == r.view.rules.target


@claim("{them} could meld {card} in {n} ways, and {card} in only {n}")
def _(r, risky, ways, safer, fewer):
    pairs = list(combinations(r.live | r.held, 2))
    counts = [sum(is_meld({card, *pair}) for pair in pairs) for card in (risky, safer)]
    return counts == [ways, fewer] and ways > fewer


@claim("{them} cannot meld it")
def _(r):
    return not melds_with(r.subject, r.live | r.held)


@claim("{them} threw {cards}")
def _(r, cards):
    return _set(cards) <= {event.card for _, event in r.theirs(Action.DISCARD)}


@claim("{them} passed on {cards}")
def _(r, cards):
    history = r.board.history
    turns = r.theirs(Action.PASS, Action.DRAW)
    return _set(cards) <= {history[at - 1].card if at else r.board.upcard for at, _ in turns}
