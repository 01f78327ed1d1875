"""Starting a match: /play, /challenge, and the buttons that answer or repeat them."""

from typing import NamedTuple

import discord

from bot.commands import playing
from bot.commands.request import Request, person_of
from bot.screens import challenge as screens
from bot.screens import words
from bot.screens.clicks import Click, Verb
from bot.screens.screen import Screen
from bot.tables.lobby import ACCEPTER_SEAT, Opening
from bot.tables.refusal import ChannelBusy, Refusal
from bot.tables.table import PERSON_SEAT
from engine.shuffle import seal_of
from storage.results import LOWEST_RATED_TARGET
from storage.terms import NO_GUILD, Pace, Person, Place, Terms

LONGEST_CUT = 24  # with the other terms, it has to fit in a button's id
_ANYONE = "anyone"
_UNSEEN = (
    "Nobody else could see a challenge here, because this server makes the messages of apps that "
    "it has not added private. Ask a moderator to add me, or challenge your friend in a DM."
)


class Wish(NamedTuple):
    """What somebody asked for, before the defaults are filled in."""

    rules: str | None = None
    target: int | None = None
    pace: str | None = None
    cut: str | None = None


async def play(request: Request, level: str | None, wish: Wish) -> None:
    if await _shown_own_match(request):
        return
    terms = await _terms(request, wish)
    try:
        opening = await request.lobby.play(
            request.place, request.person, level, terms, request.place.channel_id
        )
    except ChannelBusy as busy:
        if not await _shown_own_match(request):  # the same command, sent twice, may have begun it
            await _offer_thread(request, busy, level or "", terms)
    else:
        await _show(request, opening, PERSON_SEAT)


async def challenge(
    request: Request, opponent: discord.User | discord.Member | None, wish: Wish
) -> None:
    if opponent and opponent == request.interaction.client.user:
        await play(request, None, wish)
        return
    if opponent and opponent.bot:
        raise Refusal("Other bots do not play Gin Rummy. Name a person, or `/play` Marty.")
    if opponent and opponent.id != request.person.id:
        _require_able_to_see(request, opponent)
    rival = person_of(opponent) if opponent else None
    await _challenge(request, rival, await _terms(request, wish))


async def accept(request: Request, click: Click) -> None:
    waiting = await request.lobby.waiting(click.subject, request.place.channel_id)
    try:
        opening = await request.lobby.accept(waiting, request.person)
    except ChannelBusy as busy:  # the challenge is sent back the other way, in a thread
        await _offer_thread(request, busy, str(waiting.challenger.id), waiting.terms)
    else:
        await _show(request, opening, ACCEPTER_SEAT)


async def decline(request: Request, click: Click) -> None:
    waiting = await request.lobby.waiting(click.subject, request.place.channel_id)
    await request.lobby.decline(waiting, request.person)
    await request.reply.replace(screens.declined(waiting.challenger, request.person))


async def rematch(request: Request, click: Click) -> None:
    table, seat = await request.seat(click)
    stored = table.stored
    wish = Wish(stored.terms.rules.name, stored.terms.rules.target, stored.terms.pace)
    rival = stored.seats[1 - seat]
    if stored.level:
        await play(request, stored.level, wish)
    elif rival.player_id is None:
        raise Refusal("Your opponent no longer plays. `/challenge` somebody else.")
    else:
        await _challenge(request, Person(rival.player_id, rival.name), await _terms(request, wish))


async def start_in_thread(request: Request, click: Click) -> None:
    request.require_owner(click, "/play")
    if not _threads_allowed(request):
        raise Refusal("Threads are not open to us both here. Play in another channel.")
    against, rules, pace, cut = click.detail.split(",", 3)
    terms = await _terms(request, Wish(rules, click.at, pace, cut))
    person, asked_in = request.person, request.place.channel_id
    between_people = against.isdigit() or against == _ANYONE
    rival = Person(int(against), "") if against.isdigit() else None
    if between_people:
        request.lobby.require_quota(person, rival)
    name = f"Gin Rummy: {words.plain_name(person.name)}"
    thread = await request.stage.thread_for(request.reply, name)
    if thread is None:
        raise Refusal("You have already asked for this thread.")
    if between_people:
        await _post_challenge(request, thread, rival, terms)
    else:
        opening = await request.lobby.play(thread, person, against or None, terms, asked_in)
        await request.stage.show_opening_elsewhere(opening.step)
    await request.reply.replace(Screen(f"Your table is ready in <#{thread.channel_id}>."))


