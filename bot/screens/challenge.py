"""A challenge, the ways that it ends, and the offer of a thread."""

from typing import NamedTuple

from bot.screens import rulebook, words
from bot.screens.clicks import Click, Verb
from bot.screens.screen import Button, Screen, Style, Tone, paragraphs
from storage.terms import Pace, Person, Terms

PACES = {Pace.LIVE: "5 minutes a turn", Pace.RELAXED: "24 hours a turn"}


class Offer(NamedTuple):
    """A challenge's public facts."""

    id: int
    challenger: Person
    opponent: Person | None
    terms: Terms
    seal: str
    lapses_at: int
    rated: bool


def challenge(offer: Offer) -> Screen:
    rules, pace, opponent = offer.terms.rules, offer.terms.pace, offer.opponent
    whom = "anyone"
    if opponent:  # a button has no room for a name, so a challenge made by one has only the id
        whom = words.escape(opponent.name) or words.mention(opponent.id)
    text = paragraphs(
        f"**{words.escape(offer.challenger.name)} challenges {whom} to Gin Rummy**",
        [
            f"Rules: **{rules.name}** ({rulebook.SUMMARIES[rules.name]})",
            f"Target: **{rules.target}**{'' if offer.rated else ', unrated'}",
            f"Pace: **{pace}** ({PACES[pace]})",
            f"Cut: {words.escape(offer.terms.cut)}" if offer.terms.cut else "",
            f"Lapses {words.moment(offer.lapses_at)}.",
        ],
    )
    row = [
        Button("Accept", Click(Verb.ACCEPT, offer.id), Style.GREEN),
        Button("Decline", Click(Verb.DECLINE, offer.id)),
    ]
    ping = opponent.id if opponent else None
    return Screen(text, [row], Tone.GOLD, small_print=words.seal(offer.seal), ping=ping)


def declined(challenger: Person, by: Person) -> Screen:
    if by.id == challenger.id:
        return Screen(f"{words.escape(by.name)} cancelled their challenge.")
    return Screen(f"{words.escape(by.name)} declined {words.escape(challenger.name)}'s challenge.")


def lapsed(challenger: Person) -> Screen:
    return Screen(f"{words.escape(challenger.name)}'s challenge lapsed unanswered.")


def thread_offer(reason: str, click: Click) -> Screen:
    row = [Button("Start in a thread", click, Style.BLUE)]
    return Screen(f"{reason} You can play in a thread of your own instead.", [row])
