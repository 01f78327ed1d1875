"""How to play, and how to check a deal."""

from bot.screens.screen import Screen, Tone, paragraphs

HELP = Screen(
    paragraphs(
        [
            "**Gin Rummy**",
            "Turn your ten cards into **sets** (9♠ 9♥ 9♦) and **runs** (4♥ 5♥ 6♥). What is left "
            "is **deadwood**. Each turn, press Draw or Take, then a card to discard. With 10 "
            "deadwood or less you may **knock**, and with none you have **gin**.",
        ],
        [
            "**Start**",
            "`/play` Marty · `/challenge` a friend · `/rules`",
            "**During a match**",
            "`/hand` always brings your cards back · `/score` · `/hint` · `/resign`",
            "**Without buttons**",
            "`/draw` · `/pass` · `/discard` · `/knock` · `/gin`",
            "**Afterwards**",
            "`/review` · `/leaderboard` · `/stats` · `/export`",
            "**More**",
            "`/settings` · `/fair` · `/forget` · moderators: `/end`, `/server rules`",
        ],
        [
            "**Tips**",
            "- Take the discard only when it makes a meld: your opponent sees what you take.",
            "- Throw high, unconnected cards early.",
            "- Keep cards that can meld two ways, such as 6♥ 7♥ 7♣.",
            "- Do not feed the ranks and suits that your opponent picks up.",
            "- Knock early. Late in a round, beware of the undercut.",
        ],
    ),
    tone=Tone.FELT,
)


def fair(next_seal: str, present_seal: str | None) -> Screen:
    text = paragraphs(
        ["**The seal of this channel's next match**", f"`{next_seal}`"],
        "Every deal comes from a secret that is already fixed, and the seal is its SHA-256. Now "
        "give any word as `cut` to `/play` or `/challenge`. It changes every deck, so the bot "
        "cannot have picked the deal. Check that the table shows this same seal.",
        "When the match is over, `/export` sends its record with the secret, and `ginbot verify` "
        "checks every deck, every score and each of Marty's moves.",
        ["The match being played here has the seal", f"`{present_seal}`"] if present_seal else "",
    )
    return Screen(text, tone=Tone.FELT)