async def _shown_own_match(request: Request) -> bool:
    if seated := await request.is_playing_here():
        await playing.show_hand(request)
    return seated


async def _terms(request: Request, wish: Wish) -> Terms:
    rules = await request.lobby.rules(request.place.guild_id, wish.rules, wish.target)
    cut = (wish.cut or "").strip()
    if len(cut) > LONGEST_CUT or not cut.isprintable():
        raise Refusal(f"A cut is one line of at most {LONGEST_CUT} characters.")
    return Terms(rules, Pace(wish.pace or Pace.LIVE), cut)


async def _show(request: Request, opening: Opening, seat: int) -> None:
    await request.stage.show_opening(request.reply, opening.step, seat)
    if opening.displaced:
        await request.stage.announce(opening.displaced, request.reply)
    if opening.resumed:
        await request.reply.tell(
            "This is the match against Marty that a moderator set aside. "
            "Finish it or `/resign`, and then you can start another."
        )


async def _challenge(request: Request, rival: Person | None, terms: Terms) -> None:
    place = request.place
    if place.private:
        raise Refusal(
            "Nobody else can see this DM. `/play` Marty here, or `/challenge` in a server."
        )
    user_app_in_server = place.guild_id != NO_GUILD and not place.bot_present
    if user_app_in_server and not request.interaction.permissions.use_external_apps:
        raise Refusal(_UNSEEN)
    try:
        await _post_challenge(request, place, rival, terms)
    except ChannelBusy as busy:
        await _offer_thread(request, busy, str(rival.id) if rival else _ANYONE, terms)


async def _post_challenge(
    request: Request, place: Place, rival: Person | None, terms: Terms
) -> None:
    person = request.person
    made, replaced = await request.lobby.challenge(
        place, person, rival, terms, request.place.channel_id
    )
    rated = place.guild_id != NO_GUILD and terms.rules.target >= LOWEST_RATED_TARGET
    offer = screens.Offer(
        made.id, person, rival, terms, seal_of(made.secret), made.lapses_at, rated
    )
    posted = await request.stage.post_challenge(request.reply, made, screens.challenge(offer))
    for earlier in replaced:
        await request.stage.lapse(earlier, screens.declined(person, person))
    if posted and posted.ephemeral:  # Discord has the last word on who sees a message
        await request.lobby.withdraw(made)
        await request.stage.lapse(made, Screen(_UNSEEN))
    elif posted is None and place != request.place:
        await request.lobby.withdraw(made)
        raise Refusal(
            f"I could not post in <#{place.channel_id}>. Try `/challenge` there yourself."
        )


def _require_able_to_see(request: Request, opponent: discord.User | discord.Member) -> None:
    place, channel = request.place, request.interaction.channel
    if isinstance(opponent, discord.Member):
        allowed = opponent.resolved_permissions
        if allowed is None and place.bot_present and isinstance(channel, discord.TextChannel):
            allowed = channel.permissions_for(opponent)
        absent = allowed is not None and not allowed.view_channel
    elif isinstance(channel, discord.DMChannel | discord.GroupChannel):
        absent = (
            not place.private and bool(channel.recipients) and opponent not in channel.recipients
        )
    else:
        absent = place.bot_present  # Discord resolves a server's own members as members
    if absent:
        name = words.escape(opponent.display_name)
        raise Refusal(f"{name} cannot see this channel. Challenge them somewhere that they can.")


def _threads_allowed(request: Request) -> bool:
    """The bot makes no thread that the person could not have made, or that it cannot post in."""
    place, interaction = request.place, request.interaction
    return (place.guild_id != NO_GUILD and place.bot_present) and all(
        allowed.create_public_threads and allowed.send_messages_in_threads
        for allowed in (interaction.permissions, interaction.app_permissions)
    )


async def _offer_thread(request: Request, busy: ChannelBusy, against: str, terms: Terms) -> None:
    if not _threads_allowed(request):
        raise Refusal(f"{busy} Wait for it to end, or play in another channel.")
    detail = f"{against},{terms.rules.name},{terms.pace},{terms.cut}"
    click = Click(Verb.THREAD, request.person.id, terms.rules.target, detail)
    await request.reply.post(screens.thread_offer(str(busy), click))
