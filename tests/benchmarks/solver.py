"""`engine.deadwood` against OpenSpiel's `min_deadwood`, both called from Python.

Run it with `python -m tests.benchmarks.solver`. It exits with 1 if a target is missed.
"""

import sys
import time
from random import Random

import pyspiel

from engine import CardSet, deadwood
from engine.cards import DECK
from tests.engine.setups import dense_cards, openspiel_card

HANDS, REPEATS = 50_000, 5


def random_hand(generator):
    return generator.sample(DECK, 10)


def dense_hand(generator):
    return dense_cards(generator, 10)


def timed(solve, hands):
    began = time.process_time()
    answers = list(map(solve, hands))
    return time.process_time() - began, answers


def compare(hands):
    """Calls a second for each solver, at its best of several alternating passes."""
    ours = [CardSet.of(hand) for hand in hands]
    theirs = [list(map(openspiel_card, hand)) for hand in hands]
    min_deadwood = pyspiel.gin_rummy.GinRummyUtils(13, 4, 10).min_deadwood
    our_best = their_best = float("inf")
    for _ in range(REPEATS):
        our_time, our_answers = timed(deadwood, ours)
        their_time, their_answers = timed(min_deadwood, theirs)
        assert our_answers == their_answers
        our_best, their_best = min(our_best, our_time), min(their_best, their_time)
    return len(hands) / our_best, len(hands) / their_best


def main():
    generator, met = Random(0), True
    print(f"{'hands':<12}{'engine/s':>12}{'OpenSpiel/s':>14}{'ratio':>8}{'target':>8}")
    for name, deal, target in (("random", random_hand, 3), ("meld-dense", dense_hand, 10)):
        ours, theirs = compare([deal(generator) for _ in range(HANDS)])
        print(f"{name:<12}{ours:>12,.0f}{theirs:>14,.0f}{ours / theirs:>8.1f}{target:>8}")
        met &= ours >= target * theirs
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
