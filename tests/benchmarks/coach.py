"""Whether reviews mean something: `python -m tests.benchmarks.coach`.

Each level plays `classic` from seat 0 on the same deals, and that seat is reviewed. Then `master`
plays them again with blunders planted in his play. The exit status is 1 if a target is missed.
"""

import argparse
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import pairwise
from random import Random
from statistics import fmean, stdev

from engine import coach, marty
from engine.board import Phase
from engine.marty import LEVELS, Player, classic, master
from engine.match import Match
from engine.melds import arrange, deadwood
from engine.moves import Action, Move
from engine.rules import PRESETS, Rules
from engine.shuffle import Dealer
from engine.view import View

SEAT = 0
PLANTED, BROKEN_MELD, MISSED_GIN = "planted", "throwing from a meld", "missing gin"
LEAST_CAUGHT, MOST_FLAGGED, MOST_SECONDS = 0.95, 0.02, 5.0
BREAKS_A_MELD = 0.15  # a turn, so that the blunder falls early, late and in any round


@dataclass
class Saboteur:
    """Plays as `master`, but breaks one meld in a match and passes up one gin in each round."""

    planted: list[tuple[str, View]] = field(default_factory=list)

    def __call__(self, view: View, generator: Random) -> Move:
        move = master.choose(view, generator)
        if view.board.phase is not Phase.DISCARD or view.board.knocker is not None:
            return move
        left = view.discards()
        if not min(left.values()):
            if any(kind == MISSED_GIN and was.score == view.score for kind, was in self.planted):
                return move
            self.planted.append((MISSED_GIN, view))
            return Move(Action.DISCARD, view.best_discard())  # the mildest way to miss it
        kept = view.hand.minus(move.card) if move.card else view.hand
        melded = [card for card in left if card in kept - arrange(kept).loose]
        costly = [card for card in melded if left[card] > deadwood(kept)]
        if costly and BROKEN_MELD not in dict(self.planted) and generator.random() < BREAKS_A_MELD:
            self.planted.append((BROKEN_MELD, view))
            return Move(Action.DISCARD, generator.choice(costly))
        return move


@dataclass(frozen=True)
class Sample:
    """What the review of one match found."""

    points_per_round: float
    decisions: int
    flagged: int
    caught: list[tuple[str, bool]]
    seconds: float  # of CPU


def play(player: Player, rules: Rules, seed: str) -> Match:
    dealer, generator = Dealer(Random(seed).randbytes(32)), Random(f"moves {seed}")
    match = dealer.advance(Match.start(rules))
    while not match.over:
        choose = player if match.turn == SEAT else classic.choose
        match = dealer.advance(match.play(choose(match.view(match.turn), generator)))
    return match


def measure(name: str, rules: Rules, seed: str) -> Sample:
    saboteur = Saboteur()
    match = play(saboteur if name == PLANTED else LEVELS[name].choose, rules, seed)
    started = time.process_time()
    review = coach.review(match, SEAT)
    seconds = time.process_time() - started
    flagged = [mistake.view for mistake in review.mistakes]
    caught = [(kind, view in flagged) for kind, view in saboteur.planted]
    return Sample(review.points_per_round, review.decisions, len(flagged), caught, seconds)


def warm_up() -> None:
    marty.warm_up()
    coach.warm_up()


def report(samples: dict[str, list[Sample]]) -> bool:
    """Whether every target was met."""
    verdicts = []

    def target(text: str, met: bool) -> None:
        verdicts.append(met)
        print(f"{'ok  ' if met else 'MISS'} {text}")

    means = []
    for name in LEVELS:
        points = [sample.points_per_round for sample in samples[name]]
        margin = 1.96 * stdev(points) / len(points) ** 0.5
        means.append(fmean(points))
        print(
            f"     {name:<8} gives up {means[-1]:5.2f} ± {margin:.2f} points a round; "
            f"flagged {_share(*_flagged(samples[name]))}"
        )
    target(f"points given up rank {' > '.join(LEVELS)}", all(a > b for a, b in pairwise(means)))
    flagged, decisions = _flagged(samples["master"])
    target(
        f"master's moves flagged: {_share(flagged, decisions)}", flagged < MOST_FLAGGED * decisions
    )
    for kind in (BROKEN_MELD, MISSED_GIN):
        hits = [hit for sample in samples[PLANTED] for was, hit in sample.caught if was == kind]
        met = bool(hits) and fmean(hits) >= LEAST_CAUGHT
        target(f"{kind} flagged: {_share(sum(hits), len(hits))}", met)
    seconds = [sample.seconds for group in samples.values() for sample in group]
    timing = f"mean {fmean(seconds):.2f} s, worst {max(seconds):.2f} s of {len(seconds)}"
    target(f"CPU time to review a match: {timing}", max(seconds) < MOST_SECONDS)
    return all(verdicts)


def _flagged(samples: Sequence[Sample]) -> tuple[int, int]:
    return sum(sample.flagged for sample in samples), sum(sample.decisions for sample in samples)


def _share(part: int, whole: int) -> str:
    return f"{part / max(whole, 1):.2%} ({part} of {whole})"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200, help="for each kind of player")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--rules", choices=PRESETS, default="house")
    parser.add_argument("--target", type=int, help="by default the rule set's own")
    options = parser.parse_args()
    if options.matches < 2 or options.workers < 1:
        parser.error("it needs at least two matches and one worker")
    rules = PRESETS[options.rules]
    rules = replace(rules, target=options.target or rules.target)
    seeds = [f"{options.seed} {number}" for number in range(options.matches)]
    print(f"{len(seeds)} matches each, {rules.name} to {rules.target}, seed {options.seed}")
    with ProcessPoolExecutor(options.workers, initializer=warm_up) as pool:
        samples = {
            name: list(pool.map(partial(measure, name, rules), seeds))
            for name in (*LEVELS, PLANTED)
        }
    return 0 if report(samples) else 1


if __name__ == "__main__":
    sys.exit(main())
