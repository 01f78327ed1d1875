"""The solver against OpenSpiel's, and against itself where OpenSpiel's cannot be trusted."""

from random import Random

import pytest

from engine.cards import DECK, CardSet
from engine.melds import deadwood
from engine.solver import lowest_after_discard
from tests.engine import referee
from tests.engine.setups import dense_cards, openspiel_card


def random_cards(generator, size):
    return generator.sample(DECK, size)


def hands(deal, size, count):
    generator = Random(size)
    return [CardSet.of(deal(generator, size)) for _ in range(count)]


both_deals = pytest.mark.parametrize("deal", [random_cards, dense_cards])


@both_deals
def test_ten_cards_count_as_in_openspiel(deal):
    oracle = pytest.importorskip("pyspiel").gin_rummy.GinRummyUtils(13, 4, 10)
    for hand in hands(deal, 10, 10_000):
        assert deadwood(hand) == oracle.min_deadwood(list(map(openspiel_card, hand))), hand


@both_deals
def test_eleven_cards_count_as_in_an_exhaustive_search(deal):
    for hand in hands(deal, 11, 500):
        assert deadwood(hand) == referee.lowest(hand), hand


@both_deals
def test_the_lowest_after_a_discard_is_the_least_over_every_discard(deal):
    for hand in hands(deal, 11, 5000):
        least = min(deadwood(hand.minus(card)) for card in hand)
        assert lowest_after_discard(hand.mask) == least, hand
