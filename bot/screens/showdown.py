"""The end of a round, the end of a match, and the score sheet."""

from collections.abc import Mapping

from bot.screens import status, words
from bot.screens.clicks import Click, Verb
from bot.screens.pictures import showdown_picture
from bot.screens.screen import Button, Screen, Style, Tone, paragraphs
from bot.tables.sight import Sight
from engine.cards import label_cards
from engine.scoring import SEATS, End, How, RoundResult, Score
from storage.matches import Hints

NewRatings = Mapping[int, tuple[int, int]]  # before and after, by player id

_SHEET_ROUNDS = 25  # the most that fit one message


def showdown(sight: Sight, index: int, ratings: NewRatings) -> Screen:
    """A finished round. If it ended the match, the final totals too."""
    score = sight.view.score.up_to(index + 1)
    result, top = score.results[-1], 1
    blocks: list[str | list[str]] = [
        [f"**{headline(sight, result)}**", _sum(result)],
        [*_hand(sight, result, top, "top"), *_hand(sight, result, 1 - top, "bottom")],
    ]
    if score.winner is None:
        blocks.append(status.score_line(sight, score))
        row, seal = _next_round(sight, index), ""
    else:
        blocks += [_verdict(sight), *(_itemised(sight, score, seat) for seat in SEATS)]
        blocks.append(_ratings(sight, ratings))
        row, seal = _after_match(sight), status.seal(sight)
    picture = None
    if not sight.preferences.text_only:
        picture = showdown_picture(result, top, sight.preferences.four_colour)
    footer = status.footer(sight, index + 1)
    return Screen(paragraphs(*blocks), [row], Tone.GOLD, footer, picture, seal)


def stopped(sight: Sight, ratings: NewRatings) -> Screen:
    """A match that ended short of its target."""
    text = paragraphs(
        [_verdict(sight), status.score_line(sight, sight.view.score)], _ratings(sight, ratings)
    )
    rows, footer = [_after_match(sight)], status.footer(sight)
    return Screen(text, rows, Tone.GOLD, footer, small_print=status.seal(sight))


def round_over(sight: Sight) -> Screen:
    """What a private hand shrinks to when the showdown is public."""
    results = sight.view.score.results
    row = [status.button(sight, "Next round", Verb.HAND, style=Style.BLUE)]
    return Screen(f"Round {len(results)} is over. {headline(sight, results[-1])}", [row])


def match_over(sight: Sight) -> Screen:
    return Screen(f"The match is over. {_verdict(sight)}")


def resign_question(sight: Sight, counts: bool, lead: str = "") -> Screen:
    cost = "It counts as a loss." if counts else "You have not seen a hand, so it will not count."
    row = [
        status.button(sight, "Resign", Verb.RESIGN, style=Style.RED),
        status.button(sight, "Back", Verb.BACK),
    ]
    return Screen(f"{lead}**Resign this match?** {cost}", [row])


def score_sheet(sight: Sight) -> Screen:
    score = sight.view.score
    lines, running = [], Score(score.rules)
    for number, result in enumerate(score.results, 1):
        running = running.after(result)
        what = "void"
        if result.winner is not None:
            how = "Big Gin" if result.end is End.BIG_GIN else result.end
            what = f"{words.escape(sight.names[result.winner][:12])} +{result.points}, {how}"
        lines.append(f"`{number:>2}` {what} · {running.points[0]}–{running.points[1]}")
    if len(lines) > _SHEET_ROUNDS:
        lines = [f"… {len(lines) - _SHEET_ROUNDS} earlier", *lines[-_SHEET_ROUNDS:]]
    text = paragraphs(
        ["**Score sheet**", status.score_line(sight, score)],
        lines or "No round has finished yet.",
        _verdict(sight) if sight.over else "",
    )
    last_round = len(score.results) if score.winner is not None else None
    return Screen(text, tone=Tone.FELT, footer=status.footer(sight, last_round))


