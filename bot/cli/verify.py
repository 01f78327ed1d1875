"""`ginbot verify`: check an exported match against its seal."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import read_record
from bot.cli.output import fail, rules_name
from engine import proof
from engine.record import BadRecord
from engine.rules import Rules, preset_of
from engine.shuffle import seal_of


def verify(file: Annotated[Path, typer.Argument(help="A record from /export.")]) -> None:
    """Check a match's seal, every deck, every score and each of Marty's moves."""
    try:
        checked = proof.verify(read_record(file))
    except BadRecord as error:
        fail(f"{file}: NOT verified: {error}")
    match, dealer, marty = checked.match, checked.dealer, checked.marty
    reshuffles = sum(len(played.reshuffles) for played in match.rounds)
    source = f"the secret and the cut {dealer.cut!r}" if dealer.cut else "the secret, with no cut"
    stated = "as the record states" if checked.scores_stated else "which the record does not state"
    lines = [
        f"Seal:   {seal_of(dealer.secret)} matches the secret.",
        "        Compare it with the seal that the table showed.",
        f"Deals:  {len(match.rounds)} decks, {reshuffles} reshuffles and who was first follow from "
        f"{source}.",
        "Scores: every move is legal, and gives {} to {}, {}.".format(*match.score.points, stated),
    ]
    if difference := _difference(match.rules):
        lines.append(f"Rules:  {difference}.")
    if marty and checked.recomputed is None:
        version = "more than one version" if marty.version is None else f"version {marty.version}"
        lines.append(
            f"Marty:  NOT checked. This release cannot recompute {version} of {marty.level} Marty."
        )
        if marty.commit:
            lines.append(
                f"        To check his moves, run `ginbot verify` at commit {marty.commit}."
            )
    elif marty:
        lines.append(
            f"Marty:  all {checked.recomputed} moves of {marty.level} Marty follow from his own "
            f"view ({len(marty.fallbacks)} by his fallback)."
        )
    else:
        lines.append("Marty:  the record names no Marty, so both seats are taken to be people.")
    typer.echo("\n".join(lines))


def _difference(rules: Rules) -> str | None:
    preset = preset_of(rules)
    usual = preset.values()
    changed = [f"{key}={value}" for key, value in rules.values().items() if value != usual[key]]
    these = "these" if rules.name == preset.name else rules_name(rules)
    return f"{these} differ from today's {preset.name}: {', '.join(changed)}" if changed else None
