import hashlib
from collections import Counter
from math import sqrt

import pytest

from engine.cards import DECK, write_cards
from engine.match import Match
from engine.rules import HOUSE, LASTCHANCE, PRESETS
from engine.shuffle import Dealer, below, seal_of
from tests.engine.setups import ALSO_SIX, SIX, drawn, idle_turns, opened, then
from tests.support import seeded_dealer

SECRET = bytes(range(32))
WORDS = 1 << 32


def chi_square(counts, cells):
    expected = counts.total() / cells
    return sum(count**2 for count in counts.values()) / expected - counts.total()


def deviations(statistic, freedom):
    """How far out a chi-square lies, in standard deviations (Wilson and Hilferty)."""
    variance = 2 / (9 * freedom)
    return abs((statistic / freedom) ** (1 / 3) - (1 - variance)) / sqrt(variance)


def test_every_card_is_as_likely_in_every_place():
    counts = Counter(
        pair for seed in range(5200) for pair in enumerate(seeded_dealer(seed).deck(1))
    )
    # Each deck fills every row and column once, which widens the statistic by 52/51.
    assert deviations(chi_square(counts, 52 * 52) * 51 / 52, 51 * 51) < 3.3


def test_every_order_of_a_small_pile_is_as_likely():
    counts = Counter(Dealer(SECRET).restock(1, number, DECK[:4]) for number in range(12_000))
    assert deviations(chi_square(counts, 24), 23) < 3.3


def test_words_that_would_favour_low_numbers_are_skipped():
    limit = WORDS - WORDS % 52
    assert below(52, iter([limit - 1])) == 51
    assert below(52, iter([limit, WORDS - 1, 7])) == 7


def test_no_word_is_skipped_when_the_bound_divides_the_range():
    assert below(32, iter([WORDS - 1])) == 31


def test_the_method_never_changes():
    assert (
        write_cards(Dealer(SECRET, "luck").deck(1)[:13]) == "9C QS 6S 4D 8C JS AD 7C AH 7D KC 3D 3S"
    )


def test_the_secret_the_cut_and_the_round_each_change_the_deck():
    decks = [
        Dealer(SECRET).deck(1),
        Dealer(SECRET).deck(2),
        Dealer(SECRET, "luck").deck(1),
        Dealer(SECRET[::-1]).deck(1),
        Dealer(SECRET).restock(1, 1, DECK),
    ]
    assert len(set(decks)) == 5
    assert all(sorted(deck) == list(DECK) for deck in decks)


def test_a_reshuffle_does_not_depend_on_the_order_of_the_discards():
    assert Dealer(SECRET).restock(1, 1, DECK[:31]) == Dealer(SECRET).restock(1, 1, DECK[30::-1])


def test_marty_has_a_new_seed_for_each_move():
    assert len({Dealer(SECRET).marty_seed(move) for move in range(100)}) == 100


def test_the_seal_hashes_the_raw_secret_which_is_never_printed():
    assert seal_of(SECRET) == hashlib.sha256(SECRET).hexdigest()
    assert "secret" not in repr(Dealer(SECRET))


def test_the_first_player_is_chosen_at_random():
    counts = Counter(seeded_dealer(seed).first(Match.start(HOUSE)) for seed in range(2000))
    assert chi_square(counts, 2) < 10.83  # one chance in a thousand


def test_the_first_player_then_alternates():
    assert Dealer(SECRET).advance(then(drawn(SIX), "knock KS")).round.board.first == 1


def test_after_a_void_round_the_same_player_is_first_again():
    out_of_stock = idle_turns(opened(), 29)
    tied = then(drawn(SIX, ALSO_SIX, LASTCHANCE), "knock KS,pass")
    assert [Dealer(SECRET).first(match) for match in (out_of_stock, tied)] == [0, 0]


@pytest.mark.parametrize("rules", PRESETS.values(), ids=PRESETS)
@pytest.mark.parametrize("marty_seat", [0, 1])
def test_against_marty_the_person_is_always_first_under_house_alone(rules, marty_seat):
    dealers = [Dealer(bytes([seed]) * 32, marty_seat=marty_seat) for seed in range(20)]
    opening = {dealer.first(Match.start(rules)) for dealer in dealers}
    second = dealers[0].first(then(drawn(SIX, rules=rules, stock="5S"), "knock 6H"))
    person = 1 - marty_seat
    assert (opening, second) == (({person}, person) if rules is HOUSE else ({0, 1}, 1))
