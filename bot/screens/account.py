"""A person's settings, and the question asked before forgetting them."""

from bot.screens.clicks import Click, Verb
from bot.screens.screen import Button, Screen, Style, Tone, paragraphs
from storage.players import Preferences

SWITCHES = {
    "text_only": ("Text only", "no pictures in your hand"),
    "four_colour": ("Four-colour deck", "each suit in its own colour"),
    "confirm_discards": ("Confirm every discard", "ask before any card is thrown"),
    "turn_pings": ("Turn pings", "a mention when it is your turn"),
    "hidden": ("Hide me from the global board", "servers' boards still list you"),
}


def settings(player_id: int, preferences: Preferences) -> Screen:
    lines, rows = [], []
    for name, (label, meaning) in SWITCHES.items():
        on: bool = getattr(preferences, name)
        lines.append(f"**{label}**: {meaning}")
        click = Click(Verb.SETTING, player_id, int(not on), name)
        style = Style.GREEN if on else Style.GREY
        rows.append([Button(f"{label}: {'on' if on else 'off'}", click, style)])
    return Screen(paragraphs("**Your settings**, in every server and DM", lines), rows, Tone.FELT)


def forget_question(player_id: int) -> Screen:
    text = paragraphs(
        "**Delete everything stored about you?**",
        "Your name, settings, ratings, statistics and matches against Marty go for good, and you "
        "resign any open match. People you played keep their own results, against "
        '"A former player".',
    )
    row = [
        Button("Forget me", Click(Verb.FORGET, player_id, 1), Style.RED),
        Button("Back", Click(Verb.FORGET, player_id, 0)),
    ]
    return Screen(text, [row])