def headline(sight: Sight, result: RoundResult) -> str:
    knocker, winner = result.board.knocker, result.winner
    if knocker is None:
        worn_out = result.board.discard_count >= result.board.rules.discard_limit
        cause = f"{result.board.discard_count} discards" if worn_out else "the stock ran down"
        return f"Void round: {cause}, and nobody knocked."
    ender, knock = status.who(sight, knocker), f"knocked with {result.deadwood[knocker]}"
    if winner is None:
        return f"Void round: {ender} {knock}, and it is a tie."
    if result.end is End.UNDERCUT:
        return f"Undercut! {status.who(sight, winner)} scored {result.points}."
    did = {End.KNOCK: knock, End.GIN: "went gin", End.BIG_GIN: "went Big Gin"}[result.end]
    return f"{ender} {did} and scored {result.points}."


def _sum(result: RoundResult) -> str:
    if result.winner is None:
        return "Nobody scores."
    own, other = result.deadwood[result.winner], result.deadwood[1 - result.winner]
    working = str(other) if result.end in (End.GIN, End.BIG_GIN) else f"{other} − {own}"
    if result.bonus:
        working += f" + {result.bonus}"
    if result.board.multiplier > 1:
        return f"({working}) × {result.board.multiplier} = {result.points}, for a spade upcard"
    return f"{working} = {result.points}"


def _hand(sight: Sight, result: RoundResult, seat: int, where: str) -> list[str]:
    place = "" if sight.preferences.text_only else f" ({where})"
    knocked = result.end is End.UNDERCUT and seat == result.board.knocker
    lines = [
        f"**{status.who(sight, seat)}**{place} · {'knocked with' if knocked else 'deadwood'} "
        f"{result.deadwood[seat]}",
        result.hands[seat].label,
    ]
    if seat != result.board.knocker:
        lines += [
            f"Laid off {label_cards(layoff.cards)} on {label_cards(layoff.meld)}"
            for layoff in result.layoffs
        ]
    return lines


def _verdict(sight: Sight) -> str:
    ending = sight.ending
    won = "" if sight.winner is None else f"🏆 **{status.who(sight, sight.winner)} won the match.**"
    if ending is None:
        return won
    if ending.seat is None:
        return "**The match was cancelled.** Nothing is rated."
    leaver = status.who(sight, ending.seat)
    if ending.how is How.CANCELLED:
        return f"**The match was cancelled.** {leaver} left before seeing a hand, so it is unrated."
    return f"{won} {leaver} {'resigned' if ending.how is How.RESIGNED else 'ran out of time'}."


def _itemised(sight: Sight, score: Score, seat: int) -> list[str]:
    tally = score.tally(seat)
    items = [f"{tally.round_points} round points"]
    if tally.shutout:
        items.append(f"{tally.shutout} shutout")
    if tally.game_bonus:
        items.append(f"{tally.game_bonus} game bonus")
    if tally.round_bonuses:
        each = f"{tally.rounds_won} × {score.rules.round_bonus}"
        items.append(f"{tally.round_bonuses} round bonuses ({each})")
    return [f"**{status.who(sight, seat)}: {tally.total}**", " + ".join(items)]


def _ratings(sight: Sight, ratings: NewRatings) -> list[str]:
    lines = []
    for seat, player_id in enumerate(sight.player_ids):
        if player_id and player_id in ratings:
            before, after = ratings[player_id]
            whose = "Your" if seat == sight.view.seat else f"{status.name(sight, seat)}'s"
            change = f"{after - before:+}".replace("-", "−")
            lines.append(f"{whose} rating: **{after}** ({change})")
    if not lines and sight.rated and sight.hints is Hints.USED and sight.winner is not None:
        lines.append("A win with hints is unrated.")
    return lines


def _next_round(sight: Sight, index: int) -> list[Button]:
    row = [status.button(sight, "Next round", Verb.HAND, style=Style.BLUE)]
    if sight.level:  # between people, a coach must wait until the match is over
        row.append(Button("Review", Click(Verb.REVIEW, sight.match_id, index + 1)))
    return row


def _after_match(sight: Sight) -> list[Button]:
    rematch = status.button(sight, "Rematch", Verb.REMATCH, style=Style.BLUE)
    return [rematch, Button("Review", Click(Verb.REVIEW, sight.match_id))]
